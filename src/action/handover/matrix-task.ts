// How one task of a batch learns what it is, and what the others have done.
import { rm } from 'node:fs/promises';
import path from 'node:path';
import pLimit from 'p-limit';
import * as z from 'zod/mini';
import { limitReached } from '../../batch/limits.ts';
import { type Plan, planSchema } from '../../batch/plan/plan-schema.ts';
import { openTaskPulls } from '../../publish/memory.ts';
import type { Settings } from '../../settings/table.ts';
import { readChecked, readVerdict } from '../../state/run-folder.ts';
import { messageOf } from '../../system/errors.ts';
import { invalidSettings, type Reason } from '../../verdict/reasons.ts';
import type { Verdict } from '../../verdict/schema.ts';
import type { Assignment } from '../event/addition.ts';
import { batchInput } from '../runner/inputs.ts';
import type { Step } from '../step.ts';
import { download, type ListedPart, listParts } from './artifacts.ts';
import { handoverFrom, parseHandover, receive } from './handover.ts';
import { PLAN_FILE } from './task-jobs.ts';

export const DOWNLOADS_AT_ONCE = 8;

const batchPlanSchema = z.object({ startedAt: z.string(), inputs: z.record(z.string(), z.string()), plan: planSchema });
export type BatchPlan = z.infer<typeof batchPlanSchema>;

/** With a dot, so that no task's artifact can have this name. */
export const batchArtifactName = ({ attempt }: Step): string => `codex-verdict.batch-${attempt}`;

export async function receiveBatchPlan(step: Step, handover = handoverFrom(step, 'plan')): Promise<BatchPlan> {
  return readChecked(path.join(await receive(step, 'plan', PLAN_FILE, handover), PLAN_FILE), batchPlanSchema);
}

/** The batch's plan job has checked access, and its report decides whether the run is red. */
export async function assignFromBatch(step: Step): Promise<Assignment & { batch: Plan }> {
  const handover = parseHandover(batchInput());
  if (!handover) throw invalidSettings('batch is for batch.yml to set. Remove it.');
  const { inputs, plan } = await receiveBatchPlan(step, handover);
  const task = plan.tasks.find(({ id }) => id === step.settings.taskId);
  if (!task) throw invalidSettings(`The batch has no task ${step.settings.taskId}.`);
  const layers = [inputs, task.layer, { 'fail-on': 'none' }];
  return { layers, baseRef: plan.base.ref ?? undefined, objections: [], batch: plan };
}

/** The artifacts that the batch's tasks have sent so far. */
export async function sentByTasks(plan: Plan): Promise<ListedPart[]> {
  const planned = new Set(plan.tasks.map(({ id }) => id));
  return (await listParts()).filter(({ task }) => planned.has(task));
}

/** The verdicts among `sent`. One that cannot be read is left out, with a warning. */
export async function verdictsIn(step: Step, sent: ListedPart[]): Promise<Verdict[]> {
  const wanted = sent.filter(({ part }) => part === 'verdict' || part === 'halting');
  const finished = await pLimit(DOWNLOADS_AT_ONCE).map(wanted, async ({ id, task }) => {
    try {
      const dir = await download(id, step.out);
      const verdict = await readVerdict(dir).finally(() => rm(dir, { recursive: true, force: true }));
      if (verdict.run.task !== task) throw new Error("it is another task's");
      return [verdict];
    } catch (error) {
      step.progress.warn(`Could not read the verdict of ${task} (${messageOf(error)}).`);
      return [];
    }
  });
  return finished.flat();
}

/** Why the batch starts no more tasks, if so. */
export async function whyLimited(step: Step, plan: Plan, settings: Settings): Promise<Reason | null> {
  const sent = await sentByTasks(plan);
  // One is enough to stop, and a quota may be back by the next attempt.
  const halting = sent.filter(({ part, attempt }) => part === 'halting' && attempt === step.attempt).slice(0, 1);
  const tokensByRun = new Map(sent.flatMap(({ spent }) => (spent ? [[spent.run, spent.tokens] as const] : [])));
  const pulls = step.access && plan.limits.maxOpenPrs ? await openTaskPulls(step.access) : [];
  const open = pulls.filter(({ task }) => plan.ids.includes(task));
  return limitReached(plan.limits, {
    verdicts: await verdictsIn(step, halting),
    tokens: [...tokensByRun.values()],
    openPrs: open.map(({ number }) => number),
    mayOpenPr: !['none', 'comment'].includes(settings.publish) && !open.some(({ task }) => task === settings.taskId),
  });
}
