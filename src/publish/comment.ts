import { explainFailure } from '../github/failures.ts';
import { renderAnswer } from '../render/answer.ts';
import { canShowPatch, renderFollowUp, renderSummary } from '../render/summary.ts';
import { isAllowedNoChange } from '../verdict/outcomes.ts';
import type { DeliveryJob } from './job.ts';
import { isPending, type StickyPlace, taskKey, upsertSticky } from './sticky.ts';

/** `comment-on`, else the event's pull request or issue, else `fallback`. */
export function commentPlace({ settings, target, verdict }: DeliveryJob, fallback?: number): StickyPlace | null {
  const number = settings.commentOn ?? target?.number ?? fallback;
  const reviewCommentId = number === target?.number ? target?.reviewCommentId : undefined;
  return number ? { number, reviewCommentId, key: taskKey(verdict.run.task) } : null;
}

/** What the worker said, when words were all that the task needed. */
function answerOf({ verdict, settings }: DeliveryJob): string | null {
  const asked = settings.sandbox === 'read-only' || isAllowedNoChange(verdict);
  if (verdict.outcome !== 'no-changes' || !asked) return null;
  const message = verdict.worker?.finalMessage ?? '';
  const isReport = /^\s*\{/.test(message) && verdict.claims?.summary;
  return isReport || message.trim() || null;
}

/** With `onlyIfPending`, it does no more than take back an acknowledgement's promise. */
export async function postComment(job: DeliveryJob, place: StickyPlace, onlyIfPending: boolean): Promise<void> {
  const { access, delivery, links } = job;
  try {
    if (onlyIfPending && !(await isPending(access, place))) return;
    const isOnForge = delivery.commit || links.head;
    if (job.verdict.patch && !isOnForge && !links.artifact && access.runUrl && !canShowPatch(links.patchText)) {
      const message =
        'No artifact holds the patch and it cannot be shown here, so it is only in the run folder on the runner. To keep it, upload the patch-file output in a later step.';
      delivery.notes.push({ code: 'no-artifact', message });
    }
    const verdict = { ...job.verdict, delivery };
    const answer = answerOf(job);
    const { followUp } = job.target ?? {};
    const page = () =>
      followUp && delivery.pullRequest ? renderFollowUp(verdict, links, followUp.ours) : renderSummary(verdict, links);
    const body = answer ? renderAnswer(verdict, answer, links) : page();
    const { url, operation } = await upsertSticky(access, { ...place, order: verdict.run.startedAt, body });
    delivery.comment = { url };
    if (operation === 'superseded') {
      delivery.notes.push({ code: 'superseded', message: "The comment is a newer run's, and was left as it is." });
    }
  } catch (error) {
    delivery.problems.push(explainFailure(`comment on number ${place.number}`, error));
  }
}
