import { failureCode, type Notice, wordsOf } from '../github/failures.ts';
import { isGitea } from '../github/forge.ts';
import type { DeliveryJob, Work } from './job.ts';
import type { Commit, RemoteBranches } from './remote-branches.ts';
import { commitThroughApi } from './signing.ts';
import { commitMessageFor } from './wording.ts';

const seal = (task: string, parents: string[], tree: string): string =>
  `Codex-Verdict: task=${task} base=${parents.join(',')} tree=${tree}`;

/** Whether this task made the commit and nobody has touched it: an amend changes its tree, a rebase its parent. */
export const isReplaceable = (commit: Commit, task: string): boolean =>
  commit.message.split('\n').includes(seal(task, commit.parents, commit.tree));

export interface NewCommit {
  sha: string;
  /** To report if the commit is published. */
  problems: Notice[];
}

const unsigned = (message: string): Notice[] => [{ code: 'commit-unsigned', message }];

async function signedCommit(
  { access }: DeliveryJob,
  work: Work,
  remote: RemoteBranches,
  message: string,
): Promise<NewCommit> {
  if (isGitea(access)) throw new Error('this server cannot make commits through its API');
  const { sha, signed } = await commitThroughApi(access, work, message);
  const made = await remote.commit(sha);
  if (made.tree !== work.tree || made.parents.join() !== work.base) throw new Error('the API made another commit');
  const why = "GitHub did not sign the commit. It signs only for the job's own token and for Apps: use one of those.";
  return { sha, problems: signed ? [] : unsigned(why) };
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
): Promise<NewCommit> {
  const words = commitMessageFor(job.verdict, job.settings);
  const endsInTrailers = /\n(\n[\w-]+: .+)+$/.test(job.settings.commitMessage ?? '');
  const trailer = `${endsInTrailers ? '\n' : '\n\n'}${seal(job.verdict.run.task, [work.base], work.tree)}`;
  const message = sealed ? words + trailer : words;
  let problems: Notice[] = [];
  if (job.settings.signCommits) {
    try {
      return await signedCommit(job, work, remote, message);
    } catch (error) {
      // A later delivery can still sign, and would not replace an unsigned commit of the same tree.
      if (['forge-unavailable', 'rate-limited', 'token-rejected'].includes(failureCode(error))) throw error;
      problems = unsigned(
        `The commit could not be signed (${wordsOf(error)}). Sign it by hand, or remove sign-commits.`,
      );
    }
  }
  return { sha: await work.store.commit(work.tree, [work.base], message), problems };
}
