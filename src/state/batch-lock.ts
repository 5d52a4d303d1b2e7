import { realpathSync } from 'node:fs';
import { acquireLock, type Lock } from '../system/lock.ts';

/** Null while a batch is running in this folder. */
export const lockBatch = (env: NodeJS.ProcessEnv, dir: string): Lock | null =>
  acquireLock(env, `batch ${realpathSync(dir)}`);
