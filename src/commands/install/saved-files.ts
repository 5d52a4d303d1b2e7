import { mkdirSync, readlinkSync, rmSync, type Stats } from 'node:fs';
import path from 'node:path';
import { move } from '../../system/move.ts';
import { orElse } from '../../system/or-else.ts';
import { collect, type Launch } from '../../system/process/supervise.ts';
import { walk } from '../../system/walk.ts';
import { onDisk, type RawPath, shownPath } from '../../workspace/changes.ts';
import type { Footprint } from './footprint.ts';

type Runner = Pick<Launch, 'env' | 'mark' | 'signal'>;

/** Nothing can write to a file and leave its change time as it was. */
const stampOf = (stats: Stats): string =>
  stats.isDirectory() ? String(stats.mode) : `${stats.ino} ${stats.ctimeMs} ${stats.mtimeMs} ${stats.size}`;

/**
 * Notes what a folder holds. The returned function, given the folder wherever it has moved to, removes what was added
 * and tells whether the rest is untouched.
 */
export function seal(dir: string): (movedTo: string) => boolean {
  const stamps = new Map<RawPath, string>();
  walk(dir, (file, stats) => Boolean(stamps.set(file, stampOf(stats))));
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

/** What an install left in its tree. No tree ever has these files themselves, only copies. */
export class SavedFiles {
  readonly paths: string[];
  private readonly removed: RawPath[];
  private readonly check: (dir: string) => boolean;

  /** Takes the files out of `root`. */
  constructor(
    root: string,
    { made, removed }: Footprint,
    readonly dir: string,
  ) {
    this.paths = made.map(shownPath);
    this.removed = removed;
    for (const file of this.paths) move(path.join(root, file), path.join(dir, file));
    this.check = seal(dir);
  }

  isIntact(): boolean {
    return this.check(this.dir);
  }

  /** Whether a file or a link holds the text. True when that cannot be told. */
  async mention(text: string, runner: Runner): Promise<boolean> {
    let inLink = false;
    walk(this.dir, (_, stats, place) => {
      inLink ||= stats.isSymbolicLink() && readlinkSync(place).includes(text);
      return !inLink;
    });
    const argv = ['grep', '-rqF', '-D', 'skip', '-e', text, '.'];
    return (
      inLink || (await collect({ ...runner, env: { ...runner.env, LC_ALL: 'C' }, argv, cwd: this.dir })).code !== 1
    );
  }

  /** Gives a clean tree the install's result, of which it may already have the paths not in `wanted`. */
  async copyTo(root: string, wanted: string[], runner: Runner): Promise<void> {
    for (const file of this.removed) rmSync(onDisk(root, file), { recursive: true, force: true });
    for (const file of wanted) rmSync(path.join(root, file), { recursive: true, force: true });
    for (const folder of new Set(wanted.map(path.dirname))) {
      const names = wanted.filter((file) => path.dirname(file) === folder).map((file) => path.basename(file));
      const target = path.join(root, folder);
      mkdirSync(target, { recursive: true });
      const argv = ['cp', process.platform === 'darwin' ? '-ac' : '-a', '--', ...names, target];
      const { code, output } = await collect({ ...runner, argv, cwd: path.join(this.dir, folder) });
      runner.signal?.throwIfAborted();
      if (code !== 0) throw new Error(`What install made could not be copied: ${output}`);
    }
  }
}
