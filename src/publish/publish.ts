import { explainFailure } from '../github/failures.ts';
import { getPull } from '../github/pulls.ts';
import { meaningOf } from '../verdict/reasons.ts';
import { annotate } from './annotations.ts';
import { offerAutoMerge } from './auto-merge.ts';
import { comment } from './comment.ts';
import { holdsWork } from './commit.ts';
import { type DeliveryJob, hasNote, note, type Work, wasCancelled } from './job.ts';
import { followVerdict, publishJudged } from './judged.ts';
import { isUnfinished } from './open-findings.ts';
import { publishPatch } from './publish-patch.ts';
import { unconfirmedCi } from './red-ci.ts';
import { postVerdict, postVerdictAbove } from './status.ts';
import { noteMovedTargetOf } from './target-branch.ts';
import { answerThreads } from './threads.ts';

function mayPush({ verdict, settings }: DeliveryJob): boolean {
  if (!verdict.final || wasCancelled(verdict) || verdict.reasons.some((reason) => meaningOf(reason).blocksPush)) {
    return false;
  }
  return settings.publish !== 'comment' && settings.publishOn.includes(verdict.outcome);
}

/** Failing work is not pushed. But when the worker changed nothing, what fails is the pull request itself. */
async function failingHead(job: DeliveryJob, work: Work): Promise<string | null> {
  const { access, verdict, target, settings } = job;
  const { followUp } = target ?? {};
  const fails = ['failed', 'stranded-failing'].includes(verdict.outcome) && !wasCancelled(verdict);
  if (!followUp || !fails || work.base !== followUp.mergeBase || !(await holdsWork(work, followUp.head))) return null;
  job.links.head = followUp.head;
  const pull = await getPull(access, followUp.number);
  const isCurrent = pull?.state === 'open' && pull.headSha === followUp.head;
  if (isCurrent && followUp.ours && settings.publish !== 'comment') await followVerdict(job, pull, work);
  return followUp.head;
}

/** The commit that was delivered, unless it has a verdict that knows more: a newer run's, or a finished worker's. */
function deliveredCommit(job: DeliveryJob): string | null {
  const saysNothing = hasNote(job, 'unchanged') && isUnfinished(job.verdict);
  return saysNothing || hasNote(job, 'superseded') ? null : job.delivery.commit;
}

/** Puts the verdict on the commit that it is about, and gives that commit. */
async function markCommit(job: DeliveryJob, work: Work): Promise<string | null> {
  const { access, delivery } = job;
  const sha = delivery.commit ? deliveredCommit(job) : await failingHead(job, work);
  if (!sha) return null;
  // Only a commit that was there before can have been approved.
  const pull = delivery.pullRequest?.operation === 'none' ? await getPull(access, delivery.pullRequest.number) : null;
  if (job.isOnTopOfPull) await postVerdictAbove(job, sha, work.base);
  else await postVerdict(job, sha, pull && { ...pull, headSha: sha });
  await annotate(job, sha);
  return sha;
}

/** For a person's pull request that the work was made on top of. */
async function noteConflictsOfPull(job: DeliveryJob, work: Work, number: number): Promise<void> {
  try {
    const pull = await getPull(job.access, number);
    const isCurrent = pull?.state === 'open' && [work.base, job.delivery.commit].includes(pull.headSha);
    if (isCurrent) await noteMovedTargetOf(job, work, pull);
  } catch (error) {
    note(job, 'conflicts-unknown', explainFailure('see whether the pull request conflicts', error).message);
  }
}

/** The patch, its status, the comment that says where it went, and auto-merge. `work` is null without an audited patch. */
export async function publish(job: DeliveryJob, work: Work | null): Promise<void> {
  const { target, verdict, delivery } = job;
  if (target?.judged) return publishJudged(job, target.judged, work);
  if (!work) return comment(job);

  if (target?.ci) delivery.notes.push(...unconfirmedCi(target.ci, verdict));
  const bypassed = mayPush(job) ? await publishPatch(job, work) : null;
  const sha = await markCommit(job, work).catch(
    (error) => void delivery.problems.push(explainFailure('set the status', error)),
  );
  if (verdict.outcome === 'passed' && target?.number && target.kind === 'pull' && !target.followUp) {
    await noteConflictsOfPull(job, work, target.number);
  }
  if (target?.review) await answerThreads(job, target.review);
  await comment(job, bypassed?.number);
  const isOurs = target?.followUp?.ours ?? true;
  if (sha && delivery.pullRequest && isOurs) await offerAutoMerge(job, work, delivery.pullRequest.number, sha);
}
