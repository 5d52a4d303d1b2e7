import { type Candidate, type Evidence, UNATTENDED } from '../verdict/candidate.ts';
import { NOTHING_CAPTURED } from '../verdict/capture.ts';
import type { Facts } from '../verdict/facts.ts';
import { NO_TESTIMONY } from '../verdict/report.ts';
import type { Task } from '../verdict/task.ts';
import { openPatch, type Patch } from './edits/changed-files.ts';
import type { Lab } from './lab.ts';
import { checks } from './probes/checks.ts';
import { edits } from './probes/edits.ts';
import { EXPERIMENTS, factsOf, READINGS } from './probes/index.ts';
import { namedFiles } from './probes/named-files.ts';
import { NOT_NEEDED, type Probe } from './probes/probe.ts';

/** A candidate under measurement. Its tree must be in the store. */
interface Subject {
  task: Task;
  candidate: Candidate;
  evidence: Evidence;
}

const patchOf = ({ context }: Lab, { capture }: Candidate): Promise<Patch> | Patch =>
  capture.patch ? openPatch(context, capture.patch.tree) : { tree: context.base, files: [], changed: [] };

/** Gives the evidence with what these probes observe, in order. One that has an observation is not asked again. */
export async function observe<Given = void>(
  lab: Lab,
  { task, candidate, evidence: before }: Subject,
  probes: Probe<unknown, Given>[],
  given: Given,
  opened?: Patch,
): Promise<Evidence> {
  const patch = opened ?? (await patchOf(lab, candidate));
  const evidence = [...before];
  let facts = factsOf(task, candidate, before);
  for (const probe of probes.filter(({ name }) => !before.some((known) => known.probe === name))) {
    const data = await probe.observe(lab, patch, facts, given);
    if (data === NOT_NEEDED) continue;
    evidence.push({ probe: probe.name, tree: patch.tree, data });
    facts = factsOf(task, candidate, evidence);
  }
  return evidence;
}

/** Reads a candidate's tree and, with `runsChecks`, runs the checks and the experiments that they call for. */
export async function measure(lab: Lab, subject: Subject, { runsChecks = true } = {}): Promise<Evidence> {
  const patch = await patchOf(lab, subject.candidate);
  const isEmpty = !subject.candidate.capture.patch;
  const read = await observe(lab, subject, isEmpty ? [namedFiles] : READINGS, undefined, patch);
  if (isEmpty || !runsChecks || subject.task.policy.verify.length === 0) return read;

  const experiment = () => observe(lab, { ...subject, evidence: [] }, EXPERIMENTS, undefined, patch);
  return [...read, ...(await lab.once('evidence', patch.tree, () => lab.use(experiment)))];
}

/** Only the checks, on a tree that no worker made, such as several patches merged. */
export async function compareWithBase(lab: Lab, task: Task, tree: string): Promise<Facts> {
  const patch = await openPatch(lab.context, tree);
  const { files } = patch;
  const capture = { ...NOTHING_CAPTURED, patch: { tree, files, sha256: '', additions: 0, deletions: 0 } };
  const candidate = { ...UNATTENDED, patchFile: null, testimony: NO_TESTIMONY, capture };
  const subject = { task, candidate, evidence: [] };
  return factsOf(task, candidate, await lab.use(() => observe(lab, subject, [checks, edits], undefined, patch)));
}
