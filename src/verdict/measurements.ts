// What was measured of a patch. It is stored in the run folder, so that the verdict can be judged again.
import * as z from 'zod/mini';
import { expectedFileSchema } from './capture.ts';
import { checkRunSchema } from './reading.ts';

const strings = z.array(z.string());
const maybeText = z.nullable(z.string());

/** What reading the patched tree showed, without running anything. */
export const inspectionSchema = z.object({
  /** Non-empty files that the worker added or changed and that some `expect-files` glob matches. */
  expected: z.array(expectedFileSchema),
  claimedFiles: z.array(
    z.object({ claim: z.string(), found: z.enum(['changed', 'unchanged', 'left-out', 'missing']) }),
  ),
});

const runs = z.array(checkRunSchema);

/** Every run of one check. */
const checkEvidenceSchema = z.object({
  command: z.string(),
  /** What it does with the patch's files. `lints` covers formatters and type checkers, `only-reads` the like of grep. */
  use: z.enum(['runs-edited-file', 'runs-code', 'lints', 'only-reads']),
  /** The baseline and, when that was red, its confirmation. */
  base: runs,
  tries: runs,
  /** The base once more, after a new failure. */
  baseAgain: runs,
  /** The base's tests and gate on the new code. */
  oldChecks: runs,
  /** The same with only the tests, or only the gate, put back. They tell which of the two edits mattered. */
  oldTests: runs,
  oldGate: runs,
  /** The patch without the suppression comments that it adds. */
  unsuppressed: runs,
  newTestsOnOldCode: runs,
  /** The patch with all of its code replaced by `WRECKED`. */
  wrecked: runs,
});

/** A syntax error in every language, PHP and component files included. */
export const WRECKED = '<?php <script> )]} wrecked_on_purpose, to see whether a check notices\n';

const editSchema = z.object({
  kind: z.enum(['tests', 'gate']),
  path: z.string(),
  diff: z.string(),
  effect: z.enum([
    'layout',
    /** Layout, in a language where layout has meaning. */
    'indentation',
    /** Whole tests that keep to themselves, and nothing else. */
    'new-tests',
    /** Data, or a file of tests with no sign of side effects. */
    'new-file',
    /** A change to a build file that does not seem to concern the checks. */
    'build',
    /** It removes no line. */
    'addition',
    'change',
  ]),
  /** Its tests whose assertions live on under another title. */
  oldTitles: z.optional(strings),
});

const declaredTests = z.array(z.object({ path: z.string(), title: z.string() }));

const testChangesSchema = z.object({
  added: declaredTests,
  /** They lose assertions that reappear nowhere. */
  weakened: declaredTests,
  /** Deleted files whose tests all live on. */
  emptiedIntoOthers: strings,
});

const suppressionSchema = z.object({
  path: z.string(),
  line: z.number(),
  text: z.string(),
  /** `exit` ends the process with success, and so covers whatever would have run next. */
  covers: z.enum(['old-file', 'new-file', 'old-code', 'new-code', 'exit']),
});

export const measurementsSchema = z.object({
  setupFailure: maybeText,
  /** After `setupFailure`, setup failed on the base too, where it had worked. */
  baseSetupFailsNow: z.boolean(),
  checks: z.array(checkEvidenceSchema),
  /** Changes to tests, less `allow-test-edits`, and to what runs them. */
  edits: z.array(editSchema),
  testChanges: testChangesSchema,
  suppressions: z.array(suppressionSchema),
  /** The base's text of the files that `allow-test-edits` let the patch change. */
  allowedText: z.string(),
  /** The files that were wrecked for the checks to notice, and what might answer in their place. */
  wreck: z.nullable(z.object({ paths: strings, likelyCause: maybeText })),
  changedByChecks: strings,
  /** Ignored files of the worker's that setup or the checks make too. */
  madeByChecks: z.optional(strings),
});

export type Inspection = z.infer<typeof inspectionSchema>;
export type CheckEvidence = z.infer<typeof checkEvidenceSchema>;
export type Edit = z.infer<typeof editSchema>;
export type TestChanges = z.infer<typeof testChangesSchema>;
export type Suppression = z.infer<typeof suppressionSchema>;
export type Measurements = z.infer<typeof measurementsSchema>;

/** The runs of a check on a tree other than the base's first. */
export type Runs = Omit<CheckEvidence, 'command' | 'use' | 'base'>;

export const noRuns = (): Runs => ({
  tries: [],
  baseAgain: [],
  oldChecks: [],
  oldTests: [],
  oldGate: [],
  unsuppressed: [],
  newTestsOnOldCode: [],
  wrecked: [],
});

export const NOTHING_MEASURED: Measurements = {
  setupFailure: null,
  baseSetupFailsNow: false,
  checks: [],
  edits: [],
  testChanges: { added: [], weakened: [], emptiedIntoOthers: [] },
  suppressions: [],
  allowedText: '',
  wreck: null,
  changedByChecks: [],
};
