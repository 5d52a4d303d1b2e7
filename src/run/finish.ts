// The end of every flow that gives a final verdict.
import { contendersOf, finalistsOf, type Judged } from '../judge/choose.ts';
import { removeTree } from '../system/remove.ts';
import { rankOf } from '../verdict/ranking.ts';
import { counted } from '../verdict/reasons.ts';
import { fetchHiddenFiles } from '../verify/hidden-files.ts';
import type { Lab } from '../verify/lab.ts';
import { layOver } from '../verify/overlay.ts';
import { hiddenChecks, hiddenContext } from '../verify/probes/hidden-checks.ts';
import { factsOf } from '../verify/probes/index.ts';
import { peerTests } from '../verify/probes/peer-tests.ts';
import { openLab } from './checks.ts';
import type { Run } from './lifecycle.ts';
import { addObservation, measureAndRecord } from './observations.ts';
import type { SecondOpinion } from './second-opinion.ts';

/** Work that a person may still merge. */
const isInTheRunning = ({ verdict }: Judged): boolean =>
  verdict.patch !== null && rankOf(verdict.outcome) < rankOf('failed');

async function addHiddenChecks(run: Run, { context, checkTree }: Lab): Promise<void> {
  const { folder, progress, remote, signal } = run;
  const waiting = finalistsOf(folder.state).filter((judged) => isInTheRunning(judged) && !judged.verdict.hidden);
  if (waiting.length === 0) return;
  const hidden = hiddenContext(context, run.registry.path('hidden', run.id));
  try {
    const { dir, inCheckout } = await fetchHiddenFiles(hidden, { source: context.store.source, remote, signal });
    if (inCheckout) {
      const message =
        'The checkout holds the branch of hidden-files, so the worker could have read it. Keep it out of your fetches.';
      folder.note({ code: 'hidden-checks-exposed', message });
    }
    const overlay = async (tree: string) => (dir ? layOver(hidden, dir, tree) : undefined);
    const lab = await openLab({ ...run, ...hidden }, checkTree.sandboxed, overlay);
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
export async function finish(run: Run, lab: Lab, opinion: SecondOpinion): Promise<void> {
  const standing = run.folder.state.candidates.filter(({ passedOver }) => !passedOver);
  if (standing.some(({ patchFile }) => patchFile)) opinion.begin();
  for (const candidate of standing) {
    if (!run.folder.state.evidence[candidate.id]) await measureAndRecord(run, lab, candidate);
    await opinion.apply(candidate);
  }
  await opinion.end();
  if (run.settings.hiddenVerify.length > 0) await addHiddenChecks(run, lab);
  await addPeerTests(run, lab);
  await opinion.offerTests();
}
