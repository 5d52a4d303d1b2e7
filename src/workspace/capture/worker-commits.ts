import { existsSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { runGit } from '../../system/git.ts';
import { ABSENT, changesBetween, GITLINK, type RawPath, withEntries } from '../changes.ts';
import { worktreeGitDir } from '../checkout.ts';
import type { Store } from '../store.ts';

export interface WorkerCommits {
  /** Files that the worktree's HEAD adds, which count even where git would ignore them. */
  added: RawPath[];
  /** The tree of HEAD, when that is beyond the base. */
  headTree: string | null;
  /** The tree of the latest branch or stash that HEAD does not hold. */
  strayTree: string | null;
}

const NONE: WorkerCommits = { added: [], headTree: null, strayTree: null };

/** A stash keeps its new files in a third parent. */
async function treeWithNewFiles(store: Store, commit: string): Promise<string> {
  const tree = await store.treeOf(commit);
  if (!(await store.has(`${commit}^3`))) return tree;
  const newFiles = await changesBetween(store, await store.emptyTree(), `${commit}^3`, false);
  return withEntries(
    store,
    tree,
    newFiles.map(({ path, after }) => [path, after]),
  );
}

/** Reads what the worker committed in its private repository. These commands run no hook, filter or monitor. */
export async function findWorkerCommits(store: Store, repository: string, base: string): Promise<WorkerCommits> {
  const objects = path.join(repository, 'objects');
  const gitDir = worktreeGitDir(repository);
  const wroteObjects = existsSync(objects) && readdirSync(objects).some((name) => name !== 'info');
  if (!wroteObjects || !existsSync(path.join(gitDir, 'HEAD'))) return NONE;

  const ask = async (args: string[]) =>
    (await runGit(args, { cwd: store.dir, env: { GIT_DIR: gitDir }, allowExit: [1, 128, 129] })).stdout
      .toString()
      .trim();
  const latest = (revisions: string[], known: string[]) =>
    ask(['rev-list', '-1', '--topo-order', ...revisions, '--not', base, '--remotes', ...known, '--']);
  const head = await latest(['HEAD'], []);
  const stray = await latest(['--branches', '--glob=refs/stas[h]'], head ? [head] : []);
  if (!head && !stray) return NONE;

  // Copied, so that the store does not depend on anything that the worker can change.
  const env = { GIT_ALTERNATE_OBJECT_DIRECTORIES: objects };
  const input = [stray, head, `^${base}`].filter(Boolean).join('\n');
  await store.git(['pack-objects', '--revs', '--quiet', 'objects/pack/pack'], { env, input: `${input}\n` });
  const changes = head ? await changesBetween(store, base, head, false) : [];
  return {
    added: changes.filter(({ before, after }) => before.mode === ABSENT && after.mode !== GITLINK).map((c) => c.path),
    headTree: head ? await store.treeOf(head) : null,
    strayTree: stray ? await treeWithNewFiles(store, stray) : null,
  };
}
