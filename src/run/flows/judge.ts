// Candidates that no worker of this run made: what a checkout holds, a commit, or an earlier run's patch.
import path from 'node:path';
import { defaultTaskId } from '../../settings/task-name.ts';
import { namesOfRun } from '../../state/earlier-run.ts';
import { FILES } from '../../state/run-folder.ts';
import { UNATTENDED } from '../../verdict/candidate.ts';
import { NOTHING_CAPTURED } from '../../verdict/capture.ts';
import { invalidSettings, listed } from '../../verdict/reasons.ts';
import { NO_TESTIMONY, readTestimony } from '../../verdict/report.ts';
import { captureCheckout, forkPoint } from '../../workspace/capture/caller-checkout.ts';
import { storePatch } from '../../workspace/patch-file.ts';
import { findCommit } from '../../workspace/source.ts';
import { fetchCommit } from '../context.ts';
import { copySavedWork, type EarlierRun, mergeEarlierRun } from '../earlier-work.ts';
import type { NewRun, Run } from '../lifecycle.ts';
import { openBase, type StageRequest } from '../opening.ts';

/** All that the caller's checkout holds beyond the base, committed or not. Nothing is written there. */
async function takeCheckout(started: NewRun, request: StageRequest): Promise<Run> {
  const run = await openBase(started, request, { adjust: forkPoint });
  const { folder, registry, store, out, keptDir, redactor, settings } = run;
  const { root } = store.source;
  run.progress.step('capture', root);
  const ours = [registry.dir, ...namesOfRun(out).map((name) => path.join(out, name))];
  const { capture, reportFile } = await captureCheckout(run, { patchFile: path.join(out, FILES.patch), keptDir, ours });
  const testimony = readTestimony(redactor.data({ reportText: null, reportFile }), root, settings);
  folder.put({ ...UNATTENDED, patchFile: capture.patch && FILES.patch, testimony, capture });
  if (settings.taskId || folder.task.prompt || request.asker) return run;

  // A task with no words goes by its own branch or else by its content, so that unrelated work shares no pull request.
  const branch = (await findCommit(store.source, 'HEAD'))?.ref;
  const name = branch && branch !== folder.task.base.ref ? branch : (capture.patch?.tree.slice(0, 8) ?? '');
  folder.update({ run: { ...folder.task.run, task: defaultTaskId(`changes ${name}`) } });
  run.register();
  return run;
}

async function storeTree({ store, base, out, redactor, keptDir }: Run, tree: string) {
  if (tree === (await store.treeOf(base))) return { patch: null };
  return storePatch(store, { base, tree, file: path.join(out, FILES.patch), redactor, keptDir });
}

/** Such as a pull request's head. Its whole tree ships, so nothing is left out. */
async function takeCommit(started: NewRun, request: StageRequest, commit: string): Promise<Run> {
  const run = await openBase(started, request);
  const tree = await run.store.treeOf(await fetchCommit(run, commit));
  const capture = { ...NOTHING_CAPTURED, ...(await storeTree(run, tree)) };
  run.folder.put({ ...UNATTENDED, testimony: NO_TESTIMONY, patchFile: capture.patch && FILES.patch, capture });
  return run;
}

/** The earlier run's patch on this run's base, with that run's worker and testimony. */
async function takeEarlierPatch(started: NewRun, request: StageRequest, earlier: EarlierRun): Promise<Run> {
  const { folder, settings } = started;
  const { candidate, verdict, dir } = earlier;
  const run = await openBase(started, request, { known: settings.base ? undefined : verdict.base });
  const notes = verdict.reasons.filter(({ code }) => code === 'hidden-checks-exposed');
  folder.update({ notes, run: { ...folder.task.run, judgedFrom: verdict.run.id } });

  const merge = await mergeEarlierRun(run, earlier);
  if (!merge) throw invalidSettings(`The run in ${dir} has no patch to judge. Name another run.`);
  if (merge.conflicts.length > 0) {
    const problem = `The patch conflicts with this base in ${listed(merge.conflicts)}.`;
    const remedy = 'Leave out base, or have a worker resolve it with "run --continue-from".';
    throw invalidSettings(`${problem} ${remedy}`);
  }
  const stored = await storeTree(run, merge.tree);
  const review = settings.secondOpinion.includes('review') ? candidate?.review : undefined;
  const isReviewed = review && (!review.fault || review.requirements.length + review.findings.length > 0);
  await copySavedWork(earlier, run.out);
  folder.put({
    ...UNATTENDED,
    patchFile: stored.patch && FILES.patch,
    worker: verdict.worker,
    workerFault: candidate?.workerFault ?? null,
    testimony: candidate?.testimony ?? NO_TESTIMONY,
    review: isReviewed ? { ...review, usage: null } : undefined,
    capture: { ...(candidate?.capture ?? { ...NOTHING_CAPTURED, saved: verdict.saved }), ...stored },
  });
  return run;
}

/** Opens the base, and makes the work the run's one candidate. */
export function takeWork(started: NewRun, request: StageRequest): Promise<Run> {
  const { earlier, earlierWork } = request;
  if (earlier) return takeEarlierPatch(started, request, earlier);
  return earlierWork ? takeCommit(started, request, earlierWork.to) : takeCheckout(started, request);
}
