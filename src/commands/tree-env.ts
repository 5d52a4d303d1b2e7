// Inherited variables that would let another tree answer for the one in which a command runs.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import type { Environment } from '../system/environment.ts';
import { isInside } from '../system/files.ts';
import { orElse } from '../system/or-else.ts';
import type { RunContext } from './context.ts';
import { realPath } from './paths.ts';

const SEARCH_PATH =
  /^[A-Z\d]*(PATH|LIB)$|(^|_)(NODE|GEM|LUA|LIBRARY|INCLUDE|LOAD|PREFIX|MODULE|PKG_CONFIG)_C?PATH$|^(BUNDLE_GEMFILE|GOWORK|R_LIBS|ERL_LIBS|UV_PROJECT)$/;
const BUILD_FOLDER =
  /^(CARGO_(BUILD_)?TARGET_DIR|CARGO_BUILD_BUILD_DIR|MIX_BUILD_(ROOT|PATH)|DUNE_BUILD_DIR|SWIFTPM_BUILD_DIR|PYTHONPYCACHEPREFIX)$/;

export const isSearchPath = (name: string): boolean => SEARCH_PATH.test(name);

/** A committed folder is replaced by the tree's. Any other, such as `.venv/bin`, stays behind it for its tools. */
async function searchEntries({ store, base, scratch }: RunContext, root: string, entry: string): Promise<string[]> {
  const checkout = realPath(store.source.root);
  const real = path.isAbsolute(entry) && realPath(entry);
  if (!real || !isInside(checkout, real) || isInside(scratch, real)) return [entry];
  const relative = path.relative(checkout, real);
  const listed =
    relative && (await store.text(['ls-tree', base, '--', `:(literal)${relative.replace(/\/[^/]*[*?].*/, '')}`]));
  return relative && !listed ? [path.join(root, relative), entry] : [path.join(root, relative)];
}

/** Cargo also takes its folders from configuration files, which these variables override. */
function configuredForCargo(env: Environment, root: string, cwd: string): string[] {
  const homes = [cwd, root, env.HOME ?? root].map((dir) => path.join(dir, '.cargo')).concat(env.CARGO_HOME ?? []);
  const text = homes.map((home) => orElse(() => readFileSync(path.join(home, 'config.toml'), 'utf8'), '')).join('\n');
  const leavesTree = (key: string) => RegExp(`^\\s*(build\\.)?${key}\\s*=\\s*["'](/|\\.\\.|\\{cargo)`, 'm').test(text);
  const keys = { CARGO_TARGET_DIR: 'target-dir', CARGO_BUILD_BUILD_DIR: 'build-dir' };
  return Object.entries(keys).flatMap(([name, key]) => (leavesTree(key) ? name : []));
}

/** `env` for a command in the tree `root`. Build folders outside it move to `builds`; without that, it is the checkout. */
export async function treeEnv(
  context: RunContext,
  { root, builds }: { root: string; builds?: string },
  env: Environment,
): Promise<Environment> {
  const cwd = path.join(root, context.settings.workingDirectory);
  const result: Environment = { ...env, PWD: cwd, ...(env.GITHUB_WORKSPACE && { GITHUB_WORKSPACE: root }) };
  if (!builds) return result;
  for (const name of configuredForCargo(env, root, cwd)) result[name] ??= path.join(builds, name);
  for (const [name, value] of Object.entries(env)) {
    if (BUILD_FOLDER.test(name)) {
      const folder = path.resolve(cwd, value);
      if (!isInside(root, folder) && !isInside(builds, folder)) result[name] = path.join(builds, name);
    } else if (isSearchPath(name)) {
      const separator = name.startsWith('LUA_') ? ';' : path.delimiter;
      const entries = await Promise.all(value.split(separator).map((entry) => searchEntries(context, root, entry)));
      result[name] = entries.flat().join(separator);
    }
  }
  return result;
}
