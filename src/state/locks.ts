// Each is null while a live process holds it.
import { realpathSync } from 'node:fs';
import { acquireLock, type Lock } from '../system/lock.ts';
import { stateFolderProblem } from '../system/state-dirs.ts';

export function lockBatch(env: NodeJS.ProcessEnv, dir: string): Lock | null {
  const key = `batch ${realpathSync(dir)}`;
  try {
    return acquireLock(env, key);
  } catch (error) {
    throw new Error(stateFolderProblem(env, error));
  }
}

export const lockFolder = (env: NodeJS.ProcessEnv, dir: string): Lock | null =>
  acquireLock(env, `folder ${realpathSync(dir)}`);
