import { divergence, getPull } from '../github/pulls.ts';
import { type DeliveryJob, note, type Work } from './job.ts';
import { RemoteBranches } from './remote-branches.ts';

/** Merges without history: the three trees get commits of their own. */
async function conflictsWith({ store, tree }: Work, mergeBase: string, tip: string): Promise<boolean> {
  const root = await store.commit(await store.treeOf(mergeBase), [], 'base');
  const sides = [
    await store.commit(await store.treeOf(tip), [root], 'target'),
    await store.commit(tree, [root], 'work'),
  ];
  return (await store.git(['merge-tree', '--write-tree', ...sides], { allowExit: [1] })).exitCode === 1;
}

/** Says what the checks could not: how the work stands to a target branch that has moved since `mergeBase`. */
export async function noteMovedTarget(
  job: DeliveryJob,
  work: Work,
  { branch, tip, mergeBase }: { branch: string; tip: string; mergeBase: string },
): Promise<void> {
  if (tip === mergeBase) return;
  const remote = new RemoteBranches(work.store, job.access);
  for (const sha of [mergeBase, tip]) await remote.commit(sha);
  if (await conflictsWith(work, mergeBase, tip)) {
    const checks = job.verdict.outcome === 'passed' ? 'The checks pass, but the' : 'The';
    note(
      job,
      'conflicts',
      `${checks} pull request conflicts with ${branch}. Comment "/codex merge" on it to resolve that.`,
    );
  } else if (mergeBase === work.base) {
    const message = `${branch} has moved to ${tip.slice(0, 7)}. The checks ran on ${work.base.slice(0, 7)} plus the patch; the two together are untested.`;
    note(job, 'base-moved', message);
  }
}

/** The same for a person's pull request that the work was made on top of. */
export async function noteConflictsOfPull(job: DeliveryJob, work: Work, number: number): Promise<void> {
  const pull = await getPull(job.access, number);
  if (pull?.state !== 'open' || ![work.base, job.delivery.commit].includes(pull.headSha)) return;
  await noteMovedTarget(job, work, { branch: pull.baseRef, ...(await divergence(job.access, pull)) });
}
