import { existsSync, lstatSync, readdirSync, rmSync } from 'node:fs';
import path from 'node:path';
import { removeTree } from '../system/remove.ts';
import type { Registry } from './registry.ts';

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

/**
 * Removes finished runs older than `retentionMs` from the state folder, and trees that no run owns. A folder that the
 * user chose with --out is theirs: it is only forgotten.
 */
export async function clean(registry: Registry, retentionMs: number, dryRun: boolean): Promise<Cleaning> {
  // Listed before the records, so that a run which starts meanwhile is never mistaken for a leftover.
  const [trees, folders] = [registry.names('trees'), registry.names('runs')];
  const held = new Set(registry.names('active').map((name) => name.replace(/\.json.*/, '')));
  const unfinished = registry.unfinished();
  const inUse = new Set(unfinished.flatMap(({ out, run }) => [path.basename(out), run.id]));
  const isOld = (file: string) => existsSync(file) && Date.now() - lstatSync(file).mtimeMs >= retentionMs;

  const removed = [
    ...trees.filter((id) => !held.has(id)).map((id) => registry.path('trees', id)),
    ...folders
      .filter((id) => !held.has(id) && !inUse.has(id))
      .map((id) => registry.path('runs', id))
      .filter(isOld),
  ];
  const freedBytes = removed.reduce((total, folder) => total + sizeOf(folder), 0);
  if (!dryRun) {
    for (const folder of removed) await removeTree(folder);
    const records = registry.finished().map(({ id }) => registry.recordFile('finished', id));
    for (const file of records.filter(isOld)) rmSync(file, { force: true });
  }
  const running = unfinished.filter(({ state }) => state === 'running').length;
  return { removed, freedBytes, running, abandoned: unfinished.length - running };
}
