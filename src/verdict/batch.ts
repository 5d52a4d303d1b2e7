import * as z from 'zod/mini';
import { OUTCOMES } from './outcomes.ts';
import { baseSchema, count, reasonSchema, strings } from './schema.ts';

export const BATCH_FILES = { batch: 'batch.json', summary: 'summary.md' } as const;

const rowSchema = z.object({
  id: z.string(),
  title: z.string(),
  /** `error` until the task has a final verdict. */
  outcome: z.enum(OUTCOMES),
  /** `waiting`: not started. `unfinished`: its verdict is not final. `lost`: the batch is over and it has none. */
  state: z.enum(['finished', 'unfinished', 'waiting', 'lost']),
  /** What a person does next. */
  next: z.enum(['act', 'review', 'merge', 'nothing']),
  summary: z.string(),
  reasons: z.array(reasonSchema),
  runId: z.nullable(z.string()),
  changedFiles: z.nullable(count),
  /** Earlier runs of the task that left a patch. */
  earlierPatches: strings,
  pullRequest: z.nullable(z.object({ number: z.int(), url: z.string(), draft: z.boolean() })),
  deliveryProblems: z.array(reasonSchema),
  /** Of the latest attempt. */
  tokens: z.nullable(count),
  durationMs: z.nullable(count),
});

export const togetherSchema = z.object({
  /** The tasks whose patches passed their checks merged, in the task file's order. */
  safe: strings,
  clashes: z.array(
    z.object({
      task: z.string(),
      /** Earlier tasks, as few as could be shown to be enough. */
      with: strings,
      why: z.enum(['conflict', 'checks-failed']),
      /** The files that conflict, or the tests or commands that fail. */
      evidence: strings,
    }),
  ),
  rounds: count,
  /** Why it did not get to the end. Tasks in neither list were then not tried together. */
  unfinished: z.nullable(z.string()),
});

export const batchSchema = z.object({
  schemaVersion: z.literal(1),
  /** False while the batch runs, and after it was stopped. */
  final: z.boolean(),
  /** Someone must act: the run is red. */
  mustAct: z.boolean(),
  file: z.string(),
  base: baseSchema,
  totals: z.object({
    outcomes: z.partialRecord(z.enum(OUTCOMES), count),
    /** Over every attempt whose usage is known. */
    tokens: count,
    runsWithUnknownUsage: count,
    /** The attempts' times added up. */
    durationMs: count,
  }),
  tasks: z.array(rowSchema),
  /** What is red on the base commit and stays red with some patch. */
  redBase: z.object({ checks: strings, tests: z.array(z.object({ id: z.string(), fixedBy: strings })) }),
  flaky: z.array(z.object({ id: z.string(), tasks: strings })),
  /** Patches that change the same files, and so were tested only apart. */
  overlaps: z.array(z.object({ tasks: strings, files: strings })),
  /** Null with fewer than two passing patches, or without `verify-together`. */
  together: z.nullish(togetherSchema),
  /** Faults of the batch itself: those that kept it from starting, or a page that could not be posted. */
  problems: strings,
  warnings: strings,
});

export type Batch = z.infer<typeof batchSchema>;
export type Row = z.infer<typeof rowSchema>;
export type Together = z.infer<typeof togetherSchema>;
