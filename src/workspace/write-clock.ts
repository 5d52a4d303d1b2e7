// Git compares file times in whole seconds, so each command reads again every file written in the same second as its
// index: after a checkout, most of them. The file system's finer clock says which few were really written since.
import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import {
  copyFileSync,
  existsSync,
  lstatSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import type { GitOptions, GitResult } from '../system/git.ts';
import { joinRecords } from './changes.ts';
import { Tree } from './tree.ts';

/** About 3,000 files. Below that, reading them again is the quicker way. */
const LARGE_INDEX_BYTES = 256 * 1024;
const LONGEST_LISTING = 16 * 1024;
/** A file's time can lag the clock by one tick of the kernel's. */
const LONGEST_TICK_MS = 20;

export const stampOf = (tree: Tree): string => `${tree.index}.checked-out`;

export const isLargeIndex = (file: string): boolean =>
  (statSync(file, { throwIfNoEntry: false })?.size ?? 0) >= LARGE_INDEX_BYTES;

/** Notes that the folder holds `commit`, and waits until any write would be seen to come later. */
export async function stampCheckout(tree: Tree, commit: string): Promise<void> {
  if (!isLargeIndex(tree.index)) return;
  const write = (file: string) => {
    writeFileSync(file, commit);
    return statSync(file, { bigint: true }).mtimeNs;
  };
  const stamp = stampOf(tree);
  const stamped = write(stamp);
  for (let waited = 0; write(`${stamp}.tick`) <= stamped; waited++) {
    if (waited === LONGEST_TICK_MS) return rmSync(stamp);
    await sleep(1);
  }
}

/** Null when there are many, or they cannot all be seen or named. */
async function writtenSinceStamp(tree: Tree): Promise<string[] | null> {
  const args = ['.', '-path', './.git', '-prune', '-o', '-cnewer', stampOf(tree), '-print0'];
  const options = { cwd: tree.dir, env: { PATH: process.env.PATH }, maxBuffer: LONGEST_LISTING };
  const found = await promisify(execFile)('find', args, options).catch(() => null);
  return found && /^[\0 -~]*$/.test(found.stdout) ? found.stdout.split('\0').filter(Boolean) : null;
}

const setTime = (file: string, ms: number): void => utimesSync(file, new Date(ms), new Date(ms));

const postdate = (index: string): void => setTime(index, Date.now() + 2000);

/** Each command that writes the index dates it anew, and the next would doubt every file again. */
class TrustedTree extends Tree {
  override git(args: string[], options?: Partial<GitOptions>): Promise<GitResult> {
    postdate(this.index);
    return super.git(args, options);
  }
}

/** Makes git trust the recorded times of all but `written`. In one step, since half of it would hide an edit. */
async function trustAllBut(tree: Tree, written: string[]): Promise<void> {
  const isFolder = (file: string) => lstatSync(path.join(tree.dir, file), { throwIfNoEntry: false })?.isDirectory();
  const pathspecs = written.filter((file) => !isFolder(file)).map((file) => `:(literal,icase)${file.slice(2)}`);
  const entries = pathspecs.length > 0 ? await tree.entries(...pathspecs) : [];
  const draft = `${tree.index}.${randomUUID()}`;
  copyFileSync(tree.index, draft);
  postdate(draft);
  if (entries.length > 0) {
    // An entry that is given again loses its recorded times.
    const input = joinRecords(entries.map(([mode, id, raw]) => `${mode} ${id}\t${raw}`));
    await tree.git(['update-index', '-z', '--index-info'], { input, env: { GIT_INDEX_FILE: draft } });
    postdate(draft);
  }
  renameSync(draft, tree.index);
}

/**
 * Runs git commands that compare the folder with the index, sparing them the files that nothing wrote. Nothing else may
 * write there meanwhile. `look` is told which commit the folder holds, if it is wholly untouched.
 */
export async function sparingUnwritten<T>(
  tree: Tree,
  look: (tree: Tree, untouched?: string) => Promise<T>,
  knownUntouched = false,
): Promise<T> {
  const stamp = stampOf(tree);
  if (!existsSync(stamp)) return look(tree);
  const commit = readFileSync(stamp, 'utf8');
  const written = existsSync(tree.index) && (knownUntouched ? [] : await writtenSinceStamp(tree));
  rmSync(stamp);
  if (!written) return look(tree);
  await trustAllBut(tree, written);
  try {
    return await look(new TrustedTree(tree.store, tree.dir, tree.name), written.length === 0 ? commit : undefined);
  } finally {
    // From here on git's own caution holds again.
    setTime(tree.index, Date.now() - LONGEST_TICK_MS);
  }
}
