import { failureCode, wordsOf } from '../github/failures.ts';
import type { DeliveryJob, Work } from './job.ts';
import type { Commit } from './remote-branches.ts';
import { signedCommit } from './signing.ts';
import { commitMessageFor } from './wording.ts';

const taskTrailer = (task: string, parents: string[], tree: string): string =>
  `Codex-Verdict: task=${task} base=${parents.join(',')} tree=${tree}`;

/** Whether this task made the commit and nobody has touched it: an amend changes its tree, a rebase its parent. */
export const isReplaceable = (commit: Commit, task: string): boolean =>
  commit.message.split('\n').includes(taskTrailer(task, commit.parents, commit.tree));

/** How many fixes of CI that nobody asked for end in this commit. Any other commit starts the count again. */
export const ciFixesIn = (message: string): number => Number(/^Codex-Verdict-CI-Fix: (\d+)$/m.exec(message)?.[1] ?? 0);

/** `unsigned` says why it lacks the signature that was asked for, to report if the commit is published. */
export type NewCommit = { sha: string; unsigned?: string };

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
  let unsigned: string | undefined;
  try {
    if (job.settings.signCommits) return await signedCommit(job.access, work, { message, parents });
  } catch (error) {
    // A later delivery can still sign, and would not replace an unsigned commit of the same tree.
    if (['forge-unavailable', 'rate-limited', 'token-rejected'].includes(failureCode(error))) throw error;
    unsigned = `The commit could not be signed (${wordsOf(error)}). Sign it by hand, or remove sign-commits.`;
  }
  return { sha: await work.store.commit(work.tree, parents, message), unsigned };
}

/** Pushes it and records that. `moved`: the branch is no longer at `from` (null: absent). */
export async function pushCommit(job: DeliveryJob, work: Work, commit: NewCommit, branch: string, from: string | null) {
  if (!(await work.remote.move(branch, from, commit.sha))) return 'moved';
  Object.assign(job.delivery, { branch, commit: commit.sha });
  if (commit.unsigned) job.delivery.problems.push({ code: 'commit-unsigned', message: commit.unsigned });
  return 'pushed';
}

/** For `.catch` on a push. */
export const ifProtected = (error: unknown) =>
  failureCode(error) === 'branch-protected' ? ('protected' as const) : Promise.reject(error);

/** Whether this commit of the forge's has the verified tree. */
export const holdsWork = async ({ remote, tree }: Work, sha: string | null): Promise<boolean> =>
  sha !== null && (await remote.commit(sha)).tree === tree;
