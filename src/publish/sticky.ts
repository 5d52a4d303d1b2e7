import { jobTokenLogin, ownLogin } from '../github/access.ts';
import { createOnce } from '../github/client.ts';
import { openThread, type Thread } from '../github/conversation/discussion.ts';
import { ifDenied } from '../github/failures.ts';
import type { ForgeAccess } from '../github/forge.ts';
import { renderAcknowledgement } from '../render/summary.ts';
import type { Verdict } from '../verdict/schema.ts';
import { type CommentMemory, commentMarker, orderOf } from './markers.ts';
import type { Target } from './target.ts';

export interface StickyPlace {
  /** The issue or pull request. */
  number: number;
  /** Keeps the comment in this review comment's thread. */
  reviewCommentId?: number;
  /** There is one comment for each key. */
  key: string;
}

export interface Sticky extends StickyPlace {
  /** When the writing run started, as an ISO time or in milliseconds. */
  order: string | number;
  /** Markdown of at most `LONGEST_BODY` characters. */
  body: string;
  /** It only says that a result will follow. */
  pending?: boolean;
  /** A comment's id. Our comment above it answers an earlier request, and stays as it is. */
  after?: number;
  memory?: Pick<CommentMemory, 'redCommit' | 'speaks' | 'work'>;
}

export const taskKey = (task: string): string => `task:${task}`;

/** Anyone can paste a marker. The job's own token counts as us, since it acknowledges what an App later answers. */
async function findOurs(access: ForgeAccess, thread: Thread, key: string) {
  const marked = (await thread.list()).flatMap((comment) => {
    const marker = commentMarker.read(comment.body)?.data;
    return marker?.key === key ? [{ ...comment, ...marker }] : [];
  });
  if (marked.length === 0) return undefined;
  const us = [await ownLogin(access), jobTokenLogin(access)];
  return marked.findLast(({ author }) => us.includes(author.login));
}

/** Creates or replaces the one comment with this key, unless a newer run's has `superseded` it. Throws on a refusal. */
export async function upsertSticky(access: ForgeAccess, sticky: Sticky) {
  const { key, pending = false, after = 0 } = sticky;
  const order = orderOf(sticky.order);
  const workflowRun = access.runId ?? undefined;
  const body = commentMarker.append(sticky.body, { key, order, pending, workflowRun, ...sticky.memory });
  const thread = await openThread(access, sticky.number, sticky.reviewCommentId);
  const existing = await findOurs(access, thread, key);

  if (existing) {
    const alreadyAnswered = pending && !existing.pending && existing.order === order;
    if (existing.order > order || alreadyAnswered) return { url: existing.url, operation: 'superseded' };
    if (existing.body === body) return { url: existing.url, operation: 'none' };
    // The comment may have just been deleted, or be the job token's and closed to this one.
    const edited = existing.id > after && (await thread.edit(existing.id, body).catch(ifDenied(null)));
    if (edited) return { url: edited.html_url, operation: 'updated' };
  }
  const findNew = async () => {
    const found = await findOurs(access, thread, key);
    return found?.id === existing?.id ? undefined : found?.url;
  };
  const url = await createOnce(access, async () => (await thread.add(body)).html_url, findNew);
  return { url, operation: 'created' };
}

/** Whether a comment still promises a result. */
export async function isPending(access: ForgeAccess, { number, reviewCommentId, key }: StickyPlace): Promise<boolean> {
  return (await findOurs(access, await openThread(access, number, reviewCommentId), key))?.pending ?? false;
}

/** Says that work has begun, in the comment that the verdict will replace. Null when that failed: it stops no run. */
export async function acknowledge(
  access: ForgeAccess,
  { number, reviewCommentId, askedIn: after, ci }: Target,
  run: Pick<Verdict['run'], 'task' | 'startedAt'>,
  stage?: string,
) {
  if (!number) return null;
  const body = renderAcknowledgement(run.task, access.runUrl, stage);
  const sticky = { number, reviewCommentId, after, key: taskKey(run.task), order: run.startedAt, body, pending: true };
  return upsertSticky(access, { ...sticky, memory: { redCommit: ci?.commit } }).catch(() => null);
}
