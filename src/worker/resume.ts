import { setTimeout as sleep } from 'node:timers/promises';
import { type Interruption, interruptionOf } from '../codex/turn-state.ts';
import type { RunContext } from '../commands/context.ts';
import type { Turn } from './agent.ts';
import type { CodexThread, Exec } from './codex-thread.ts';

/**
 * Seconds to wait before each resume in a row. The count starts again whenever the model gets something done.
 * Codex has already retried a transient fault for a while, and it compacts an overflowing thread when it resumes.
 */
const WAITS: Record<Interruption, number[]> = {
  'rate-limit': [2, 5, 10, 20, 30, 60, 60, 60, 120, 120, 120, 300, 300],
  transient: [1, 5, 15, 30, 60],
  overflow: [0, 0],
};

const GO_ON =
  "You were cut off by a fault of the model's service. Your changes are still in the worktree; commands that were running have ended. Go on from where you were, under the same terms.\n";

/** Null when the fault has outlasted our patience, or the wait would leave no time to work. */
export function waitBeforeResume(interruption: Interruption, resumesInARow: number, leftMs: number): number | null {
  const waitMs = (WAITS[interruption][resumesInARow] ?? Infinity) * 1000;
  return waitMs + 1000 < leftMs ? waitMs : null;
}

/** One turn, which starts Codex again whenever the model's service interrupts it. */
export async function runUntilEnded(
  { signal, progress }: RunContext,
  thread: CodexThread,
  request: Omit<Exec, 'input'>,
): Promise<Turn> {
  const deadline = Date.now() + request.timeoutMs;
  const toolCalls = () => thread.rollout?.toolCalls ?? 0;
  const whole = [request.brief, request.repair].filter(Boolean).join('\n');
  let input = (thread.resumableId && request.repair) || whole;
  for (let inARow = 0; ; inARow++) {
    const callsBefore = toolCalls();
    const turn = await thread.exec({ ...request, input, timeoutMs: deadline - Date.now() });
    if (toolCalls() > callsBefore) inARow = 0;
    const interruption = turn.ending === 'died' && turn.transient ? interruptionOf(turn.fault ?? '') : undefined;
    const waitMs = interruption ? waitBeforeResume(interruption, inARow, deadline - Date.now()) : null;
    if (waitMs === null) return turn;
    progress.info(`Resuming in ${waitMs / 1000}s, after: ${turn.fault?.slice(0, 300)}`);
    await sleep(waitMs, undefined, { signal }).catch(() => {});
    if (signal.aborted) return { ...turn, ending: 'cancelled', fault: null, transient: false };
    if (thread.isBudgetSpent(request)) return { ...turn, ending: 'over-budget', fault: null, transient: false };
    thread.markResume();
    input = thread.resumableId ? GO_ON : `${whole}\n${GO_ON}`;
  }
}
