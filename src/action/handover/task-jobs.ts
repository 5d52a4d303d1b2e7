// What the jobs of one task hand to each other: the plan, the checks on the base, and the work.
import { existsSync } from 'node:fs';
import { cp, mkdtemp, rm } from 'node:fs/promises';
import path from 'node:path';
import * as z from 'zod/mini';
import { targetSchema } from '../../publish/target.ts';
import { FILES, readChecked, readVerdict } from '../../state/run-folder.ts';
import { messageOf } from '../../system/errors.ts';
import { nullIfMissing, writeJson } from '../../system/files.ts';
import { examSchema } from '../../verdict/opinion.ts';
import { hasReason, type ReasonCode, Refusal } from '../../verdict/reasons.ts';
import type { Verdict } from '../../verdict/schema.ts';
import { runSchema } from '../../verdict/schema.ts';
import { type Round, roundSchema } from '../../verify/baseline.ts';
import type { Step } from '../step.ts';
import { download, listParts, uploadRun } from './artifacts.ts';
import { handOver, handoverFrom, hasRun, lostJob, receive } from './handover.ts';

export const PLAN_FILE = 'plan.json';
const BASELINE_FILE = 'baseline.json';
const EARLIER = 'earlier';

const scalar = z.union([z.string(), z.number(), z.boolean()]);
const layerSchema = z.record(z.string(), z.nullish(z.union([scalar, z.array(scalar)])));

/** What the plan job decided. It ran none of the repository's code, so later jobs believe this and not the worker. */
const taskPlanSchema = z.object({
  run: runSchema,
  attempt: z.int(),
  base: z.object({ ref: z.nullable(z.string()), sha: z.string() }),
  /** The config file and the workflow's inputs, which go under each job's own inputs. */
  defaults: z.optional(layerSchema),
  /** These go on top of each job's own inputs. No layer holds a secret or a hidden check. */
  layers: z.array(layerSchema),
  hasHiddenChecks: z.optional(z.boolean()),
  context: z.optional(z.string()),
  /** Files beside the plan. */
  images: z.optional(z.array(z.string())),
  examined: z.optional(z.object({ exam: z.optional(examSchema), layer: layerSchema })),
  target: z.optional(targetSchema),
  earlierWork: z.optional(z.object({ from: z.string(), to: z.string(), orAfresh: z.optional(z.boolean()) })),
});

/** `earlierRun` is the folder of the run that `continue-from` names. */
export type TaskPlan = z.infer<typeof taskPlanSchema> & { earlierRun?: string };

export async function sendPlan(step: Step, { earlierRun, ...plan }: TaskPlan): Promise<void> {
  const dir = await mkdtemp(`${step.out}-plan-`);
  const file = path.join(dir, PLAN_FILE);
  writeJson(file, { ...plan, images: plan.images?.map((image) => path.basename(image)) });
  for (const image of plan.images ?? []) await cp(image, path.join(dir, path.basename(image)));
  for (const name of [FILES.verdict, FILES.patch]) {
    if (earlierRun) await cp(path.join(earlierRun, name), path.join(dir, EARLIER, name)).catch(nullIfMissing);
  }
  await handOver(step, await uploadRun({ ...step, out: dir }, plan.run.task, 'plan'), file);
}

export async function receivePlan(step: Step): Promise<TaskPlan> {
  const dir = await receive(step, 'plan', PLAN_FILE);
  const earlierRun = path.join(dir, EARLIER);
  const plan = await readChecked(path.join(dir, PLAN_FILE), taskPlanSchema);
  // It may hold the exam, which no worker is to read.
  await rm(path.join(dir, PLAN_FILE));
  const images = plan.images?.map((name) => path.join(dir, name));
  return { ...plan, images, earlierRun: existsSync(earlierRun) ? earlierRun : undefined };
}

/** The baseline job ends before any worker starts, and later jobs get this from it directly, never through `work`. */
const baselineSchema = z.union([
  z.object({ round: roundSchema }),
  z.object({ code: z.string(), messages: z.array(z.string()) }),
]);

export async function sendBaseline(step: Step, task: string, result: z.infer<typeof baselineSchema>): Promise<void> {
  const file = path.join(step.out, BASELINE_FILE);
  writeJson(file, result);
  await handOver(step, await uploadRun(step, task, 'baseline'), file);
}

/** Undefined where there was no baseline job. Throws a Refusal when that job refused the task, or was lost. */
export async function receiveBaseline(step: Step, { withLogs }: { withLogs: boolean }): Promise<Round | undefined> {
  if (!hasRun(step, 'baseline')) return undefined;
  const dir = await receive(step, 'baseline', BASELINE_FILE);
  if (withLogs) {
    await cp(path.join(dir, FILES.logs), path.join(step.out, FILES.logs), { recursive: true }).catch(nullIfMissing);
  }
  const result = await readChecked(path.join(dir, BASELINE_FILE), baselineSchema);
  if ('round' in result) return result.round;
  throw new Refusal(result.code as ReasonCode, ...result.messages);
}

/** A job that was killed cannot say what its post step uploaded, so that is found by name. */
async function findWork(step: Step, { run }: TaskPlan): Promise<number | undefined> {
  const handover = handoverFrom(step, 'work');
  if (handover?.sealed) return handover.sealed.id;
  const wanted = handover?.attempt ?? step.attempt;
  const parts = await listParts();
  return parts.findLast(({ task, attempt, part }) => part === 'work' && task === run.task && attempt === wanted)?.id;
}

/** A final verdict skips the verify job's checks, so it must be one that claims nothing for the patch. */
function vouchesForPatch(verdict: Verdict): boolean {
  const { final, outcome } = verdict;
  if (outcome === 'unverified') return final && !hasReason(verdict, 'cancelled');
  return final && ['passed', 'stranded-passing', 'needs-review'].includes(outcome);
}

/** What the work job left. The worker had the run of that machine, so none of it is taken on trust. */
export async function receiveWork(step: Step, plan: TaskPlan): Promise<{ dir: string; verdict: Verdict }> {
  const id = await findWork(step, plan);
  if (id === undefined) throw lostJob(step, 'work');
  const dir = await download(id, step.out);
  const reject = (fault: string) => new Refusal('artifact-rejected', `The work job's ${fault} Run the task again.`);
  const verdict = await readVerdict(dir).catch((error) => {
    throw reject(`verdict is unreadable: ${messageOf(error).replace(`${dir}/`, '')}`);
  });
  if (vouchesForPatch(verdict)) throw reject(`verdict says ${verdict.outcome}, which only the verify job can find.`);
  if (verdict.patch && verdict.base.sha !== plan.base.sha) throw reject('patch is not on the planned base.');
  return { dir, verdict };
}
