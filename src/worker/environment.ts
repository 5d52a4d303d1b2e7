import { lstatSync, mkdirSync, readFileSync, realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { pnpmStoreIn, privateCaches } from '../commands/caches.ts';
import type { RunContext } from '../commands/context.ts';
import type { Environment } from '../system/environment.ts';
import { writeAtomically } from '../system/files.ts';
import { withTempFolder } from '../system/temp-folder.ts';
import { isSandboxed } from './agent.ts';
import { workerLayout } from './layout.ts';

const LONGEST_PARENT = 24;

/** pnpm adds nothing to a node_modules that was filled from another store, and the user's is read-only in the sandbox. */
function repointPnpm(project: string, store: string): void {
  const record = path.join(project, 'node_modules/.modules.yaml');
  const isOwn = (file: string) => lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink() === false;
  if (!isOwn(path.dirname(record)) || !isOwn(record)) return;
  const repointed = readFileSync(record, 'utf8').replace(
    /^( *"?storeDir"?: )(?:>-\s+)?.*\/(v\d+)["']?(,?)$/m,
    (_, key, version, comma) => key + JSON.stringify(path.join(store, version)) + comma,
  );
  writeAtomically(record, repointed);
}

/** Readies a worktree that has been set up, and gives the worker's variables. */
export function workerEnvironment(context: RunContext, env: Environment): Environment {
  if (!isSandboxed(context.settings)) return env;
  const { tree, cache } = workerLayout(context);
  for (const project of new Set([tree, path.join(tree, context.settings.workingDirectory)])) {
    repointPnpm(project, pnpmStoreIn(cache));
  }
  return { ...env, ...privateCaches(cache, env, tree) };
}

/** Where `clean` looks for what a killed run left, unless that is too long. */
function shortParent(): string {
  const usual = process.env.RUNNER_TEMP || tmpdir();
  return realpathSync(usual.length <= LONGEST_PARENT ? usual : '/tmp');
}

/**
 * A TMPDIR for one turn. A socket's path has about 100 bytes, and the run's own folders take most of them.
 * `outer` holds it, and is for files that the worker may only read.
 */
export function withShortTemp<T>(use: (temp: string, outer: string) => Promise<T>): Promise<T> {
  return withTempFolder({ RUNNER_TEMP: shortParent() }, (outer) => {
    const temp = path.join(outer, 't');
    mkdirSync(temp);
    return use(temp, outer);
  });
}
