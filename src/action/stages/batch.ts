// The jobs that a batch has beside those of its tasks: plan, together and report.

import { cp } from 'node:fs/promises';
import path from 'node:path';
import * as core from '@actions/core';
import pLimit from 'p-limit';
import * as z from 'zod/mini';
import { commentOnBatch } from '../../batch/forge.ts';
import { distinctRuns } from '../../batch/limits.ts';
import { loadPlan, type PlanResult } from '../../batch/plan/plan.ts';
import type { Plan } from '../../batch/plan/plan-schema.ts';
import { buildBatch, refusedBatch } from '../../batch/report.ts';
import { verifyTogether } from '../../batch/together.ts';
import { batchHeadline, LONGEST_JOB_SUMMARY, renderBatch } from '../../render/batch.ts';
import { inert } from '../../render/terminal.ts';
import { describeFinding } from '../../settings/file/finding.ts';
import { mergeLayers } from '../../settings/resolve.ts';
import { readChecked } from '../../state/run-folder.ts';
import { messageOf } from '../../system/errors.ts';
import { writeAtomically, writeJson } from '../../system/files.ts';
import { BATCH_FILES, type Batch, type Together, togetherSchema } from '../../verdict/batch.ts';
import { isPassing } from '../../verdict/ranking.ts';
import { counted } from '../../verdict/reasons.ts';
import type { Verdict } from '../../verdict/schema.ts';
import { withConfig } from '../config.ts';
import { readTrigger, whyForbidden } from '../event/trigger.ts';
import { download, HANDOVER_DAYS, uploadFile, uploadFolder } from '../handover/artifacts.ts';
import { handOver, handoverFrom, hasRun, receive } from '../handover/handover.ts';
import {
  type BatchPlan,
  batchArtifactName,
  DOWNLOADS_AT_ONCE,
  receiveBatchPlan,
  sentByTasks,
  verdictsIn,
} from '../handover/matrix-task.ts';
import { PLAN_FILE } from '../handover/task-jobs.ts';
import { failStep, setOutput, showArtifact, showSummary } from '../runner/display.ts';
import { shareableInputs } from '../runner/inputs.ts';
import { inWaves } from '../runner/workflow-inputs.ts';
import { layersOf, type Step } from '../step.ts';

/** What the together job gets beyond `together-timeout`, for its checkout and tools. */
const MINUTES_TO_SET_UP = 15;
const TOGETHER_FILE = 'together.json';
const LOST = 'The together job failed, reached its time limit, was cancelled or lost its runner. Read its log.';

async function postPage(step: Step, batch: Batch, issue: number | null | undefined, startedAt: string): Promise<void> {
  if (!issue || !step.access || step.settings.publish === 'none') return;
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

/** The tasks whose latest run passed, in the task file's order. */
function passingTasks(plan: Plan, verdicts: Verdict[]) {
  const latest = new Map(distinctRuns(verdicts).map((verdict) => [verdict.run.task, verdict]));
  return plan.tasks.flatMap(({ id, layer }) => {
    const verdict = latest.get(id);
    return verdict?.patch && isPassing(verdict) ? [{ verdict, layer }] : [];
  });
}

/** Checks the passing patches merged. It runs their code, so the page takes only names from it. */
export async function together(step: Step): Promise<void> {
  const { plan, inputs } = await receiveBatchPlan(step);
  const sent = await sentByTasks(plan);
  const runs = await pLimit(DOWNLOADS_AT_ONCE).map(passingTasks(plan, await verdictsIn(step, sent)), async (run) => {
    const folder = sent.findLast(({ task, part }) => task === run.verdict.run.task && !part);
    // Without its folder, the task's patch is reported as missing.
    return { ...run, out: folder ? await download(folder.id, step.out) : step.out };
  });
  const file = path.join(step.out, TOGETHER_FILE);
  writeJson(file, await verifyTogether({ ...step, plan, runs, layers: [inputs, step.inputs] }));
  await handOver(step, await uploadFolder(`${batchArtifactName(step)}.together`, step.out, HANDOVER_DAYS), file);
}

/** What that job found, or why it found nothing. Its logs go into the batch's own artifact. */
async function receiveTogether(step: Step, plan: Plan, verdicts: Verdict[]): Promise<Together | null> {
  if (!plan.togetherTimeout || passingTasks(plan, verdicts).length < 2) return null;
  try {
    if (!handoverFrom(step, 'together'))
      throw new Error(hasRun(step, 'together') ? LOST : 'The together job did not run.');
    const dir = await receive(step, 'together', TOGETHER_FILE);
    await cp(dir, path.join(step.out, 'together'), { recursive: true });
    return await readChecked(path.join(dir, TOGETHER_FILE), z.nullable(togetherSchema));
  } catch (error) {
    return { safe: [], clashes: [], rounds: 0, unfinished: messageOf(error) };
  }
}

export async function reportBatch(step: Step): Promise<void> {
  const { plan, startedAt } = await receiveBatchPlan(step);
  const verdicts = await verdictsIn(step, await sentByTasks(plan));
  const batch = { ...buildBatch(plan, verdicts), together: await receiveTogether(step, plan, verdicts) };
  await showBatch(step, batch);
  await postPage(step, batch, plan.commentOn, startedAt);
}
