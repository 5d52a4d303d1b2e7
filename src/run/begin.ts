import { mkdirSync, realpathSync, rmSync } from 'node:fs';
import path from 'node:path';
import type { Settings } from '../settings/table.ts';
import { Registry } from '../state/registry.ts';
import { messageOf } from '../system/errors.ts';
import { acquireLock, type Lock } from '../system/lock.ts';
import { ownIdentity } from '../system/process/liveness.ts';
import { counted, Refusal } from '../verdict/reasons.ts';
import { ActiveRun } from './active-run.ts';
import { makeRoom, readEarlierVerdict } from './earlier-run.ts';
import { firstFacts, newRun } from './first-facts.ts';
import type { RunRequest } from './request.ts';
import { FILES } from './run-folder.ts';

export const folderLockKey = (out: string): string => `folder ${out}`;

function claimFolder(out: string, env: NodeJS.ProcessEnv): { out: string; lock: Lock | null } {
  let real: string;
  try {
    mkdirSync(out, { recursive: true });
    real = realpathSync(out);
  } catch (error) {
    throw new Refusal('invalid-settings', `The run folder cannot be made (${messageOf(error)}). Choose another --out.`);
  }
  let lock: Lock | null;
  try {
    lock = acquireLock(env, folderLockKey(real));
  } catch {
    // The state folder is unusable, which registering reports once there is a verdict to say it in.
    return { out: real, lock: null };
  }
  if (!lock)
    throw new Refusal('already-running', `A live run is writing to ${out}. Wait for it, or choose another --out.`);
  return { out: real, lock };
}

/** Takes a run folder. When the one asked for cannot be had, the refusal goes in a folder of its own. */
export function begin(request: RunRequest, settings: Settings, jobMark: string): { run: ActiveRun; refusal?: unknown } {
  const registry = new Registry(request.env);
  const identity = newRun(settings, request.asker);
  const fallback = registry.path('runs', identity.id);
  let refusal: unknown;
  let claimed: ReturnType<typeof claimFolder> = { out: fallback, lock: null };
  for (const candidate of request.out ? [path.resolve(request.out), fallback] : [fallback]) {
    try {
      claimed = claimFolder(candidate, request.env);
      break;
    } catch (error) {
      refusal ??= error;
    }
  }
  const { out, lock } = claimed;
  const record = {
    id: identity.id,
    run: identity,
    out,
    repo: path.resolve(request.repo),
    owner: ownIdentity(),
    jobMark,
    outcome: null,
  };
  const facts = firstFacts(identity, settings, request.stage === 'judge' ? null : undefined);
  const run = new ActiveRun(registry, record, settings, facts, request);
  if (lock) run.locks.push(lock);
  return { run, refusal };
}

/** The run's first act: from here on, whatever happens, the folder holds a verdict and it is this run's. */
export function announce(run: ActiveRun): void {
  const earlier = readEarlierVerdict(run.out);
  try {
    run.update({});
  } catch {
    // On a full disk, the old verdict's own space may do. If not, none is better than another run's.
    for (const name of [FILES.verdict, FILES.summary]) rmSync(path.join(run.out, name), { force: true });
    run.update({});
  }
  let movedTo: string | null;
  try {
    run.register();
    movedTo = makeRoom(run.out, earlier, run.registry);
  } catch (error) {
    const remedy = 'Free some space, or point XDG_STATE_HOME at a writable folder.';
    throw new Refusal(
      'internal',
      `The state folder ${run.registry.dir} cannot be written (${messageOf(error)}). ${remedy}`,
    );
  }
  if (movedTo) run.progress.info(`the earlier run in this folder has moved to ${movedTo}`);
  const abandoned = run.registry.abandoned().map(({ run }) => run.task);
  if (abandoned.length > 0) {
    const runs = `${counted(abandoned.length, 'abandoned run')} (${abandoned.slice(0, 3).join(', ')})`;
    run.progress.warn(`This machine has ${runs}. "codex-verdict recover" saves the work and finishes the verdicts.`);
  }
}
