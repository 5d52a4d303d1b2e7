import { lstatSync, mkdirSync, readdirSync, readFileSync, rmdirSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { digestOf } from './files.ts';
import { orElse } from './or-else.ts';
import { isAlive, ownIdentity, startHeartbeat } from './process/liveness.ts';
import { stateDir } from './state-dirs.ts';

export interface Lock {
  release(): void;
}

const WRITING_TAKES_MS = 2000;
const POLL_MS = 50;

function isHeld(file: string): boolean {
  const { mtimeMs } = lstatSync(file);
  const text = readFileSync(file, 'utf8');
  // Empty between its creation and its first write, and possibly garbled after a power cut.
  const owner = orElse(() => JSON.parse(text), null);
  return owner ? isAlive(owner, mtimeMs) : Date.now() - mtimeMs < WRITING_TAKES_MS;
}

/**
 * Null while a live process holds `key`. A dead holder is never removed, only followed by the next number, so of two
 * that find it dead exactly one wins.
 */
export function acquireLock(env: NodeJS.ProcessEnv, key: string): Lock | null {
  const dir = path.join(stateDir(env), 'locks', digestOf(key).slice(0, 32));
  for (let tries = 1; ; tries++) {
    try {
      mkdirSync(dir, { recursive: true });
      const latest = Math.max(0, ...readdirSync(dir).map(Number).filter(Number.isInteger));
      if (latest > 0 && isHeld(path.join(dir, String(latest)))) return null;
      const file = path.join(dir, String(latest + 1));
      writeFileSync(file, JSON.stringify(ownIdentity()), { flag: 'wx' });
      const stopHeartbeat = startHeartbeat(file);
      return { release: () => release(dir, latest + 1, stopHeartbeat) };
    } catch (error) {
      // Another process took or released it just then.
      if (tries > 50 || !['EEXIST', 'ENOENT'].includes((error as NodeJS.ErrnoException).code ?? '')) throw error;
    }
  }
}

/** Does `work` while holding one of `keys`, waiting until one is free. `onWait` is called once, if it has to wait. */
export async function withLock<T>(
  { env, keys, signal, onWait }: { env: NodeJS.ProcessEnv; keys: string[]; signal: AbortSignal; onWait?(): void },
  work: () => Promise<T>,
): Promise<T> {
  for (let tries = 0; ; tries++) {
    signal.throwIfAborted();
    for (const key of keys) {
      const lock = acquireLock(env, key);
      if (lock) return Promise.resolve().then(work).finally(lock.release);
    }
    if (tries === 0) onWait?.();
    await sleep(POLL_MS);
  }
}

function release(dir: string, own: number, stopHeartbeat: () => void): void {
  stopHeartbeat();
  try {
    for (let number = 1; number <= own; number++) rmSync(path.join(dir, String(number)), { force: true });
    rmdirSync(dir);
  } catch {
    // The next holder is already there.
  }
}
