// What a command read and wrote in a fresh tree, told by the file system's own times.
import { accessSync, constants, lstatSync, lutimesSync, readFileSync, type Stats, writeFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import * as z from 'zod/mini';
import { walk } from '../../system/walk.ts';
import { onDisk, type RawPath } from '../../workspace/changes.ts';
import type { InstallRequest } from './installer.ts';

const TICK_MS = 15;

const LARGEST_SCRIPT = 64 * 1024;

export const footprintSchema = z.object({
  /** The files that it changed, and the topmost of the files and folders that it added. */
  made: z.array(z.string()),
  removed: z.array(z.string()),
  /** Null on a file system that does not record reads. */
  used: z.nullable(
    z.object({
      files: z.array(z.string()),
      folders: z.array(z.string()),
      /** It asked git for a commit's content, or for the tracked files. */
      history: z.boolean(),
      /** The words of its commands and of the files that it read. Looking for a file that is not there leaves no trace. */
      words: z.array(z.string()),
    }),
  ),
});
export type Footprint = z.infer<typeof footprintSchema>;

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

/** A lockfile names so many things that almost any new path would be among them. */
const isScript = (file: RawPath, { size }: Stats): boolean => size <= LARGEST_SCRIPT && !/lock|\.(md|sum)$/.test(file);

/**
 * Call it on a tree that was just written, and what it returns once the commands have ended. That throws when they
 * have left something that cannot be read.
 */
export async function watchTree(root: string, { dir, repository, index }: InstallRequest, commands: string[]) {
  lutimesSync(index, 0, lstatSync(index).mtime);
  const before = new Map<RawPath, Stats>([['.', lstatSync(root)]]);
  walk(root, (file, stats) => !isGit(file) && before.set(file, stats));
  for (const [file, stats] of before) if (stats.isDirectory()) lutimesSync(onDisk(root, file), 0, stats.mtime);
  const seesReads = await recordsReads(path.join(dir, 'probe'));

  return (): Footprint => {
    const [made, files, folders] = [[] as RawPath[], new Set<RawPath>(), new Set<RawPath>()];
    const [missing, added] = [new Map(before), new Set<string>()];
    const texts = commands.map((command) => Buffer.from(command).toString('latin1'));
    const visit = (file: RawPath, now: Stats): boolean => {
      const old = before.get(file);
      missing.delete(file);
      if (old?.isDirectory() && now.isDirectory()) {
        if (now.atimeMs > 0) folders.add(file);
      } else if (!old || old.ctimeMs !== now.ctimeMs) {
        if (isGit(file) && before.has(path.dirname(file))) return false;
        if (before.get(path.dirname(file))?.isDirectory()) made.push(file);
        if (now.isFile() && !(now.mode & 0o400)) accessSync(onDisk(root, file), constants.R_OK);
        added.add(nameAndSize(file, now));
      } else if (wasRead(now)) {
        files.add(file);
        if (now.isFile() && isScript(file, now)) texts.push(file, readFileSync(onDisk(root, file), 'latin1'));
      }
      return true;
    };
    visit('.', lstatSync(root));
    walk(root, visit);
    // A copy that shares the original's blocks is made without reading it.
    for (const [file, stats] of before) if (stats.isFile() && added.has(nameAndSize(file, stats))) files.add(file);
    for (const file of missing.keys()) files.add(file);
    // Git opens this file only when it needs an object.
    const alternates = lstatSync(path.join(repository, 'objects/info/alternates'), { throwIfNoEntry: false });
    const history = !alternates || wasRead(alternates) || lstatSync(index).atimeMs > 0;
    const words = [...new Set(texts.flatMap((text) => text.match(/[\w.@+\x80-\xff-]+/g) ?? []))];
    const used = { files: [...files], folders: [...folders], history, words };
    return { made, removed: [...missing.keys()], used: seesReads ? used : null };
  };
}
