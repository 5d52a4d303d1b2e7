// Finishes a run whose process died: capture its open turns, then measure what lacks evidence.
import { existsSync, mkdirSync, realpathSync, rmSync } from 'node:fs';
import path from 'node:path';
import { forgeAccess, remoteOf } from '../../github/forge.ts';
import { type Checkpoint, checkpointFile, isTurnOf, readCheckpoint } from '../../state/checkpoint.ts';
import { folderOf } from '../../state/earlier-run.ts';
import { lockFolder } from '../../state/locks.ts';
import { type ListedRun, Registry } from '../../state/registry.ts';
import { readVerdict } from '../../state/run-folder.ts';
import { acquireLock } from '../../system/lock.ts';
import { markOf, stopMarked } from '../../system/process/process-tree.ts';
import { removeTree } from '../../system/remove.ts';
import { SharedJob } from '../../system/shared-job.ts';
import type { Task } from '../../verdict/task.ts';
import { lastTurnOf } from '../../worker/last-turn.ts';
import { captureTurn, describeTurn } from '../../worker/produce.ts';
import { Worktree } from '../../worker/worktree.ts';
import { Store } from '../../workspace/store.ts';
import { autofix } from '../autofix.ts';
import { openLab } from '../checks.ts';
import { afterSetupOnce, storeDirOf, withBase } from '../context.ts';
import { finish } from '../finish.ts';
import { conduct, type NewRun } from '../lifecycle.ts';
import { keepingPatches } from '../observations.ts';
import type { RunResult } from '../request.ts';
import { SecondOpinion } from '../second-opinion.ts';
import { writeTranscript } from '../transcript.ts';
import { type Recoverer, rebuiltCheckpoint, settingsOf, stateOf } from './remains.ts';

/** `salvage` saves the work and runs none of the repository's code. The default is `verify`. */
type Depth = 'salvage' | 'verify';

async function resume(started: NewRun, checkpoint: Checkpoint, repo: string, depth?: Depth): Promise<Partial<Task>> {
  const { folder, callerEnv, settings } = started;
  const turns = checkpoint.turns.filter((turn) => !folder.state.candidates.some((made) => isTurnOf(made, turn)));
  folder.keepCheckpoint(started.scratch, { ...checkpoint, turns });
  started.register();
  const { sha, ref } = folder.task.base;
  if (!sha) return {};
  const store = await Store.reopen(storeDirOf(started.scratch), repo, sha, started.mark);
  const run = await withBase(started, store, { sha, ref });
  const unknown = checkpoint.secretNames.filter((name) => !callerEnv[name]);
  if (unknown.length > 0) run.progress.warn(`Not set here, so not redacted from the patch: ${unknown.join(', ')}.`);

  return keepingPatches(run, async () => {
    for (const open of folder.openTurns) {
      const own = { ...run, worker: open.workerNumber };
      const othersRemain = folder.state.candidates.length > 0 || folder.openTurns.at(-1) !== open;
      if (othersRemain && !existsSync(new Worktree(own).tree.dir)) continue;
      const turn = await lastTurnOf(own, open.number, open.startedMs);
      folder.put(await captureTurn(own, open, turn, describeTurn(turn, open.number, null)));
    }
    await writeTranscript(run);
    if (depth === 'salvage') return { cancelled: true };

    for (let worker = 1; worker <= settings.candidates; worker++) await new Worktree({ ...run, worker }).setAside();
    // The kill may have come in the middle of a checkout.
    await Promise.all(
      [path.join(run.scratch, 'check'), run.registry.path('hidden', `${run.id}/trees`)].map((dir) => removeTree(dir)),
    );
    rmSync(path.join(store.dir, 'check.index.lock'), { force: true });
    const ready = folder.state.candidates.some(({ patchFile }) => patchFile) ? await afterSetupOnce(run) : run;
    const lab = await openLab(ready, checkpoint.confined);
    const { candidates, evidence } = folder.state;
    for (const candidate of candidates.filter(({ id, passedOver }) => !evidence[id] && !passedOver))
      await autofix(run, lab, candidate);
    await finish(run, lab, new SecondOpinion(run, lab, { stage: 'judge' }));
    return {};
  });
}

/** Null when another process has it. */
export async function recoverRun(listed: ListedRun, around: Recoverer, depth?: Depth): Promise<RunResult | null> {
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
    const stored = readCheckpoint(scratch);
    const now = await settingsOf(listed, stored, around);
    const { settings } = now;
    const verdict = await readVerdict(out).catch(() => null);
    const hasWorkLeft =
      existsSync(checkpointFile(scratch)) && (!stored || stored.turns.length > 0 || verdict?.outcome === 'error');
    if (verdict?.final && verdict.run.id === listed.run.id && !hasWorkLeft) {
      const { state: _, ...record } = listed;
      await removeTree(scratch);
      registry.write('finished', { ...record, out, run: verdict.run, outcome: verdict.outcome });
      return { verdict, out, settings };
    }

    const state = await stateOf(listed, out, stored, now);
    const checkpoint = stored ?? rebuiltCheckpoint(scratch, out, state, settings);
    const damage = `${checkpointFile(scratch)} is missing or damaged, so the patch may also hold what setup changed.`;
    if (checkpoint && !stored) around.progress.warn(damage);
    const record = { id: listed.id, repo: listed.repo, out };
    const access = forgeAccess(now.env, settings);
    const surroundings = { ...around, env: now.env, remote: access ? remoteOf(access) : undefined };
    return await conduct({ ...surroundings, record, settings, state, job, awaitRemoval: true }, async (run) => {
      if (!checkpoint) return {};
      if (!now.obstacle || depth === 'salvage') return resume(run, checkpoint, listed.repo, depth);
      const message = `The work is saved and was not checked: ${now.obstacle}. Supply that to "codex-verdict judge --from ${listed.run.id}".`;
      run.folder.note({ code: 'cancelled', message });
      return resume(run, checkpoint, listed.repo, 'salvage');
    });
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
export async function recoverFolder(out: string, around: Recoverer, depth?: Depth): Promise<RunResult | null> {
  const registry = new Registry(around.env);
  const folder = existsSync(out) && realpathSync(out);
  const listed = registry.abandoned().find((run) => folderOf(run, registry) === folder);
  return listed ? recoverRun(listed, around, depth) : null;
}
