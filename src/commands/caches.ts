// Where tools keep things between commands. In a sandbox the home folder cannot be written.
import { existsSync, mkdirSync } from 'node:fs';
import path from 'node:path';
import type { Environment } from '../system/environment.ts';
import { isInside } from '../system/files.ts';
import type { RunContext } from './context.ts';
import { realPath } from './paths.ts';

const TOOL_CACHES = {
  XDG_CACHE_HOME: 'xdg',
  npm_config_cache: 'npm',
  PIP_CACHE_DIR: 'pip',
  UV_CACHE_DIR: 'uv',
  BUN_INSTALL_CACHE_DIR: 'bun',
  GOCACHE: 'go-build',
  CCACHE_DIR: 'ccache',
  YARN_GLOBAL_FOLDER: 'yarn',
  TMPDIR: 'tmp',
};

/** What `install` puts in the user's cache folder and later commands need, by the variable that names its place. */
export const DOWNLOADS = {
  COREPACK_HOME: 'node/corepack',
  CYPRESS_CACHE_FOLDER: 'Cypress',
  DENO_DIR: 'deno',
  PLAYWRIGHT_BROWSERS_PATH: 'ms-playwright',
  POETRY_VIRTUALENVS_PATH: 'pypoetry/virtualenvs',
  PRE_COMMIT_HOME: 'pre-commit',
  PUPPETEER_CACHE_DIR: 'puppeteer',
};

const below = (dir: string, folders: Record<string, string>): Environment =>
  Object.fromEntries(Object.entries(folders).map(([name, folder]) => [name, path.join(dir, folder)]));

/** The places of those that have been made. */
export function downloadsOf(env: Environment): Environment {
  const caches = [
    env.XDG_CACHE_HOME ?? path.join(env.HOME ?? '', '.cache'),
    path.join(env.HOME ?? '', 'Library/Caches'),
  ];
  const places = Object.entries(DOWNLOADS).flatMap(([name, folder]) => {
    const place = env[name] ?? caches.map((cache) => path.join(cache, folder)).find(existsSync);
    return place ? [[name, place]] : [];
  });
  return Object.fromEntries(places);
}

/** For an install in the sandbox, which cannot add to the user's downloads or Python, and so makes its own in `dir`. */
export function privateDownloads(dir: string, env: Environment): Environment {
  const python = path.join(dir, 'python');
  return { ...below(dir, DOWNLOADS), PYTHONUSERBASE: python, PATH: `${python}/bin${path.delimiter}${env.PATH}` };
}

export const pnpmStoreIn = (dir: string): string => path.join(dir, 'pnpm-store');

/** Gradle must write to its home, which also holds credentials and scripts. Its shared cache can be read from another. */
function privateGradleHome(dir: string, env: Environment, writable: string[]): Environment {
  const shared = env.GRADLE_USER_HOME ?? path.join(env.HOME ?? '/', '.gradle');
  if (writable.some((folder) => isInside(folder, realPath(shared)))) return {};
  const caches = path.join(shared, 'caches');
  return { GRADLE_USER_HOME: path.join(dir, 'gradle'), ...(existsSync(caches) && { GRADLE_RO_DEP_CACHE: caches }) };
}

/** The folders of a tree that may have a lockfile. */
export const projectsIn = (root: string, { settings }: RunContext): string[] => [
  ...new Set([root, path.join(root, settings.workingDirectory)]),
];

/** Points common tool caches at `dir`, for commands in the tree `root`. */
export function privateCaches(context: RunContext, dir: string, env: Environment, root: string): Environment {
  mkdirSync(path.join(dir, 'tmp'), { recursive: true });
  // Before version 11 pnpm reads npm's variables, and npm warns of those that it does not know.
  const marks = ['pnpm-lock.yaml', 'pnpm-workspace.yaml', 'node_modules/.pnpm'];
  const { install, setup } = context.settings;
  const usesPnpm =
    [...install, ...setup].some((command) => /\bpnpm\b/.test(command)) ||
    projectsIn(root, context).some((project) => marks.some((name) => existsSync(path.join(project, name))));
  return {
    ...downloadsOf(env),
    ...below(dir, TOOL_CACHES),
    ...privateGradleHome(dir, env, context.writable),
    pnpm_config_store_dir: pnpmStoreIn(dir),
    ...(usesPnpm && { npm_config_store_dir: pnpmStoreIn(dir) }),
    // The user's is denied where `readable-paths` opens the home, and git would say so on every call.
    GIT_CONFIG_GLOBAL: '/dev/null',
  };
}

/** Task runners replay cached results, and Turborepo shares its cache between worktrees. Each tree gets its own. */
export function ownTaskCaches(dir: string): Environment {
  return {
    TURBO_CACHE_DIR: path.join(dir, 'turbo'),
    NX_CACHE_DIRECTORY: path.join(dir, 'nx'),
    NX_WORKSPACE_DATA_DIRECTORY: path.join(dir, 'nx-data'),
    NX_DAEMON: 'false',
  };
}

/** A check has to run, whatever a local or remote cache remembers. */
export const NO_REPLAY: Environment = { TURBO_FORCE: 'true', NX_SKIP_NX_CACHE: 'true', NX_SKIP_REMOTE_CACHE: 'true' };
