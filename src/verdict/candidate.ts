// The two values that a verdict is judged from. Both are stored in the run folder.
import * as z from 'zod/mini';
import { captureSchema } from './capture.ts';
import { inspectionSchema, measurementsSchema } from './measurements.ts';
import { OUTCOMES } from './outcomes.ts';
import { testimonySchema } from './report.ts';
import { hiddenResultSchema, peerTestsSchema, workerSchema } from './schema.ts';

/** Ids name files, and a run folder may come from another job. */
const id = z.string().check(z.regex(/^\d{1,2}(-\d{1,2})?$/));
export const PATCH_FILE = /^(diff|attempts\/[\d-]{1,5})\.patch$/;

/** One state of the work. */
export const candidateSchema = z.object({
  id,
  /** The attempt that it went on from. */
  parent: z.nullable(id),
  /** Which of the task's independent workers made it, from 1. */
  workerNumber: z.int(),
  /** In the run folder. Null when nothing changed. */
  patchFile: z.nullable(z.string().check(z.regex(PATCH_FILE))),
  /** How its turn ended, with the usage and time of that worker so far. Null when no worker of ours made it. */
  worker: z.nullable(workerSchema),
  /** Why the worker did not complete, in its own error's words. */
  workerFault: z.nullable(z.string()),
  /** A read-only worker answered without running a command. */
  answeredBlind: z.boolean(),
  testimony: testimonySchema,
  capture: captureSchema,
  /** An earlier job preferred another attempt of this worker, having found this one so. */
  passedOver: z.optional(z.object({ outcome: z.nullable(z.enum(OUTCOMES)) })),
});

/** All that was measured of a candidate. */
export const evidenceSchema = z.object({
  inspection: inspectionSchema,
  /** Null without a patch. */
  measurements: z.nullable(measurementsSchema),
  /** Files that still hold the markers of our merge. */
  conflicts: z.array(z.string()),
  hidden: z.optional(hiddenResultSchema),
  peerTests: z.optional(peerTestsSchema),
});

export type Candidate = z.infer<typeof candidateSchema>;
export type Evidence = z.infer<typeof evidenceSchema>;
