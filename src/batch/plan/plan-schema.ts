import * as z from 'zod/mini';
import { OUTCOMES } from '../../verdict/outcomes.ts';

const plannedTaskSchema = z.object({
  id: z.string(),
  title: z.string(),
  branch: z.string(),
  /** As in the task's verdict: a digest of what it asks for. */
  fingerprint: z.string(),
  /** A digest of how it is worked on and checked. */
  settingsDigest: z.string(),
  /** The same, less the settings that only accept or doubt a finished patch. */
  workDigest: z.optional(z.string()),
  /** Goes on top of the flags or inputs. It holds the id, the pinned base and the prompt's text, and no secret. */
  layer: z.record(z.string(), z.union([z.string(), z.array(z.string())])),
});

export const planSchema = z.object({
  /** The task file, from the repository's root when it lies inside. */
  file: z.string(),
  base: z.object({ ref: z.nullable(z.string()), sha: z.string() }),
  limits: z.object({ maxParallel: z.int(), maxTotalTokens: z.nullable(z.int()), maxOpenPrs: z.nullable(z.int()) }),
  /** The time for `verify-together`, in milliseconds. Null when it is off. */
  togetherTimeout: z.nullish(z.number()),
  /** The issue that gets the page. */
  commentOn: z.nullable(z.int()),
  failOn: z.array(z.enum(OUTCOMES)),
  /** Every id in the file, whatever `only` says. Their pull requests count toward `max-open-prs`. */
  ids: z.array(z.string()),
  tasks: z.array(plannedTaskSchema),
  warnings: z.array(z.string()),
});

export type Plan = z.infer<typeof planSchema>;
export type PlannedTask = z.infer<typeof plannedTaskSchema>;
export type Limits = Plan['limits'];
