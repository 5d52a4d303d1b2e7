import { divergence, getPull } from '../github/pulls.ts';
import { mergeTrees } from '../workspace/merge.ts';
import { type DeliveryJob, note, type Work } from './job.ts';
import { RemoteBranches } from './remote-branches.ts';

/** Says what the checks could not: how the work stands to a target branch that has moved since `mergeBase`. */
export async function noteMovedTarget(
  job: DeliveryJob,
  work: Work,
  { branch, tip, mergeBase }: { branch: string; tip: string; mergeBase: string },
): Promise<void> {
  if (tip === mergeBase) return;
  const remote = new RemoteBranches(work.store, job.access);
  for (const sha of [mergeBase, tip]) await remote.commit(sha);
  // A git before 2.38 cannot tell, which must not cost the delivery.
  const merge = await mergeTrees(work.store, { ancestor: mergeBase, ours: tip, theirs: work.tree }).catch(() => null);
  if (merge?.conflicts.length) {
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
