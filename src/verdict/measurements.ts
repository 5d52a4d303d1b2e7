// What was measured of a patch. It is stored in the run folder, so that the verdict can be judged again.
import * as z from 'zod/mini';
import { expectedFileSchema } from './capture.ts';
import { checkRunSchema } from './reading.ts';
import { maybeText, strings } from './schema.ts';

/** What reading the patched tree showed, without running anything. */
export const inspectionSchema = z.object({
  /** Non-empty files that the worker added or changed and that some `expect-files` glob matches. */
  expected: z.array(expectedFileSchema),
  claimedFiles: z.array(
    z.object({ claim: z.string(), found: z.enum(['changed', 'unchanged', 'left-out', 'missing']) }),
  ),
});

const runs = z.array(checkRunSchema);

/** An experiment's runs, by each check's place in `verify`. */
export const runsByCheckSchema = z.array(runs);

/** An error of the base, by its id, and what it is called in the file that its code has moved to. */
const movedErrorSchema = z.object({
  from: z.string(),
  id: z.string(),
  file: z.optional(z.string()),
  line: z.optional(z.number()),
});

/** One check on the base and with the patch. */
const checkEvidenceSchema = z.object({
  command: z.string(),
  /** What it does with the patch's files. `lints` covers formatters and type checkers, `only-reads` the like of grep. */
  use: z.enum(['runs-edited-file', 'runs-code', 'lints', 'only-reads']),
  /** The baseline and, when that was red, its confirmation. */
  base: runs,
  tries: runs,
  movedErrors: z.optional(z.array(movedErrorSchema)),
  /** The patch touches none of its `paths`. */
  notRun: z.optional(z.boolean()),
});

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

const declaredTests = z.array(
  z.object({ path: z.string(), title: z.string(), line: z.optional(z.number()), mayAssert: z.optional(z.boolean()) }),
);

const testChangesSchema = z.object({
  added: declaredTests,
  /** Old tests that are not as they were, with their lines in the base. */
  changed: z.optional(declaredTests),
  /** Those of them that are switched off, or gone with nothing like them in their place. */
  removed: z.optional(declaredTests),
  /** Edited files of tests that are too large to read, or binary. */
  unread: z.optional(strings),
  /** They lose assertions that reappear nowhere. */
  weakened: declaredTests,
  /** Deleted files whose tests all live on. */
  emptiedIntoOthers: strings,
});

export const suppressionSchema = z.object({
  path: z.string(),
  line: z.number(),
  text: z.string(),
  /** `exit` ends the process with success, and `assertion` replaces an assertion. Either can cover any test. */
  covers: z.enum(['old-file', 'new-file', 'old-code', 'new-code', 'exit', 'assertion']),
});

export const editsSchema = z.object({
  /** Changes to tests, less `allow-test-edits`, and to what runs them. */
  edits: z.array(editSchema),
  testChanges: testChangesSchema,
  suppressions: z.array(suppressionSchema),
  /** The base's text of the files that `allow-test-edits` let the patch change. */
  allowedText: z.string(),
});

export const measurementsSchema = z.object({
  setupFailure: maybeText,
  /** After `setupFailure`, setup failed on the base too, where it had worked. */
  baseSetupFailsNow: z.boolean(),
  /** The base was measured before the patch, so the machine may have changed in between. */
  baseCameFirst: z.optional(z.boolean()),
  checks: z.array(checkEvidenceSchema),
  /** Committed files that install or setup rewrote. */
  changedBySetup: z.optional(strings),
  changedByChecks: strings,
  /** In the run folder. */
  keptFiles: z.optional(strings),
  /** Ignored files of the worker's that setup or the checks make too. */
  madeByChecks: z.optional(strings),
  /** Words on a `pip install -e` through which the checks may import another tree's code. */
  editableInstall: z.optional(z.string()),
});

export type Inspection = z.infer<typeof inspectionSchema>;
export type CheckEvidence = z.infer<typeof checkEvidenceSchema>;
export type MovedError = z.infer<typeof movedErrorSchema>;
export type RunsByCheck = z.infer<typeof runsByCheckSchema>;
export type Edit = z.infer<typeof editSchema>;
export type TestChanges = z.infer<typeof testChangesSchema>;
export type Suppression = z.infer<typeof suppressionSchema>;
export type PatchEdits = z.infer<typeof editsSchema>;
export type Measurements = z.infer<typeof measurementsSchema>;

export const NO_EDITS: PatchEdits = {
  edits: [],
  testChanges: { added: [], weakened: [], emptiedIntoOthers: [] },
  suppressions: [],
  allowedText: '',
};
