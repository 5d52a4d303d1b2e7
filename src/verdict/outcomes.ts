import { OUTCOMES } from '../settings/outcome-names.ts';

export { OUTCOMES };
export type Outcome = (typeof OUTCOMES)[number];

type Ended = { outcome: Outcome; reasons: { code: string }[] };

export const EXIT_CODES: Record<Outcome, number> = {
  passed: 0,
  'stranded-passing': 10,
  'needs-review': 12,
  unverified: 13,
  failed: 1,
  'stranded-failing': 11,
  'no-changes': 14,
  'worker-failed': 15,
  error: 2,
  skipped: 0,
};

/** An empty patch that the task allowed: exit 0 and a green step. */
export function isAllowedNoChange(verdict: Ended): boolean {
  return verdict.outcome === 'no-changes' && verdict.reasons.some(({ code }) => code === 'no-changes-allowed');
}

/** A delivery that failed turns an otherwise clean exit into an error; it never changes the outcome. */
export function exitCodeOf(verdict: Ended & { delivery: { problems: unknown[] } | null }): number {
  const code = isAllowedNoChange(verdict) ? 0 : EXIT_CODES[verdict.outcome];
  return code === 0 && verdict.delivery?.problems.length ? EXIT_CODES.error : code;
}
