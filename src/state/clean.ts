import { existsSync, lstatSync, readdirSync, realpathSync, rmSync } from 'node:fs';
import path from 'node:path';
import { isInside } from '../system/files.ts';
import { orElse } from '../system/or-else.ts';
import { markOf, stopMarked } from '../system/process/process-tree.ts';
import { removeTree } from '../system/remove.ts';
import { abandonedJobFolders } from '../system/shared-job.ts';
import { leftOverTempFolders } from '../system/temp-folder.ts';
import { lockBatch } from './locks.ts';
import { Registry, type Shelf } from './registry.ts';

function sizeOf(file: string): number {
  const stats = lstatSync(file);
  const inside = stats.isDirectory() ? readdirSync(file).map((name) => path.join(file, name)) : [];
  return stats.blocks * 512 + totalSizeOf(inside);
}

const totalSizeOf = (files: string[]): number => files.reduce((sum, file) => sum + orElse(() => sizeOf(file), 0), 0);

const heldIds = (registry: Registry) => new Set(registry.names('active').map((name) => name.replace(/\.json.*/, '')));

/** Trees, saved installs and scratch folders that no run owns. None holds work. */
export async function ownerless(env: NodeJS.ProcessEnv): Promise<string[]> {
  const registry = new Registry(env);
  // Listed before the records, so that a run which starts meanwhile is never mistaken for a leftover.
  const trees = registry.names('trees');
  const held = heldIds(registry);
  const unheld = trees.filter((id) => !held.has(id)).map((id) => registry.path('trees', id));
  return [...unheld, ...abandonedJobFolders(registry.path('installs')), ...(await leftOverTempFolders(env))];
}

/** Also stops what a killed process left running in one of them. */
export async function removeLeftovers(folders: string[]): Promise<void> {
  for (const folder of folders) await stopMarked(markOf(path.basename(folder)), 0).then(() => removeTree(folder));
}

/**
 * Removes finished runs and batches older than `retentionMs` from the state folder, trees that no run owns, and all
 * that was kept only to save time.
 * A folder that the user chose with --out is theirs: it is only forgotten. Unfinished runs stay, whatever their age.
 */
export async function clean(env: NodeJS.ProcessEnv, retentionMs: number, dryRun: boolean) {
  const registry = new Registry(env);
  const held = heldIds(registry);
  const unfinished = registry.unfinished();
  const inUse = new Set(unfinished.flatMap(({ out, run }) => [path.basename(out), run.id]));
  const isOld = (file: string) => existsSync(file) && Date.now() - lstatSync(file).mtimeMs >= retentionMs;
  const expired = (shelf: Shelf) =>
    registry
      .names(shelf)
      .filter((name) => !held.has(path.basename(name, '.json')) && !inUse.has(path.basename(name, '.json')))
      .map((name) => registry.path(shelf, name))
      .filter(isOld);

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
    ...registry.names('reusable').map((name) => registry.path('reusable', name)),
    ...(['runs', 'kept', 'hidden'] as const).flatMap(expired),
  ];
  const freedBytes = totalSizeOf(removed);
  if (!dryRun) {
    await removeLeftovers(removed);
    const records = registry.finished().map(({ id }) => registry.recordFile('finished', id));
    for (const file of [...records.filter(isOld), ...expired('settings'), ...expired('deliveries')])
      rmSync(file, { force: true });
  }
  for (const { lock } of batches) lock.release();
  const running = unfinished.filter(({ state }) => state === 'running').length;
  return { removed, freedBytes, running, abandoned: unfinished.length - running };
}
