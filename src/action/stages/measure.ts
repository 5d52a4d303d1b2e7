// The two stages that run the repository's code. Neither fails for an outcome: publish does, once it has said so.
import { cp } from 'node:fs/promises';
import path from 'node:path';
import { stopRun } from '../../run/judge-again.ts';
import { runTask } from '../../run/run.ts';
import { FILES } from '../../state/run-folder.ts';
import { messageOf } from '../../system/errors.ts';
import type { Verdict } from '../../verdict/schema.ts';
import { showOutputs } from '../conclude.ts';
import { failStep, showArtifact } from '../display.ts';
import { reasonsOf } from '../failure.ts';
import { artifactName, uploadFolder } from '../handover/artifacts.ts';
import { handOver, promiseHandover } from '../handover/handover.ts';
import { receivePlan, type TaskPlan } from '../handover/task-plan.ts';
import { receiveWork } from '../handover/work-folder.ts';
import { leave, settle } from '../leftovers.ts';
import { type Step, settingsFor } from '../step.ts';

type Stage = 'work' | 'verify';

async function run(step: Step, stage: Stage, { layers, context, base, earlierWork }: TaskPlan): Promise<Verdict> {
  const { inputs, repo, out, env, signal, progress, remote } = step;
  leave('salvage');
  leave('upload', stage);
  const request = {
    stage,
    repo,
    out,
    env,
    signal,
    progress,
    remote,
    context,
    earlierWork,
    baseRef: base.ref ?? undefined,
  };
  const { verdict } = await runTask({ ...request, layers: [{}, inputs, ...layers] });
  settle('salvage');
  return verdict;
}

async function passOn(step: Step, stage: Stage, plan: TaskPlan, verdict: Verdict): Promise<void> {
  if (verdict.final) showOutputs(step, verdict);
  step.progress.info(verdict.final ? `${verdict.outcome}: ${verdict.summary}` : 'The patch is ready to be verified.');
  if (step.signal.aborted) return failStep('The job was cancelled or timed out. The post step saves what there is.');
  try {
    const artifact = await uploadFolder(artifactName(plan.run.task, step.attempt, stage), step.out);
    settle('upload');
    showArtifact(step, artifact);
    await handOver(step, artifact, path.join(step.out, FILES.verdict));
  } catch (error) {
    failStep(`Could not upload the run folder (${messageOf(error)}). The post step will try again.`);
  }
}

export async function work(step: Step): Promise<void> {
  promiseHandover(step);
  const plan = await receivePlan(step);
  await passOn(step, 'work', plan, await run(step, 'work', plan));
}

export async function verify(step: Step): Promise<void> {
  const plan = await receivePlan(step);
  const received = await receiveWork(step, plan).catch((error) => ({ reasons: reasonsOf(error, step) }));
  if ('reasons' in received) {
    // Nothing is handed over, since publish finds the same fault and has the means to report it.
    const verdict = await stopRun(step.out, { settings: settingsFor(step, plan.layers), ...received });
    showOutputs(step, verdict);
    return step.progress.warn(verdict.summary);
  }
  await cp(received.dir, step.out, { recursive: true });
  await passOn(step, 'verify', plan, await run(step, 'verify', plan));
}
