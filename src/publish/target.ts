import * as z from 'zod/mini';
import type { Reason } from '../verdict/reasons.ts';
import type { Verdict } from '../verdict/schema.ts';
import { openFindingSchema, standing } from './open-findings.ts';

/** A pull request that the work adds a commit to, as it was when the run began. */
const followUpSchema = z.object({
  number: z.int(),
  head: z.string(),
  /** Where it left its target branch. Work on any later base is committed as a merge. */
  mergeBase: z.string(),
  /** One that we opened: its body and draft state follow the verdict. */
  ours: z.boolean(),
  /** What counts against its earlier work, and this run does not measure again. */
  doubts: z.array(openFindingSchema),
  /** What was asked this time, to be taken up again if the worker does not finish. */
  request: z.optional(z.string()),
});

/** The CI failure that the worker was shown. */
const redCiSchema = z.object({
  /** The commit that it failed on. */
  commit: z.string(),
  /** `command` is that of the step that failed, where the log names one. */
  jobs: z.array(z.object({ name: z.string(), command: z.nullable(z.string()) })),
  /** The token may not read CI's results. */
  unreadable: z.optional(z.boolean()),
  /** When no person asked: this fix's place in a row of such fixes, from 1. */
  round: z.optional(z.int()),
});

/** A commit that is judged as it is. */
const judgedSchema = z.object({
  head: z.string(),
  /** Its pull request. */
  number: z.int(),
  fromFork: z.boolean(),
  /** `event`: a push or a review. Under that and `queue`, the workflow runs on the commit itself. */
  askedBy: z.enum(['event', 'queue', 'comment']),
});

/** The review threads that the worker was shown. */
const reviewSchema = z.object({
  /** Their pull request. */
  number: z.int(),
  /** The task is to address them all. */
  isTask: z.boolean(),
  /** `id` is that of a thread's first comment, and `last` of its latest. */
  threads: z.array(z.object({ id: z.int(), last: z.int(), path: z.string(), line: z.optional(z.int()) })),
});

/** What the event tells the publisher. It comes from a job that ran none of the repository's code. */
export const targetSchema = z.object({
  /** The pull request or issue that gets the comment. */
  number: z.optional(z.int()),
  kind: z.optional(z.enum(['pull', 'issue'])),
  /** The comment on a line that asked. The summary is then a reply in its thread. */
  reviewCommentId: z.optional(z.int()),
  /** The comment that asked for a task which may have been answered before. The new answer goes below it. */
  askedIn: z.optional(z.int()),
  /** The person who asked, to be credited in the commit. */
  coAuthor: z.optional(z.object({ name: z.string(), email: z.string() })),
  /** Set when the request's words ("fix this") make no title. It serves if the worker gives none. */
  fallbackTitle: z.optional(z.string()),
  /** The issue that passed work closes. */
  closes: z.optional(z.int()),
  followUp: z.optional(followUpSchema),
  ci: z.optional(redCiSchema),
  review: z.optional(reviewSchema),
  judged: z.optional(judgedSchema),
});

export type Target = z.infer<typeof targetSchema>;
export type FollowUp = z.infer<typeof followUpSchema>;
export type Judged = z.infer<typeof judgedSchema>;
export type Review = z.infer<typeof reviewSchema>;
export type RedCi = z.infer<typeof redCiSchema>;

/** The reasons that keep a follow-up from passing over its pull request's earlier doubts. */
export function inheritedFindings(target: Target | undefined, verdict: Verdict): Reason[] {
  return standing(target?.followUp?.doubts ?? [], verdict).map(({ message, foundBy }) => ({
    code: 'earlier-doubt',
    message: foundBy
      ? `This run could not settle an earlier doubt about the work. ${message}`
      : `Earlier work on the pull request is unfinished. ${message} To finish it, comment "/codex continue".`,
  }));
}
