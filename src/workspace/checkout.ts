import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import path from 'node:path';
import { removeTree } from '../system/remove.ts';
import type { RawPath } from './changes.ts';
import { fillInLfs } from './lfs.ts';
import { borrowObjects } from './store.ts';
import { copyIndex, type Tree } from './tree.ts';

export interface CheckoutOptions {
  commit: string;
  /** Lines of `packed-refs`. */
  refs?: string;
  /** Makes the tree a linked worktree of a private repository in this folder, instead of a clone. */
  repository?: string;
  /** The commit that the folder holds, when nothing can have touched it since it was checked out. */
  pristine?: string;
  /** Other work of the run goes on meanwhile, and gets half the cores. */
  inBackground?: boolean;
  signal?: AbortSignal;
}

const MOST_WORKERS = 8;

export const worktreeGitDir = (repository: string): string => path.join(repository, 'worktrees/work');

function writeFiles(dir: string, files: Record<string, string>): void {
  mkdirSync(dir, { recursive: true });
  for (const [name, content] of Object.entries(files)) writeFileSync(path.join(dir, name), content);
}

/** Gives the tree a repository for its own tools to use: no hooks, and nothing of the caller's configuration. */
async function plantRepository(tree: Tree, options: CheckoutOptions, lfsFiles: RawPath[]): Promise<void> {
  const dotGit = path.join(tree.dir, '.git');
  const repository = options.repository ?? dotGit;
  const gitDir = options.repository ? worktreeGitDir(repository) : dotGit;
  const HEAD = `${options.commit}\n`;
  const config = readFileSync(path.join(tree.store.dir, 'config'), 'utf8').replace('bare = true', 'bare = false');

  rmSync(dotGit, { recursive: true, force: true });
  mkdirSync(path.join(repository, 'refs/heads'), { recursive: true });
  writeFiles(repository, {
    HEAD,
    config: `${config}[user]\n\tname = worker\n\temail = worker@codex-verdict.invalid\n`,
    'packed-refs': options.refs ? `${options.refs}\n` : '',
  });
  writeFiles(path.join(repository, 'info'), { exclude: '' });
  mkdirSync(path.join(repository, 'hooks'));
  await borrowObjects(repository, tree.store.dir);
  if (options.repository) {
    writeFiles(gitDir, { HEAD, commondir: '../..\n', gitdir: `${dotGit}\n` });
    writeFileSync(dotGit, `gitdir: ${gitDir}\n`);
  }

  const index = path.join(gitDir, 'index');
  copyIndex(tree.index, index);
  if (lfsFiles.length > 0)
    await tree.update(['--assume-unchanged', '--stdin'], lfsFiles, { env: { GIT_INDEX_FILE: index } });
}

export async function discard(tree: Tree): Promise<void> {
  await removeTree(tree.dir);
  rmSync(tree.index, { force: true });
}

async function writeTree(tree: Tree, { commit, pristine, inBackground, signal }: CheckoutOptions): Promise<void> {
  const reused = existsSync(tree.index) && existsSync(tree.dir);
  if (!reused) rmSync(tree.index, { force: true });
  mkdirSync(tree.dir, { recursive: true });
  const workers = Math.min(MOST_WORKERS, Math.ceil(availableParallelism() * (inBackground ? 0.5 : 2)));
  const options = { config: { 'checkout.workers': String(workers) }, signal };
  if (reused && pristine) {
    if (pristine !== commit) await tree.git(['read-tree', '-m', '-u', pristine, commit], options);
    return;
  }
  await tree.git(['read-tree', '--reset', '-u', commit], options);
  if (reused) await tree.git(['clean', '-ffdxq'], { signal });
}

/** Gives one tree's files to another that has none yet. */
export function moveFiles(from: Tree, to: Tree): void {
  mkdirSync(path.dirname(to.dir), { recursive: true });
  renameSync(from.dir, to.dir);
  renameSync(from.index, to.index);
}

/** Makes the folder hold `commit` and nothing else, with the submodules and LFS content that the caller has. */
export async function checkOut(tree: Tree, options: CheckoutOptions): Promise<void> {
  try {
    await writeTree(tree, options);
  } catch (error) {
    if (options.signal?.aborted || !existsSync(tree.index)) throw error;
    // What ran here before can leave things that git cannot remove.
    await discard(tree);
    await writeTree(tree, options);
  }
  for (const { tree: inner, commit } of await tree.submodules()) {
    await discard(inner);
    mkdirSync(inner.dir, { recursive: true });
    if (await inner.store.has(commit)) await checkOut(inner, { commit, signal: options.signal });
  }
  await plantRepository(tree, options, await fillInLfs(tree));
}
