import path from 'node:path';
import * as core from '@actions/core';
import { accessLimit, tokensOf } from '../batch/limits.ts';
import { annotationsOf } from '../publish/annotations.ts';
import type { Target } from '../publish/target.ts';
import { renderSummary } from '../render/summary.ts';
import { inert } from '../render/terminal.ts';
import { deliverRun } from '../run/deliver.ts';
import { stopRun } from '../run/judge-again.ts';
import type { Settings } from '../settings/table.ts';
import { FILES } from '../state/run-folder.ts';
import { messageOf } from '../system/errors.ts';
import { isAllowedNoChange } from '../verdict/outcomes.ts';
import type { Reason } from '../verdict/reasons.ts';
import { hasReason } from '../verdict/reasons.ts';
import type { Verdict } from '../verdict/schema.ts';
import type { Assignment } from './event/addition.ts';
import { withOpenFindings } from './event/judged.ts';
import { artifactName, hasArtifacts, spentSuffix, uploadFile, uploadRun } from './handover/artifacts.ts';
import { failStep, setOutput, showArtifact, showSummary } from './runner/display.ts';
import { outputsOf } from './runner/outputs.ts';
import { markDone, markPending } from './runner/pending.ts';
import type { Step } from './step.ts';
import { settingsFor } from './step.ts';

export interface Destination {
  settings: Settings;
  target?: Target;
  /** The base that the plan pinned, when the run folder came from other jobs. */
  expectedBase?: string;
  inBatch?: boolean;
}

export function showOutputs({ out }: Step, verdict: Verdict): void {
  for (const [name, value] of outputsOf({ verdict, out })) core.setOutput(name, value);
}

/** Publishes the run folder. The artifact follows, so that its verdict says where the work went. */
export async function deliver(step: Step, verdict: Verdict, destination: Destination): Promise<Verdict> {
  const { out, repo, env, progress, signal } = step;
  const { settings, expectedBase } = destination;
  const target = await withOpenFindings(step, settings, destination.target, verdict);
  const url = step.access?.runUrl && `${step.access.runUrl}#artifacts`;
  const artifact = hasArtifacts(env) ? { name: artifactName(verdict.run.task, step.attempt), url } : undefined;
  return deliverRun({ out, settings, repo, env, progress, signal, target, artifact, expectedBase });
}

async function keep(step: Step, verdict: Verdict): Promise<{ name: string; url: string } | undefined> {
  if (!hasArtifacts(step.env)) {
    markDone('upload');
    step.progress.warn(`This server takes no artifacts from us. To keep the run, upload ${step.out} in a later step.`);
    return undefined;
  }
  try {
    const artifact = await uploadRun(step, verdict.run.task);
    markDone('upload');
    return showArtifact(step, artifact);
  } catch (error) {
    step.progress.warn(`Could not upload the run folder (${messageOf(error)}). The post step will try again.`);
    return undefined;
  }
}

/** The batch reads many verdicts, so each goes up once more without its logs. */
async function tellBatch(step: Step, verdict: Verdict): Promise<void> {
  const part = accessLimit([verdict]) ? 'halting' : 'verdict';
  const name = artifactName(verdict.run.task, step.attempt, part) + spentSuffix(verdict.run.id, tokensOf(verdict));
  await uploadFile(name, path.join(step.out, FILES.verdict)).catch((error) =>
    failStep(`Could not give the batch this task's verdict (${messageOf(error)}). Re-run this job.`),
  );
}

/** Where a judged commit has no status, as on a fork, the step's own result must be as strict as one. */
function failsStep({ inputs }: Step, verdict: Verdict, { settings, target }: Destination): boolean {
  const noted = (code: string) => verdict.delivery?.notes.some((note) => note.code === code);
  const hasStatus = verdict.delivery && settings.statusName.toLowerCase() !== 'none' && !noted('no-status');
  if (target?.judged && !hasStatus && !inputs['fail-on']) return verdict.outcome !== 'passed' && !noted('accepted');
  return settings.failOn.includes(verdict.outcome) && !isAllowedNoChange(verdict);
}

/** The job runs on the judged commit, so its own annotations land on the right lines, and need no permission. */
function showFindings(verdict: Verdict): void {
  const show = { failure: core.error, warning: core.warning, notice: core.notice };
  for (const { level, message, title, path: file, line } of annotationsOf(verdict)) {
    show[level](inert(message), { title, file, startLine: line });
  }
}

function judgeStep(step: Step, verdict: Verdict, destination: Destination): void {
  const line = `${verdict.outcome}: ${verdict.summary}`;
  if (failsStep(step, verdict, destination) || step.signal.aborted) failStep(line);
  else step.progress.info(line);
  for (const { message } of verdict.reasons) {
    if (!verdict.summary.includes(message)) step.progress.info(`- ${message}`);
  }
  for (const { message } of verdict.delivery?.problems ?? []) failStep(message);
}

/**
 * The end of a run: delivery, outputs, artifact, job summary, and only then the step's own result. A cancelled step
 * has seconds left, so it leaves the network to the post step.
 */
export async function conclude(step: Step, measured: Verdict, destination: Destination): Promise<void> {
  setOutput('proceed', false);
  if (hasReason(measured, 'not-requested') && !destination.expectedBase) {
    for (const name of ['comment', 'upload'] as const) markDone(name);
    showOutputs(step, measured);
    return step.progress.info(measured.summary);
  }
  if (step.signal.aborted && destination.expectedBase)
    return failStep('The job was cancelled before it published. Re-run it.');

  const verdict = step.signal.aborted ? measured : await deliver(step, measured, destination);
  showOutputs(step, verdict);
  markPending('upload', 'final');
  if (!step.signal.aborted) markDone('comment');
  const artifact = step.signal.aborted ? undefined : await keep(step, verdict);
  if (destination.inBatch && !step.signal.aborted) await tellBatch(step, verdict);
  const { judged } = destination.target ?? {};
  await showSummary(step, renderSummary(verdict, { runUrl: step.access?.runUrl, artifact, head: judged?.head }));
  if (judged && judged.askedBy !== 'comment') showFindings(verdict);
  judgeStep(step, verdict, destination);
}

/** The verdict and the answer for a task that does not start. */
export async function refuse(step: Step, { layers, asker, target }: Assignment, reasons: Reason[], inBatch = false) {
  const settings = settingsFor(step, layers);
  await conclude(step, await stopRun(step.out, { settings, asker, reasons }), { settings, target, inBatch });
}
