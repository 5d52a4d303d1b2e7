import * as z from 'zod/mini';
import { actorOf } from '../access.ts';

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
export type Topic = ReturnType<typeof topicOf>;
export type PullHead = ReturnType<typeof pullHeadOf>;
export type WorkflowRun = ReturnType<typeof runOf>;
export type Trigger = ReturnType<typeof triggerOf>;

export const isFailure = (conclusion?: string | null): boolean =>
  conclusion === 'failure' || conclusion === 'timed_out';

export function topicOf(kind: 'pull' | 'issue', { number, title, body, user }: z.infer<typeof topicSchema>) {
  return { kind, number, title: title ?? '', body: body ?? '', author: actorOf(user) };
}

export function pullHeadOf({ number, state, head, base }: z.infer<typeof pullSchema>) {
  return {
    number,
    state,
    headRef: head.ref,
    headSha: head.sha,
    baseRef: base.ref,
    /** Where that branch once was. It does not follow the branch. */
    baseSha: base.sha,
    /** Anyone can open one of these, and write anything in it. A fork that has been deleted has no repository. */
    fromFork: !head.repo || head.repo.id !== base.repo?.id,
  };
}

function runOf(run: z.infer<typeof workflowRunSchema>) {
  const fromFork = !run.head_repository || run.head_repository.id !== run.repository?.id;
  return {
    id: run.id,
    name: run.name ?? 'CI',
    failed: isFailure(run.conclusion),
    sha: run.head_sha,
    branch: run.head_branch ?? null,
    fromFork,
    /** The pull request of this repository that it ran on, if the event says. */
    pull: run.pull_requests?.find(({ base }) => !fromFork && base.repo?.id === run.repository?.id)?.number,
  };
}

/** A merge queue's commit: one pull request on top of `base`, which holds those ahead of it. */
function queuedOf(group: NonNullable<z.infer<typeof payloadSchema>['merge_group']>) {
  // The event names its pull request only in the branch: gh-readonly-queue/main/pr-7-<sha>.
  const pull = Number(/\/pr-(\d+)-\w+$/.exec(group.head_ref)?.[1]) || undefined;
  return { pull, head: group.head_sha, base: group.base_sha, baseRef: group.base_ref.replace(/^refs\/heads\//, '') };
}

/** What started the workflow. */
export function triggerOf(name: string, payload: unknown, actorLogin: string) {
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
    /** The issue or pull request that it happened on. */
    topic: subject ? topicOf(kind, subject) : null,
    /** Null also for a comment in a pull request's conversation, whose event does not describe the branches. */
    pull: pull ? pullHeadOf(pull) : null,
    comment,
    onLine,
    review,
    /** The label that was added. */
    label: (action === 'labeled' && rest.label?.name) || null,
    run: run ? runOf(run) : null,
    queued: rest.merge_group ? queuedOf(rest.merge_group) : null,
    /** The pull request has been given another target branch. */
    retargeted: Boolean(rest.changes?.base),
  };
}
