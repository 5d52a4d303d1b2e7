import { execFile } from 'node:child_process';
import { accessSync, constants, existsSync, mkdirSync, rmSync, type Stats, writeFileSync } from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { mayAccess } from '../../system/files.ts';
import { GitError } from '../../system/git.ts';
import type { Omission } from '../../verdict/capture.ts';
import { onDisk, type RawPath, rawPath, shownPath, statter } from '../changes.ts';
import { lfsPaths, merelyFilledIn } from '../lfs.ts';
import type { Tree } from '../tree.ts';

/** The most new content that one patch holds. */
export const LARGEST_PATCH_BYTES = 200 * 2 ** 20;

const PLACEHOLDER = '.codex-verdict-placeholder';

export interface Snapshot {
  tree: string;
  /** Pending paths that `leaveOut` refused. */
  leftOut: RawPath[];
  /** Pending paths that a git tree cannot hold as they are. */
  omissions: Omission[];
  /** Files left out to keep within the limit. */
  oversize: RawPath[];
}

export interface SnapshotOptions {
  leaveOut?(path: RawPath, stats: Stats | undefined): boolean;
  /** Taken even if ignored. */
  forced?: RawPath[];
  largestBytes?: number;
  /** The folder is ours, so files that cannot be read may be given the permission. */
  unlock?: boolean;
}

function isDenied(file: Buffer): boolean {
  try {
    accessSync(file, constants.R_OK);
    return false;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EACCES';
  }
}

/** What belongs to another user stays locked, and is reported. */
export const unlockAll = ({ dir }: Tree) => promisify(execFile)('chmod', ['-R', 'u+rX', dir]).catch(() => {});

/** Git only warns of a folder that it cannot open. */
async function listPending(tree: Tree, unlock?: boolean): Promise<{ pending: RawPath[]; locked: RawPath[] }> {
  let warnings = '';
  const pending = await tree.pending((text) => (warnings = text));
  if (unlock && (warnings.includes('Permission denied') || pending.some((raw) => isDenied(onDisk(tree.dir, raw))))) {
    await unlockAll(tree);
    return listPending(tree);
  }
  const locked = [...warnings.matchAll(/could not open directory '(.*?)': Permission denied/gs)];
  return { pending, locked: locked.map(([, folder = '']) => rawPath(folder)) };
}

/** Git will not look inside a nested repository until the index has an entry there. */
async function listThroughNested(tree: Tree, snapshot: Snapshot, options: SnapshotOptions): Promise<RawPath[]> {
  for (const opened = new Set<RawPath>(); ; ) {
    const { pending, locked } = await listPending(tree, options.unlock);
    const nested = pending.filter((raw) => raw.endsWith('/') && !opened.has(raw));
    if (nested.length === 0) {
      for (const raw of locked.filter((folder) => !options.leaveOut?.(folder, undefined)))
        snapshot.omissions.push({ kind: 'unreadable', path: shownPath(raw) });
      return pending.filter((raw) => !raw.endsWith('/'));
    }
    const blob = await tree.store.writeBlob('');
    for (const raw of nested) {
      opened.add(raw);
      if (options.leaveOut?.(raw.slice(0, -1), undefined)) snapshot.leftOut.push(raw);
      else {
        snapshot.omissions.push({ kind: 'repository', path: shownPath(raw) });
        await tree.update(['--replace', '--index-info'], [`100644 ${blob}\t${raw}${PLACEHOLDER}`]);
      }
    }
  }
}

async function add(tree: Tree, paths: RawPath[]): Promise<string> {
  const run = async () => (await tree.update(['--add', '--remove', '--replace', '--stdin'], paths)).stderr;
  try {
    return await run();
  } catch (error) {
    if (!(error instanceof GitError && /encod|BOM/.test(error.stderr))) throw error;
    // An attribute asks for a conversion that the file does not fit, so the bytes go in as they are.
    const overrides = path.join(tree.store.dir, 'info/attributes');
    mkdirSync(path.dirname(overrides), { recursive: true });
    writeFileSync(overrides, '* !working-tree-encoding\n');
    return run();
  }
}

/** Brings our index up to date with the folder, and gives the git tree of what is there. */
export async function takeSnapshot(tree: Tree, options: SnapshotOptions = {}): Promise<Snapshot> {
  // Left by a kill: only one process ever uses this index.
  rmSync(`${tree.index}.lock`, { force: true });
  const snapshot: Snapshot = { tree: '', leftOut: [], omissions: [], oversize: [] };
  const stat = statter(tree.dir);
  const pending = new Set([...(await listThroughNested(tree, snapshot, options)), ...(options.forced ?? [])]);
  const removed: RawPath[] = [];
  const present = new Map<RawPath, number>();
  for (const raw of pending) {
    const stats = stat(raw);
    const isRepository = stats?.isDirectory() && existsSync(onDisk(tree.dir, `${raw}/.git`));
    if (!raw.endsWith(PLACEHOLDER) && options.leaveOut?.(raw, stats)) snapshot.leftOut.push(raw);
    else if (!stats || (stats.isDirectory() && !isRepository)) removed.push(raw);
    else if (stats.isSymbolicLink() || isRepository) present.set(raw, 0);
    else if (stats.isFile() && mayAccess(onDisk(tree.dir, raw), constants.R_OK)) present.set(raw, stats.size);
    else snapshot.omissions.push({ kind: 'unreadable', path: shownPath(raw) });
  }

  const inLfs = await lfsPaths(tree, [...present.keys()]);
  const unchanged = await merelyFilledIn(tree, inLfs);
  for (const raw of inLfs) {
    if (unchanged.has(raw)) present.delete(raw);
    else snapshot.omissions.push({ kind: 'lfs', path: shownPath(raw) });
  }

  let room = options.largestBytes ?? Number.POSITIVE_INFINITY;
  for (const [raw, size] of [...present].sort((a, b) => a[1] - b[1])) {
    room -= size;
    if (room < 0 && present.delete(raw)) snapshot.oversize.push(raw);
  }

  if (removed.length) await tree.update(['--force-remove', '--stdin'], removed);
  const complaints = present.size ? await add(tree, [...present.keys()]) : '';
  for (const raw of complaints ? present.keys() : []) {
    if (complaints.includes(`Ignoring path ${shownPath(raw)}\n`)) {
      snapshot.omissions.push({ kind: 'refused-name', path: shownPath(raw) });
    }
  }
  return { ...snapshot, tree: (await tree.git(['write-tree'])).stdout.toString().trim() };
}
