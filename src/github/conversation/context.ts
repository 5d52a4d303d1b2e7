import { createClient } from '../client.ts';
import { type ForgeAccess, isGitea, repoOf } from '../forge.ts';
import { type EventComment, type EventPull, pullSchema, type Trigger } from './event.ts';

const LONGEST_PART = 8000;
const MOST_REPLIES = 20;

const cut = (text: string | null | undefined): string =>
  text && text.length > LONGEST_PART ? `${text.slice(0, LONGEST_PART)}\n[cut]` : (text ?? '');

/** The pull request as it is now; an event can be hours old by the time its job is re-run. */
export async function currentPull(access: ForgeAccess, number: number): Promise<EventPull> {
  const { data } = await createClient(access).rest.pulls.get({ ...repoOf(access), pull_number: number });
  return pullSchema.parse(data);
}

/** What was said in a line's thread before this comment: how it began, and the latest replies. */
async function earlierInThread(access: ForgeAccess, number: number, asked: EventComment): Promise<string[]> {
  const first = asked.in_reply_to_id;
  if (!first || isGitea(access)) return [];
  const { paginate, rest } = createClient(access);
  const all = await paginate(rest.pulls.listReviewComments, { ...repoOf(access), pull_number: number, per_page: 100 });
  const thread = all.filter(({ id, in_reply_to_id }) => id < asked.id && (in_reply_to_id ?? id) === first);
  return thread
    .filter((_, index) => index === 0 || index >= thread.length - MOST_REPLIES)
    .map(({ user, body }) => `${user?.login ?? 'Someone'} wrote in that thread:\n${cut(body)}`);
}

function placeOf({ path, line, start_line: start, diff_hunk: hunk }: EventComment): string {
  const lines = start && line ? `, lines ${start} to ${line}` : line ? `, line ${line}` : '';
  // A hunk ends at the line that was commented on.
  return `The request was made on ${path}${lines}, at the end of this hunk:\n${hunk?.slice(-LONGEST_PART) ?? ''}`;
}

/** What a command's "this" and "here" refer to. Other people wrote it, so the brief marks it as context. */
export async function contextOf(access: ForgeAccess | null, trigger: Trigger): Promise<string | undefined> {
  const { topic, comment, onLine } = trigger;
  if (!topic || !comment) return undefined;
  const parts = [
    `${topic.kind === 'pull' ? 'Pull request' : 'Issue'} ${topic.number}: ${topic.title}`,
    cut(topic.body),
  ];
  if (onLine) parts.push(placeOf(comment), ...(access ? await earlierInThread(access, topic.number, comment) : []));
  return parts.filter(Boolean).join('\n\n');
}
