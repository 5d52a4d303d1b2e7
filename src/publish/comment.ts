import { explainFailure } from '../github/failures.ts';
import { renderAnswer } from '../render/answer.ts';
import { canShowPatch, renderFollowUp, renderSummary } from '../render/summary.ts';
import { isAllowedNoChange } from '../verdict/outcomes.ts';
import { isQuestion } from '../verdict/summary.ts';
import type { DeliveryJob } from './job.ts';
import { note, wasCancelled } from './job.ts';
import type { CommentMemory } from './markers.ts';
import { isUnfinished } from './open-findings.ts';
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

/** A longer page leaves no room in its marker for a request. */
const LONGEST_PAGE_WITH_REQUEST = 40_000;

function workOf({ verdict, delivery, target, settings, redactor }: DeliveryJob, page: string): CommentMemory['work'] {
  const { followUp, judged } = target ?? {};
  if (judged || settings.sandbox === 'read-only' || !(verdict.patch || verdict.worker?.attempts)) return undefined;
  // A merge is asked for again instead: its patch is against another base.
  const isMerge = followUp !== undefined && followUp.mergeBase !== verdict.base.sha;
  const isUnpushed = !isMerge && verdict.patch !== null && !delivery.commit;
  const isOpen = !isMerge && (isUnpushed || isUnfinished(verdict)) && page.length < LONGEST_PAGE_WITH_REQUEST;
  return {
    task: verdict.run.task,
    isQuestion: !isMerge && isQuestion(verdict),
    isUnpushed,
    head: delivery.commit ?? followUp?.head,
    request: isOpen && followUp?.request ? redactor.text(followUp.request) : undefined,
  };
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
    const speaks = Boolean(answer) || isQuestion(verdict);
    const memory = { speaks, work: workOf(job, body), redCommit: job.target?.ci?.commit };
    const { url, operation } = await upsertSticky(access, { ...place, order: verdict.run.startedAt, body, memory });
    delivery.comment = { url };
    if (operation === 'superseded') note(job, 'superseded', "The comment is a newer run's, and was left as it is.");
  } catch (error) {
    delivery.problems.push(explainFailure(`comment on number ${place.number}`, error));
  }
}

/** The run's comment, wherever it has a place. */
export async function comment(job: DeliveryJob, fallback?: number): Promise<void> {
  const place = commentPlace(job, fallback);
  if (place) return postComment(job, place, wasCancelled(job.verdict));
  if (job.settings.publish === 'comment' && !wasCancelled(job.verdict)) {
    const message = 'publish: comment has no pull request or issue to comment on. Set comment-on.';
    job.delivery.problems.push({ code: 'no-target', message });
  }
}
