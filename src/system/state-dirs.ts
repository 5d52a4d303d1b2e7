import { homedir } from 'node:os';
import path from 'node:path';
import { saysDiskFull } from './disk.ts';
import { messageOf } from './errors.ts';

export function stateDir(env: NodeJS.ProcessEnv): string {
  return path.resolve(env.XDG_STATE_HOME || path.join(env.HOME || homedir(), '.local/state'), 'codex-verdict');
}

export function cacheDir(env: NodeJS.ProcessEnv): string {
  const root = env.RUNNER_TOOL_CACHE || env.XDG_CACHE_HOME || path.join(env.HOME || homedir(), '.cache');
  return path.resolve(root, 'codex-verdict');
}

export function stateFolderProblem(env: NodeJS.ProcessEnv, error: unknown): string {
  const remedy = saysDiskFull(messageOf(error)) ? 'Free some space' : 'Make it writable';
  return `The state folder ${stateDir(env)} cannot be written (${messageOf(error)}). ${remedy}, or point XDG_STATE_HOME at another folder.`;
}
