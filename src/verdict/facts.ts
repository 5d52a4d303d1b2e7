import * as z from 'zod/mini';
import type { Settings } from '../settings/table.ts';
import type { Reading } from './reading.ts';
import type { Reason } from './reasons.ts';
import { testimonySchema } from './report.ts';
import { baseSchema, patchSchema, reasonSchema, runSchema, workerSchema } from './schema.ts';

const strings = z.array(z.string());

const captureSchema = z.object({
  patch: z.nullable(patchSchema),
  excluded: strings,
  /** What the patch could not carry, a phrase each. */
  incomplete: strings,
  holdsSecret: z.boolean(),
  /** Files in the run folder that hold work outside the patch. */
  saved: strings,
  /** Expected files that git ignores. */
  ignoredExpected: z.array(z.object({ path: z.string(), holdsText: z.boolean() })),
  /** Files that gained a TODO or a skip marker. */
  markers: z.array(z.object({ path: z.string(), kind: z.enum(['todo', 'skip']) })),
});

/** All that the work stage knows. Stored as `work.json`, from which another job or `recover` goes on. */
export const workSchema = z.object({
  run: runSchema,
  base: baseSchema,
  notes: z.array(reasonSchema),
  worker: z.nullable(workerSchema),
  /** Why the worker did not complete, in its own error's words. */
  workerFault: z.nullable(z.string()),
  /** A read-only worker answered without running a command. */
  answeredBlind: z.boolean(),
  testimony: testimonySchema,
  capture: z.nullable(captureSchema),
});

export type Capture = z.infer<typeof captureSchema>;
export type Work = z.infer<typeof workSchema>;

/** What reading the patched tree showed, without running anything. */
export interface Inspection {
  /** Non-empty files that the worker added or changed and that some `expect-files` glob matches. */
  expected: { path: string; holdsText: boolean }[];
  claimedFiles: { claim: string; found: 'changed' | 'unchanged' | 'left-out' | 'missing' }[];
}

export interface CheckRun {
  exitCode: number | null;
  timedOut: boolean;
  durationMs: number;
  log: string;
  tail: string;
  reading: Reading | null;
  /** Why later steps of the command may never have run. */
  cutShort: string | null;
  /** Why the command itself seems mistyped or missing. */
  notFound: string | null;
}

/** Every run of one check. */
export interface CheckEvidence {
  command: string;
  /** What it does with the files that the patch edits. */
  use: 'runs-edited-file' | 'runs-code' | 'only-reads';
  /** The baseline and, when that was red, its confirmation. */
  base: CheckRun[];
  tries: CheckRun[];
  /** The base's tests and gate on the new code. */
  oldChecks: CheckRun[];
  /** The base's tests under the new gate; run only to tell which of the two edits mattered. */
  oldTests: CheckRun[];
  newTestsOnOldCode: CheckRun[];
}

export interface Edit {
  kind: 'tests' | 'gate';
  path: string;
  diff: string;
  /** `indentation` is a change of layout in a language where layout has meaning. `addition` removes no line. */
  effect: 'layout' | 'indentation' | 'addition' | 'new-file' | 'change';
  /** Names of tests and suites that it replaced, when it took away nothing else. */
  oldTitles?: string[];
}

export interface Measurements {
  setupFailure: string | null;
  checks: CheckEvidence[];
  /** Changes to tests, less `allow-test-edits`, and to what runs them. */
  edits: Edit[];
  /** The base's text of the files that `allow-test-edits` let the patch change. */
  allowedText: string;
  changedByChecks: string[];
}

export const NOTHING_MEASURED: Measurements = {
  setupFailure: null,
  checks: [],
  edits: [],
  allowedText: '',
  changedByChecks: [],
};

export type Policy = Pick<
  Settings,
  | 'verify'
  | 'scope'
  | 'protectedPaths'
  | 'expectFiles'
  | 'expectText'
  | 'allowNoChanges'
  | 'mustPass'
  | 'knownFailures'
  | 'allowTestEdits'
>;

export interface Facts extends Work {
  final: boolean;
  policy: Policy;
  /** Why the run could not or should not be made. */
  stops: Reason[];
  cancelled: boolean;
  inspection: Inspection | null;
  measurements: Measurements | null;
}
