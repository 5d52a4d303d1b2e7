// The job that checks a batch's passing patches merged. It runs their code, so the page takes only names from it.
import { cp } from 'node:fs/promises';
import path from 'node:path';
import pLimit from 'p-limit';
import * as z from 'zod/mini';
import type { Plan } from '../../batch/plan/plan-schema.ts';
import { distinctRuns } from '../../batch/usage.ts';
import { readChecked } from '../../state/run-folder.ts';
import { messageOf } from '../../system/errors.ts';
import { writeJson } from '../../system/files.ts';
import { type Together, togetherSchema } from '../../verdict/batch.ts';
import { isPassing } from '../../verdict/ranking.ts';
import type { Verdict } from '../../verdict/schema.ts';
import { download, HANDOVER_DAYS, uploadFolder } from '../handover/artifacts.ts';
import { handOver, handoverFrom, hasRun, receive } from '../handover/handover.ts';
import {
  batchArtifactName,
  DOWNLOADS_AT_ONCE,
  receiveBatchPlan,
  sentByTasks,
  verdictsIn,
} from '../handover/matrix-task.ts';
import type { Step } from '../step.ts';

const TOGETHER_FILE = 'together.json';
const LOST = 'The together job failed, reached its time limit, was cancelled or lost its runner. Read its log.';

/** The tasks whose latest run passed, in the task file's order. */
function passingTasks(plan: Plan, verdicts: Verdict[]) {
  const latest = new Map(distinctRuns(verdicts).map((verdict) => [verdict.run.task, verdict]));
  return plan.tasks.flatMap(({ id, layer }) => {
    const verdict = latest.get(id);
    return verdict?.patch && isPassing(verdict) ? [{ verdict, layer }] : [];
  });
}

export async function together(step: Step): Promise<void> {
  const { plan, inputs } = await receiveBatchPlan(step);
  const sent = await sentByTasks(plan);
  const runs = await pLimit(DOWNLOADS_AT_ONCE).map(passingTasks(plan, await verdictsIn(step, sent)), async (run) => {
    const folder = sent.findLast(({ task, part }) => task === run.verdict.run.task && !part);
    // Without its folder, the task's patch is reported as missing.
    return { ...run, out: folder ? await download(folder.id, step.out) : step.out };
  });
  const { verifyTogether } = await import('../../batch/together.ts');
  const file = path.join(step.out, TOGETHER_FILE);
  writeJson(file, await verifyTogether({ ...step, plan, runs, layers: [inputs, step.inputs] }));
  await handOver(step, await uploadFolder(`${batchArtifactName(step)}.together`, step.out, HANDOVER_DAYS), file);
}

/** What that job found, or why it found nothing. Its logs go into the batch's own artifact. */
export async function receiveTogether(step: Step, plan: Plan, verdicts: Verdict[]): Promise<Together | null> {
  if (!plan.togetherTimeout || passingTasks(plan, verdicts).length < 2) return null;
  try {
    const handover = handoverFrom(step, 'together');
    if (!handover) throw new Error(hasRun(step, 'together') ? LOST : 'The together job did not run.');
    const dir = await receive(step, handover, TOGETHER_FILE);
    await cp(dir, path.join(step.out, 'together'), { recursive: true });
    return await readChecked(path.join(dir, TOGETHER_FILE), z.nullable(togetherSchema));
  } catch (error) {
    return { safe: [], clashes: [], rounds: 0, unfinished: messageOf(error) };
  }
}
