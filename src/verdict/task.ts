import * as z from 'zod/mini';
import { configPathOf } from '../settings/config.ts';
import type { Settings } from '../settings/table.ts';
import { examSchema } from './opinion.ts';
import { baseSchema, reasonSchema, runSchema, strings, type Verdict, type Worker, workerSchema } from './schema.ts';

/** The settings that the judge goes by. */
const policySchema = z.object({
  verify: strings,
  /** Only their number, since the run folder must not name them. */
  hiddenChecks: z.int(),
  secondOpinion: z.optional(strings),
  scope: strings,
  protectedPaths: strings,
  expectFiles: strings,
  expectText: z.optional(z.string()),
  allowNoChanges: z.boolean(),
  mustPass: strings,
  knownFailures: strings,
  allowTestEdits: strings,
});

/** What was asked, and how the run stands. */
export const taskSchema = z.object({
  final: z.boolean(),
  cancelled: z.boolean(),
  run: runSchema,
  base: baseSchema,
  /** Empty when none was given. */
  prompt: z.string(),
  policy: policySchema,
  /** What the examiner made of the task. It serves every candidate. */
  exam: z.optional(examSchema),
  /** Why the run could not or should not be made. */
  stops: z.array(reasonSchema),
  /** Reasons that were found outside the judge. */
  notes: z.array(reasonSchema),
  /** What is known of the worker while there is no candidate. */
  worker: z.nullable(workerSchema),
});

export type Policy = z.infer<typeof policySchema>;
export type Task = z.infer<typeof taskSchema>;

export function policyOf(settings: Settings): Policy {
  const protectedPaths = [...settings.protectedPaths, configPathOf(settings.config)];
  return policySchema.parse({ ...settings, protectedPaths, hiddenChecks: settings.hiddenVerify.length });
}

export const NOT_STARTED: Worker = {
  ending: 'not-started',
  exitCode: null,
  attempts: 0,
  usage: null,
  durationMs: null,
  finalMessage: null,
  history: [],
};

/** A task whose run has only begun. */
export function newTask(run: Verdict['run'], settings: Settings, worker: Worker | null = NOT_STARTED): Task {
  const asked = { run, base: { ref: null, sha: null }, prompt: settings.prompt ?? '', policy: policyOf(settings) };
  return { final: false, cancelled: false, ...asked, stops: [], notes: [], worker };
}
