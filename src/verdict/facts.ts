import * as z from 'zod/mini';
import type { Settings } from '../settings/table.ts';
import { captureSchema } from './capture.ts';
import type { Inspection, Measurements } from './measurements.ts';
import type { Reason } from './reasons.ts';
import { testimonySchema } from './report.ts';
import { baseSchema, reasonSchema, runSchema, workerSchema } from './schema.ts';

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

export type Work = z.infer<typeof workSchema>;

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
  /** The task in words. Empty when none was given. */
  prompt: string;
  /** Why the run could not or should not be made. */
  stops: Reason[];
  cancelled: boolean;
  inspection: Inspection | null;
  measurements: Measurements | null;
}
