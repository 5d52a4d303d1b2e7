// The two values that a verdict is judged from. Both are stored in the run folder.
import * as z from 'zod/mini';
import { captureSchema } from './capture.ts';
import { reviewSchema } from './opinion.ts';
import { OUTCOMES } from './outcomes.ts';
import { testimonySchema } from './report.ts';
import { workerSchema } from './schema.ts';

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
  review: z.optional(reviewSchema),
  /** The file in the run folder that adds the exam's passing tests to it. */
  testsPatch: z.optional(z.literal('exam.patch')),
  /** The work job rejected this attempt. `outcome` is what it got there. */
  passedOver: z.optional(z.object({ outcome: z.nullable(z.enum(OUTCOMES)) })),
});

export type Candidate = z.infer<typeof candidateSchema>;

/** The start of a candidate that no worker of this run made. */
export const UNATTENDED = {
  id: '1',
  parent: null,
  workerNumber: 1,
  worker: null,
  workerFault: null,
  answeredBlind: false,
};

/** What one probe saw of one tree. Only that probe can read `data`. */
export interface Observation {
  probe: string;
  tree: string;
  data: unknown;
}

/** All that was measured of a candidate. */
export type Evidence = Observation[];
