import * as z from 'zod/mini';
import { OUTCOMES } from './outcomes.ts';
import { placeSchema } from './reasons.ts';

const objectId = z.string().check(z.regex(/^([0-9a-f]{40}|[0-9a-f]{64})$/));
export const count = z.int().check(z.nonnegative());
export const strings = z.array(z.string());
export const maybeText = z.nullable(z.string());

/** Codes are open-ended, so that a reader of this version opens a later verdict. */
export const reasonSchema = z.object({
  code: z.string(),
  message: z.string(),
  /** Lines are those of the patched tree. */
  at: z.optional(z.array(placeSchema)),
});

const usageSchema = z.object({
  inputTokens: count,
  cachedInputTokens: count,
  outputTokens: count,
  /** Input and output; cached tokens are part of the input. */
  totalTokens: count,
});

const endingSchema = z.enum([
  'completed',
  'died',
  'timed-out',
  'quota',
  'unauthorized',
  'over-budget',
  'cancelled',
  'not-started',
]);

export const workerSchema = z.object({
  ending: endingSchema,
  exitCode: z.nullable(z.int()),
  attempts: count,
  usage: z.nullable(usageSchema),
  durationMs: z.nullable(count),
  finalMessage: maybeText,
  /** What ran, where the worker was Codex. */
  codex: z.optional(z.object({ version: maybeText, model: maybeText, effort: maybeText })),
  /** Every attempt in order. `kept` marks the one that this verdict is about. */
  history: z.array(
    z.object({ ending: endingSchema, outcome: z.nullable(z.enum(OUTCOMES)), patch: maybeText, kept: z.boolean() }),
  ),
});

const fileChangeSchema = z.object({
  path: z.string(),
  status: z.enum(['added', 'modified', 'deleted', 'renamed']),
  from: z.optional(z.string()),
  /** Null for a binary file. */
  additions: z.nullable(count),
  deletions: z.nullable(count),
});

export const patchSchema = z.object({
  sha256: z.string().check(z.regex(/^[0-9a-f]{64}$/)),
  tree: objectId,
  additions: count,
  deletions: count,
  files: z.array(fileChangeSchema),
});

const claimsSchema = z.object({
  status: z.nullable(z.enum(['done', 'partial', 'blocked'])),
  summary: maybeText,
  notDone: strings,
  assumptions: strings,
  /** Its answers to review threads, by their tags. */
  replies: z.optional(z.array(z.object({ thread: z.string(), reply: z.string() }))),
  items: z.array(
    z.object({ claim: z.string(), finding: z.enum(['confirmed', 'contradicted', 'unchecked']), measured: z.string() }),
  ),
});

const checkRunSchema = z.object({
  exitCode: z.nullable(z.int()),
  timedOut: z.boolean(),
  durationMs: count,
  log: z.string(),
  counts: z.nullable(z.object({ passed: count, failed: count, skipped: count })),
});

const checkSchema = z.extend(checkRunSchema, {
  command: z.string(),
  /** `old-failures`: red, and only with what is red on the base too. `unreadable`: red before and after, cause unknown. */
  result: z.enum(['passed', 'flaky', 'old-failures', 'unreadable', 'failed']),
  base: z.nullable(checkRunSchema),
  /** Every run on the patched tree. The fields above repeat the last. */
  tries: z.array(checkRunSchema),
  /** The end of the output of a red check. */
  tail: maybeText,
});

const verificationSchema = z.object({
  proof: z.enum(['fix-shown', 'no-regressions', 'none']),
  checks: z.array(checkSchema),
  tests: z.object({
    fixed: strings,
    /** Those of `fixed` that the patch brings or changes, and that were not red on the base. */
    added: z.optional(strings),
    broken: strings,
    preexisting: strings,
    flaky: strings,
    missing: strings,
  }),
  /** Checks whose `paths` the patch does not touch. */
  notRun: z.optional(strings),
  /** What `keep-files` took from the checks, by its place in the run folder. */
  keptFiles: z.optional(strings),
  /** The hunks behind `tests-edited` and `gate-edited`. */
  edits: z.array(z.object({ kind: z.enum(['tests', 'gate']), path: z.string(), diff: z.string() })),
});

const requirementSchema = z.object({
  text: z.string(),
  /** False for a neighbouring case that the task only implies. */
  stated: z.boolean(),
  /** `shown`: the examiner's test fails on the base and passes with the patch. `met`: the reviewer says so. */
  status: z.enum(['shown', 'met', 'unmet', 'unknown']),
  /** The examiner's test, where it fails with the patch. */
  failingTest: z.optional(
    z.object({
      command: z.string(),
      files: z.array(z.object({ path: z.string(), text: z.string() })),
      output: z.string(),
    }),
  ),
  /** Why the worker holds that test to be wrong. */
  disputed: z.optional(z.string()),
});

export const roleSchema = z.pick(workerSchema, { ending: true, usage: true, durationMs: true });

const secondOpinionSchema = z.object({
  examiner: z.optional(roleSchema),
  reviewer: z.optional(roleSchema),
  /** The reviewer's findings that do not block. Those that do are reasons. */
  remarks: z.array(z.object({ message: z.string(), path: z.string(), line: z.optional(z.int()) })),
  /** A patch in the run folder that adds the examiner's passing tests. */
  testsPatch: z.optional(z.string()),
});

const deliverySchema = z.object({
  pullRequest: z.nullable(
    z.object({
      number: z.int(),
      url: z.string(),
      operation: z.enum(['created', 'updated', 'none']),
      draft: z.boolean(),
    }),
  ),
  branch: maybeText,
  commit: z.nullable(objectId),
  /** Where to see the branch against its base, and open a pull request by hand. */
  compareUrl: z.optional(z.string()),
  comment: z.nullable(z.object({ url: z.string() })),
  /** What was asked for and could not be done, each with its remedy. Any of these fails the step. */
  problems: z.array(reasonSchema),
  /** What a reader should know: a fallback that was taken, a base that has moved. */
  notes: z.array(reasonSchema),
});

/** Counts alone: a verdict goes where a later worker can read it. */
export const hiddenResultSchema = z.object({ total: count, failed: count });

/** The new tests of a task's other candidates, run on this one. */
export const peerTestsSchema = z.object({ total: count, passed: count });

export const dependenciesSchema = z.array(z.object({ name: z.string(), path: z.string() }));

const choiceSchema = z.object({
  /** What set the chosen one apart from the next best. */
  decidedBy: z.enum(['outcome', 'hidden-checks', 'requirements', 'fixes', 'peer-tests', 'size', 'order']),
  /** Each worker's best attempt. */
  candidates: z.array(
    z.object({
      number: z.int(),
      chosen: z.boolean(),
      outcome: z.enum(OUTCOMES),
      /** Its file in the run folder. */
      patch: maybeText,
      changedLines: count,
      tokens: z.nullable(count),
      hidden: z.nullable(hiddenResultSchema),
      peerTests: z.nullable(peerTestsSchema),
    }),
  ),
});

export const runSchema = z.object({
  id: z.string(),
  task: z.string(),
  title: maybeText,
  /** A digest of what the task asks for. */
  fingerprint: maybeText,
  startedAt: z.string(),
  finishedAt: maybeText,
  /** The run whose patch this one judged again. Its worker is that run's. */
  judgedFrom: z.optional(z.string()),
});

/** `ref` is the branch, when the base is known to be on one. */
export const baseSchema = z.object({ ref: maybeText, sha: z.nullable(objectId) });

export const verdictSchema = z.object({
  schemaVersion: z.literal(1),
  final: z.boolean(),
  outcome: z.enum(OUTCOMES),
  stranded: z.boolean(),
  summary: z.string(),
  reasons: z.array(reasonSchema),
  run: runSchema,
  base: baseSchema,
  worker: z.nullable(workerSchema),
  patch: z.nullable(patchSchema),
  /** Paths that `exclude-paths` kept out of the patch. */
  excluded: strings,
  /** Work that the patch cannot hold, by its place in the run folder. */
  saved: strings,
  claims: z.nullable(claimsSchema),
  verification: z.nullable(verificationSchema),
  /** What the task asks for, where a second opinion listed it. */
  requirements: z.optional(z.array(requirementSchema)),
  secondOpinion: z.optional(secondOpinionSchema),
  /** Packages that the patch adds to a manifest. */
  newDependencies: z.optional(dependenciesSchema),
  /** Where hidden checks ran. */
  hidden: z.optional(hiddenResultSchema),
  /** Where several workers tried the task. */
  choice: z.optional(choiceSchema),
  delivery: z.nullable(deliverySchema),
});

export type Verdict = z.infer<typeof verdictSchema>;
export type Usage = z.infer<typeof usageSchema>;
export type Ending = z.infer<typeof endingSchema>;
export type Worker = z.infer<typeof workerSchema>;
export type Patch = z.infer<typeof patchSchema>;
export type FileChange = z.infer<typeof fileChangeSchema>;
export type Claims = z.infer<typeof claimsSchema>;
export type Check = z.infer<typeof checkSchema>;
export type Verification = z.infer<typeof verificationSchema>;
export type Requirement = z.infer<typeof requirementSchema>;
export type SecondOpinion = z.infer<typeof secondOpinionSchema>;
export type Delivery = z.infer<typeof deliverySchema>;
export type Choice = z.infer<typeof choiceSchema>;
export type Reasons = Verdict['reasons'];
