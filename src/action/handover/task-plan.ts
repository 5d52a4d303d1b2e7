import { existsSync } from 'node:fs';
import { cp, mkdtemp, rm } from 'node:fs/promises';
import path from 'node:path';
import * as z from 'zod/mini';
import { targetSchema } from '../../publish/target.ts';
import { FILES, readChecked } from '../../state/run-folder.ts';
import { nullIfMissing, writeJson } from '../../system/files.ts';
import { examSchema } from '../../verdict/opinion.ts';
import { runSchema } from '../../verdict/schema.ts';
import type { Step } from '../step.ts';
import { uploadRun } from './artifacts.ts';
import { handOver, handoverFrom, lostJob, receive } from './handover.ts';

export const PLAN_FILE = 'plan.json';
const EARLIER = 'earlier';

const scalar = z.union([z.string(), z.number(), z.boolean()]);
const layerSchema = z.record(z.string(), z.nullish(z.union([scalar, z.array(scalar)])));

/** What the plan job decided. It ran none of the repository's code, so later jobs believe this and not the worker. */
const taskPlanSchema = z.object({
  run: runSchema,
  attempt: z.int(),
  base: z.object({ ref: z.nullable(z.string()), sha: z.string() }),
  /** The config file and the workflow's inputs, which go under each job's own inputs. */
  defaults: z.optional(layerSchema),
  /** These go on top of each job's own inputs. No layer holds a secret or a hidden check. */
  layers: z.array(layerSchema),
  hasHiddenChecks: z.optional(z.boolean()),
  context: z.optional(z.string()),
  /** Files beside the plan. */
  images: z.optional(z.array(z.string())),
  examined: z.optional(z.object({ exam: z.optional(examSchema), layer: layerSchema })),
  target: z.optional(targetSchema),
  earlierWork: z.optional(z.object({ from: z.string(), to: z.string(), orAfresh: z.optional(z.boolean()) })),
});

export type TaskPlan = z.infer<typeof taskPlanSchema> & {
  /** The folder of the run that `continue-from` names. */
  earlierRun?: string;
};

export async function sendPlan(step: Step, { earlierRun, ...plan }: TaskPlan): Promise<void> {
  const dir = await mkdtemp(`${step.out}-plan-`);
  const file = path.join(dir, PLAN_FILE);
  writeJson(file, { ...plan, images: plan.images?.map((image) => path.basename(image)) });
  for (const image of plan.images ?? []) await cp(image, path.join(dir, path.basename(image)));
  if (earlierRun) {
    for (const name of [FILES.verdict, FILES.patch]) {
      await cp(path.join(earlierRun, name), path.join(dir, EARLIER, name)).catch(nullIfMissing);
    }
  }
  await handOver(step, await uploadRun({ ...step, out: dir }, plan.run.task, 'plan'), file);
}

export async function receivePlan(step: Step): Promise<TaskPlan> {
  const handover = handoverFrom(step, 'plan');
  if (!handover) throw lostJob(step, 'plan');
  const dir = await receive(step, handover, PLAN_FILE);
  const earlierRun = path.join(dir, EARLIER);
  const plan = await readChecked(path.join(dir, PLAN_FILE), taskPlanSchema);
  // It may hold the exam, which no worker is to read.
  await rm(path.join(dir, PLAN_FILE));
  const images = plan.images?.map((name) => path.join(dir, name));
  return { ...plan, images, earlierRun: existsSync(earlierRun) ? earlierRun : undefined };
}
