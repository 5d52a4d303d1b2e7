import { lstat, readdir } from 'node:fs/promises';
import path from 'node:path';

export type IdleWatch = ReturnType<typeof watchIdleness>;

/** The latest change to anything in a folder. Change times also cover renames and removals, and cannot be set. */
export async function lastChangeIn(file: string): Promise<number> {
  const stats = await lstat(file).catch(() => null);
  let latest = stats?.ctimeMs ?? 0;
  for (const name of stats?.isDirectory() ? await readdir(file).catch(() => []) : []) {
    latest = Math.max(latest, await lastChangeIn(path.join(file, name)));
  }
  return latest;
}

/**
 * `signal` is aborted once the worker is idle. A silent one may be busy, so each of `signs` gives the time at which it
 * last saw the worker do something. They cost time, so they are asked, in order, only when the limit is reached.
 */
export function watchIdleness(limitMs: number, signs: (() => Promise<number>)[]) {
  const idle = new AbortController();
  let [activeMs, stopped] = [Date.now(), false];
  let timer = setTimeout(look, limitMs);

  async function look() {
    const reachedMs = Date.now();
    const leftMs = () => activeMs + limitMs - reachedMs;
    for (const sign of signs) {
      const seenMs = leftMs() > 0 || stopped ? 0 : await sign();
      activeMs = Math.max(activeMs, Math.min(seenMs, Date.now()));
    }
    if (stopped) return;
    if (leftMs() > 0) timer = setTimeout(look, activeMs + limitMs - Date.now());
    else idle.abort();
  }
  return {
    signal: idle.signal,
    noteActivity() {
      activeMs = Date.now();
    },
    stop() {
      stopped = true;
      clearTimeout(timer);
    },
  };
}
