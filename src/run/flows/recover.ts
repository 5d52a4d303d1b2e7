// Finishes a run whose process died: capture its open turns, then measure what lacks evidence.
import { existsSync, mkdirSync, realpathSync, rmSync } from 'node:fs';
import path from 'node:path';
import { forgeAccess, remoteOf } from '../../github/forge.ts';
import type { RunState } from '../../judge/choose.ts';
import { resolveSettings } from '../../settings/resolve.ts';
import type { Settings } from '../../settings/table.ts';
import { type Checkpoint, readCheckpoint } from '../../state/checkpoint.ts';
import { folderOf } from '../../state/earlier-run.ts';
import { lockFolder } from '../../state/locks.ts';
import { type ListedRun, Registry } from '../../state/registry.ts';
import { readVerdict } from '../../state/run-folder.ts';
import { savedSettings, saveSettings } from '../../state/saved-settings.ts';
import { readEvidence, readRun } from '../../state/stored-run.ts';
import { acquireLock } from '../../system/lock.ts';
import { markOf, stopMarked } from '../../system/process/process-tree.ts';
import { removeTree } from '../../system/remove.ts';
import { SharedJob } from '../../system/shared-job.ts';
import { newTask, type Task } from '../../verdict/task.ts';
import { lastTurnOf } from '../../worker/last-turn.ts';
import { captureTurn, describeTurn } from '../../worker/produce.ts';
import { Worktree } from '../../worker/worktree.ts';
import { Store } from '../../workspace/store.ts';
import { openLab } from '../checks.ts';
import { afterSetupOnce, openContext, storeDirOf, withinContext } from '../context.ts';
import { finish } from '../finish.ts';
import { conduct, type Run } from '../lifecycle.ts';
import type { RunResult, Surroundings } from '../request.ts';

/** `salvage` saves the work and runs none of the repository's code. */
type Depth = 'salvage' | 'verify';

async function resume(run: Run, checkpoint: Checkpoint, repo: string, depth: Depth): Promise<Partial<Task>> {
  const { folder, callerEnv, settings } = run;
  const isCaptured = (turn: Checkpoint['turns'][number]) =>
    folder.state.candidates.some(
      ({ workerNumber, worker }) => workerNumber === turn.workerNumber && worker?.attempts === turn.number,
    );
  folder.keepCheckpoint(run.scratch, { ...checkpoint, turns: checkpoint.turns.filter((turn) => !isCaptured(turn)) });
  run.register();
  const { sha, ref } = folder.task.base;
  if (!sha) return {};
  const store = await Store.reopen(storeDirOf(run.scratch), repo, sha, run.mark);
  const context = await openContext(run, store, { sha, ref });
  const unknown = checkpoint.secretNames.filter((name) => !callerEnv[name]);
  if (unknown.length > 0)
    run.progress.warn(`Not set here, so neither given to checks nor redacted from the patch: ${unknown.join(', ')}.`);

  return withinContext(run, context, async () => {
    for (const open of folder.openTurns) {
      const own = { ...context, worker: open.workerNumber };
      const othersRemain = folder.state.candidates.length > 0 || folder.openTurns.at(-1) !== open;
      if (othersRemain && !existsSync(new Worktree(own).tree.dir)) continue;
      const turn = await lastTurnOf(own, open);
      folder.put(await captureTurn(own, open, turn, describeTurn(turn, open.number, null)));
    }
    if (depth === 'salvage') return { cancelled: true };

    for (let worker = 1; worker <= settings.candidates; worker++) await new Worktree({ ...context, worker }).setAside();
    // The kill may have come in the middle of a checkout.
    await Promise.all(
      [path.join(context.scratch, 'check'), run.registry.path('hidden', `${run.id}/trees`)].map((dir) =>
        removeTree(dir),
      ),
    );
    rmSync(path.join(store.dir, 'check.index.lock'), { force: true });
    const ready = folder.state.candidates.some(({ patchFile }) => patchFile) ? await afterSetupOnce(context) : context;
    const access = forgeAccess(callerEnv, settings);
    await finish(run, await openLab(run, ready, checkpoint.confined), access ? remoteOf(access) : undefined);
    return {};
  });
}

/** The checkpoint is never behind the run folder, which may be gone. */
async function stateOf(
  { run }: ListedRun,
  out: string,
  checkpoint: Checkpoint | null,
  settings: Settings,
): Promise<RunState> {
  const stored = checkpoint?.state ?? (await readRun(out).catch(() => null));
  if (stored?.task.run.id !== run.id) return { task: newTask(run, settings), candidates: [], evidence: {} };
  const { unweighed } = checkpoint ?? {};
  const others = stored.candidates.filter(({ id, passedOver }) => id !== unweighed?.id || !passedOver);
  const candidates = !unweighed || others.some(({ id }) => id === unweighed.id) ? others : [...others, unweighed];
  // Without a checkpoint the settings may be unknown too, and the stored policy is all that there is.
  const policy = checkpoint ? newTask(run, settings).policy : stored.task.policy;
  const task = { ...stored.task, policy, final: false, cancelled: false, stops: [] };
  return { task, candidates, evidence: await readEvidence(out, candidates) };
}

/** Null when another process has it. */
export async function recoverRun(
  listed: ListedRun,
  around: Surroundings,
  depth: Depth = 'verify',
): Promise<RunResult | null> {
  const { env } = around;
  const registry = new Registry(env);
  const locks = [acquireLock(env, `recover ${listed.id}`)];
  const job = new SharedJob();
  try {
    if (!locks[0] || !registry.abandoned().some(({ id }) => id === listed.id)) return null;
    await Promise.all([stopMarked(markOf(listed.id), 1000), stopMarked(listed.jobMark, 1000)]);
    const out = writableFolder(folderOf(listed, registry), registry.path('runs', listed.run.id));
    locks.push(lockFolder(env, out));
    if (!locks[1]) return null;

    const scratch = registry.path('trees', listed.id);
    const checkpoint = await readCheckpoint(scratch);
    if (checkpoint?.layer) saveSettings(env, listed.run.id, [checkpoint.layer]);
    const layers = [{ 'openai-api-key': env.OPENAI_API_KEY }, await savedSettings(env, listed.run.id)];
    const { settings } = resolveSettings(layers, 'work');
    const verdict = await readVerdict(out).catch(() => null);
    const hasWorkLeft = checkpoint && (checkpoint.turns.length > 0 || verdict?.outcome === 'error');
    if (verdict?.final && verdict.run.id === listed.run.id && !hasWorkLeft) {
      const { state: _, ...record } = listed;
      await removeTree(scratch);
      registry.write('finished', { ...record, out, run: verdict.run, outcome: verdict.outcome });
      return { verdict, out, settings };
    }

    const state = await stateOf(listed, out, checkpoint, settings);
    const record = { id: listed.id, repo: listed.repo, out };
    return await conduct({ ...around, record, settings, state, job, awaitRemoval: true }, async (run) =>
      checkpoint ? resume(run, checkpoint, listed.repo, depth) : {},
    );
  } finally {
    await job.close();
    for (const lock of locks) lock?.release();
  }
}

/** The run's folder, made again if it was deleted; or else `fallback`. */
function writableFolder(out: string, fallback: string): string {
  try {
    mkdirSync(out, { recursive: true });
    return out;
  } catch {
    mkdirSync(fallback, { recursive: true });
    return fallback;
  }
}

/** Finishes the abandoned run whose folder this is, if there is one. */
export async function recoverFolder(out: string, around: Surroundings, depth?: Depth): Promise<RunResult | null> {
  const registry = new Registry(around.env);
  const folder = existsSync(out) && realpathSync(out);
  const listed = registry.abandoned().find((run) => folderOf(run, registry) === folder);
  return listed ? recoverRun(listed, around, depth) : null;
}
