import { createHash } from 'node:crypto';
import {
  chmodSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  readlinkSync,
  rmSync,
  type Stats,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import path from 'node:path';
import { orElse } from '../../system/or-else.ts';
import { collect } from '../../system/process/supervise.ts';
import { walk } from '../../system/walk.ts';
import { type RawPath, shownPath } from '../../workspace/changes.ts';
import { filesHolding, type Runner } from '../search.ts';

/** Nothing can write to a file and leave its change time as it was. */
const stampOf = (stats: Stats): string =>
  stats.isDirectory() ? String(stats.mode) : `${stats.ino} ${stats.ctimeMs} ${stats.mtimeMs} ${stats.size}`;

/**
 * Notes what a folder holds. The returned function, given the folder wherever it has moved to, removes what was added
 * and tells whether the rest is untouched.
 */
export function seal(dir: string): (movedTo: string) => boolean {
  const stamps = new Map<RawPath, string>();
  walk(dir, (file, stats) => stamps.set(file, stampOf(stats)));
  const countIntact = (movedTo: string) => {
    let intact = 0;
    walk(movedTo, (file, stats, place) => {
      if (!stamps.has(file)) rmSync(place, { recursive: true, force: true });
      else if (stamps.get(file) === stampOf(stats)) intact++;
      return stamps.has(file);
    });
    return intact;
  };
  return (movedTo) => orElse(() => countIntact(movedTo), -1) === stamps.size;
}

/** A digest that changes when anything in the folder does, and the folder's size. */
export function survey(dir: string): { digest: string; bytes: number } {
  const hash = createHash('sha256');
  let bytes = 0;
  walk(dir, (file, stats) => {
    bytes += stats.blocks * 512;
    hash.update(`${file}\0${stampOf(stats)}\0`);
  });
  return { digest: hash.digest('hex'), bytes };
}

/** The files and links below `dir` that hold `text`. */
export async function mentionsOf(dir: string, text: string, runner: Runner): Promise<string[]> {
  const found = await filesHolding(dir, [text], runner);
  walk(dir, (file, stats, place) => {
    if (stats.isSymbolicLink() && readlinkSync(place).includes(text)) found.push(shownPath(file));
  });
  return found;
}

/** `from` and `to` are as long as each other, so a binary file stays whole. Its time stays too, for Python's caches. */
export function replacePath(file: string, from: string, to: string): void {
  const stats = lstatSync(file);
  if (stats.isSymbolicLink()) {
    const target = readlinkSync(file).split(from).join(to);
    rmSync(file);
    symlinkSync(target, file);
    return;
  }
  const content = readFileSync(file);
  for (let at = content.indexOf(from); at >= 0; at = content.indexOf(from, at + 1)) content.write(to, at);
  chmodSync(file, 0o600);
  writeFileSync(file, content);
  chmodSync(file, stats.mode);
  utimesSync(file, stats.atimeMs / 1000, stats.mtimeMs / 1000);
}

/** Copies `paths` from one folder to the same places in another, over what is there. */
export async function copyPaths(from: string, to: string, paths: string[], runner: Runner): Promise<void> {
  for (const file of paths) rmSync(path.join(to, file), { recursive: true, force: true });
  for (const folder of new Set(paths.map(path.dirname))) {
    const names = paths.filter((file) => path.dirname(file) === folder).map((file) => path.basename(file));
    const target = path.join(to, folder);
    mkdirSync(target, { recursive: true });
    const argv = ['cp', process.platform === 'darwin' ? '-ac' : '-a', '--', ...names, target];
    const { code, output } = await collect({ ...runner, argv, cwd: path.join(from, folder) });
    runner.signal?.throwIfAborted();
    if (code !== 0) throw new Error(`What install made could not be copied: ${output}`);
  }
}
