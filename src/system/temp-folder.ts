// Scratch space that says whose it is, so that what a killed process left can be told from what a live one uses.
import { lstatSync, mkdtempSync, rmSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { nullIfMissing, peekJson, writeJson } from './files.ts';
import { isAlive, ownIdentity, startHeartbeat } from './process/liveness.ts';
import { markOf } from './process/process-tree.ts';

const PREFIX = 'codex-verdict-scratch-';
const OWNER = 'owner.json';
const NAMING_TAKES_MS = 2000;

const parentOf = (env: NodeJS.ProcessEnv): string => env.RUNNER_TEMP || tmpdir();

/** Makes this process the folder's owner, until the returned function is called. */
export function ownFolder(dir: string): () => void {
  writeJson(path.join(dir, OWNER), ownIdentity());
  return startHeartbeat(dir);
}

/** Whether the folder's owner has died, or has not named itself within `graceMs`. */
export function isAbandoned(dir: string, graceMs: number): boolean {
  const stats = lstatSync(dir, { throwIfNoEntry: false });
  if (!stats) return false;
  const owner = peekJson(path.join(dir, OWNER));
  return owner ? !isAlive(owner, stats.mtimeMs) : Date.now() - stats.mtimeMs > graceMs;
}

/** `mark` is for the processes that `use` starts. */
export async function withTempFolder<T>(
  env: NodeJS.ProcessEnv,
  use: (dir: string, mark: string) => Promise<T>,
): Promise<T> {
  const dir = mkdtempSync(path.join(parentOf(env), PREFIX));
  let disown: (() => void) | undefined;
  try {
    disown = ownFolder(dir);
    return await use(dir, markOf(path.basename(dir)));
  } finally {
    disown?.();
    rmSync(dir, { recursive: true, force: true, maxRetries: 3 });
  }
}

function isLeftOver(dir: string): boolean {
  const stats = lstatSync(dir, { throwIfNoEntry: false });
  return stats?.isDirectory() === true && stats.uid === process.getuid?.() && isAbandoned(dir, NAMING_TAKES_MS);
}

/** The folders of processes that have died. */
export async function leftOverTempFolders(env: NodeJS.ProcessEnv): Promise<string[]> {
  const parent = parentOf(env);
  const names = (await readdir(parent).catch(nullIfMissing)) ?? [];
  return names.flatMap((name) => (name.startsWith(PREFIX) ? path.join(parent, name) : [])).filter(isLeftOver);
}
