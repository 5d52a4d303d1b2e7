import { existsSync, realpathSync } from 'node:fs';
import path from 'node:path';
import { isInside } from '../system/files.ts';
import { Refusal } from '../verdict/reasons.ts';
import { folderOf } from './earlier-run.ts';
import { Registry, type RunRecord } from './registry.ts';
import { FILES } from './run-folder.ts';

/** This machine's wanted runs, newest first. With `root`, only those of that checkout. */
export function runsIn(root: string | null, env: NodeJS.ProcessEnv, isWanted: (record: RunRecord) => boolean) {
  const registry = new Registry(env);
  const isThere = ({ repo }: RunRecord) => root === null || (existsSync(repo) && isInside(root, realpathSync(repo)));
  return [...registry.unfinished(), ...registry.finished()]
    .filter((record) => isWanted(record) && isThere(record))
    .sort((a, b) => b.run.startedAt.localeCompare(a.run.startedAt))
    .map((record) => ({ run: record.run, folder: folderOf(record, registry) }));
}

/** The folder of the run that `name` means: a folder, an id, or without a name the latest run in the checkout `root`. */
export function findRun(name: string | undefined, root: string, env: NodeJS.ProcessEnv): string {
  const holdsRun = (dir: string) => existsSync(path.join(dir, FILES.verdict));
  if (name && holdsRun(name)) return realpathSync(name);
  const folder = runsIn(name ? null : root, env, ({ run }) => run.id === (name ?? run.id))[0]?.folder;
  if (folder && holdsRun(folder)) return folder;
  const problem = name
    ? `${name} is neither a folder that holds ${FILES.verdict} nor a run's id.`
    : 'This repository has no run.';
  throw new Refusal(
    'invalid-settings',
    `${folder ? `The run's folder, ${folder}, is gone.` : problem} "codex-verdict list" shows the runs.`,
  );
}
