import { existsSync, mkdirSync } from 'node:fs';
import path from 'node:path';
import type { Environment } from '../system/environment.ts';

const TOOL_CACHES = {
  XDG_CACHE_HOME: 'xdg',
  npm_config_cache: 'npm',
  PIP_CACHE_DIR: 'pip',
  UV_CACHE_DIR: 'uv',
  GOCACHE: 'go-build',
  CCACHE_DIR: 'ccache',
  YARN_GLOBAL_FOLDER: 'yarn',
  TMPDIR: 'tmp',
};

export const pnpmStoreIn = (dir: string): string => path.join(dir, 'pnpm-store');

/** For a sandbox, where the home folder is read-only: points common tool caches at `dir`. `root` is the tree. */
export function privateCaches(dir: string, env: Environment, root: string): Environment {
  mkdirSync(path.join(dir, 'tmp'), { recursive: true });
  const shared = env.XDG_CACHE_HOME ?? path.join(env.HOME ?? '', '.cache');
  // These two hold downloads that setup has made and a worker without network could not make again.
  const downloads = process.platform === 'linux' && {
    COREPACK_HOME: env.COREPACK_HOME ?? path.join(shared, 'node/corepack'),
    PLAYWRIGHT_BROWSERS_PATH: env.PLAYWRIGHT_BROWSERS_PATH ?? path.join(shared, 'ms-playwright'),
  };
  const caches = Object.entries(TOOL_CACHES).map(([name, folder]) => [name, path.join(dir, folder)]);
  // Before version 11 pnpm reads npm's variables, and npm warns of those that it does not know.
  const usesNpm = existsSync(path.join(root, 'package-lock.json')) && !existsSync(path.join(root, 'pnpm-lock.yaml'));
  return {
    ...downloads,
    ...Object.fromEntries(caches),
    pnpm_config_store_dir: pnpmStoreIn(dir),
    ...(!usesNpm && { npm_config_store_dir: pnpmStoreIn(dir) }),
    // The user's is unreadable, and git would say so on every call.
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
