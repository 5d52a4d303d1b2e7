// What we need to remember travels with the comment or pull request itself, in a hidden last line.
import * as z from 'zod/mini';
import { ALLOWANCES } from '../github/conversation/request.ts';
import { orElse } from '../system/or-else.ts';
import { openFindingSchema } from './open-findings.ts';

/** Its text is escaped where it could end the comment, or act as a mention, a closing keyword or a command to CI. */
function marker<T>(kind: string, schema: z.ZodMiniType<T>) {
  const pattern = new RegExp(`^<!-- codex-verdict:${kind} (\\{[^\\n]*?\\}) -->`, 'm');
  const hide = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return {
    append: (body: string, data: T) =>
      `${body.trimEnd()}\n\n<!-- codex-verdict:${kind} ${JSON.stringify(data).replace(/[<>@#\u2028\u2029]|-(?=-)|(?<=gh)-|:(?=\/\/)|(?<=\[)[sanc](?=kip |ctions |o ci|i skip)/gi, hide)} -->`,
    /** `after` is whatever others have added below the marker. */
    read(body: string) {
      const match = pattern.exec(body);
      const data = match && orElse(() => schema.parse(JSON.parse(match[1] ?? '')), null);
      return data ? { data, after: body.slice(match.index + match[0].length) } : null;
    },
  };
}

const origin = {
  workflowRun: z.optional(z.string()),
  /** The commit whose red CI the run was to fix. */
  redCommit: z.optional(z.string()),
};

/** What a worker left, for a later request to take up. */
const workSchema = z.object({
  task: z.string(),
  isQuestion: z.boolean(),
  /** Its patch is only in the artifact. */
  isUnpushed: z.boolean(),
  /** The commit that it pushed, or else the pull request's head that it began from. */
  head: z.optional(z.string()),
  /** A follow-up that the pull request does not yet hold in full. */
  request: z.optional(z.string()),
});

const commentMemory = z.object({
  key: z.string(),
  order: z.string(),
  pending: z.boolean(),
  ...origin,
  /** The comment is a worker's answer or question, and so part of the conversation. */
  speaks: z.optional(z.boolean()),
  work: z.optional(workSchema),
});
export type CommentMemory = z.infer<typeof commentMemory>;
export const commentMarker = marker('comment', commentMemory);

const pullMemory = z.object({
  task: z.string(),
  run: z.string(),
  order: z.string(),
  fingerprint: z.nullable(z.string()),
  outcome: z.string(),
  completionUnknown: z.boolean(),
  // A marker from an earlier version has none of the rest.
  branch: z.optional(z.string()),
  /** The original task. */
  prompt: z.optional(z.string()),
  closes: z.optional(z.int()),
  /** What each worker said that it changed. */
  changes: z.optional(z.array(z.string())),
  doubts: z.optional(z.array(openFindingSchema)),
  allowances: z.optional(z.partialRecord(z.enum(ALLOWANCES), z.array(z.string()))),
  conflicts: z.optional(z.boolean()),
  ...origin,
});
export type PullMemory = z.infer<typeof pullMemory>;
export const pullMarker = marker('pull', pullMemory);

/** A start time in a form that sorts. One in the future would shut out every later run, so it counts as now. */
export function orderOf(startedAt: string | number): string {
  return new Date(Math.min(new Date(startedAt).getTime() || 0, Date.now())).toISOString();
}
