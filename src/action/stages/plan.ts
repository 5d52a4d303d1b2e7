import { pinBase } from '../../batch/plan/plan.ts';
import type { Plan } from '../../batch/plan/plan-schema.ts';
import { admit } from '../../run/admit.ts';
import { examinedIn, inheriting, readEarlierRun } from '../../run/earlier-work.ts';
import { newRun } from '../../run/naming.ts';
import { mergeLayers, resolveSettings } from '../../settings/resolve.ts';
import { messageOf } from '../../system/errors.ts';
import type { Reason } from '../../verdict/reasons.ts';
import { announceStage, announceStart } from '../acknowledge.ts';
import { refuse } from '../conclude.ts';
import { withConfig } from '../config.ts';
import type { Assignment } from '../event/addition.ts';
import { assign } from '../event/assignment.ts';
import { resumeDraft } from '../event/resume.ts';
import { earlierRunFolder } from '../handover/earlier-run.ts';
import { exposuresOf, withoutHidden } from '../handover/hidden.ts';
import { assignFromBatch, whyLimited } from '../handover/matrix-task.ts';
import { receivePlan, sendPlan } from '../handover/task-jobs.ts';
import { setOutput } from '../runner/display.ts';
import { batchInput, workflowInputs } from '../runner/inputs.ts';
import { layersOf, reasonsOf, type Step, settingsFor, withDefaults } from '../step.ts';

/** `step` has the config file, which in a batch its own plan job has read. */
type Task = Assignment & { step: Step; problems: string[]; batch?: Plan };

export async function assignTask(bare: Step): Promise<Task> {
  if (!batchInput()) {
    const configured = await withConfig(bare);
    return { ...configured, ...(await assign(configured.step)) };
  }
  const assignment = await assignFromBatch(bare).then(
    (task) => resumeDraft(bare, task),
    (error) => ({ layers: [], objections: reasonsOf(error, bare) }),
  );
  return { step: bare, problems: [], ...assignment };
}

/** The task's layers, over the words and the name of the run that it continues. */
async function withEarlierRun({ step, layers, earlierRun, examined }: Task): Promise<Omit<Assignment, 'objections'>> {
  const folder = await earlierRunFolder(step, settingsFor(step, layers));
  if (!folder) return { layers: layersOf(step, layers), earlierRun, examined };
  const earlier = await readEarlierRun(folder, step);
  const layer = { prompt: earlier.layer.prompt, 'task-id': earlier.layer['task-id'] };
  const inherited = inheriting(layersOf(step, layers), { ...earlier, layer });
  return { layers: inherited, earlierRun: earlier.dir, examined: examinedIn(earlier) };
}

/** Throws a Refusal when the task should not start. */
async function launch(task: Task): Promise<void> {
  const { step, asker, context, baseRef, target, batch, earlierWork, images } = task;
  const { layers, earlierRun, examined } = await withEarlierRun(task);
  const { settings, problems: invalid } = resolveSettings(layers, target?.judged ? 'judge' : 'work');
  const problems = [...task.problems, ...invalid, ...(target?.judged ? [] : exposuresOf(settings))];
  const onAdmitted = batch && (() => whyLimited(step, batch, settings));
  const application = { ...step, asker, problems, event: { target }, onAdmitted };
  const named = newRun(settings, application);
  const { source, prompt, run } = await admit(settings, application, { run: named, asksIfWanted: true });

  const pinned = batch?.base ?? (await pinBase(source, settings.base ?? 'HEAD', step.remote)).base;
  const base = { sha: pinned.sha, ref: pinned.ref ?? baseRef ?? null };
  await sendPlan(step, {
    ...{ run, base, context, images, target, earlierWork, earlierRun, examined },
    attempt: step.attempt,
    // A step's own inputs may have been filled from secrets, which those of a reusable workflow cannot be.
    defaults: withoutHidden(mergeLayers([step.defaults, workflowInputs()])),
    layers: [...task.layers.map(withoutHidden), { prompt, 'task-id': run.task, base: base.sha }],
    hasHiddenChecks: settings.hiddenVerify.length > 0,
  });
  const needsBaseline =
    settings.verify.length > 0 && settings.baseline === 'before' && settings.sandbox !== 'read-only';
  // The outputs come first, so that a later job ends what is announced even if this one is cancelled.
  setOutput('proceed', true);
  setOutput('baseline', needsBaseline && !target?.judged);
  setOutput('judge', Boolean(target?.judged));
  setOutput('second-opinion', settings.secondOpinion.length > 0);
  const stage = needsBaseline ? 'baseline' : 'worker';
  setOutput('acknowledged', await announceStart(step, settings, run, target, target?.judged ? 'verify' : stage));
  step.progress.info(`Task ${run.task} starts from ${base.sha}.`);
}

export const refuseTask = (task: Task, reasons: Reason[]): Promise<void> =>
  refuse(task.step, task, reasons, Boolean(batchInput()));

/** Decides whether and from where a task starts. A task that does not start gets its verdict here. */
export async function planTask(step: Step): Promise<void> {
  const task = await assignTask(step);
  if (task.objections.length) return refuseTask(task, task.objections);
  await launch(task).catch((error) => refuseTask(task, reasonsOf(error, step)));
}

/** The jobs that run code may not comment, so a small job beside each says that it has begun. It fails no run. */
export async function reportStage(bare: Step, stage: string): Promise<void> {
  try {
    const { defaults, layers, run, target } = await receivePlan(bare);
    const step = withDefaults(bare, defaults);
    await announceStage(step, settingsFor(step, layers), run, target, stage);
  } catch (error) {
    bare.progress.warn(`Could not say which stage the run is in (${messageOf(error)}).`);
  }
}
