import path from 'node:path';
import * as core from '@actions/core';
import { loadPlan, type PlanResult } from '../../batch/plan/plan.ts';
import { buildBatch, refusedBatch } from '../../batch/report.ts';
import { batchHeadline, LONGEST_JOB_SUMMARY, renderBatch } from '../../render/batch.ts';
import { inert } from '../../render/terminal.ts';
import { describeFinding } from '../../settings/file/finding.ts';
import { messageOf } from '../../system/errors.ts';
import { writeAtomically, writeJson } from '../../system/files.ts';
import { BATCH_FILES, type Batch } from '../../verdict/batch.ts';
import { counted } from '../../verdict/reasons.ts';
import { failStep, setOutput, showArtifact, showSummary } from '../display.ts';
import { readTrigger, whyForbidden } from '../event/trigger.ts';
import { uploadFile, uploadFolder } from '../handover/artifacts.ts';
import { handOver, handoverFrom, lostJob } from '../handover/handover.ts';
import { type BatchPlan, finishedTasks, receiveBatchPlan } from '../handover/matrix-task.ts';
import { PLAN_FILE } from '../handover/task-plan.ts';
import { inWaves } from '../handover/waves.ts';
import { shareableInputs } from '../inputs.ts';
import type { Step } from '../step.ts';

/** With a dot, so that no task's artifact can have this name. */
const nameOf = ({ attempt }: Step): string => `codex-verdict.batch-${attempt}`;

async function postPage(step: Step, batch: Batch, issue: number | null | undefined, startedAt: string): Promise<void> {
  if (!issue || !step.access || step.settings.publish === 'none') return;
  const { commentOnBatch } = await import('../../batch/tracking-issue.ts');
  const posted = await commentOnBatch(step.access, step.settings, { batch, issue, startedAt });
  if ('url' in posted) setOutput('comment-url', posted.url);
  else failStep(posted.problem);
}

async function showBatch(step: Step, batch: Batch): Promise<void> {
  const page = renderBatch(batch, { runUrl: step.access?.runUrl, longest: LONGEST_JOB_SUMMARY });
  writeJson(path.join(step.out, BATCH_FILES.batch), batch);
  writeAtomically(path.join(step.out, BATCH_FILES.summary), page);
  setOutput('summary', batchHeadline(batch));
  await showSummary(step, page);
  await uploadFolder(nameOf(step), step.out).then(
    (artifact) => showArtifact(step, artifact),
    (error) => step.progress.warn(`Could not upload batch.json (${messageOf(error)}).`),
  );
  if (batch.mustAct) failStep(batchHeadline(batch));
  else step.progress.info(batchHeadline(batch));
}

function annotate({ file, problems, warnings }: PlanResult): void {
  const at = (line: number | null) => (line === null ? {} : { file, startLine: line });
  for (const { line, message } of problems) core.error(inert(message), at(line));
  for (const { line, message } of warnings) core.warning(inert(message), at(line));
}

export async function planBatch(step: Step): Promise<void> {
  const startedAt = new Date().toISOString();
  const file = step.settings.tasksFile ?? '';
  const forbidden = await whyForbidden(readTrigger(step), step);
  if (forbidden) return showBatch(step, refusedBatch(file, [forbidden.message]));

  const loaded = await loadPlan({ file, layers: [step.inputs], repo: step.repo, remote: step.remote });
  annotate(loaded);
  const { plan } = loaded;
  if (!plan) {
    const describe = (findings: PlanResult['problems']) => findings.map((one) => describeFinding(loaded.file, one));
    const refused = refusedBatch(loaded.file, describe(loaded.problems), describe(loaded.warnings));
    await showBatch(step, refused);
    return postPage(step, refused, step.settings.commentOn, startedAt);
  }

  const planFile = path.join(step.out, PLAN_FILE);
  writeJson(planFile, { startedAt, inputs: shareableInputs(step.inputs), plan } satisfies BatchPlan);
  await handOver(step, await uploadFile(`${nameOf(step)}.plan`, planFile), planFile);
  setOutput('waves', JSON.stringify(inWaves(plan.tasks.map(({ id }) => id))));
  setOutput('task-count', plan.tasks.length);
  setOutput('max-parallel', plan.limits.maxParallel);
  step.progress.info(`${counted(plan.tasks.length, 'task')} to run from ${plan.base.sha}.`);
}

export async function reportBatch(step: Step): Promise<void> {
  const handover = handoverFrom(step, 'plan');
  if (!handover) throw lostJob(step, 'plan');
  const { plan, startedAt } = await receiveBatchPlan(step, handover);
  const finished = await finishedTasks(step, plan, ['verdict', 'halting']);
  const batch = buildBatch(
    plan,
    finished.map(({ verdict }) => verdict),
  );
  await showBatch(step, batch);
  await postPage(step, batch, plan.commentOn, startedAt);
}
