import { pinBase } from '../../batch/plan/base.ts';
import type { Plan } from '../../batch/plan/plan-schema.ts';
import { examine, requireWanted } from '../../run/admit.ts';
import { stopRun } from '../../run/judge-again.ts';
import { nameTask, newRun } from '../../run/naming.ts';
import { resolveSettings } from '../../settings/resolve.ts';
import { Refusal } from '../../verdict/reasons.ts';
import { announceStart } from '../acknowledge.ts';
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
async function launch(
  step: Step,
  { layers, asker, context, baseRef, target, batch, earlierWork }: Task,
): Promise<void> {
  const { settings, problems: invalid } = resolveSettings([step.inputs, ...layers], 'work');
  const { source, prompt, problems } = await examine(settings, step);
  if (!source || invalid.length + problems.length > 0) throw new Refusal('invalid-settings', ...invalid, ...problems);
  const run = { ...newRun(settings, { ...step, asker }), ...nameTask(prompt, settings, { ...step, asker }) };
  const { task } = run;
  const onAdmitted = batch && (() => whyLimited(step, batch, settings));
  await requireWanted(settings, run, { ...step, event: { target }, onAdmitted });

  const pinned = batch?.base ?? (await pinBase(source, settings.base ?? 'HEAD', step.remote)).base;
  const base = { sha: pinned.sha, ref: pinned.ref ?? baseRef ?? null };
  const decided = { prompt, 'task-id': task, base: base.sha };
  await sendPlan(step, {
    run,
    attempt: step.attempt,
    base,
    layers: [...layers, decided],
    context,
    target,
    earlierWork,
  });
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
  const verdict = await stopRun(step.out, { settings, asker, reasons });
  await conclude(step, verdict, { settings, target, inBatch: Boolean(batchInput()) });
}
