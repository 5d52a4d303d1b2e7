import { randomUUID } from 'node:crypto';
import { pinBase } from '../../batch/plan/base.ts';
import type { Plan } from '../../batch/plan/plan-schema.ts';
import { writeStoppedRun } from '../../run/stopped.ts';
import { nameTask } from '../../run/task.ts';
import { resolveSettings } from '../../settings/resolve.ts';
import { Refusal } from '../../verdict/reasons.ts';
import { openSource } from '../../workspace/source.ts';
import { announceStart, whyDoneBefore } from '../admission.ts';
import { conclude } from '../conclude.ts';
import { setOutput } from '../display.ts';
import { type Assignment, assign } from '../event/assignment.ts';
import { reasonsOf } from '../failure.ts';
import { assignFromBatch, whyLimited } from '../handover/matrix-task.ts';
import { sendPlan } from '../handover/task-plan.ts';
import { batchInput } from '../inputs.ts';
import { type Step, settingsFor } from '../step.ts';

type Task = Assignment & { batch?: Plan };

export function assignTask(step: Step): Promise<Task> {
  if (!batchInput()) return assign(step);
  return assignFromBatch(step).catch((error) => ({ layers: [], objections: reasonsOf(error, step) }));
}

/** Throws a Refusal when the task should not start. */
async function launch(step: Step, { layers, asker, context, baseRef, target, batch }: Task): Promise<void> {
  const startedAt = new Date().toISOString();
  const { settings, problems } = resolveSettings([step.inputs, ...layers], 'work');
  if (problems.length) throw new Refusal('invalid-settings', ...problems);
  const source = await openSource(step.repo);
  const { prompt, task, title, fingerprint } = await nameTask(settings, source.root, asker);
  const run = { id: randomUUID(), task, title, fingerprint, startedAt, finishedAt: null };

  const skip = (await whyDoneBefore(step, settings, run)) ?? (batch && (await whyLimited(step, batch, settings)));
  if (skip) throw new Refusal(skip.code, skip.message);

  const pinned = batch?.base ?? (await pinBase(source, settings.base ?? 'HEAD', step.remote)).base;
  const base = { sha: pinned.sha, ref: pinned.ref ?? baseRef ?? null };
  const decided = { prompt, 'task-id': task, base: base.sha };
  await sendPlan(step, { run, attempt: step.attempt, base, layers: [...layers, decided], context, target });
  await announceStart(step, settings, run, target);
  setOutput('proceed', true);
  step.progress.info(`Task ${task} starts from ${base.sha}.`);
}

/** Decides whether and from where a task starts. A task that does not start gets its verdict here. */
export async function planTask(step: Step): Promise<void> {
  const task = await assignTask(step);
  const { objections, asker, target } = task;
  const reasons = objections.length
    ? objections
    : await launch(step, task).then(
        () => [],
        (error) => reasonsOf(error, step),
      );
  if (reasons.length === 0) return;
  const settings = settingsFor(step, task.layers);
  const verdict = writeStoppedRun(step.out, { settings, asker, reasons });
  await conclude(step, verdict, { settings, target, inBatch: Boolean(batchInput()) });
}
