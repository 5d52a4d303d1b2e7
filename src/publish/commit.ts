import { failureCode, type Notice, wordsOf } from '../github/failures.ts';
import { isGitea } from '../github/forge.ts';
import type { DeliveryJob, Work } from './job.ts';
import { type Commit, RemoteBranches } from './remote-branches.ts';
import { commitThroughApi } from './signing.ts';
import { commitMessageFor } from './wording.ts';

const taskTrailer = (task: string, parents: string[], tree: string): string =>
  `Codex-Verdict: task=${task} base=${parents.join(',')} tree=${tree}`;

/** Whether this task made the commit and nobody has touched it: an amend changes its tree, a rebase its parent. */
export const isReplaceable = (commit: Commit, task: string): boolean =>
  commit.message.split('\n').includes(taskTrailer(task, commit.parents, commit.tree));

/** How many fixes of CI that nobody asked for end in this commit. Any other commit starts the count again. */
export const ciFixesIn = (message: string): number => Number(/^Codex-Verdict-CI-Fix: (\d+)$/m.exec(message)?.[1] ?? 0);

export interface NewCommit {
  sha: string;
  /** To report if the commit is published. */
  problems: Notice[];
}

const unsigned = (message: string): Notice[] => [{ code: 'commit-unsigned', message }];

async function signedCommit(
  { access }: DeliveryJob,
  work: Work,
  commit: { message: string; parents: string[] },
): Promise<NewCommit> {
  if (isGitea(access)) throw new Error('this server cannot make commits through its API');
  const { sha, signed } = await commitThroughApi(access, work, commit);
  const made = await new RemoteBranches(work.store, access).commit(sha);
  if (made.tree !== work.tree || made.parents.join() !== commit.parents.join()) {
    throw new Error('the API made another commit');
  }
  const why = "GitHub did not sign the commit. It signs only for the job's own token and for Apps: use one of those.";
  return { sha, problems: signed ? [] : unsigned(why) };
}

interface CommitOptions {
  /** By default the verified base. */
  parents?: string[];
  /** The branch that the second parent is from. */
  merged?: string;
  /** The task whose later runs may replace it. Never set on top of commits that may be a person's. */
  replaceableBy?: string;
}

/** One commit of exactly the verified tree. */
export async function makeCommit(job: DeliveryJob, work: Work, options: CommitOptions = {}): Promise<NewCommit> {
  const { parents = [work.base], merged, replaceableBy } = options;
  const round = job.target?.ci?.round;
  const trailers = [
    ...(round ? [`Codex-Verdict-CI-Fix: ${round}`] : []),
    ...(replaceableBy ? [taskTrailer(replaceableBy, parents, work.tree)] : []),
  ];
  const message = commitMessageFor(job, trailers, merged);
  let problems: Notice[] = [];
  if (job.settings.signCommits) {
    try {
      return await signedCommit(job, work, { message, parents });
    } catch (error) {
      // A later delivery can still sign, and would not replace an unsigned commit of the same tree.
      if (['forge-unavailable', 'rate-limited', 'token-rejected'].includes(failureCode(error))) throw error;
      problems = unsigned(
        `The commit could not be signed (${wordsOf(error)}). Sign it by hand, or remove sign-commits.`,
      );
    }
  }
  return { sha: await work.store.commit(work.tree, parents, message), problems };
}

/** Pushes it and records that. False when the branch is no longer at `from` (null: absent). */
export async function pushCommit(
  { delivery }: DeliveryJob,
  remote: RemoteBranches,
  commit: NewCommit,
  { branch, from }: { branch: string; from: string | null },
): Promise<boolean> {
  if (!(await remote.move(branch, from, commit.sha))) return false;
  Object.assign(delivery, { branch, commit: commit.sha });
  delivery.problems.push(...commit.problems);
  return true;
}
