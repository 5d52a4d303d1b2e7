import { constants, lstatSync, mkdirSync, readFileSync, realpathSync } from 'node:fs';
import path from 'node:path';
import { pnpmStoreIn, privateCaches, projectsIn } from '../commands/caches.ts';
import type { RunContext } from '../commands/context.ts';
import { secretsIn } from '../commands/setup-secrets.ts';
import { namesToolchain } from '../commands/toolchains.ts';
import { type Environment, resolveVariables } from '../system/environment.ts';
import { isInside, mayAccess, writeAtomically } from '../system/files.ts';
import { removeTree } from '../system/remove.ts';
import { leftOverTempFolders, withTempFolder } from '../system/temp-folder.ts';
import { isSandboxed } from './agent.ts';
import { workerLayout } from './layout.ts';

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

/** Inherited variables such as DATABASE_URL, redacted. One that `env` names is meant for the worker, as a proxy is. */
function withoutPasswords(context: RunContext, env: Environment): Environment {
  const given = resolveVariables(context.settings.env, env);
  const exposed = Object.entries(env).filter(
    ([name, value]) => !(name in given) && !/_proxy$/i.test(name) && secretsIn(context, [value]).length > 0,
  );
  return context.redactor.data(Object.fromEntries(exposed));
}

/** Readies a worktree that has been set up, and gives the worker's variables. */
export function workerEnvironment(context: RunContext, env: Environment): Environment {
  if (!isSandboxed(context.settings)) return env;
  const { tree, cache } = workerLayout(context);
  for (const project of projectsIn(tree, context)) repointPnpm(project, pnpmStoreIn(cache));
  return { ...env, ...withoutPasswords(context, env), ...privateCaches(context, cache, env, tree) };
}

/** The programs that start a command's sandbox obey these. */
const STEERS_LAUNCH = /^(LD_|DYLD_|GCONV_|GLIBC_|BASH|CODEX_|(ENV|SHELL|SHELLOPTS|PS4|ZDOTDIR)$)/;

/** `trusted`, and what sandboxed code exported, unless that would act outside the sandbox or open more than `own`. */
export function withHarmlessExports(trusted: Environment, exported: Environment, own: string[]): Environment {
  const env = { ...trusted };
  for (const [name, value] of Object.entries(exported)) {
    if (STEERS_LAUNCH.test(name)) continue;
    const known = trusted[name]?.split(path.delimiter) ?? [];
    const isHarmless = (entry: string) =>
      known.includes(entry) || (path.isAbsolute(entry) && own.some((dir) => isInside(dir, entry)));
    const kept = namesToolchain(name) ? value.split(path.delimiter).filter(isHarmless) : [value];
    if (kept.length > 0) env[name] = kept.join(path.delimiter);
  }
  return env;
}

/** Not /tmp where there is a choice, since a sandbox has its own in that place. */
const shortParent = (): string => realpathSync(mayAccess('/var/tmp', constants.W_OK) ? '/var/tmp' : '/tmp');

/** A TMPDIR for one turn. A socket's path has about 100 bytes, and the run's own folders take most of them. */
export async function withShortTemp<T>(use: (temp: string) => Promise<T>): Promise<T> {
  const place = { RUNNER_TEMP: shortParent() };
  for (const left of await leftOverTempFolders(place)) await removeTree(left).catch(() => {});
  return withTempFolder(place, async (folder) => {
    const temp = path.join(folder, 't');
    mkdirSync(temp);
    // A worker may leave folders that only removeTree can remove.
    return use(temp).finally(() => removeTree(temp).catch(() => {}));
  });
}
