// What a command read and wrote in a fresh tree, told by the file system's own times.
import { lstatSync, lutimesSync, readFileSync, type Stats, writeFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { walk } from '../../system/walk.ts';
import { onDisk, type RawPath } from '../../workspace/changes.ts';

const TICK_MS = 15;

export interface Footprint {
  /** The files that it changed, and the topmost of the files and folders that it added. */
  made: RawPath[];
  removed: RawPath[];
  /** Null on a file system that does not record reads. `history` is true when it asked git for a commit's content. */
  used: { files: Set<RawPath>; folders: Set<RawPath>; history: boolean } | null;
}

/** Also lets the clock move on, so that any later read has a later time than the checkout. */
async function recordsReads(probe: string): Promise<boolean> {
  writeFileSync(probe, 'probe');
  await sleep(TICK_MS);
  readFileSync(probe);
  return wasRead(lstatSync(probe));
}

/** Even `relatime` records the first read after a write. */
const wasRead = ({ atimeMs, mtimeMs }: Stats): boolean => atimeMs > mtimeMs;

const nameAndSize = (file: RawPath, { size }: Stats): string => `${path.basename(file)} ${size}`;

const isGit = (file: RawPath): boolean => path.basename(file) === '.git';

/** Call it on a tree that was just written, and what it returns once the command has ended. */
export async function watchTree(root: string, repository: string, probe: string): Promise<() => Footprint> {
  const before = new Map<RawPath, Stats>([['.', lstatSync(root)]]);
  walk(root, (file, stats) => !isGit(file) && Boolean(before.set(file, stats)));
  for (const [file, stats] of before) if (stats.isDirectory()) lutimesSync(onDisk(root, file), 0, stats.mtime);
  const seesReads = await recordsReads(probe);

  return () => {
    const [made, files, folders] = [[] as RawPath[], new Set<RawPath>(), new Set<RawPath>()];
    const [missing, added] = [new Map(before), new Set<string>()];
    const visit = (file: RawPath, now: Stats): boolean => {
      const old = before.get(file);
      missing.delete(file);
      if (old?.isDirectory() && now.isDirectory()) {
        if (now.atimeMs > 0) folders.add(file);
      } else if (!old || old.ctimeMs !== now.ctimeMs) {
        if (isGit(file) && before.has(path.dirname(file))) return false;
        if (before.get(path.dirname(file))?.isDirectory()) made.push(file);
        added.add(nameAndSize(file, now));
      } else if (wasRead(now)) files.add(file);
      return true;
    };
    visit('.', lstatSync(root));
    walk(root, visit);
    // A copy that shares the original's blocks is made without reading it.
    for (const [file, stats] of before) if (stats.isFile() && added.has(nameAndSize(file, stats))) files.add(file);
    for (const file of missing.keys()) files.add(file);
    // Git opens this file only when it needs an object.
    const alternates = lstatSync(path.join(repository, 'objects/info/alternates'), { throwIfNoEntry: false });
    const history = !alternates || wasRead(alternates);
    return { made, removed: [...missing.keys()], used: seesReads ? { files, folders, history } : null };
  };
}
