// Scratch space that says whose it is, so that what a killed process left can be told from what a live one uses.
import { lstatSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { nullIfMissing, writeJson } from './files.ts';
import { isAlive, ownIdentity, startHeartbeat } from './process/liveness.ts';
import { markOf, stopMarked } from './process/process-tree.ts';

const PREFIX = 'codex-verdict-scratch-';
const OWNER = 'owner.json';
const NAMING_TAKES_MS = 2000;

const parentOf = (env: NodeJS.ProcessEnv): string => env.RUNNER_TEMP || tmpdir();

/** `mark` is for the processes that `use` starts. */
export async function withTempFolder<T>(
  env: NodeJS.ProcessEnv,
  use: (dir: string, mark: string) => Promise<T>,
): Promise<T> {
  const dir = mkdtempSync(path.join(parentOf(env), PREFIX));
  const stopHeartbeat = startHeartbeat(dir);
  try {
    writeJson(path.join(dir, OWNER), ownIdentity());
    return await use(dir, markOf(path.basename(dir)));
  } finally {
    stopHeartbeat();
    rmSync(dir, { recursive: true, force: true, maxRetries: 3 });
  }
}

function isLeftOver(dir: string): boolean {
  const stats = lstatSync(dir, { throwIfNoEntry: false });
  if (!stats?.isDirectory() || stats.uid !== process.getuid?.()) return false;
  try {
    return !isAlive(JSON.parse(readFileSync(path.join(dir, OWNER), 'utf8')), stats.mtimeMs);
  } catch {
    return Date.now() - stats.mtimeMs > NAMING_TAKES_MS;
  }
}

/** The folders of processes that have died. */
export async function leftOverTempFolders(env: NodeJS.ProcessEnv): Promise<string[]> {
  const parent = parentOf(env);
  const names = (await readdir(parent).catch(nullIfMissing)) ?? [];
  return names
    .filter((name) => name.startsWith(PREFIX))
    .map((name) => path.join(parent, name))
    .filter(isLeftOver);
}

/** Stops whatever was started for a left-over folder and still runs. */
export async function stopProcessesOf(folder: string): Promise<void> {
  await stopMarked(markOf(path.basename(folder)), 0);
}
