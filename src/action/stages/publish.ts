import { copyFile, cp, rm } from 'node:fs/promises';
import path from 'node:path';
import { wasCutOff } from '../../run/flows/take-over.ts';
import { type News, recordDelivery, reviseVerdict, stopRun } from '../../run/judge-again.ts';
import { resolveSettings } from '../../settings/resolve.ts';
import type { Settings } from '../../settings/table.ts';
import { FILES, readVerdict } from '../../state/run-folder.ts';
import { nullIfMissing } from '../../system/files.ts';
import { PATCH_FILE } from '../../verdict/candidate.ts';
import { hasReason, invalidSettings, type Reason } from '../../verdict/reasons.ts';
import type { Verdict } from '../../verdict/schema.ts';
import { conclude } from '../conclude.ts';
import { handoverFrom, hasRun, receive } from '../handover/handover.ts';
import { receiveBaseline, receivePlan, receiveWork, type TaskPlan } from '../handover/task-jobs.ts';
import { batchInput, publishJobResult } from '../runner/inputs.ts';
import { promiseAnswer } from '../runner/pending.ts';
import { layersOf, reasonsOf, type Step, withDefaults } from '../step.ts';
import { assignTask, refuseTask } from './plan.ts';

/** Why the wrap-up job has taken publish's place. */
function whyStandingIn(result: string): Reason {
  return result === 'failure'
    ? { code: 'interrupted', message: 'The publish job failed before it gave a verdict. Read its log, then re-run it.' }
    : { code: 'cancelled', message: 'The workflow run was cancelled before its result was published.' };
}

/** The verify job's folder around the work job's patch: what the checks did to their own copy goes nowhere. */
async function takeVerified(step: Step, workDir: string): Promise<Verdict> {
  const dir = await receive(step, 'verify', FILES.verdict);
  const verdict = await readVerdict(dir);
  // That copy has been redacted, and is never pushed.
  if (!hasReason(verdict, 'secret-in-patch')) {
    await rm(path.join(dir, FILES.patch), { force: true, recursive: true });
    const kept = verdict.worker?.history.find((attempt) => attempt.kept)?.patch ?? '';
    const patch = path.join(workDir, PATCH_FILE.test(kept) ? kept : FILES.patch);
    await copyFile(patch, path.join(dir, FILES.patch)).catch(nullIfMissing);
  }
  await cp(dir, step.out, { recursive: true });
  return verdict;
}

/** Fills the run folder with the most that the earlier jobs left. */
async function gather(step: Step, plan: TaskPlan, settings: Settings): Promise<Verdict> {
  let work: Awaited<ReturnType<typeof receiveWork>> | undefined;
  try {
    if (plan.target?.judged) {
      await cp(await receive(step, 'judge', FILES.verdict), step.out, { recursive: true });
      return await readVerdict(step.out);
    }
    if (!handoverFrom(step, 'work')?.sealed) await receiveBaseline(step, { withLogs: true });
    work = await receiveWork(step, plan);
    const wasReopened = wasCutOff(work.verdict) && handoverFrom(step, 'verify');
    if (!work.verdict.final || wasReopened) return await takeVerified(step, work.dir);
    await cp(work.dir, step.out, { recursive: true });
    return work.verdict;
  } catch (error) {
    if (work) await cp(work.dir, step.out, { recursive: true });
    // Without a word from a work job that began, nobody knows whether a worker ran or what it spent.
    const worker = hasRun(step, 'work') || plan.target?.judged ? null : undefined;
    const stopped = await stopRun(step.out, { settings, reasons: reasonsOf(error, step), worker });
    // Comments are ordered by start, and a job may be found lost hours after a newer run has answered.
    const startedAt = work || plan.attempt < step.attempt ? stopped.run.startedAt : plan.run.startedAt;
    return { ...stopped, run: { ...stopped.run, startedAt } };
  }
}

/** What the plan decided is not the artifact's to change: the base's branch is where the pull request would merge. */
function asPlanned(verdict: Verdict, { run, base }: TaskPlan): News {
  // By a runner's slow clock, the verdict would be older than the acknowledgement that it must replace.
  const startedAt =
    Date.parse(verdict.run.startedAt) > Date.parse(run.startedAt) ? verdict.run.startedAt : run.startedAt;
  return {
    run: { ...verdict.run, task: run.task, title: run.title, fingerprint: run.fingerprint, startedAt },
    base: { ref: base.ref, sha: verdict.base.sha ?? base.sha },
  };
}

export async function publish(bare: Step): Promise<void> {
  let plan: TaskPlan;
  try {
    plan = await receivePlan(bare);
  } catch (error) {
    // The event still says what was asked, and where to answer.
    const task = await assignTask(bare);
    return refuseTask(task, task.objections.length ? task.objections : reasonsOf(error, bare));
  }
  const step = withDefaults(bare, plan.defaults);
  const { settings, problems } = resolveSettings(layersOf(step, plan.layers), 'deliver');
  const replaced = publishJobResult();
  const objections = invalidSettings(...problems).reasons.concat(replaced ? whyStandingIn(replaced) : []);
  const gathered = await gather(step, plan, settings);
  // Only this job delivers, whatever record the folder came with.
  await rm(path.join(step.out, FILES.delivery), { force: true, recursive: true });
  recordDelivery(step.out, null);
  const verdict = await reviseVerdict(step.out, { ...asPlanned(gathered, plan), reasons: objections }, gathered);
  promiseAnswer(plan.target);
  await conclude(step, verdict, {
    settings: replaced ? { ...settings, publishOn: [] } : settings,
    target: plan.target,
    expectedBase: plan.base.sha,
    inBatch: Boolean(batchInput()),
  });
}
