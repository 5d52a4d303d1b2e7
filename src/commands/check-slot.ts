import { AsyncLocalStorage } from 'node:async_hooks';
import { setTimeout as sleep } from 'node:timers/promises';
import { preparesTree } from '../settings/command-lines.ts';
import { withLock } from '../system/lock.ts';
import { portsOf } from '../system/process/ports.ts';
import { inheritedMarks } from '../system/process/process-tree.ts';
import type { RunContext } from './context.ts';

type Waiter = Pick<RunContext, 'settings' | 'env' | 'job' | 'signal' | 'progress'>;

const FIRST_RANDOM_PORT = 32_768;
const POLL_MS = 250;

const holding = new AsyncLocalStorage<true>();

/**
 * Does `work` in one of the machine's `max-parallel-checks` slots. A call from inside `work` uses the same slot.
 * A run that a check started would wait for that check for ever, so such runs have slots of their own.
 */
export function withSlot<T>({ settings, env, signal, progress }: Waiter, work: () => Promise<T>): Promise<T> {
  if (holding.getStore()) return work();
  const scope = inheritedMarks();
  const keys = Array.from({ length: settings.maxParallelChecks }, (_, slot) => `checks ${slot} ${scope}`);
  const onWait = () => progress.info("waiting for another task's checks to end (max-parallel-checks)");
  return withLock({ env, keys, signal, onWait }, () => holding.run(true, work));
}

/** A port that setup would ask for, on which a worker's server listens now. */
function takenPort({ job: { workerMarks, setupPorts } }: Waiter): number | undefined {
  return [...workerMarks].flatMap(portsOf).find((port) => port < FIRST_RANDOM_PORT || setupPorts.has(port));
}

/** `withSlot`, at a time when no worker of the job has a server that would answer in place of this tree's. */
export async function withCheckSlot<T>(context: Waiter, work: () => Promise<T>): Promise<T> {
  const { settings, signal, progress } = context;
  if (holding.getStore() || settings.maxParallelChecks > 1 || !preparesTree(settings)) return withSlot(context, work);
  for (;;) {
    const done = await withSlot(context, async () => takenPort(context) ?? { result: await work() });
    if (typeof done === 'object') return done.result;
    // The slot is free meanwhile, since that worker's run may need it.
    progress.info(`waiting for the worker whose setup holds port ${done}`);
    while (takenPort(context) && !signal.aborted) await sleep(POLL_MS);
  }
}
