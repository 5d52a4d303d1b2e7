import { setTimeout as sleep } from 'node:timers/promises';
import { isTransient } from './failures.ts';
import type { ForgeAccess } from './forge.ts';

export const RETRIES = 2;

/** A forge on this machine has no abuse limits to respect and no outage to wait for. */
export const isLoopback = ({ apiUrl }: ForgeAccess): boolean =>
  /^https?:\/\/(127(\.\d+){3}|\[::1\]|([\w-]+\.)*localhost)(:\d+)?(\/|$)/.test(apiUrl);

export const retryPauseMs = (access: ForgeAccess): number => (isLoopback(access) ? 10 : 1500);

/** A write whose answer was lost may have gone through, so `find` looks for its result before each repeat. */
export async function createOnce<T>(
  access: ForgeAccess,
  create: () => Promise<T>,
  find: () => Promise<T | undefined>,
): Promise<T> {
  for (let failures = 1; ; failures++) {
    try {
      return await create();
    } catch (error) {
      if (!isTransient(error)) throw error;
      await sleep(retryPauseMs(access) * failures ** 2, undefined, { signal: access.signal });
      const found = await find();
      if (found !== undefined) return found;
      if (failures > RETRIES) throw error;
    }
  }
}

/** For a POST or a git command that does no harm when it happens twice. */
export function repeatable<T>(access: ForgeAccess, act: () => Promise<T>): Promise<T> {
  return createOnce(access, act, async () => undefined);
}
