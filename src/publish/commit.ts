import { failureCode } from '../github/failures.ts';
import { isGitea } from '../github/forge.ts';
import { messageOf } from '../system/errors.ts';
import type { DeliveryJob, Work } from './job.ts';
import type { Commit, RemoteBranches } from './remote-branches.ts';
import { commitThroughApi } from './signing.ts';
import { commitMessageFor } from './wording.ts';

const seal = (task: string, parents: string[], tree: string): string =>
  `Codex-Verdict: task=${task} base=${parents.join(',')} tree=${tree}`;

/** Whether this task made the commit and nobody has touched it: an amend changes its tree, a rebase its parent. */
export const isReplaceable = (commit: Commit, task: string): boolean =>
  commit.message.split('\n').includes(seal(task, commit.parents, commit.tree));

async function signedCommit(job: DeliveryJob, work: Work, remote: RemoteBranches, message: string): Promise<string> {
  if (isGitea(job.access)) throw new Error('this server cannot make commits through its API');
  const { sha, signed } = await commitThroughApi(job.access, work, message);
  const made = await remote.commit(sha);
  if (made.tree !== work.tree || made.parents.join() !== work.base) throw new Error('the API made another commit');
  if (!signed) {
    const message =
      "GitHub did not sign the commit. It signs only for the job's own token and for Apps: use one of those.";
    job.delivery.problems.push({ code: 'commit-unsigned', message });
  }
  return sha;
}

/**
 * One commit of exactly the verified tree on the verified base. Only a `sealed` one may be replaced by a later run of
 * the task; on a person's branch it is theirs from then on.
 */
export async function makeCommit(
  job: DeliveryJob,
  work: Work,
  remote: RemoteBranches,
  sealed: boolean,
): Promise<string> {
  const words = commitMessageFor(job.verdict, job.settings);
  const endsInTrailers = /\n(\n[\w-]+: .+)+$/.test(words) && job.settings.commitMessage;
  const trailer = `${endsInTrailers ? '\n' : '\n\n'}${seal(job.verdict.run.task, [work.base], work.tree)}`;
  const message = sealed ? words + trailer : words;
  if (job.settings.signCommits) {
    try {
      return await signedCommit(job, work, remote, message);
    } catch (error) {
      // A later delivery can still sign, and would not replace an unsigned commit of the same tree.
      if (['forge-unavailable', 'rate-limited', 'token-rejected'].includes(failureCode(error))) throw error;
      job.delivery.problems.push({
        code: 'commit-unsigned',
        message: `The commit could not be signed (${messageOf(error)}), so it is unsigned. Sign it by hand, or remove sign-commits.`,
      });
    }
  }
  return work.store.commit(work.tree, [work.base], message);
}
