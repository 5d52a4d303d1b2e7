import { AsyncLocalStorage } from 'node:async_hooks';
import { withLock } from '../system/lock.ts';
import { inheritedMarks } from '../system/process/process-tree.ts';
import type { RunContext } from './context.ts';

const holding = new AsyncLocalStorage<true>();

/**
 * Does `work` in one of the machine's `max-parallel-checks` slots. A call from inside `work` uses the same slot.
 * A run that a check started would wait for that check for ever, so such runs have slots of their own.
 */
export function withCheckSlot<T>(
  { settings, env, signal, progress }: Pick<RunContext, 'settings' | 'env' | 'signal' | 'progress'>,
  work: () => Promise<T>,
): Promise<T> {
  if (holding.getStore()) return work();
  const scope = inheritedMarks();
  const keys = Array.from({ length: settings.maxParallelChecks }, (_, slot) => `checks ${slot} ${scope}`);
  const onWait = () => progress.info("waiting for another task's checks to end (max-parallel-checks)");
  return withLock({ env, keys, signal, onWait }, () => holding.run(true, work));
}
