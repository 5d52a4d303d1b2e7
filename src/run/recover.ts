import { existsSync, mkdirSync, realpathSync, rmSync } from 'node:fs';
import path from 'node:path';
import { runSetupOnce } from '../commands/setup-once.ts';
import { resolveSettings } from '../settings/resolve.ts';
import { type ListedRun, Registry } from '../state/registry.ts';
import { acquireLock } from '../system/lock.ts';
import { ownIdentity } from '../system/process/liveness.ts';
import { markOf, stopMarked } from '../system/process/process-tree.ts';
import type { Progress } from '../system/progress.ts';
import { removeTree } from '../system/remove.ts';
import { SharedJob } from '../system/shared-job.ts';
import { workSchema } from '../verdict/facts.ts';
import { lastTurnOf } from '../worker/last-turn.ts';
import { Worktree } from '../worker/worktree.ts';
import { openSource } from '../workspace/source.ts';
import { Store } from '../workspace/store.ts';
import { ActiveRun, type Surroundings, storeDirOf } from './active-run.ts';
import { type Attempt, Attempts } from './attempts.ts';
import { folderLockKey } from './begin.ts';
import { captureTurn } from './capture-turn.ts';
import { type Checkpoint, readCheckpoint } from './checkpoint.ts';
import { folderOf } from './earlier-run.ts';
import { firstFacts } from './first-facts.ts';
import { openContext } from './open-context.ts';
import type { RunResult } from './request.ts';
import { FILES, readChecked, readVerdict } from './run-folder.ts';
import { holdsStoredPatch, openVerifier } from './verify-stage.ts';

/** Captures what the worktree still holds, and verifies it beside the patch that was already stored. */
async function resume(run: ActiveRun, checkpoint: Checkpoint, job: SharedJob, check: boolean) {
  const { sha, ref } = run.facts.base;
  if (!sha) return { final: true };
  const store = new Store(await openSource(run.record.repo), storeDirOf(run.scratch), run.mark);
  const context = await openContext(run, store, { sha, ref }, job);
  const attempts = new Attempts(run, context);
  const stored = run.facts.capture;
  const found: Attempt[] = stored && (await holdsStoredPatch(run.out, stored)) ? [attempts.adopt(stored)] : [];
  if (found.length === 0) run.update({ capture: null });

  const unknown = checkpoint.secretNames.filter((name) => !run.around.env[name]);
  if (unknown.length > 0) {
    context.progress.warn(
      `Not set here, so neither given to checks nor redacted from the patch: ${unknown.join(', ')}.`,
    );
  }

  const { turn, unweighed } = checkpoint;
  if (unweighed && unweighed.capture.patch?.sha256 !== found[0]?.capture.patch?.sha256) {
    found.push(unweighed);
    attempts.add(unweighed);
  }
  const worktree = new Worktree(context);
  if (
    turn &&
    (found.length === 0 || ((run.facts.worker?.attempts ?? 0) < turn.number && existsSync(worktree.tree.dir)))
  ) {
    const patchFile = attempts.patchFileOf(turn.number);
    const ended = { ...turn, turn: await lastTurnOf(context, turn), durationMs: null, patchFile };
    found.push(await captureTurn(run, context, worktree, ended));
    attempts.add(found.at(-1) as Attempt);
  }
  run.saveCheckpoint({ ...checkpoint, turn: null, unweighed: found[1] && context.redactor.data(found[1]) });
  if (!check) return { final: true, cancelled: true };

  await worktree.setAside();
  // The kill may have come in the middle of a checkout.
  await removeTree(path.join(context.scratch, 'check'));
  rmSync(path.join(store.dir, 'check.index.lock'), { force: true });
  if (found.some(({ capture }) => capture.patch)) Object.assign(context.env, await runSetupOnce(context, undefined));
  const verifier = await openVerifier(run, context, checkpoint.confined);
  for (const attempt of found) await attempts.verify(attempt, verifier);
  attempts.keepBest();
  return { final: true };
}

/** Null when another process has it. Without `check`, the work is saved and no check is run. */
export async function recoverRun(listed: ListedRun, around: Surroundings, check = true): Promise<RunResult | null> {
  const registry = new Registry(around.env);
  const claim = acquireLock(around.env, `recover ${listed.id}`);
  if (!claim) return null;
  const job = new SharedJob();
  try {
    if (!registry.abandoned().some(({ id }) => id === listed.id)) return null;
    await Promise.all([stopMarked(markOf(listed.id), 1000), stopMarked(listed.jobMark, 1000)]);
    const out = folderOf(listed, registry);
    mkdirSync(out, { recursive: true });
    const lock = acquireLock(around.env, folderLockKey(realpathSync(out)));
    if (!lock) return null;

    const scratch = registry.path('trees', listed.id);
    const checkpoint = await readCheckpoint(scratch);
    const { settings } = resolveSettings(
      [{ 'openai-api-key': around.env.OPENAI_API_KEY }, checkpoint?.layer ?? {}],
      'work',
    );
    const { state: _, ...record } = listed;
    const verdict = await readVerdict(out).catch(() => null);
    if (
      verdict?.final &&
      verdict.run.id === record.run.id &&
      !checkpoint?.turn &&
      (!checkpoint || verdict.outcome !== 'error')
    ) {
      await removeTree(scratch);
      registry.write('finished', { ...record, out, run: verdict.run, outcome: verdict.outcome });
      lock.release();
      return { verdict, out, settings };
    }

    const work = await readChecked(path.join(out, FILES.work), workSchema).catch(() => null);
    const facts = { ...firstFacts(record.run, settings, verdict?.worker), ...(work?.run.id === record.run.id && work) };
    const run = new ActiveRun(
      registry,
      { ...record, out, owner: ownIdentity(), jobMark: job.mark },
      settings,
      facts,
      around,
    );
    run.locks.push(lock);
    run.checkpoint = checkpoint;
    await run.conduct(
      async () => {
        run.register();
        return checkpoint ? resume(run, checkpoint, job, check) : { final: true };
      },
      { awaitRemoval: true },
    );
    return { verdict: run.verdict, out, settings };
  } finally {
    await job.close();
    claim.release();
  }
}

/** Finishes the abandoned run whose folder this is, if there is one. */
export async function recoverFolder(out: string, around: Surroundings, check = true): Promise<RunResult | null> {
  const registry = new Registry(around.env);
  const folder = existsSync(out) && realpathSync(out);
  const listed = registry.abandoned().find((run) => folderOf(run, registry) === folder);
  return listed ? recoverRun(listed, around, check) : null;
}

/** For a step that was killed: stops its worker and saves patch and verdict, running none of the repository's code. */
export function salvageRun(out: string, env: NodeJS.ProcessEnv, progress: Progress): Promise<RunResult | null> {
  return recoverFolder(out, { env, progress, signal: new AbortController().signal }, false);
}
