// Each is null while a live process holds it.
import { realpathSync } from 'node:fs';
import { acquireLock, type Lock } from '../system/lock.ts';

export const lockBatch = (env: NodeJS.ProcessEnv, dir: string): Lock | null =>
  acquireLock(env, `batch ${realpathSync(dir)}`);

export const lockFolder = (env: NodeJS.ProcessEnv, dir: string): Lock | null =>
  acquireLock(env, `folder ${realpathSync(dir)}`);
