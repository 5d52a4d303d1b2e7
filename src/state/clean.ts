import { existsSync, lstatSync, readdirSync, realpathSync, rmSync } from 'node:fs';
import path from 'node:path';
import { isInside } from '../system/files.ts';
import { removeTree } from '../system/remove.ts';
import { leftOverTempFolders } from '../system/temp-folder.ts';
import { lockBatch } from './batch-lock.ts';
import { Registry } from './registry.ts';

export interface Cleaning {
  removed: string[];
  freedBytes: number;
  /** Runs that were left alone whatever their age. */
  running: number;
  abandoned: number;
}

function sizeOf(file: string): number {
  try {
    const stats = lstatSync(file);
    const inside = stats.isDirectory() ? readdirSync(file).map((name) => sizeOf(path.join(file, name))) : [];
    return inside.reduce((total, size) => total + size, stats.blocks * 512);
  } catch {
    return 0;
  }
}

const heldIds = (registry: Registry) => new Set(registry.names('active').map((name) => name.replace(/\.json.*/, '')));

/** Trees and scratch folders that no run owns. None holds work. */
export async function ownerless(env: NodeJS.ProcessEnv): Promise<string[]> {
  const registry = new Registry(env);
  // Listed before the records, so that a run which starts meanwhile is never mistaken for a leftover.
  const trees = registry.names('trees');
  const held = heldIds(registry);
  const unheld = trees.filter((id) => !held.has(id)).map((id) => registry.path('trees', id));
  return [...unheld, ...(await leftOverTempFolders(env))];
}

/**
 * Removes finished runs and batches older than `retentionMs` from the state folder, and trees that no run owns.
 * A folder that the user chose with --out is theirs: it is only forgotten.
 */
export async function clean(env: NodeJS.ProcessEnv, retentionMs: number, dryRun: boolean): Promise<Cleaning> {
  const registry = new Registry(env);
  const folders = registry.names('runs');
  const held = heldIds(registry);
  const unfinished = registry.unfinished();
  const inUse = new Set(unfinished.flatMap(({ out, run }) => [path.basename(out), run.id]));
  const isOld = (file: string) => existsSync(file) && Date.now() - lstatSync(file).mtimeMs >= retentionMs;

  const unfinishedIn = (dir: string) => registry.unfinished().some(({ out }) => isInside(realpathSync(dir), out));
  // Held to the end, so that no batch is continued while its folder goes.
  const batches = registry.names('batches').flatMap((name) => {
    const dir = registry.path('batches', name);
    const lock = isOld(dir) && lockBatch(env, dir);
    return lock ? [{ dir, lock }] : [];
  });

  const removed = [
    ...batches.map(({ dir }) => dir).filter((dir) => !unfinishedIn(dir)),
    ...(await ownerless(env)),
    ...folders
      .filter((id) => !held.has(id) && !inUse.has(id))
      .map((id) => registry.path('runs', id))
      .filter(isOld),
  ];
  const freedBytes = removed.reduce((total, folder) => total + sizeOf(folder), 0);
  if (!dryRun) {
    for (const folder of removed) await removeTree(folder);
    const records = registry.finished().map(({ id }) => registry.recordFile('finished', id));
    const deliveries = registry.names('deliveries').filter((name) => !held.has(path.basename(name, '.json')));
    const notes = [...records, ...deliveries.map((name) => registry.path('deliveries', name))];
    for (const file of notes.filter(isOld)) rmSync(file, { force: true });
  }
  for (const { lock } of batches) lock.release();
  const running = unfinished.filter(({ state }) => state === 'running').length;
  return { removed, freedBytes, running, abandoned: unfinished.length - running };
}
