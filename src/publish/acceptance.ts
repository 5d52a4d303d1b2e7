// A person's approval can stand in for the closer look that a verdict asks for. It never stands in for the checks.
import { mayWrite } from '../github/access.ts';
import { newestCommit } from '../github/commits.ts';
import type { ForgeAccess } from '../github/forge.ts';
import { listApprovers, type Pull } from '../github/pulls.ts';

export const isAcceptable = (outcome: string | null): boolean =>
  outcome === 'needs-review' || outcome === 'stranded-passing';

/** Someone with write access who approves `pull.headSha`, and wrote neither that commit nor the pull request. */
export async function acceptedBy(access: ForgeAccess, pull: Pull): Promise<string | undefined> {
  const approvers = await listApprovers(access, pull);
  if (approvers.length === 0) return undefined;
  const authors = [pull.author.login, (await newestCommit(access, pull.headSha)).author];
  for (const approver of approvers) {
    if (!authors.includes(approver.login) && (await mayWrite(access, approver))) return approver.login;
  }
  return undefined;
}
