// The branch that a pull request merges into, and how the work stands to it.
import { ancestry, defaultBranch } from '../github/commits.ts';
import type { Pull } from '../github/pulls.ts';
import { divergence } from '../github/pulls.ts';
import { mergeTrees } from '../workspace/merge.ts';
import type { DeliveryJob } from './job.ts';
import { note, type Work } from './job.ts';

/** Its `base` is `diverged` when it was rewritten or never held the base, and `unknown` when the forge has no such commit. */
export type TargetBranch = Awaited<ReturnType<typeof findTargetBranch>>;

export async function findTargetBranch({ access, verdict }: DeliveryJob, { remote, base }: Work, askedOn: Pull | null) {
  const against = async (branch: string) => {
    const tip = await remote.tip(branch);
    return { branch, tip, base: tip ? await ancestry(access, base, tip) : 'unknown' } as const;
  };
  const named = verdict.base.ref ? await against(verdict.base.ref) : null;
  if (named?.tip) return named;
  const stacked = askedOn?.state === 'open' && !askedOn.fromFork ? await against(askedOn.headRef) : null;
  if (stacked?.base === 'contained') return stacked;
  const trunk = await against(await defaultBranch(access));
  return trunk.base !== 'contained' && stacked?.tip ? stacked : trunk;
}

/** Says what the checks could not: how the work stands to a target branch that has moved since `mergeBase`. */
export async function noteMovedTarget(job: DeliveryJob, work: Work, branch: string, tip: string, mergeBase: string) {
  if (tip === mergeBase) return;
  for (const sha of [mergeBase, tip]) await work.remote.commit(sha);
  // A git before 2.38 cannot tell, which must not cost the delivery.
  const merge = await mergeTrees(work.store, { ancestor: mergeBase, ours: tip, theirs: work.tree }).catch(() => null);
  if (merge?.conflicts.length) {
    const checks = job.verdict.outcome === 'passed' ? 'The checks pass, but the' : 'The';
    const message = `${checks} pull request conflicts with ${branch}. Comment "/codex merge" on it to resolve that.`;
    note(job, 'conflicts', message);
  } else if (mergeBase === work.base) {
    const message = `${branch} has moved to ${tip.slice(0, 7)}. The checks ran on ${work.base.slice(0, 7)} plus the patch; the two together are untested.`;
    note(job, 'base-moved', message);
  }
}

export async function noteMovedTargetOf(job: DeliveryJob, work: Work, pull: Pull): Promise<void> {
  const { tip, mergeBase } = await divergence(job.access, pull);
  await noteMovedTarget(job, work, pull.baseRef, tip, mergeBase);
}
