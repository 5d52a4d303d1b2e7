import * as z from 'zod/mini';
import { patchSchema } from './schema.ts';

const strings = z.array(z.string());

/** What was found in a tree: its patch, and what the patch could not hold. */
export const captureSchema = z.object({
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

export type Capture = z.infer<typeof captureSchema>;

export const NOTHING_CAPTURED: Capture = {
  patch: null,
  excluded: [],
  incomplete: [],
  holdsSecret: false,
  saved: [],
  ignoredExpected: [],
  markers: [],
};
