import * as z from 'zod/mini';
import type { Actor } from '../access-bots.ts';

const maybeText = z.nullish(z.string());
const userSchema = z.nullish(z.object({ login: z.string(), type: maybeText }));
const sideSchema = z.object({ ref: z.string(), sha: z.string(), repo: z.nullish(z.object({ id: z.number() })) });
const topicSchema = z.object({ number: z.int(), title: maybeText, body: maybeText });

export const pullSchema = z.extend(topicSchema, { state: z.string(), head: sideSchema, base: sideSchema });

const commentSchema = z.object({
  id: z.int(),
  body: maybeText,
  user: userSchema,
  path: maybeText,
  line: z.nullish(z.int()),
  start_line: z.nullish(z.int()),
  diff_hunk: maybeText,
  in_reply_to_id: z.nullish(z.int()),
});

const payloadSchema = z.object({
  action: maybeText,
  sender: userSchema,
  comment: z.optional(commentSchema),
  issue: z.optional(z.extend(topicSchema, { pull_request: z.optional(z.unknown()) })),
  pull_request: z.optional(pullSchema),
});

export type EventPull = z.infer<typeof pullSchema>;
export type EventComment = z.infer<typeof commentSchema>;
export type Topic = z.infer<typeof topicSchema> & { kind: 'pull' | 'issue' };

/** What started the workflow. */
export interface Trigger {
  name: string;
  action: string | null;
  actor: Actor;
  /** The issue or pull request that it happened on. */
  topic: Topic | null;
  /** Null also for a comment in a pull request's conversation, whose event does not describe the branches. */
  pull: EventPull | null;
  comment: EventComment | null;
  onLine: boolean;
}

export function triggerOf(name: string, payload: unknown, actorLogin: string): Trigger {
  const { action = null, sender, issue, pull_request: pull = null, ...rest } = payloadSchema.parse(payload);
  const onLine = name === 'pull_request_review_comment';
  const comment = ((onLine || name === 'issue_comment') && rest.comment) || null;
  const user = comment?.user ?? (sender?.login === actorLogin ? sender : null);
  const login = user?.login ?? actorLogin;
  const subject = pull ?? issue;
  const kind = pull || issue?.pull_request ? 'pull' : 'issue';
  return {
    name,
    action,
    actor: { login, isBot: user?.type === 'Bot' || login.endsWith('[bot]') },
    topic: subject ? { kind, number: subject.number, title: subject.title, body: subject.body } : null,
    pull,
    comment,
    onLine,
  };
}

/** A fork that has been deleted has no repository. */
export const isFromFork = ({ head, base }: EventPull): boolean => !head.repo || head.repo.id !== base.repo?.id;
