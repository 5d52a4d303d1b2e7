import type { Settings } from '../settings/table.ts';
import type { Environment } from '../system/environment.ts';
import type { Exit } from '../system/process/supervise.ts';
import type { Ending, Usage, Worker } from '../verdict/schema.ts';

export const isSandboxed = ({ workerCommand, sandbox }: Settings): boolean =>
  !workerCommand && sandbox !== 'danger-full-access';

export interface TurnRequest {
  brief: string;
  /** What went wrong last time, from the second turn on. */
  repair: string | null;
  /** Files to show with the brief. */
  images?: string[];
  env: Environment;
  timeoutMs: number;
  /** Called when the worker may have changed files. */
  onActivity(): void;
  /** Told the thread's running total. True stops the turn. */
  isBudgetSpent(threadTokens: number): boolean;
}

export interface Turn {
  ending: Ending;
  exitCode: number | null;
  fault: string | null;
  /** The fault may pass, so another turn is worth its cost. */
  transient: boolean;
  /** The agent never got as far as the task. */
  launchFailed: boolean;
  /** For the whole thread so far. */
  usage: Usage | null;
  finalMessage: string | null;
  /** What it offered as its report. */
  reportText: string | null;
  usedTools: boolean | null;
  codex?: Worker['codex'];
}

export type Agent = (request: TurnRequest) => Promise<Turn>;

/** How a process ended, for an agent that did not say so itself. */
export function endingOfExit(
  { stoppedBy, signal, code, launchError }: Exit,
  wasIdle: boolean,
): Pick<Turn, 'ending' | 'fault' | 'transient'> {
  if (stoppedBy && wasIdle) return { ending: 'timed-out', fault: 'it was idle for its idle-timeout', transient: true };
  if (stoppedBy === 'abort') return { ending: 'cancelled', fault: null, transient: false };
  if (stoppedBy === 'timeout') return { ending: 'timed-out', fault: 'it reached its timeout', transient: false };
  const fault = launchError ?? (signal ? `killed by ${signal}` : `exit code ${code}`);
  return { ending: 'died', fault, transient: false };
}
