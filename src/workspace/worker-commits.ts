import { existsSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { runGit } from '../system/git.ts';
import { ABSENT, changesBetween, GITLINK, type RawPath } from './changes.ts';
import { worktreeGitDir } from './checkout.ts';
import type { Store } from './store.ts';

export interface WorkerCommits {
  /** Files that the worktree's HEAD adds, which count even where git would ignore them. */
  added: RawPath[];
  /** The tree of the latest commit beyond the base, on any branch or in the stash. */
  latestTree: string | null;
}

const NONE: WorkerCommits = { added: [], latestTree: null };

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
  const beyondBase = ['--not', base, '--remotes', '--tags', '--'];
  const latest = await ask(['rev-list', '-1', 'HEAD', '--branches', '--glob=refs/stas[h]', ...beyondBase]);
  if (!latest) return NONE;
  const head = await ask(['rev-parse', '--verify', '--quiet', 'HEAD^{commit}']);

  // Copied, so that the store does not depend on anything that the worker can change.
  const env = { GIT_ALTERNATE_OBJECT_DIRECTORIES: objects };
  const input = [latest, head, `^${base}`].filter(Boolean).join('\n');
  await store.git(['pack-objects', '--revs', '--quiet', 'objects/pack/pack'], { env, input: `${input}\n` });
  const changes = head ? await changesBetween(store, base, head, false) : [];
  return {
    added: changes.filter(({ before, after }) => before.mode === ABSENT && after.mode !== GITLINK).map((c) => c.path),
    latestTree: await store.treeOf(latest),
  };
}
