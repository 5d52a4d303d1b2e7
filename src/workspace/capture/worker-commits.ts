import { existsSync, readdirSync, realpathSync } from 'node:fs';
import path from 'node:path';
import { readSmallFile } from '../../system/files.ts';
import { gitText } from '../../system/git.ts';
import { ABSENT, changesBetween, GITLINK, type RawPath, withSide } from '../changes.ts';
import { worktreeGitDir } from '../checkout.ts';
import type { Store } from '../store.ts';

export interface WorkerCommits {
  /** Files that the worktree's HEAD adds, which count even where git would ignore them. */
  added: RawPath[];
  /** The tree of HEAD, when that is beyond the base. */
  headTree: string | null;
  /** The trees of the branches and stashes that HEAD does not hold, the latest first. */
  strayTrees: string[];
  /** The trees of commits that only the reflog knows, as after a reset. */
  discardedTrees: string[];
  /** Further git worktrees that the worker made, each with its HEAD. */
  worktrees: { dir: string; head: string }[];
}

const NONE: WorkerCommits = { added: [], headTree: null, strayTrees: [], discardedTrees: [], worktrees: [] };
const MOST_TIPS = 20;

/** A stash keeps its new files in a third parent. */
async function treeWithNewFiles(store: Store, commit: string): Promise<string> {
  const tree = await store.treeOf(commit);
  if (!(await store.has(`${commit}^3`))) return tree;
  const newFiles = await changesBetween(store, await store.emptyTree(), `${commit}^3`, false);
  return withSide(store, tree, newFiles, 'after');
}

/** A folder counts only if it points back, so that a worker cannot name one that it could not write to. */
async function otherWorktrees(repository: string): Promise<{ dir: string; name: string }[]> {
  const parent = path.dirname(worktreeGitDir(repository));
  const found = [];
  for (const name of readdirSync(parent)) {
    const gitDir = path.join(parent, name);
    const pointer = gitDir !== worktreeGitDir(repository) && (await readSmallFile(path.join(gitDir, 'gitdir')));
    if (!pointer) continue;
    const dotGit = path.resolve(gitDir, pointer.trim());
    const back = (await readSmallFile(dotGit).catch(() => null))?.replace('gitdir: ', '').trim();
    const dir = path.dirname(dotGit);
    if (back && path.resolve(dir, back) === gitDir) found.push({ dir: realpathSync(dir), name });
  }
  return found;
}

/** Reads what the worker committed in its private repository. These commands run no hook, filter or monitor. */
export async function findWorkerCommits(store: Store, repository: string, base: string): Promise<WorkerCommits> {
  const objects = path.join(repository, 'objects');
  const gitDir = worktreeGitDir(repository);
  if (!existsSync(objects) || !existsSync(path.join(gitDir, 'HEAD'))) return NONE;
  const others = await otherWorktrees(repository);
  if (others.length === 0 && readdirSync(objects).every((name) => name === 'info')) return NONE;

  const ask = (args: string[]) => gitText(args, { cwd: store.dir, env: { GIT_DIR: gitDir }, allowExit: [1, 128, 129] });
  /** The latest commits of each line of work that `revisions` reach and `known` do not. */
  const tips = async (revisions: string[], known: string[]) => {
    const range = [...revisions, '--not', base, '--remotes', ...known].filter(Boolean);
    const listing = await ask(['rev-list', '--parents', '--ignore-missing', ...range, '--']);
    const rows = listing.split('\n').map((row) => row.split(' '));
    const parents = new Set(rows.flatMap((row) => row.slice(1)));
    return rows.flatMap(([commit]) => (commit && !parents.has(commit) ? [commit] : [])).slice(0, MOST_TIPS);
  };
  const worktrees = [];
  for (const { dir, name } of others) {
    worktrees.push({ dir, head: (await ask(['rev-parse', '-q', '--verify', `worktrees/${name}/HEAD`])) || base });
  }
  const heads = worktrees.map(({ head }) => head);
  const [head = ''] = await tips(['HEAD'], []);
  const stashes = (await ask(['rev-list', '--walk-reflogs', 'refs/stash', '--'])).split('\n');
  const strays = await tips(['--branches', ...stashes], [head, ...heads]);
  const discarded = await tips(['--reflog'], ['--tags', head, ...heads, ...strays]);
  const found = [head, ...heads, ...strays, ...discarded].filter(Boolean);
  if (found.length === 0) return NONE;

  // Copied, so that the store does not depend on anything that the worker can change.
  const env = { GIT_ALTERNATE_OBJECT_DIRECTORIES: objects };
  const input = [...found, `^${base}`].join('\n');
  await store.git(['pack-objects', '--revs', '--quiet', 'objects/pack/pack'], { env, input: `${input}\n` });
  const changes = head ? await changesBetween(store, base, head, false) : [];
  return {
    added: changes.filter(({ before, after }) => before.mode === ABSENT && after.mode !== GITLINK).map((c) => c.path),
    headTree: head ? await store.treeOf(head) : null,
    strayTrees: await Promise.all(strays.map((stray) => treeWithNewFiles(store, stray))),
    discardedTrees: await Promise.all(discarded.map((commit) => store.treeOf(commit))),
    worktrees,
  };
}
