import path from 'node:path';
import * as core from '@actions/core';
import { loadPlan, type PlanResult } from '../../batch/plan/plan.ts';
import { buildBatch, refusedBatch } from '../../batch/report.ts';
import { batchHeadline, LONGEST_JOB_SUMMARY, renderBatch } from '../../render/batch.ts';
import { inert } from '../../render/terminal.ts';
import { describeFinding } from '../../settings/file/finding.ts';
import { mergeLayers } from '../../settings/resolve.ts';
import { messageOf } from '../../system/errors.ts';
import { writeAtomically, writeJson } from '../../system/files.ts';
import { BATCH_FILES, type Batch } from '../../verdict/batch.ts';
import { counted } from '../../verdict/reasons.ts';
import { withConfig } from '../config.ts';
import { readTrigger, whyForbidden } from '../event/trigger.ts';
import { uploadFile, uploadFolder } from '../handover/artifacts.ts';
import { handOver } from '../handover/handover.ts';
import {
  type BatchPlan,
  batchArtifactName,
  receiveBatchPlan,
  sentByTasks,
  verdictsIn,
} from '../handover/matrix-task.ts';
import { PLAN_FILE } from '../handover/task-plan.ts';
import { inWaves } from '../handover/waves.ts';
import { failStep, setOutput, showArtifact, showSummary } from '../runner/display.ts';
import { shareableInputs } from '../runner/inputs.ts';
import { layersOf, type Step } from '../step.ts';
import { receiveTogether } from './together.ts';

/** What the together job gets beyond `together-timeout`, for its checkout and tools. */
const MINUTES_TO_SET_UP = 15;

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
  await uploadFolder(batchArtifactName(step), step.out).then(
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

export async function planBatch(bare: Step): Promise<void> {
  const { step, problems } = await withConfig(bare);
  const startedAt = new Date().toISOString();
  const file = step.settings.tasksFile ?? '';
  const forbidden = await whyForbidden(readTrigger(step), step);
  if (forbidden) return showBatch(step, refusedBatch(file, [forbidden]));

  const loaded = await loadPlan({ file, layers: layersOf(step), repo: step.repo, remote: step.remote });
  annotate(loaded);
  const { plan } = loaded;
  if (!plan || problems.length > 0) {
    const describe = (findings: PlanResult['problems']) => findings.map((one) => describeFinding(loaded.file, one));
    const refused = refusedBatch(loaded.file, [...problems, ...describe(loaded.problems)], describe(loaded.warnings));
    await showBatch(step, refused);
    return postPage(step, refused, step.settings.commentOn, startedAt);
  }

  const planFile = path.join(step.out, PLAN_FILE);
  writeJson(planFile, { startedAt, inputs: shareableInputs(mergeLayers(layersOf(step))), plan } satisfies BatchPlan);
  await handOver(step, await uploadFile(`${batchArtifactName(step)}.plan`, planFile), planFile);
  setOutput('waves', JSON.stringify(inWaves(plan.tasks.map(({ id }) => id))));
  setOutput('task-count', plan.tasks.length);
  setOutput('max-parallel', plan.limits.maxParallel);
  if (plan.togetherTimeout && plan.tasks.length > 1) {
    setOutput('together-minutes', Math.ceil(plan.togetherTimeout / 60_000) + MINUTES_TO_SET_UP);
  }
  step.progress.info(`${counted(plan.tasks.length, 'task')} to run from ${plan.base.sha}.`);
}

export async function reportBatch(step: Step): Promise<void> {
  const { plan, startedAt } = await receiveBatchPlan(step);
  const verdicts = await verdictsIn(step, await sentByTasks(plan));
  const batch = { ...buildBatch(plan, verdicts), together: await receiveTogether(step, plan, verdicts) };
  await showBatch(step, batch);
  await postPage(step, batch, plan.commentOn, startedAt);
}
