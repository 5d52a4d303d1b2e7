// The end of every flow that gives a final verdict.
import { withCheckSlot } from '../commands/check-slot.ts';
import type { RunContext } from '../commands/context.ts';
import type { Remote } from '../system/git.ts';
import { removeTree } from '../system/remove.ts';
import type { Candidate } from '../verdict/candidate.ts';
import { contendersOf, finalistsOf } from '../verdict/choose.ts';
import { isPassing } from '../verdict/ranking.ts';
import { counted } from '../verdict/reasons.ts';
import { type Checks, measure } from '../verify/measure.ts';
import type { Verifier } from '../verify/verifier.ts';
import { checksOf, openCheckTree } from './checks.ts';
import type { Run } from './lifecycle.ts';
import { replay } from './patches.ts';

/** A patch that had to be redacted is not the work, so nothing is run on it. */
export async function measureAndRecord(
  { folder }: Run,
  context: RunContext,
  stored: Candidate,
  checks: Checks,
): Promise<void> {
  if (stored.capture.holdsSecret) return;
  const candidate = await replay(context, stored);
  if (JSON.stringify(candidate) !== JSON.stringify(stored)) folder.put(candidate);
  folder.record(candidate, await measure(context, candidate, checks));
}

async function addHiddenChecks(run: Run, context: RunContext, confined: boolean, remote?: Remote): Promise<void> {
  const { folder, progress } = run;
  const passing = finalistsOf(folder.state).filter(({ verdict, evidence }) => isPassing(verdict) && !evidence?.hidden);
  if (passing.length === 0) return;
  const { fetchHiddenFiles, hiddenContext, runHiddenChecks } = await import('../verify/hidden.ts');
  const hidden = hiddenContext(context, run.registry.path('hidden', run.id));
  try {
    const files = await fetchHiddenFiles(hidden, { source: context.store.source, remote, signal: run.signal });
    if (files.inCheckout) {
      const message =
        'The checkout holds the branch of hidden-files, so the worker could have read it. Keep it out of your fetches.';
      folder.note({ code: 'hidden-checks-exposed', message });
    }
    const checkTree = await openCheckTree(run, hidden, confined);
    for (const tree of new Set(passing.flatMap(({ verdict }) => verdict.patch?.tree ?? []))) {
      progress.step('verify', counted(context.settings.hiddenVerify.length, 'hidden check'));
      const result = await withCheckSlot(context, () => runHiddenChecks(hidden, checkTree, tree, files));
      progress.info(result?.failed ? `red; the output is in ${hidden.out}/logs` : 'green');
      for (const { candidate, evidence, verdict } of passing) {
        if (evidence && verdict.patch?.tree === tree) folder.record(candidate, { ...evidence, hidden: result });
      }
    }
  } finally {
    await removeTree(hidden.scratch);
  }
}

async function addPeerTests({ folder }: Run, context: RunContext, { checkTree }: Verifier): Promise<void> {
  const finalists = finalistsOf(folder.state);
  const contenders = contendersOf(finalists);
  if (new Set(contenders.map(({ verdict }) => verdict.patch?.tree)).size < 2) return;
  const { runPeerTests } = await import('../verify/peer-tests.ts');
  for (const contender of contenders) {
    const { candidate, evidence, verdict } = contender;
    const [tree, peers] = [verdict.patch?.tree, finalists.filter((other) => other !== contender)];
    if (!tree || !evidence || evidence.peerTests) continue;
    const peerTests = await withCheckSlot(context, () => runPeerTests(context, checkTree, tree, peers));
    folder.record(candidate, { ...evidence, peerTests });
  }
}

/** Measures what lacks evidence, then runs what waits until no worker is left: hidden checks, and the peers' tests. */
export async function finish(run: Run, context: RunContext, verifier: Verifier, remote?: Remote): Promise<void> {
  const { candidates, evidence } = run.folder.state;
  const checks = checksOf(context, verifier);
  for (const candidate of candidates.filter(({ id, passedOver }) => !evidence[id] && !passedOver)) {
    await measureAndRecord(run, context, candidate, checks);
  }
  if (context.settings.hiddenVerify.length > 0)
    await addHiddenChecks(run, context, context.settings.verifySandbox, remote);
  await addPeerTests(run, context, verifier);
}
