import type { Interruption } from '../codex/turn-state.ts';

/**
 * Seconds to wait before each resume in a row. The count starts again whenever the model gets something done.
 * Codex has already retried a transient fault for a while, and it compacts an overflowing thread when it resumes.
 */
const WAITS: Record<Interruption, number[]> = {
  'rate-limit': [2, 5, 10, 20, 30, 60, 60, 60, 120, 120, 120, 300, 300],
  transient: [1, 5, 15, 30, 60],
  overflow: [0, 0],
};

export const GO_ON =
  "You were cut off by a fault of the model's service. Your changes are still in the worktree; commands that were running have ended. Go on from where you were, under the same terms.\n";

/** Null when the fault has outlasted our patience, or the wait would leave no time to work. */
export function waitBeforeResume(interruption: Interruption, resumesInARow: number, leftMs: number): number | null {
  const waitMs = (WAITS[interruption][resumesInARow] ?? Infinity) * 1000;
  return waitMs + 1000 < leftMs ? waitMs : null;
}
