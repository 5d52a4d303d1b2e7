import { existsSync, realpathSync } from 'node:fs';
import path from 'node:path';
import { BATCH_FILES } from '../verdict/batch.ts';
import { invalidSettings } from '../verdict/reasons.ts';
import { folderOf } from './earlier-run.ts';
import { Registry, type RunRecord } from './registry.ts';
import { FILES } from './run-folder.ts';

/** The innermost checkout around `dir`, since a worktree may lie inside another. */
function checkoutOf(dir: string): string | null {
  if (!existsSync(dir)) return null;
  const real = realpathSync(dir);
  if (existsSync(path.join(real, '.git'))) return real;
  return real === path.dirname(real) ? null : checkoutOf(path.dirname(real));
}

/** This machine's wanted runs, newest first. With `repo`, only those of its checkout. */
export function runsIn(repo: string | null, env: NodeJS.ProcessEnv, isWanted: (record: RunRecord) => boolean) {
  const registry = new Registry(env);
  const root = repo && checkoutOf(repo);
  const isThere = (record: RunRecord) => repo === null || (root !== null && checkoutOf(record.repo) === root);
  return [...registry.unfinished(), ...registry.finished()]
    .filter((record) => isWanted(record) && isThere(record))
    .sort((a, b) => b.run.startedAt.localeCompare(a.run.startedAt))
    .map((record) => ({ run: record.run, outcome: record.outcome, folder: folderOf(record, registry) }));
}

/** A run that was skipped or refused does not hide the task's work. */
function latestOfTask(task: string, repo: string, env: NodeJS.ProcessEnv) {
  const runs = runsIn(repo, env, ({ run }) => run.task.toLowerCase() === task.toLowerCase());
  const didWork = ({ outcome, folder }: (typeof runs)[number]) =>
    (outcome !== 'skipped' && outcome !== 'error') || existsSync(path.join(folder, FILES.patch));
  return runs.find(didWork) ?? runs[0];
}

/**
 * The folder of the run that `name` means: a folder, a run's id, or a task's id for its latest run in the checkout
 * `repo`. Without a name, the latest run there.
 */
export function findRun(name: string | undefined, repo: string, env: NodeJS.ProcessEnv): string {
  const holdsRun = (dir: string) => existsSync(path.join(dir, FILES.verdict));
  if (name && holdsRun(name)) return realpathSync(name);
  const found = name
    ? (runsIn(null, env, ({ run }) => run.id === name)[0] ?? latestOfTask(name, repo, env))
    : runsIn(repo, env, () => true)[0];
  if (found && holdsRun(found.folder)) return found.folder;
  const problem = name
    ? `${name} is neither a folder that holds ${FILES.verdict}, nor the id of a run, nor that of a task of this checkout.`
    : 'This repository has no run.';
  const fault = found ? `The run's folder, ${found.folder}, is gone.` : problem;
  throw invalidSettings(`${fault} "codex-verdict list" shows the runs.`);
}

/** The folder of the batch that `name` means, by its path or its name in the state folder. Null when it is none. */
export function findBatch(name: string | undefined, env: NodeJS.ProcessEnv): string | null {
  if (!name || existsSync(path.join(name, FILES.verdict))) return null;
  const dir = [name, new Registry(env).path('batches', name)].find((place) =>
    existsSync(path.join(place, BATCH_FILES.batch)),
  );
  return dir ? realpathSync(dir) : null;
}
