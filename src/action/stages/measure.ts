// The stages of a task that run the repository's code. None fails for an outcome: publish does, once it has said so.
import { cp } from 'node:fs/promises';
import path from 'node:path';
import { stopRun } from '../../run/judge-again.ts';
import type { RunRequest } from '../../run/request.ts';
import { runTask } from '../../run/run.ts';
import { FILES } from '../../state/run-folder.ts';
import { messageOf } from '../../system/errors.ts';
import { showOutputs } from '../conclude.ts';
import { uploadRun } from '../handover/artifacts.ts';
import { handOver, promiseHandover } from '../handover/handover.ts';
import { hiddenLayer, withoutHidden } from '../handover/hidden.ts';
import { receiveBaseline, receivePlan, receiveWork, sendBaseline, type TaskPlan } from '../handover/task-jobs.ts';
import { failStep, setOutput, showArtifact } from '../runner/display.ts';
import { markDone, markPending } from '../runner/pending.ts';
import { reasonsOf, type Step, settingsFor } from '../step.ts';

const CANCELLED = 'The job was cancelled or timed out.';

type Stage = Exclude<RunRequest['stage'], 'all'>;

/** Only the stages that follow the worker learn of hidden checks. */
async function requestFor(step: Step, plan: TaskPlan, stage: Stage): Promise<RunRequest> {
  const { defaults = {}, base, context, earlierWork } = plan;
  const given = [defaults, step.inputs, ...plan.layers];
  const isMeasuring = stage === 'verify' || stage === 'judge';
  const layers = isMeasuring ? given : given.map(withoutHidden);
  if (isMeasuring && plan.hasHiddenChecks) layers.push(await hiddenLayer(step));
  if (stage === 'judge') layers.push({ publish: 'none' });
  return { ...step, stage, layers, baseRef: base.ref ?? undefined, context, earlierWork };
}

/** Runs a stage that may hold a patch, and hands its folder to the next job. */
async function runAndHandOver(step: Step, plan: TaskPlan, stage: Stage, more: Partial<RunRequest> = {}): Promise<void> {
  const request = { ...(await requestFor(step, plan, stage)), ...more };
  const part = stage === 'work' ? 'work' : 'verify';
  markPending('salvage');
  markPending('upload', part);
  const { verdict } = await runTask(request);
  markDone('salvage');
  if (verdict.final) showOutputs(step, verdict);
  step.progress.info(verdict.final ? `${verdict.outcome}: ${verdict.summary}` : 'The patch is ready to be verified.');
  if (step.signal.aborted) return failStep(`${CANCELLED} The post step saves what there is.`);
  try {
    const artifact = await uploadRun(step, plan.run.task, part);
    markDone('upload');
    showArtifact(step, artifact);
    await handOver(step, artifact, path.join(step.out, FILES.verdict));
    setOutput('proceed', !verdict.final);
  } catch (error) {
    failStep(`Could not upload the run folder (${messageOf(error)}). The post step will try again.`);
  }
}

export async function baseline(step: Step): Promise<void> {
  const plan = await receivePlan(step);
  const { verdict, baseline: round } = await runTask(await requestFor(step, plan, 'baseline'));
  if (step.signal.aborted) return failStep(CANCELLED);
  const code = verdict.reasons[0]?.code ?? 'internal';
  const messages = verdict.reasons.filter((reason) => reason.code === code).map(({ message }) => message);
  await sendBaseline(step, plan.run.task, round ? { round } : { code, messages });
  setOutput('proceed', Boolean(round));
  if (!round) step.progress.warn(verdict.summary);
}

export async function work(step: Step): Promise<void> {
  promiseHandover(step);
  const plan = await receivePlan(step);
  // Plain stages from before "/codex judge" start this job whatever was asked.
  if (plan.target?.judged) return setOutput('proceed', false);
  await runAndHandOver(step, plan, 'work', {
    images: plan.images,
    examined: plan.examined,
    from: plan.earlierRun ? { run: plan.earlierRun } : undefined,
    baseline: await receiveBaseline(step, { withLogs: false }),
  });
}

export async function verify(step: Step): Promise<void> {
  const plan = await receivePlan(step);
  if (plan.target?.judged) return;
  const received = await receiveWork(step, plan).catch((error) => ({ reasons: reasonsOf(error, step) }));
  if ('reasons' in received) {
    // Nothing is handed over, since publish finds the same fault and has the means to report it.
    const verdict = await stopRun(step.out, { settings: settingsFor(step, plan.layers), ...received });
    showOutputs(step, verdict);
    return step.progress.warn(verdict.summary);
  }
  await cp(received.dir, step.out, { recursive: true });
  await runAndHandOver(step, plan, 'verify', { baseline: await receiveBaseline(step, { withLogs: true }) });
}

/** `stage: judge` in a job of its own. The publish job reports. */
export async function judge(step: Step): Promise<void> {
  const plan = await receivePlan(step);
  if (plan.target?.judged) await runAndHandOver(step, plan, 'judge');
}
