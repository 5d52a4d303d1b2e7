import * as z from 'zod/mini';
import { type Actor, actorOf } from '../access-bots.ts';

const maybeText = z.nullish(z.string());
const userSchema = z.nullish(z.object({ login: z.string(), type: maybeText, id: z.nullish(z.int()) }));
const repoSchema = z.nullish(z.object({ id: z.number() }));
const sideSchema = z.object({ ref: z.string(), sha: z.string(), repo: repoSchema });
const topicSchema = z.object({ number: z.int(), title: maybeText, body: maybeText, user: userSchema });
const pullSchema = z.extend(topicSchema, { state: z.string(), head: sideSchema, base: sideSchema });

const commentSchema = z.object({
  // Gitea's reviews have none.
  id: z.optional(z.int()),
  body: maybeText,
  user: userSchema,
  in_reply_to_id: z.nullish(z.int()),
});

const workflowRunSchema = z.object({
  id: z.int(),
  name: maybeText,
  conclusion: maybeText,
  head_sha: z.string(),
  head_branch: maybeText,
  repository: repoSchema,
  head_repository: repoSchema,
  pull_requests: z.nullish(z.array(z.object({ number: z.int(), base: z.object({ repo: repoSchema }) }))),
});

const payloadSchema = z.object({
  action: maybeText,
  sender: userSchema,
  comment: z.optional(commentSchema),
  review: z.nullish(commentSchema),
  label: z.nullish(z.object({ name: z.string() })),
  issue: z.optional(z.extend(topicSchema, { pull_request: z.optional(z.unknown()) })),
  pull_request: z.optional(pullSchema),
  workflow_run: z.optional(workflowRunSchema),
  merge_group: z.optional(
    z.object({ head_sha: z.string(), head_ref: z.string(), base_sha: z.string(), base_ref: z.string() }),
  ),
  changes: z.nullish(z.object({ base: z.optional(z.unknown()) })),
});

export type EventComment = z.infer<typeof commentSchema>;

export interface Topic {
  kind: 'pull' | 'issue';
  number: number;
  title: string;
  body: string;
  author: Actor;
}

export interface PullHead {
  number: number;
  state: string;
  headRef: string;
  headSha: string;
  baseRef: string;
  /** Where that branch once was. It does not follow the branch. */
  baseSha: string;
  /** Anyone can open one of these, and write anything in it. */
  fromFork: boolean;
}

export interface WorkflowRun {
  id: number;
  name: string;
  failed: boolean;
  sha: string;
  branch: string | null;
  fromFork: boolean;
  /** The pull request of this repository that it ran on, if the event says. */
  pull?: number;
}

/** A merge queue's commit: one pull request on top of `base`, which holds those ahead of it. */
export interface Queued {
  pull?: number;
  head: string;
  base: string;
  baseRef: string;
}

/** What started the workflow. */
export interface Trigger {
  name: string;
  action: string | null;
  actor: Actor;
  /** The issue or pull request that it happened on. */
  topic: Topic | null;
  /** Null also for a comment in a pull request's conversation, whose event does not describe the branches. */
  pull: PullHead | null;
  comment: EventComment | null;
  onLine: boolean;
  review: EventComment | null;
  /** The label that was added. */
  label: string | null;
  run: WorkflowRun | null;
  queued: Queued | null;
  /** The pull request has been given another target branch. */
  retargeted: boolean;
}

export const isFailure = (conclusion?: string | null): boolean =>
  conclusion === 'failure' || conclusion === 'timed_out';

function pullHeadOf({ number, state, head, base }: z.infer<typeof pullSchema>): PullHead {
  // A fork that has been deleted has no repository.
  return {
    number,
    state,
    headRef: head.ref,
    headSha: head.sha,
    baseRef: base.ref,
    baseSha: base.sha,
    fromFork: !head.repo || head.repo.id !== base.repo?.id,
  };
}

function runOf(run: z.infer<typeof workflowRunSchema>): WorkflowRun {
  const fromFork = !run.head_repository || run.head_repository.id !== run.repository?.id;
  return {
    id: run.id,
    name: run.name ?? 'CI',
    failed: isFailure(run.conclusion),
    sha: run.head_sha,
    branch: run.head_branch ?? null,
    fromFork,
    pull: run.pull_requests?.find(({ base }) => !fromFork && base.repo?.id === run.repository?.id)?.number,
  };
}

function queuedOf(group: NonNullable<z.infer<typeof payloadSchema>['merge_group']>): Queued {
  // The event names its pull request only in the branch: gh-readonly-queue/main/pr-7-<sha>.
  const pull = Number(/\/pr-(\d+)-\w+$/.exec(group.head_ref)?.[1]) || undefined;
  return { pull, head: group.head_sha, base: group.base_sha, baseRef: group.base_ref.replace(/^refs\/heads\//, '') };
}

export function triggerOf(name: string, payload: unknown, actorLogin: string): Trigger {
  const { action = null, sender, issue, pull_request: pull, workflow_run: run, ...rest } = payloadSchema.parse(payload);
  const onLine = name === 'pull_request_review_comment';
  const comment = ((onLine || name === 'issue_comment') && rest.comment) || null;
  const review = (name === 'pull_request_review' && rest.review) || null;
  const user = (comment ?? review)?.user ?? (sender?.login === actorLogin ? sender : { login: actorLogin });
  const subject = pull ?? issue;
  const kind = pull || issue?.pull_request ? 'pull' : 'issue';
  return {
    name,
    action,
    actor: actorOf(user),
    topic: subject
      ? {
          kind,
          number: subject.number,
          title: subject.title ?? '',
          body: subject.body ?? '',
          author: actorOf(subject.user),
        }
      : null,
    pull: pull ? pullHeadOf(pull) : null,
    comment,
    onLine,
    review,
    label: (action === 'labeled' && rest.label?.name) || null,
    run: run ? runOf(run) : null,
    queued: rest.merge_group ? queuedOf(rest.merge_group) : null,
    retargeted: Boolean(rest.changes?.base),
  };
}
