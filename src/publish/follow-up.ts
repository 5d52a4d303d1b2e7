// Work that began from an open pull request and covers all of it. It is added to that branch, and replaces nothing.
import { ancestry } from '../github/commits.ts';
import { compareUrl } from '../github/forge.ts';
import { getPull, type Pull } from '../github/pulls.ts';
import { hasReason } from '../verdict/reasons.ts';
import { holdsWork, ifProtected, isReplaceable, makeCommit, type NewCommit, pushCommit } from './commit.ts';
import { type DeliveryJob, note, noteUnchanged, type Work } from './job.ts';
import { isSuperseded, memoryOf } from './memory.ts';
import { isUnfinished } from './open-findings.ts';
import { draftIfNeeded, noteWaitingCi, recordPull, updatePull } from './pull-request.ts';
import type { FollowUp } from './target.ts';
import { noteMovedTarget } from './target-branch.ts';

/** The pull request as it is now, beside what it was when the run began, and the parents of our commit. */
type Onto = FollowUp & { pull: Pull; parents: string[] };

/** The second parent must be a later commit of the target branch, or the merge would bring or drop other commits. */
async function mergesTarget({ access }: DeliveryJob, { base }: Work, mergeBase: string, targetTip: string | null) {
  const holds = async (tip: string, commit: string) => (await ancestry(access, commit, tip)) === 'contained';
  return targetTip !== null && (await holds(targetTip, base)) && (await holds(base, mergeBase));
}

/** While the branch holds nothing but the task's own work, a run that starts afresh may still replace it. */
async function commitOnto(job: DeliveryJob, work: Work, { pull, parents, head, request }: Onto): Promise<NewCommit> {
  const task = memoryOf(pull)?.task;
  const isTasksAlone = task && !request && isReplaceable(await work.remote.commit(head), task);
  const merged = parents[1] && pull.baseRef;
  return makeCommit(job, work, { parents, merged, replaceableBy: isTasksAlone ? task : undefined });
}

/** Keeps the work on a branch of its own, from where a person can merge it. */
async function offer(job: DeliveryJob, work: Work, onto: Onto, code: string, why: string): Promise<void> {
  const { number, state, headRef, baseRef } = onto.pull;
  const branch = `codex-verdict/pr-${number}--${work.tree.slice(0, 8)}`;
  const tip = await work.remote.tip(branch);
  if (await holdsWork(work, tip)) Object.assign(job.delivery, { branch, commit: tip });
  else if ((await pushCommit(job, work, await commitOnto(job, work, onto), branch, null)) === 'moved') {
    throw new Error(`${branch} is taken`);
  }
  job.delivery.compareUrl = compareUrl(job.access, state === 'open' ? headRef : baseRef, branch);
  note(job, code, `${why}, so the work is on ${branch} instead. Merge that, or ask again.`);
}

/** The branch holds the verified tree already: the worker changed nothing, or this run was delivered before. */
async function leaveAt(job: DeliveryJob, { pull, head, ours }: Onto, tip: string | null): Promise<void> {
  Object.assign(job.delivery, { branch: pull.headRef, commit: tip });
  if (tip === head) noteUnchanged(job);
  // A worker that stopped before it changed anything has made the pull request no worse.
  const saysNothing = tip === head && isUnfinished(job.verdict);
  const superseded = isSuperseded(pull, job.verdict.run);
  if (superseded) note(job, 'superseded', 'A newer run has judged the pull request, and its verdict stands.');
  if (!ours || saysNothing || superseded) recordPull(job, pull, 'none');
  else await updatePull(job, await draftIfNeeded(job, pull, false), pull.baseRef, false);
}

async function addToPull(job: DeliveryJob, work: Work, onto: Onto, targetTip: string | null): Promise<void> {
  const { head, ours, parents } = onto;
  const { number, state, headRef, baseRef } = onto.pull;
  const decline = (code: string, why: string) => offer(job, work, onto, code, why);
  const moved = `${headRef} has moved since the work began`;
  await work.remote.commit(head);
  const tip = await work.remote.tip(headRef);
  // A merge counts even when it changes no file.
  const isThere = (await holdsWork(work, tip)) && (tip !== head || parents.length === 1);
  if (state !== 'open') return decline('not-pushed', `Pull request ${number} has been ${state}`);
  if (targetTip) await noteMovedTarget(job, work, baseRef, targetTip, work.base);
  if (isThere) return leaveAt(job, onto, tip);
  if (tip !== head) return decline('head-moved', moved);
  if (!ours && job.verdict.outcome !== 'passed') {
    return decline('not-pushed', "Only passed work is pushed to a person's pull request");
  }

  const commit = await commitOnto(job, work, onto);
  const pull = ours ? await draftIfNeeded(job, onto.pull, true) : onto.pull;
  const result = await pushCommit(job, work, commit, headRef, head).catch(ifProtected);
  if (result === 'moved') return decline('head-moved', moved);
  if (result === 'protected') return decline('branch-protected', `${headRef} is protected`);
  const message = `${commit.sha.slice(0, 7)} was added to the pull request. This verdict covers all of it, against ${baseRef}.`;
  note(job, 'added-to-pull-request', message);
  await noteWaitingCi(job);
  if (ours) await updatePull(job, pull, baseRef, true);
  else recordPull(job, pull, 'updated');
}

/** False when the work is not built on the pull request after all, and has to be proposed like any other. */
export async function publishFollowUp(job: DeliveryJob, work: Work, followUp: FollowUp): Promise<boolean> {
  const { number, head, mergeBase } = followUp;
  const pull = hasReason(job.verdict, 'started-afresh') ? null : await getPull(job.access, number);
  if (!pull) return false;
  const targetTip = await work.remote.tip(pull.baseRef);
  const isMerge = work.base !== mergeBase;
  if (isMerge && !(await mergesTarget(job, work, mergeBase, targetTip))) return false;
  await addToPull(job, work, { ...followUp, pull, parents: isMerge ? [head, work.base] : [head] }, targetTip);
  return true;
}
