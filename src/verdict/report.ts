import * as z from 'zod/mini';
import type { Settings } from '../settings/table.ts';
import { objectIn, objectsOf, textOf, textsOf } from './model-json.ts';

const STATUSES = ['done', 'partial', 'blocked'] as const;
const BLOCKERS = ['commit', 'existing-failures', 'environment', 'question', 'other'] as const;
/** How models write an empty list. */
const NOTHING = /^\W*(?:none|nothing|n\/a)?\W*$/i;

/** The worker's report. It is testimony: it can lower a verdict and never raise one. */
export const reportSchema = z.strictObject({
  status: z.enum(STATUSES),
  blocker: z.nullable(z.enum(BLOCKERS)),
  summary: z.string(),
  files: z.array(z.string()),
  checks: z.array(z.strictObject({ command: z.string(), passed: z.boolean() })),
  notDone: z.array(z.string()),
  assumptions: z.array(z.string()),
  /** Requirements whose test by the examiner it holds to be wrong. */
  disputed: z.optional(z.array(z.strictObject({ requirement: z.string(), why: z.string() }))),
  /** Its answers to review threads, by their tags. */
  replies: z.optional(z.array(z.strictObject({ thread: z.string(), reply: z.string() }))),
});

export const testimonySchema = z.object({
  report: z.nullable(reportSchema),
  /** The worker answered, and the answer was no report. */
  unreadable: z.boolean(),
  /** From `worker-report.json`. */
  fileClaims: z.array(z.object({ claim: z.string(), command: z.string(), result: z.string() })),
});

export type Report = z.infer<typeof reportSchema>;
export type Testimony = z.infer<typeof testimonySchema>;

export const NO_TESTIMONY: Testimony = { report: null, unreadable: false, fileClaims: [] };

/** Only the status is needed: one bad field must not hide a worker's admission that it did not finish. */
export function parseReport(text: string): Report | null {
  const fields = objectIn(text);
  const status = STATUSES.find((known) => known === textOf(fields.status).trim().toLowerCase());
  if (!status) return null;
  const blocker = textOf(fields.blocker).trim().toLowerCase();
  const disputed = objectsOf(fields.disputed)
    .map(({ requirement, why }) => ({ requirement: textOf(requirement), why: textOf(why) }))
    .filter(({ requirement, why }) => requirement && why);
  const replies = objectsOf(fields.replies)
    .map(({ thread, reply }) => ({ thread: textOf(thread), reply: textOf(reply) }))
    .filter(({ thread, reply }) => thread && reply);
  return {
    status: blocker === 'question' ? 'blocked' : status,
    blocker: BLOCKERS.find((known) => known === blocker) ?? (status === 'blocked' ? 'other' : null),
    summary: textOf(fields.summary),
    files: textsOf(fields.files),
    checks: objectsOf(fields.checks).flatMap(({ command, passed }) =>
      typeof passed === 'boolean' ? [{ command: textOf(command), passed }] : [],
    ),
    notDone: textsOf(fields.notDone).filter((item) => !NOTHING.test(item)),
    assumptions: textsOf(fields.assumptions),
    ...(disputed.length > 0 && { disputed }),
    ...(replies.length > 0 && { replies }),
  };
}

export function parseFileClaims(text: string): Testimony['fileClaims'] | null {
  const { claims } = objectIn(text);
  if (!Array.isArray(claims)) return null;
  return objectsOf(claims)
    .map(({ claim, command, result }) => ({ claim: textOf(claim), command: textOf(command), result: textOf(result) }))
    .filter(({ claim, command }) => claim || command);
}

/** `root` is the worktree, whose path means nothing to a later stage. */
export function readTestimony(
  given: { reportText: string | null; reportFile: string | null },
  root: string,
  { sandbox }: Settings,
): Testimony {
  const report = parseReport(given.reportText ?? '');
  const fileClaims = parseFileClaims(given.reportFile ?? '');
  const prose = !report && given.reportText !== null && sandbox !== 'read-only';
  return {
    report: report && { ...report, files: report.files.map((file) => file.replaceAll(`${root}/`, '')) },
    unreadable: (prose || given.reportFile !== null) && !report && !fileClaims,
    fileClaims: fileClaims ?? [],
  };
}
