import path from 'node:path';
import * as z from 'zod/mini';
import { targetSchema } from '../../publish/target.ts';
import { writeJson } from '../../system/files.ts';
import { runSchema } from '../../verdict/schema.ts';
import type { Step } from '../step.ts';
import { artifactName, uploadFile } from './artifacts.ts';
import { handOver, handoverFrom, lostJob, receiveJson } from './handover.ts';

export const PLAN_FILE = 'plan.json';

const scalar = z.union([z.string(), z.number(), z.boolean()]);
export const layerSchema = z.record(z.string(), z.nullish(z.union([scalar, z.array(scalar)])));

/** What the plan job decided. It ran none of the repository's code, so later jobs believe this and not the worker. */
const taskPlanSchema = z.object({
  run: runSchema,
  attempt: z.int(),
  base: z.object({ ref: z.nullable(z.string()), sha: z.string() }),
  /** These go on top of each job's own inputs, and hold no secret. */
  layers: z.array(layerSchema),
  context: z.optional(z.string()),
  target: z.optional(targetSchema),
  earlierWork: z.optional(z.object({ from: z.string(), to: z.string(), orAfresh: z.optional(z.boolean()) })),
});

export type TaskPlan = z.infer<typeof taskPlanSchema>;

export async function sendPlan(step: Step, plan: TaskPlan): Promise<void> {
  const file = path.join(step.out, PLAN_FILE);
  writeJson(file, plan);
  await handOver(step, await uploadFile(artifactName(plan.run.task, step.attempt, 'plan'), file), file);
}

export async function receivePlan(step: Step): Promise<TaskPlan> {
  const handover = handoverFrom(step, 'plan');
  if (!handover) throw lostJob(step, 'plan');
  return receiveJson(step, handover, PLAN_FILE, taskPlanSchema);
}
