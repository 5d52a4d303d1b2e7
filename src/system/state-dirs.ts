import { homedir } from 'node:os';
import path from 'node:path';

export function stateDir(env: NodeJS.ProcessEnv): string {
  return path.resolve(env.XDG_STATE_HOME || path.join(env.HOME || homedir(), '.local/state'), 'codex-verdict');
}

export function cacheDir(env: NodeJS.ProcessEnv): string {
  const root = env.RUNNER_TOOL_CACHE || env.XDG_CACHE_HOME || path.join(env.HOME || homedir(), '.cache');
  return path.resolve(root, 'codex-verdict');
}
