// What was measured of a patch. It is stored in the run folder, so that the verdict can be judged again.
import * as z from 'zod/mini';
import { checkRunSchema } from './reading.ts';

const strings = z.array(z.string());
const maybeText = z.nullable(z.string());

/** What reading the patched tree showed, without running anything. */
export const inspectionSchema = z.object({
  /** Non-empty files that the worker added or changed and that some `expect-files` glob matches. */
  expected: z.array(z.object({ path: z.string(), holdsText: z.boolean() })),
  claimedFiles: z.array(
    z.object({ claim: z.string(), found: z.enum(['changed', 'unchanged', 'left-out', 'missing']) }),
  ),
});

const runs = z.array(checkRunSchema);

/** Every run of one check. */
const checkEvidenceSchema = z.object({
  command: z.string(),
  /** What it does with the files that the patch edits. */
  use: z.enum(['runs-edited-file', 'runs-code', 'only-reads']),
  /** The baseline and, when that was red, its confirmation. */
  base: runs,
  tries: runs,
  /** The base's tests and gate on the new code. */
  oldChecks: runs,
  /** The base's tests under the new gate; run only to tell which of the two edits mattered. */
  oldTests: runs,
  newTestsOnOldCode: runs,
});

const editSchema = z.object({
  kind: z.enum(['tests', 'gate']),
  path: z.string(),
  diff: z.string(),
  /** `indentation` is a change of layout in a language where layout has meaning. `addition` removes no line. */
  effect: z.enum(['layout', 'indentation', 'addition', 'new-file', 'change']),
  /** Names of tests and suites that it replaced, when it took away nothing else. */
  oldTitles: z.optional(strings),
});

export const measurementsSchema = z.object({
  setupFailure: maybeText,
  checks: z.array(checkEvidenceSchema),
  /** Changes to tests, less `allow-test-edits`, and to what runs them. */
  edits: z.array(editSchema),
  /** The base's text of the files that `allow-test-edits` let the patch change. */
  allowedText: z.string(),
  changedByChecks: strings,
});

export type Inspection = z.infer<typeof inspectionSchema>;
export type CheckEvidence = z.infer<typeof checkEvidenceSchema>;
export type Edit = z.infer<typeof editSchema>;
export type Measurements = z.infer<typeof measurementsSchema>;

export const NOTHING_MEASURED: Measurements = {
  setupFailure: null,
  checks: [],
  edits: [],
  allowedText: '',
  changedByChecks: [],
};
