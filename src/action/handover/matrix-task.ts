// How one task of a batch learns what it is, and what the others have done.
import { rm } from 'node:fs/promises';
import pLimit from 'p-limit';
import * as z from 'zod/mini';
import { limitReached } from '../../batch/limits.ts';
import { type Plan, planSchema } from '../../batch/plan/plan-schema.ts';
import type { Settings } from '../../settings/table.ts';
import { readVerdict } from '../../state/run-folder.ts';
import { messageOf } from '../../system/errors.ts';
import { type Reason, Refusal } from '../../verdict/reasons.ts';
import type { Verdict } from '../../verdict/schema.ts';
import type { Assignment } from '../event/assignment.ts';
import { batchInput } from '../inputs.ts';
import type { Step } from '../step.ts';
import { download, listParts, type Part } from './artifacts.ts';
import { type Handover, parseHandover, receiveJson } from './handover.ts';
import { PLAN_FILE } from './task-plan.ts';

const DOWNLOADS_AT_ONCE = 8;

const batchPlanSchema = z.object({ startedAt: z.string(), inputs: z.record(z.string(), z.string()), plan: planSchema });
export type BatchPlan = z.infer<typeof batchPlanSchema>;

export const receiveBatchPlan = (step: Step, from: Handover): Promise<BatchPlan> =>
  receiveJson(step, from, PLAN_FILE, batchPlanSchema);

/** The batch's plan job has checked access, and its report decides whether the run is red. */
export async function assignFromBatch(step: Step): Promise<Assignment & { batch: Plan }> {
  const handover = parseHandover('plan', batchInput());
  if (!handover) throw new Refusal('invalid-settings', 'batch is for batch.yml to set. Remove it.');
  const { inputs, plan } = await receiveBatchPlan(step, handover);
  const task = plan.tasks.find(({ id }) => id === step.settings.taskId);
  if (!task) throw new Refusal('invalid-settings', `The batch has no task ${step.settings.taskId}.`);
  const layers = [inputs, task.layer, { 'fail-on': 'none' }];
  return { layers, baseRef: plan.base.ref ?? undefined, objections: [], batch: plan };
}

/** The verdicts that the batch's tasks have sent so far. One that cannot be read is left out, with a warning. */
export async function finishedTasks(step: Step, plan: Plan, parts: Part[]) {
  const planned = new Set(plan.tasks.map(({ id }) => id));
  const sent = (await listParts()).filter(({ task, part }) => planned.has(task) && parts.includes(part));
  const finished = await pLimit(DOWNLOADS_AT_ONCE).map(sent, async ({ id, task, attempt }) => {
    try {
      const dir = await download(id, step.out);
      const verdict = await readVerdict(dir).finally(() => rm(dir, { recursive: true, force: true }));
      if (verdict.run.task !== task) throw new Error("it is another task's");
      return [{ attempt, verdict }];
    } catch (error) {
      step.progress.warn(`Could not read the verdict of ${task} (${messageOf(error)}).`);
      return [];
    }
  });
  return finished.flat();
}

async function openPulls({ access }: Step, plan: Plan): Promise<{ task: string; number: number }[]> {
  if (!access || !plan.limits.maxOpenPrs) return [];
  const { openTaskPulls } = await import('../../publish/memory.ts');
  return (await openTaskPulls(access)).filter(({ task }) => plan.ids.includes(task));
}

/** Why the batch starts no more tasks, if so. */
export async function whyLimited(step: Step, plan: Plan, settings: Settings): Promise<Reason | null> {
  // Only a limit on tokens is worth every task reading every verdict.
  const finished = await finishedTasks(step, plan, plan.limits.maxTotalTokens ? ['halting', 'verdict'] : ['halting']);
  const from = (now: boolean): Verdict[] =>
    finished.filter(({ attempt }) => (attempt === step.attempt) === now).map(({ verdict }) => verdict);
  const open = await openPulls(step, plan);
  return limitReached(plan.limits, {
    verdicts: from(true),
    earlier: from(false),
    openPrs: open.map(({ number }) => number),
    mayOpenPr: !['none', 'comment'].includes(settings.publish) && !open.some(({ task }) => task === settings.taskId),
  });
}
