// One run of a check, and what its output or reports say test by test. The runners make it; the rules compare it.
import * as z from 'zod/mini';
import { DOUBT_KINDS } from './doubts.ts';

/** Why the failures that were read may not be all of them. */
const doubtSchema = z.object({
  kind: z.enum(DOUBT_KINDS),
  /** The tool, step, package or file in question. Empty for the check as a whole. */
  subject: z.string(),
  /** The option whose removal (`fail-fast`) or addition (other kinds) is the remedy. */
  option: z.optional(z.string()),
});

/** What a command lacks to run at all. `permission` is a program that is not executable. */
const notFoundSchema = z.object({
  kind: z.enum(['program', 'permission', 'command', 'script', 'target', 'task', 'module', 'file', 'folder']),
  /** Empty when the output does not name it. */
  subject: z.string(),
});

const testCaseSchema = z.object({
  /** The same in every tree and whether the test passes or fails. Same-named tests repeat the id. */
  id: z.string(),
  status: z.enum(['passed', 'failed', 'skipped']),
  /** A compiler's or linter's error is a failed case whose id leaves out the line. */
  kind: z.enum(['test', 'diagnostic']),
  /** Relative to the repository's root where the output allows, else as the tool printed it. */
  file: z.optional(z.string()),
  line: z.optional(z.number()),
  /** How it failed, where the output says: the start of its message, without paths, lines, times or addresses. */
  error: z.optional(z.string()),
  /** The runner's own retry passed after a failure. */
  flaky: z.optional(z.boolean()),
  /** The failure of a file, suite or hook rather than of one test. Once fixed it is gone, not passed. */
  placeholder: z.optional(z.boolean()),
});

const countsSchema = z.object({ passed: z.number(), failed: z.number(), skipped: z.number() });

const readingSchema = z.object({
  /** One entry for each run of a tool seen in the output, in order. */
  tools: z.array(z.object({ name: z.string(), failed: z.boolean() })),
  cases: z.array(testCaseSchema),
  /** The runners' own totals, summed. Null when no test runner gave any, as with diagnostics alone. */
  counts: z.nullable(countsSchema),
  /** Every passing test is in `cases`. False when some runner names only its failures. */
  namesPasses: z.boolean(),
  /** Warnings that the runner may be set to fail on, and that an old failure would then hide. */
  warnings: z.optional(z.number()),
  /** Why the named failures may not be all of them: they do not add up, a crash, a stop at the first. */
  doubt: z.nullable(doubtSchema),
});

export const checkRunSchema = z.object({
  exitCode: z.nullable(z.int()),
  timedOut: z.boolean(),
  durationMs: z.number(),
  log: z.string(),
  tail: z.string(),
  reading: z.nullable(readingSchema),
  /** Why later steps of the command may never have run. */
  cutShort: z.nullable(doubtSchema),
  /** Why the command itself seems mistyped or missing. */
  notFound: z.nullable(notFoundSchema),
  /** A file of `test-report` that the check wrote in a format that is not read. It may hold failures, even if green. */
  unreadReport: z.optional(doubtSchema),
});

export type Doubt = z.infer<typeof doubtSchema>;
export type NotFound = z.infer<typeof notFoundSchema>;
export type TestCase = z.infer<typeof testCaseSchema>;
export type TestCounts = z.infer<typeof countsSchema>;
export type Reading = z.infer<typeof readingSchema>;
export type CheckRun = z.infer<typeof checkRunSchema>;

export const doubt = (kind: Doubt['kind'], subject = '', option?: string): Doubt => ({
  kind,
  subject,
  ...(option && { option }),
});
