import type { Outcome } from './outcomes.ts';

/** The one ranking of outcomes. Lower is better. */
const RANKS: Record<Outcome, number> = {
  passed: 0,
  'stranded-passing': 1,
  'needs-review': 2,
  unverified: 3,
  failed: 4,
  'stranded-failing': 4,
  'no-changes': 5,
  'worker-failed': 6,
  error: 7,
  skipped: 8,
};

export const rankOf = (outcome: Outcome): number => RANKS[outcome];

/** The checks pass, and nothing asks for a closer look. */
export const isPassing = ({ outcome }: { outcome: Outcome }): boolean => RANKS[outcome] <= RANKS['stranded-passing'];
