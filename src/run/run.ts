// From a front door's request to a verdict: claim a folder, admit the task, open its base, and follow the stage's flow.
import { mkdirSync, rmSync } from 'node:fs';
import path from 'node:path';
import type { RunContext } from '../commands/context.ts';
import { describeEditable, findEditableInstalls } from '../commands/editable.ts';
import { mergeLayers, resolveSettings } from '../settings/resolve.ts';
import { secretNames } from '../settings/secrets.ts';
import { Registry } from '../state/registry.ts';
import { FILES, readVerdict } from '../state/run-folder.ts';
import { saveSettings } from '../state/saved-settings.ts';
import { messageOf } from '../system/errors.ts';
import { acquireLock } from '../system/lock.ts';
import { SharedJob } from '../system/shared-job.ts';
import { counted, Refusal } from '../verdict/reasons.ts';
import { NOT_STARTED, newTask, type Task } from '../verdict/task.ts';
import type { Round } from '../verify/baseline.ts';
import { isSandboxed } from '../worker/agent.ts';
import { dropSudo } from '../worker/drop-sudo.ts';
import { startCodexEarly } from '../worker/ready.ts';
import { forkPoint } from '../workspace/capture/caller-checkout.ts';
import type { Source } from '../workspace/source.ts';
import { Store } from '../workspace/store.ts';
import { examine, requireWanted } from './admit.ts';
import { acceptBaseline, isConfined, measureBaseline, openVerifier } from './checks.ts';
import { type Claim, claimFolder } from './claim-folder.ts';
import { afterSetupOnce, openContext, storeDirOf, withinContext } from './context.ts';
import { type EarlierRun, inheriting, readEarlierRun } from './earlier-work.ts';
import { finish } from './finish.ts';
import { checkoutCandidate, earlierCandidate, nameByWork } from './flows/judge.ts';
import { handedOver, wasCutOff } from './flows/take-over.ts';
import { work } from './flows/work.ts';
import { conduct, type Run } from './lifecycle.ts';
import { nameTask, newRun } from './naming.ts';
import type { RunRequest, RunResult } from './request.ts';

const hasWorker = ({ stage }: RunRequest): boolean => stage === 'all' || stage === 'work';

/** The run's first act: from here on, whatever happens, the folder holds a verdict and it is this run's. */
function announce(run: Run, claim: Claim): string | null {
  const { folder, registry, progress } = run;
  try {
    folder.update({});
  } catch {
    // On a full disk, the old verdict's own space may do. If not, none is better than another run's.
    for (const name of [FILES.verdict, FILES.run]) rmSync(path.join(folder.out, name), { force: true });
    folder.update({});
  }
  let movedTo: string | null;
  try {
    run.register();
    movedTo = claim.makeRoom();
  } catch (error) {
    const remedy = 'Free some space, or point XDG_STATE_HOME at a writable folder.';
    throw new Refusal(
      'internal',
      `The state folder ${registry.dir} cannot be written (${messageOf(error)}). ${remedy}`,
    );
  }
  if (movedTo) progress.info(`the earlier run in this folder has moved to ${movedTo}`);
  const abandoned = registry.abandoned().map((other) => other.run.task);
  if (abandoned.length > 0) {
    const runs = `${counted(abandoned.length, 'abandoned run')} (${abandoned.slice(0, 3).join(', ')})`;
    progress.warn(`This machine has ${runs}. "codex-verdict recover" saves the work and finishes the verdicts.`);
  }
  return movedTo;
}

/** Names the task, and finds every problem with it at once. */
async function identify(run: Run, request: RunRequest): Promise<Source> {
  const { folder, settings } = run;
  const { source, prompt, problems } = await examine(settings, request);
  if (request.stage !== 'verify')
    folder.update({ prompt, run: { ...folder.task.run, ...nameTask(prompt, settings, request) } });
  run.register();
  problems.unshift(...(request.problems ?? []));
  if (!source || problems.length > 0) throw new Refusal('invalid-settings', ...problems);
  saveSettings(request.env, folder.task.run.id, request.layers);
  return source;
}

function lockTask(run: Run, source: Source): void {
  const { task } = run.folder.task.run;
  const lock = acquireLock(run.callerEnv, `task ${source.commonDir} ${task}`);
  if (!lock)
    throw new Refusal(
      'already-running',
      `The task ${task} is already running here. Wait for it, or give this one another task-id.`,
    );
  run.hold(lock);
}

/** `earlier` is a run that is judged again, and so keeps its base unless another is asked for. */
async function openBase(
  run: Run,
  source: Source,
  request: RunRequest,
  earlier?: EarlierRun | null,
): Promise<RunContext> {
  const { folder, settings, signal } = run;
  const store = await Store.create(source, storeDirOf(run.scratch), run.mark);
  void run.track(store.sharedRefs());
  const known = earlier && !settings.base ? earlier.verdict.base : folder.task.base;
  const pinned = await store.pin(known.sha ?? settings.base ?? 'HEAD', request.remote, signal);
  const { sha } = request.stage === 'judge' && !earlier ? await forkPoint(store, pinned) : pinned;
  const base = { sha, ref: known.ref ?? pinned.ref ?? request.baseRef ?? null };
  await store.fetchMissing(sha, request.remote, signal);
  void run.track(store.hold(sha));
  folder.update({ base });
  run.progress.step('base', `${base.ref ?? 'detached'} at ${sha.slice(0, 12)}`);

  const context = await openContext(run, store, base);
  for (const install of findEditableInstalls(context.env, source.root)) run.progress.warn(describeEditable(install));
  const confined = isConfined(settings, request.stage);
  folder.keepCheckpoint(run.scratch, { confined, secretNames: secretNames(settings, request.env), turns: [] });
  return context;
}

function noteExposure({ folder, settings }: Run): void {
  if (settings.hiddenVerify.length === 0 || isSandboxed(settings)) return;
  const message = 'The worker ran without a sandbox, so nothing kept it from reading the hidden checks.';
  folder.note({ code: 'hidden-checks-exposed', message });
}

async function judgeWork(
  run: Run,
  context: RunContext,
  request: RunRequest,
  earlier: EarlierRun | null,
): Promise<void> {
  const { folder, settings } = run;
  folder.put(
    earlier ? await earlierCandidate(context, earlier, request.remote) : await checkoutCandidate(run, context),
  );
  if (earlier) {
    const notes = earlier.verdict.reasons.filter(({ code }) => code === 'hidden-checks-exposed');
    folder.update({ notes, run: { ...folder.task.run, judgedFrom: earlier.verdict.run.id } });
  } else if (!settings.taskId && !folder.task.prompt && !request.asker) {
    folder.update({ run: { ...folder.task.run, task: await nameByWork(context, folder.verdict) } });
  }
  run.register();
  await requireWanted(settings, folder.task.run, request);
}

async function follow(
  run: Run,
  request: RunRequest,
  earlier: EarlierRun | null,
  onBaseline: (round: Round) => void,
): Promise<Partial<Task>> {
  const { folder, settings, job } = run;
  const { stage } = request;
  const source = await identify(run, request);
  // The plan job has admitted a task that runs in stages.
  if (stage === 'all') await requireWanted(settings, folder.task.run, request);
  if (stage === 'all') noteExposure(run);
  if (hasWorker(request)) lockTask(run, source);
  mkdirSync(run.scratch, { recursive: true, mode: 0o700 });
  if (hasWorker(request)) void run.track(startCodexEarly({ ...run, out: folder.out }, job));

  const opened = await openBase(run, source, request, stage === 'judge' ? earlier : null);
  return withinContext(run, opened, async () => {
    if (stage === 'judge') await judgeWork(run, opened, request, earlier);
    const context = await afterSetupOnce(
      opened,
      stage === 'all' || stage === 'judge' ? undefined : request.env.RUNNER_TEMP,
    );
    if (hasWorker(request)) return work(run, context, request, earlier);

    const verifier = await openVerifier(run, context, settings.verifySandbox);
    await dropSudo(context);
    if (stage === 'baseline') {
      const round = (await measureBaseline(context, verifier)) ?? { failure: null, runs: [] };
      acceptBaseline(context, round);
      onBaseline(run.redactor.data(round));
      return { final: false };
    }
    if (request.baseline?.runs.length) verifier.adoptBaseline(request.baseline);
    await finish(run, context, verifier, request.remote);
    return {};
  });
}

/** The request with the settings of the run that it takes up, if any. */
async function withEarlierRun(request: RunRequest): Promise<{ request: RunRequest; earlier: EarlierRun | null }> {
  const continued = hasWorker(request) && mergeLayers(request.layers)['continue-from'];
  const from = request.from ?? (continued ? { run: continued, inherit: true } : undefined);
  if (!from) return { request, earlier: null };
  try {
    const earlier = await readEarlierRun(from.run, request);
    return { request: from.inherit ? { ...request, layers: inheriting(request.layers, earlier) } : request, earlier };
  } catch (error) {
    return { request: { ...request, problems: [...(request.problems ?? []), messageOf(error)] }, earlier: null };
  }
}

/** One task, from settings to verdict. It never throws and publishes nothing. */
export async function runTask(asked: RunRequest): Promise<RunResult> {
  const { request: given, earlier } = await withEarlierRun(asked);
  const { settings, problems } = resolveSettings(given.layers, hasWorker(given) ? 'work' : 'judge');
  const request = { ...given, problems: [...(given.problems ?? []), ...problems] };
  const { stage, env } = request;
  const takesOver = stage === 'verify' ? request.out : undefined;
  const handed = takesOver ? await readVerdict(takesOver).catch(() => null) : null;
  if (takesOver && handed?.final && !wasCutOff(handed))
    return { verdict: handed, out: path.resolve(takesOver), settings };

  const registry = new Registry(env);
  const identity = newRun(settings, request);
  const claim: Claim = takesOver
    ? { out: path.resolve(takesOver), lock: null, makeRoom: () => null }
    : claimFolder(request.out, registry.path('runs', identity.id), env, registry);
  const job = request.job ?? new SharedJob();
  let baseline: Round | undefined;
  const result = await conduct(
    {
      ...request,
      ...{ settings, job },
      record: { id: identity.id, out: claim.out, repo: path.resolve(request.repo) },
      state: {
        task: newTask(identity, settings, stage === 'judge' ? null : NOT_STARTED),
        candidates: [],
        evidence: {},
      },
      awaitRemoval: Boolean(request.job),
    },
    async (run) => {
      if (claim.lock) run.hold(claim.lock);
      if (takesOver) run.folder.change(await handedOver(claim.out, settings));
      const movedTo = announce(run, claim);
      if (claim.refusal) throw claim.refusal;
      const moved = earlier?.dir === claim.out && movedTo ? { ...earlier, dir: movedTo } : earlier;
      return follow(run, request, moved, (round) => (baseline = round));
    },
  );
  if (!request.job) await job.close();
  return { ...result, baseline };
}
