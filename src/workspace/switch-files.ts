// Takes the caller's files and index from one tree to another: wholly, or not at all.
import {
  constants,
  copyFileSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readlinkSync,
  rmdirSync,
  rmSync,
  symlinkSync,
  unlinkSync,
} from 'node:fs';
import path from 'node:path';
import { messageOf } from '../system/errors.ts';
import { mayAccess } from '../system/files.ts';
import { runGit } from '../system/git.ts';
import { orElse } from '../system/or-else.ts';
import { walk } from '../system/walk.ts';
import { invalidSettings, listed, Refusal } from '../verdict/reasons.ts';
import {
  ABSENT,
  type Change,
  foldersAbove,
  GITLINK,
  onDisk,
  type RawPath,
  shownPath,
  splitRecords,
  statter,
} from './changes.ts';
import type { Source } from './source.ts';
import { copyIndex } from './tree.ts';

function filesUnder(root: string, folder: RawPath): RawPath[] {
  const files: RawPath[] = [];
  walk(path.join(root, shownPath(folder)), (file, stats) => {
    if (!stats.isDirectory()) files.push(`${folder}/${file}`);
  });
  return files;
}

/** Untracked files where the changes need the room. Git would delete the ignored ones without a word. */
function untrackedInTheWay(root: string, changes: Change[]): RawPath[] {
  const stat = statter(root);
  const isFile = (raw: RawPath) => stat(raw)?.isDirectory() === false;
  const tracked = new Set(changes.filter(({ before }) => before.mode !== ABSENT).map((change) => change.path));
  const occupants = changes
    .filter(({ after }) => after.mode !== ABSENT)
    .flatMap(({ path: raw, after }) =>
      after.mode !== GITLINK && stat(raw)?.isDirectory()
        ? filesUnder(root, raw)
        : [raw, ...foldersAbove(raw)].filter(isFile),
    );
  return occupants.filter((raw) => !tracked.has(raw));
}

/** Git only warns when it cannot remove a file, and goes on. */
function readOnlyFolders(root: string, changes: Change[]): RawPath[] {
  const stat = statter(root);
  const nearest = changes.map((change) => foldersAbove(change.path).find((raw) => stat(raw)?.isDirectory()) ?? '.');
  return nearest.filter((raw) => !mayAccess(onDisk(root, raw), constants.W_OK));
}

function refuseAny(paths: RawPath[], problem: (names: string) => string): void {
  if (paths.length > 0) throw invalidSettings(problem(listed([...new Set(paths)].map(shownPath))));
}

function copyEntry(from: Buffer, to: Buffer): void {
  if (lstatSync(from).isSymbolicLink()) symlinkSync(readlinkSync(from, 'buffer'), to);
  else copyFileSync(from, to, constants.COPYFILE_FICLONE);
}

/** Copies the index and the files at `paths` to `dir`, and gives the function that puts them back. */
function backUp({ root, gitDir }: Source, paths: RawPath[], dir: string): () => void {
  const [index, before] = [path.join(gitDir, 'index'), statter(root)];
  const files = paths.filter((raw) => before(raw)?.isDirectory() === false);
  const newFolders = paths.flatMap(foldersAbove).filter((raw) => !before(raw)?.isDirectory());
  mkdirSync(dir);
  if (existsSync(index)) copyIndex(index, path.join(dir, 'index'));
  for (const [number, raw] of files.entries()) copyEntry(onDisk(root, raw), onDisk(dir, `${number}`));
  return () => {
    const now = statter(root);
    for (const raw of paths.filter((written) => now(written)?.isDirectory() === false)) unlinkSync(onDisk(root, raw));
    for (const raw of [...new Set(newFolders)].sort().reverse()) orElse(() => rmdirSync(onDisk(root, raw)), undefined);
    for (const [number, raw] of files.entries()) {
      mkdirSync(onDisk(root, path.dirname(raw)), { recursive: true });
      copyEntry(onDisk(dir, `${number}`), onDisk(root, raw));
    }
    if (existsSync(path.join(dir, 'index'))) copyIndex(path.join(dir, 'index'), index);
    else rmSync(index, { force: true });
  };
}

interface Switch {
  from: string;
  to: string;
  changes: Change[];
  /** Further paths that must hold no edit of the user's. */
  conflicts: RawPath[];
  /** A new folder for the backup. */
  backup: string;
  /** The rest of the job. If it throws, the files are put back too. */
  finish(): Promise<void>;
}

/** Throws a Refusal, having changed nothing, if a file of the user's would be lost or any step fails. */
export async function switchFiles(source: Source, env: NodeJS.ProcessEnv, request: Switch): Promise<void> {
  const { root } = source;
  const { from, to, changes, conflicts } = request;
  const git = (...args: string[]) => runGit(args, { cwd: root, asUser: env });
  const status = splitRecords(
    (await git('status', '--porcelain', '-z', '--no-renames', '--untracked-files=no')).stdout,
  );
  const unmerged = status.filter((row) => /^(U.|.U|AA|DD)/.test(row)).map((row) => row.slice(3));
  refuseAny(unmerged, (names) => `The checkout has unresolved conflicts in ${names}. Resolve them first.`);
  const paths = changes.map((change) => change.path);
  const edited = new Set(status.map((row) => row.slice(3)));
  refuseAny(
    [...[...paths, ...conflicts].filter((raw) => edited.has(raw)), ...untrackedInTheWay(root, changes)],
    (names) => `The patch would overwrite uncommitted edits in ${names}. Commit, stash or move them first.`,
  );
  refuseAny(
    readOnlyFolders(root, changes),
    (names) => `The patch changes files in ${names}, where you cannot write. Mend that first.`,
  );

  await git('update-index', '-q', '--refresh').catch(() => {});
  const putBack = backUp(source, paths, request.backup);
  try {
    await git('read-tree', '-m', '-u', '--no-recurse-submodules', from, to);
    await request.finish();
  } catch (error) {
    putBack();
    throw new Refusal('internal', `Nothing was changed, because ${messageOf(error)}`);
  }
}
