// GitHub's auto-merge waits only for required checks. So we wait for all of CI ourselves, and ask for it after that.

import { setTimeout as sleep } from 'node:timers/promises';
import { jobTokenLogin, ownLogin } from '../github/access.ts';
import { type CiResult, ciResults } from '../github/ci.ts';
import { retryPauseMs } from '../github/client.ts';
import { failureCode, wordsOf } from '../github/failures.ts';
import { type ForgeAccess, isGitea } from '../github/forge.ts';
import { disableAutoMerge, getPull, merge, mergeRules, type Pull } from '../github/pulls.ts';
import { text } from '../render/markdown.ts';
import { matchGlobs } from '../settings/globs.ts';
import type { Settings } from '../settings/table.ts';
import { hasReason, listed } from '../verdict/reasons.ts';
import type { Verdict } from '../verdict/schema.ts';
import { findNewDependencies } from '../workspace/dependencies.ts';
import { type DeliveryJob, note, type Work } from './job.ts';
import { upsertSticky } from './sticky.ts';

/** 15 seconds apart on GitHub, so a quarter of an hour in all. */
const MOST_LOOKS = 60;
/** CI needs a moment to appear on a new commit, and until then looks finished. */
const FEWEST_LOOKS = 3;
const ROLES = { tests: 'examiner', review: 'reviewer' } as const;
const ASK_AGAIN = 'Comment "/codex judge" to try again.';

/** What in the work itself stands against merging it unseen. The settings are the publisher's own. */
export function objectionTo(verdict: Verdict, { autoMerge, secondOpinion }: Settings): string | null {
  if (verdict.outcome !== 'passed') return `the verdict is ${verdict.outcome}.`;
  const isAllowed = matchGlobs(autoMerge);
  const paths = verdict.patch?.files.flatMap(({ path, from }) => (from ? [from, path] : [path])) ?? [];
  const outside = paths.filter((path) => !isAllowed(path));
  if (outside.length > 0) return `the work touches ${listed(outside)}, outside the globs of auto-merge.`;
  const added = verdict.newDependencies?.map(({ name }) => name) ?? [];
  if (added.length > 0) return `the work adds a dependency: ${listed(added)}.`;
  // A job that was tampered with could drop the reason, so each role must also be seen to have finished.
  const isMissing = secondOpinion.some((kind) => verdict.secondOpinion?.[ROLES[kind]]?.ending !== 'completed');
  return isMissing || hasReason(verdict, 'second-opinion-missing') ? 'the second opinion is missing.' : null;
}

async function objectionOfCi(access: ForgeAccess, sha: string): Promise<string | null> {
  for (let looks = 1; ; looks++) {
    const results = await ciResults(access, sha);
    const named = (state: CiResult['state']) => listed(results.flatMap((one) => (one.state === state ? one.name : [])));
    if (named('red')) return `CI is red: ${named('red')}.`;
    if (named('unapproved')) return `CI waits for approval: ${named('unapproved')}. Set token or app-id to start it.`;
    if (!named('pending') && looks >= FEWEST_LOOKS) return null;
    if (looks === MOST_LOOKS) return `CI is still running: ${named('pending')}. ${ASK_AGAIN}`;
    await sleep(retryPauseMs(access) * 10, undefined, { signal: access.signal });
  }
}

type Result = [code: 'merged' | 'auto-merge' | 'auto-merge-refused', message: string];

const refused = (why: string): Result => ['auto-merge-refused', `No auto-merge: ${why}`];

async function tryToMerge(job: DeliveryJob, work: Work, number: number, sha: string): Promise<Result> {
  const { access, verdict, settings } = job;
  if (isGitea(access)) return refused('this server has no auto-merge that we can use.');
  // The verdict's own list comes from a job that ran the patch.
  const newDependencies = await findNewDependencies(work.store, work.base, work.tree, verdict.patch?.files ?? []);
  const objection = objectionTo({ ...verdict, newDependencies }, settings) ?? (await objectionOfCi(access, sha));
  if (objection) return refused(objection);
  const pull = await getPull(access, number);
  const commit = sha.slice(0, 7);
  if (pull?.state !== 'open') return refused('the pull request is no longer open.');
  if (pull.headSha !== sha) return refused(`the head is no longer ${commit}, which was verified.`);
  if (pull.draft) return refused('the pull request is a draft.');

  const { autoMergeAllowed, viewerDefaultMergeMethod: method, pullRequest } = await mergeRules(access, pull);
  const { mergeStateStatus: state, isMergeQueueEnabled: hasQueue } = pullRequest;
  if (!autoMergeAllowed) return refused('turn on "Allow auto-merge" under Settings, General.');
  if (state === 'UNSTABLE') return refused(`a check is red or still running. ${ASK_AGAIN}`);
  if (hasQueue && (await ownLogin(access)) === jobTokenLogin(access)) {
    return refused("the job's own token cannot start a merge queue. Set token or app-id.");
  }
  // With nothing left to wait for, GitHub refuses auto-merge.
  if (!hasQueue && ['CLEAN', 'HAS_HOOKS'].includes(state)) {
    await merge(access, pull, method, 'now');
    return ['merged', `Merged ${commit}: it passed, and auto-merge allows its files.`];
  }
  await merge(access, pull, method, 'when-allowed');
  return ['auto-merge', `Auto-merge is on for ${commit}. It merges once the rules of ${pull.baseRef} are met.`];
}

const tell = (access: ForgeAccess, number: number, message: string) =>
  upsertSticky(access, { number, key: 'auto-merge', order: Date.now(), body: text(message, 1000) });

/** For a pull request of ours whose head, `sha`, is the verified tree. A refusal fails nothing. */
export async function offerAutoMerge(job: DeliveryJob, work: Work, number: number, sha: string): Promise<void> {
  if (job.settings.autoMerge.length === 0) return;
  const [code, message] = await tryToMerge(job, work, number, sha).catch((error) => {
    const grant = ' It needs "contents: write", and read access to actions, checks and statuses.';
    return refused(`GitHub said "${wordsOf(error)}".${failureCode(error) === 'permission-denied' ? grant : ''}`);
  });
  note(job, code, message);
  // Work that did not pass is a draft, whose body says why. The note stands even if the comment fails.
  if (job.verdict.outcome === 'passed') await tell(job.access, number, message).catch(() => {});
}

/** GitHub would leave it on for whatever is pushed next. Auto-merge that a person switched on is theirs. */
export async function withdrawAutoMerge(access: ForgeAccess, pull: Pull): Promise<void> {
  const { autoMergeBy: by } = pull;
  if (!by || !(by.isBot || by.login === (await ownLogin(access)))) return;
  await disableAutoMerge(access, pull);
  await tell(access, pull.number, 'Auto-merge is off: it was given for an earlier verdict.').catch(() => {});
}
