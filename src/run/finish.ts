// The end of every flow that gives a final verdict.
import { contendersOf, finalistsOf, type Judged } from '../judge/choose.ts';
import type { Remote } from '../system/git.ts';
import { removeTree } from '../system/remove.ts';
import type { Candidate } from '../verdict/candidate.ts';
import { rankOf } from '../verdict/ranking.ts';
import { counted } from '../verdict/reasons.ts';
import { Lab } from '../verify/lab.ts';
import { measure, observe } from '../verify/measure.ts';
import { hiddenChecks } from '../verify/probes/hidden-checks.ts';
import { factsOf } from '../verify/probes/index.ts';
import { peerTests } from '../verify/probes/peer-tests.ts';
import type { Probe } from '../verify/probes/probe.ts';
import { openCheckTree } from './checks.ts';
import type { Run } from './lifecycle.ts';
import { replay } from './patches.ts';

/** A patch that had to be redacted is not the work, so nothing is run on it. */
export async function measureAndRecord(
  { folder }: Run,
  lab: Lab,
  stored: Candidate,
  options?: { runsChecks: boolean },
) {
  if (stored.capture.holdsSecret) return;
  const candidate = await replay(lab.context, stored);
  if (JSON.stringify(candidate) !== JSON.stringify(stored)) folder.put(candidate);
  folder.record(candidate, await measure(lab, { task: folder.task, candidate, evidence: [] }, options));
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

/** Work that a person may still merge. */
export const isInTheRunning = ({ verdict }: Judged): boolean =>
  verdict.patch !== null && rankOf(verdict.outcome) < rankOf('failed');

async function addHiddenChecks(run: Run, { context, checkTree }: Lab, remote?: Remote): Promise<void> {
  const { folder, progress } = run;
  const waiting = finalistsOf(folder.state).filter((judged) => isInTheRunning(judged) && !judged.verdict.hidden);
  if (waiting.length === 0) return;
  const { fetchHiddenFiles, hiddenContext, layOver } = await import('../verify/hidden.ts');
  const hidden = hiddenContext(context, run.registry.path('hidden', run.id));
  try {
    const { dir, inCheckout } = await fetchHiddenFiles(hidden, {
      source: context.store.source,
      remote,
      signal: run.signal,
    });
    if (inCheckout) {
      const message =
        'The checkout holds the branch of hidden-files, so the worker could have read it. Keep it out of your fetches.';
      folder.note({ code: 'hidden-checks-exposed', message });
    }
    const overlay = dir ? (tree: string) => layOver(hidden, dir, tree) : undefined;
    const lab = new Lab(
      hidden,
      await openCheckTree(run, hidden, checkTree.sandboxed || context.settings.verifySandbox),
      overlay,
    );
    for (const { candidate } of waiting) {
      progress.step('verify', counted(context.settings.hiddenVerify.length, 'hidden check'));
      await lab.use(() => addObservation(run, lab, candidate, hiddenChecks, undefined));
      progress.info(`the output is in ${hidden.out}/logs`);
    }
  } finally {
    await removeTree(hidden.scratch);
  }
}

async function addPeerTests(run: Run, lab: Lab): Promise<void> {
  const { state, task } = run.folder;
  const finalists = finalistsOf(state);
  const contenders = contendersOf(finalists).filter(({ verdict, evidence }) => verdict.patch && evidence);
  if (new Set(contenders.map(({ verdict }) => verdict.patch?.tree)).size < 2) return;
  for (const contender of contenders) {
    const others = finalists.filter((other) => other !== contender);
    const peers = others.map(({ candidate, evidence }) => factsOf(task, candidate, evidence ?? []));
    await lab.use(() => addObservation(run, lab, contender.candidate, peerTests, peers));
  }
}

/** Measures what lacks evidence, then runs what waits until no worker is left: hidden checks, and the peers' tests. */
export async function finish(run: Run, lab: Lab, remote?: Remote): Promise<void> {
  const { candidates, evidence } = run.folder.state;
  for (const candidate of candidates.filter(({ id, passedOver }) => !evidence[id] && !passedOver)) {
    await measureAndRecord(run, lab, candidate);
  }
  if (run.settings.hiddenVerify.length > 0) await addHiddenChecks(run, lab, remote);
  await addPeerTests(run, lab);
}
