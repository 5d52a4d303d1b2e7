// Candidates that no worker of this run made: what a checkout holds, or an earlier run's patch.
import path from 'node:path';
import type { RunContext } from '../../commands/context.ts';
import { defaultTaskId } from '../../settings/task-name.ts';
import { namesOfRun } from '../../state/earlier-run.ts';
import { FILES } from '../../state/run-folder.ts';
import type { Remote } from '../../system/git.ts';
import { type Candidate, UNATTENDED } from '../../verdict/candidate.ts';
import { NOTHING_CAPTURED } from '../../verdict/capture.ts';
import { listed, Refusal } from '../../verdict/reasons.ts';
import { NO_TESTIMONY, readTestimony } from '../../verdict/report.ts';
import type { Verdict } from '../../verdict/schema.ts';
import { captureCheckout } from '../../workspace/capture/caller-checkout.ts';
import { storePatch } from '../../workspace/patch-file.ts';
import { findCommit } from '../../workspace/source.ts';
import { copySavedWork, type EarlierRun, mergeEarlierRun } from '../earlier-work.ts';
import type { Run } from '../lifecycle.ts';

/** All that the caller's checkout holds beyond the base, committed or not. Nothing is written there. */
export async function checkoutCandidate(run: Run): Promise<Candidate> {
  const { registry, store, out, keptDir, redactor, settings } = run;
  const { root } = store.source;
  run.progress.step('capture', root);
  const ours = [registry.dir, ...namesOfRun(out).map((name) => path.join(out, name))];
  const { capture, reportFile } = await captureCheckout(run, {
    patchFile: path.join(out, FILES.patch),
    keptDir,
    ours,
  });
  const testimony = readTestimony(redactor.data({ reportText: null, reportFile }), root, settings);
  return { ...UNATTENDED, patchFile: capture.patch && FILES.patch, testimony, capture };
}

/** A task with no words goes by its own branch or else by its content, so that unrelated work shares no pull request. */
export async function nameByWork({ store }: RunContext, { base, patch }: Verdict): Promise<string> {
  const branch = (await findCommit(store.source, 'HEAD'))?.ref;
  return defaultTaskId(`changes ${branch && branch !== base.ref ? branch : (patch?.tree.slice(0, 8) ?? '')}`);
}

/** The earlier run's patch on this run's base, with that run's worker and testimony. */
export async function earlierCandidate(context: RunContext, earlier: EarlierRun, remote?: Remote): Promise<Candidate> {
  const { store, base, out, redactor, keptDir } = context;
  const merge = await mergeEarlierRun(context, earlier, remote);
  if (!merge)
    throw new Refusal('invalid-settings', `The run in ${earlier.dir} has no patch to judge. Name another run.`);
  if (merge.conflicts.length > 0) {
    const remedy = 'Leave out base, or have a worker resolve it with "run --continue-from".';
    throw new Refusal(
      'invalid-settings',
      `The patch conflicts with this base in ${listed(merge.conflicts)}. ${remedy}`,
    );
  }
  const file = path.join(out, FILES.patch);
  const stored =
    merge.tree === (await store.treeOf(base))
      ? { patch: null }
      : await storePatch(store, { base, tree: merge.tree, file, redactor, keptDir });
  const { candidate, verdict } = earlier;
  const review = context.settings.secondOpinion.includes('review') ? candidate?.review : undefined;
  const isReviewed = review && (!review.fault || review.requirements.length + review.findings.length > 0);
  await copySavedWork(earlier, out);
  return {
    ...UNATTENDED,
    patchFile: stored.patch && FILES.patch,
    worker: verdict.worker,
    workerFault: candidate?.workerFault ?? null,
    testimony: candidate?.testimony ?? NO_TESTIMONY,
    review: isReviewed ? { ...review, usage: null } : undefined,
    capture: { ...(candidate?.capture ?? { ...NOTHING_CAPTURED, saved: verdict.saved }), ...stored },
  };
}
