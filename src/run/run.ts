import { mkdirSync } from 'node:fs';
import path from 'node:path';
import { runSetupOnce } from '../commands/setup-once.ts';
import { resolveSettings } from '../settings/resolve.ts';
import { secretNames } from '../settings/secrets.ts';
import { messageOf } from '../system/errors.ts';
import { acquireLock } from '../system/lock.ts';
import { SharedJob } from '../system/shared-job.ts';
import { workSchema } from '../verdict/facts.ts';
import { Refusal } from '../verdict/reasons.ts';
import { isSandboxed } from '../worker/agent.ts';
import { openSource, type Source } from '../workspace/source.ts';
import { Store } from '../workspace/store.ts';
import { type ActiveRun, storeDirOf } from './active-run.ts';
import { announce, begin } from './begin.ts';
import { type Checkpoint, storableLayer } from './checkpoint.ts';
import { probeFor, warmHomeFor } from './codex-for-run.ts';
import { captureCheckout, forkPoint } from './judge-stage.ts';
import { openContext } from './open-context.ts';
import type { RunRequest, RunResult } from './request.ts';
import { FILES, readChecked, readVerdict } from './run-folder.ts';
import { nameTask } from './task.ts';
import { verifyStored } from './verify-stage.ts';
import { work } from './work-stage.ts';

const WINDOWS = 'codex-verdict runs on Linux and macOS. On Windows, use WSL or a Linux runner such as ubuntu-latest.';

const hasWorker = (stage: RunRequest['stage']): boolean => stage === 'all' || stage === 'work';

/** Finds every problem at once, then decides whether the run is wanted. Spends nothing. */
async function admit(
  run: ActiveRun,
  request: RunRequest,
  problems: string[],
): Promise<{ source: Source; prompt: string }> {
  if (process.platform === 'win32') throw new Refusal('invalid-settings', WINDOWS);
  const asProblem = (error: unknown) => {
    if (!(error instanceof Refusal && error.reasons[0]?.code === 'invalid-settings')) throw error;
    problems.push(error.message);
  };
  const source = await openSource(path.resolve(request.repo)).catch(asProblem);
  const named =
    request.stage === 'verify'
      ? null
      : await nameTask(run.settings, source?.root ?? request.repo, request.asker).catch(asProblem);
  if (named) {
    const { prompt, ...name } = named;
    run.update({ prompt, run: { ...run.facts.run, ...name } });
    run.register();
  }
  if (!source || problems.length > 0) throw new Refusal('invalid-settings', ...problems);

  const reason = await request.admit?.(run.settings, run.facts.run);
  if (reason) throw new Refusal(reason.code, reason.message);
  if (hasWorker(request.stage)) {
    const { task } = run.facts.run;
    const lock = acquireLock(request.env, `task ${source.commonDir} ${task}`);
    if (!lock)
      throw new Refusal(
        'already-running',
        `The task ${task} is already running here. Wait for it, or give this one another task-id.`,
      );
    run.locks.push(lock);
  }
  return { source, prompt: named?.prompt ?? '' };
}

async function takeOver(run: ActiveRun): Promise<void> {
  try {
    run.update(await readChecked(path.join(run.out, FILES.work), workSchema));
  } catch (error) {
    throw new Refusal('artifact-rejected', `The work stage left nothing to verify: ${messageOf(error)}`);
  }
  run.register();
}

async function runStages(
  run: ActiveRun,
  request: RunRequest,
  job: SharedJob,
  problems: string[],
): Promise<{ final: boolean }> {
  const { stage, env } = request;
  const { settings } = run;
  if (stage === 'verify') await takeOver(run);
  else announce(run);
  const { source, prompt } = await admit(run, request, problems);

  mkdirSync(run.scratch, { recursive: true, mode: 0o700 });
  if (hasWorker(stage)) void run.track(warmHomeFor(run, job));
  if (hasWorker(stage) && isSandboxed(settings)) void run.track(probeFor(run, job));
  const store = await Store.create(source, storeDirOf(run.scratch), run.mark);
  void run.track(store.sharedRefs());
  const pinned = await store.pin(run.facts.base.sha ?? settings.base ?? 'HEAD', request.remote, run.signal);
  const ref = run.facts.base.ref ?? pinned.ref ?? request.baseRef ?? null;
  const base = { ...(stage === 'judge' ? await forkPoint(store, pinned) : pinned), ref };
  run.update({ base });
  run.progress.step('base', `${ref ?? 'detached'} at ${base.sha.slice(0, 12)}`);

  const context = await openContext(run, store, base, job);
  // The work job holds the model's key, so the worker's code runs there only in the sandbox.
  const confined = settings.verifySandbox || (stage === 'work' && isSandboxed(settings));
  const checkpoint: Checkpoint = {
    layer: storableLayer(request.layers),
    confined,
    secretNames: secretNames(settings, env),
    turn: null,
  };
  run.saveCheckpoint(checkpoint);
  if (stage === 'judge') await captureCheckout(run, context);
  Object.assign(
    context.env,
    await runSetupOnce(context, stage === 'work' || stage === 'verify' ? env.RUNNER_TEMP : undefined),
  );

  if (stage === 'judge' || stage === 'verify') await verifyStored(run, context, confined);
  else await work(run, context, checkpoint, { prompt, context: request.context, handsOn: stage === 'work' });
  const { capture } = run.facts;
  if (stage !== 'work' || !capture?.patch || capture.holdsSecret) return { final: true };
  run.update({ measurements: null });
  return { final: false };
}

/** One task, from settings to verdict. It never throws and publishes nothing. */
export async function runTask(request: RunRequest): Promise<RunResult> {
  const { settings, problems } = resolveSettings(request.layers, hasWorker(request.stage) ? 'work' : 'judge');
  if (request.stage === 'verify' && request.out) {
    const verdict = await readVerdict(request.out).catch(() => null);
    if (verdict?.final) return { verdict, out: path.resolve(request.out), settings };
  }
  const job = request.job ?? new SharedJob();
  const { run, refusal } = begin(request, settings, job.mark);
  await run.conduct(
    () =>
      refusal ? Promise.reject(refusal) : runStages(run, request, job, [...(request.problems ?? []), ...problems]),
    // A batch goes on to other tasks, and ends with every tree gone.
    { awaitRemoval: Boolean(request.job) },
  );
  if (!request.job) await job.close();
  return { verdict: run.verdict, out: run.out, settings };
}
