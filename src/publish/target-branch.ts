import { ancestry, defaultBranch } from '../github/commits.ts';
import type { Pull } from '../github/pulls.ts';
import type { DeliveryJob } from './job.ts';
import type { RemoteBranches } from './remote-branches.ts';

/** The branch that a pull request would merge into, and how the verified base stands to it. */
export interface TargetBranch {
  branch: string;
  tip: string | null;
  /** `diverged`: the branch was rewritten, or never held the base. `unknown`: the forge has no such commit. */
  base: 'contained' | 'diverged' | 'unknown';
}

export async function findTargetBranch(
  { access, verdict }: DeliveryJob,
  remote: RemoteBranches,
  base: string,
  askedOn: Pull | null,
): Promise<TargetBranch> {
  const against = async (branch: string): Promise<TargetBranch> => {
    const tip = await remote.tip(branch);
    return { branch, tip, base: tip ? await ancestry(access, base, tip) : 'unknown' };
  };
  const named = verdict.base.ref ? await against(verdict.base.ref) : null;
  if (named?.tip) return named;
  const stacked = askedOn?.state === 'open' && !askedOn.fromFork ? await against(askedOn.headRef) : null;
  if (stacked?.base === 'contained') return stacked;
  const trunk = await against(await defaultBranch(access));
  return trunk.base !== 'contained' && stacked?.tip ? stacked : trunk;
}
