// A verdict on a commit that is on the forge already. Nothing is pushed or opened.
import { asApp } from '../github/app-token.ts';
import { explainFailure } from '../github/failures.ts';
import type { ForgeAccess } from '../github/forge.ts';
import { getPull, type Pull } from '../github/pulls.ts';
import { isAcceptable } from '../render/advice.ts';
import type { Settings } from '../settings/table.ts';
import { annotate } from './annotations.ts';
import { offerAutoMerge, withdrawAutoMerge } from './auto-merge.ts';
import { commentPlace, postComment } from './comment.ts';
import { type DeliveryJob, note, noteUnchanged, type Work, wasCancelled } from './job.ts';
import { isSuperseded, ownMemory } from './memory.ts';
import { draftIfNeeded, updatePull } from './pull-request.ts';
import { acceptedBy, markRunning, ownStatus, postVerdict } from './status.ts';
import type { Judged } from './target.ts';
import { noteMovedTargetOf } from './target-branch.ts';

/** From now on the commit is pending, and an earlier verdict merges nothing. */
export async function announceJudging(plain: ForgeAccess, settings: Settings, judged: Judged): Promise<void> {
  if (judged.fromFork) return;
  await asApp(plain, settings, async (access) => {
    await markRunning(access, settings, judged.head);
    const pull = judged.askedBy === 'queue' ? null : await getPull(access, judged.number);
    if (pull && (await ownMemory(access, settings, pull))) await withdrawAutoMerge(access, pull);
  });
}

/** Makes the body and draft state of our pull request follow a verdict on the head that it has now. */
export async function followVerdict(job: DeliveryJob, pull: Pull, work: Work | null): Promise<void> {
  if (isSuperseded(pull, job.verdict.run)) return;
  noteUnchanged(job);
  if (work) await noteMovedTargetOf(job, work, pull);
  await updatePull(job, await draftIfNeeded(job, pull, false), pull.baseRef, false);
}

async function reportOnFork(job: DeliveryJob, pull: Pull | null): Promise<void> {
  const message = "A fork's pull request gets no status, since it could forge one. This job's result stands in.";
  note(job, 'no-status', message);
  if (pull && isAcceptable(job.verdict.outcome)) job.links.acceptedBy = await acceptedBy(job.access, pull);
}

async function report(job: DeliveryJob, { head, number, fromFork, askedBy }: Judged, work: Work | null): Promise<void> {
  const { access, settings, verdict, target } = job;
  // The status must not stay pending because the pull request cannot be read.
  const found = await getPull(access, number).catch(() => null);
  // In a merge queue, the approval that counts is on the pull request's own head.
  const pull = found && askedBy !== 'queue' ? { ...found, headSha: head } : found;
  if (fromFork) await reportOnFork(job, pull);
  else if (!wasCancelled(verdict) || !(await ownStatus(access, settings, head))?.outcome)
    await postVerdict(job, head, pull);
  if (job.links.acceptedBy) note(job, 'accepted', `${job.links.acceptedBy} has accepted this commit.`);
  if (askedBy === 'comment') await annotate(job, head);

  // After a newer push, the page is that push's to write.
  const isCurrent = found?.state === 'open' && found.headSha === head && !fromFork;
  const isOurs = Boolean(target?.followUp);
  const isMeasured = verdict.outcome !== 'error' && !wasCancelled(verdict);
  if (isCurrent && isOurs && isMeasured) await followVerdict(job, found, work);
  const place = commentPlace(job);
  if (place && (askedBy === 'comment' || (isCurrent && !isOurs))) await postComment(job, place, wasCancelled(verdict));
  if (isCurrent && isOurs && work && askedBy === 'comment') await offerAutoMerge(job, work, number, head);
}

export async function publishJudged(job: DeliveryJob, judged: Judged, work: Work | null): Promise<void> {
  const { delivery } = job;
  Object.assign(job.links, { head: judged.head, mayAccept: judged.askedBy !== 'queue' });
  await report(job, judged, work).catch((error) => {
    delivery.problems.push(explainFailure(`report on pull request ${judged.number}`, error));
  });
  // Good work must not go red because its token, such as Dependabot's, may not comment.
  const denied = delivery.problems.filter(({ code }) => code === 'permission-denied');
  delivery.notes.push(...denied);
  delivery.problems = delivery.problems.filter((problem) => !denied.includes(problem));
}
