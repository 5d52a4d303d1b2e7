// Replies in the review threads that the worker was shown, and resolves those that were seen to be done.
import { listThreads, resolveThread, threadStates } from '../github/conversation/discussion.ts';
import { explainFailure } from '../github/failures.ts';
import { renderThreadReply } from '../render/answer.ts';
import type { Verdict } from '../verdict/schema.ts';
import { namesThread } from '../verdict/thread-tags.ts';
import { type DeliveryJob, note } from './job.ts';
import { commentMarker } from './markers.ts';
import { upsertSticky } from './sticky.ts';
import type { Review } from './target.ts';

/** The worker's word is only a reply. It takes the examiner or the reviewer to find a thread done. */
export function weighThread({ claims, requirements = [] }: Pick<Verdict, 'claims' | 'requirements'>, id: number) {
  const own = requirements.filter(({ text }) => namesThread(text, id));
  const counted = own.filter(({ stated, status }) => stated || status === 'unmet');
  const weakest = (['unmet', 'unknown', 'met', 'shown'] as const)
    .map((wanted) => counted.find(({ status }) => status === wanted))
    .find(Boolean);
  return {
    reply: claims?.replies?.find(({ thread }) => namesThread(thread, id))?.reply,
    requirement: weakest,
    isDone: weakest?.status === 'shown' || weakest?.status === 'met',
  };
}

/** Work that was not pushed gets no replies, since nobody could look at it. */
export async function answerThreads(job: DeliveryJob, review: Review): Promise<void> {
  const { access, verdict, delivery, links, target } = job;
  const { number, isTask } = review;
  const weighed = review.threads.map((thread) => ({ ...thread, ...weighThread(verdict, thread.id) }));
  const threads = weighed.filter(({ reply, requirement }) => isTask || reply || requirement);
  const resolved: number[] = [];
  try {
    const now = delivery.commit && threads.length > 0 ? await listThreads(access, number) : [];
    const done: number[] = [];
    for (const thread of threads) {
      const remarks = now.find(({ id }) => id === thread.id)?.remarks;
      if (!remarks) continue;
      const isDiscussed = remarks.some(({ id, body }) => id > thread.last && !commentMarker.read(body));
      if (thread.isDone && !isDiscussed && delivery.pullRequest?.number === number) done.push(thread.id);
      // The thread in which the request was made gets the whole answer.
      if (target?.reviewCommentId) continue;
      const place = { number, reviewCommentId: thread.id, key: `thread:${verdict.run.task}` };
      const body = renderThreadReply({ ...verdict, delivery }, thread, links);
      await upsertSticky(access, { ...place, order: verdict.run.startedAt, body });
    }
    for (const { id, nodeId } of done.length > 0 ? await threadStates(access, number) : []) {
      if (done.includes(id)) await resolveThread(access, nodeId).then(() => resolved.push(id));
    }
  } catch (error) {
    note(job, 'threads-unanswered', explainFailure('answer the review threads', error).message);
  }
  links.openThreads = threads
    .filter(({ id }) => !resolved.includes(id))
    .map(({ id, path, line }) => ({ path, line, url: `${links.repoUrl}/pull/${number}#discussion_r${id}` }));
}
