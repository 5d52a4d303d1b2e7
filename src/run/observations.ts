// Measures a run's candidates. What is checked is what the stored patch gives, since that is what will be published.
import path from 'node:path';
import type { RunContext } from '../commands/context.ts';
import { installsLeftBehind } from '../commands/editable.ts';
import { sha256Of } from '../system/files.ts';
import type { Candidate } from '../verdict/candidate.ts';
import { Refusal } from '../verdict/reasons.ts';
import type { Lab } from '../verify/lab.ts';
import { measure, observe } from '../verify/measure.ts';
import type { Probe } from '../verify/probes/probe.ts';
import { changesBetween } from '../workspace/changes.ts';
import { describePatch, isBadPatch, storePatch } from '../workspace/patch-file.ts';
import type { Run } from './lifecycle.ts';

const rejection = (file: string, fault: string) =>
  new Refusal('artifact-rejected', `${file} ${fault}. Run the task again.`);

/** Writes a patch file that is gone or changed again from the store. False when the store lacks its tree. */
async function ensurePatch({ store, base, out, redactor }: RunContext, { patchFile, capture }: Candidate) {
  if (!patchFile || !capture.patch) return true;
  const { sha256, tree } = capture.patch;
  const file = path.join(out, patchFile);
  if ((await sha256Of(file).catch(() => null)) === sha256) return true;
  return (await store.has(tree)) && (await storePatch(store, { base, tree, file, redactor })).patch.sha256 === sha256;
}

/** Runs a flow's steps. However they end, the patches are in the run folder, and a stranded install is named. */
export async function keepingPatches<T>(run: Run, steps: () => Promise<T>): Promise<T> {
  try {
    return await steps();
  } finally {
    // The run folder may have been deleted under its run.
    for (const candidate of run.folder.state.candidates) await ensurePatch(run, candidate);
    const message = installsLeftBehind(run).join(' ');
    if (message) run.folder.note({ code: 'install-left-behind', message });
  }
}

/** Applies the candidate's patch to the base, and describes it from the tree that this gives. */
async function replay(context: RunContext, candidate: Candidate): Promise<Candidate> {
  const { store, base, out } = context;
  const { patchFile, capture } = candidate;
  if (!capture.patch) return candidate;
  if (!patchFile || !(await ensurePatch(context, candidate))) {
    throw rejection(patchFile ?? 'The patch', 'is missing, or is not the patch that was captured');
  }
  const tree = await store.applyPatch(base, path.join(out, patchFile)).catch((error) => {
    throw isBadPatch(error) ? rejection(patchFile, 'does not apply to the base') : error;
  });
  if (tree !== capture.patch.tree) throw rejection(patchFile, 'does not give the tree that was captured');
  const patch = describePatch(await changesBetween(store, base, tree), tree, capture.patch.sha256);
  return { ...candidate, capture: { ...capture, patch } };
}

/** A patch that had to be redacted is not the work, so nothing is run on it. */
export async function measureAndRecord({ folder }: Run, lab: Lab, stored: Candidate, runsChecks = true) {
  if (stored.capture.holdsSecret) return;
  const candidate = await replay(lab.context, stored);
  if (JSON.stringify(candidate) !== JSON.stringify(stored)) folder.put(candidate);
  folder.record(candidate, await measure(lab, { task: folder.task, candidate, evidence: [] }, { runsChecks }));
}

/** Adds one probe's observation to a candidate's evidence. */
export async function addObservation<Given>(
  { folder }: Run,
  lab: Lab,
  candidate: Candidate,
  probe: Probe<unknown, Given>,
  given: Given,
): Promise<void> {
  const subject = { task: folder.task, candidate, evidence: folder.state.evidence[candidate.id] ?? [] };
  folder.record(candidate, await observe(lab, subject, [probe], given));
}
