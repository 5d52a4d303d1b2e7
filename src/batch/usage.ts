import type { Verdict } from '../verdict/schema.ts';

/** Of one run's verdicts, each stage's knows more than the last. */
const progressOf = ({ final, worker, delivery }: Verdict): number =>
  Number(worker !== null) + Number(final) * 2 + Number(delivery !== null) * 4;

/** One verdict for each run, oldest run first. Between equals, the one given later wins. */
export function distinctRuns(verdicts: Verdict[]): Verdict[] {
  const runs = new Map<string, Verdict>();
  for (const verdict of verdicts) {
    const other = runs.get(verdict.run.id);
    if (!other || progressOf(verdict) >= progressOf(other)) runs.set(verdict.run.id, verdict);
  }
  return [...runs.values()].sort((a, b) => Date.parse(a.run.startedAt) - Date.parse(b.run.startedAt));
}

/** Zero only when it is certain that no worker started; null when nobody knows. */
export function tokensOf({ worker, outcome, run, secondOpinion }: Verdict): number | null {
  const ofRoles = sum(
    [secondOpinion?.examiner, secondOpinion?.reviewer].map((role) => role?.usage?.totalTokens ?? null),
  );
  if (run.judgedFrom) return ofRoles;
  if (worker?.usage) return worker.usage.totalTokens + ofRoles;
  return worker?.ending === 'not-started' || outcome === 'skipped' ? 0 : null;
}

export function durationOf({ run }: Verdict): number | null {
  const duration = Date.parse(run.finishedAt ?? '') - Date.parse(run.startedAt);
  return duration >= 0 ? duration : null;
}

export const sum = (numbers: (number | null)[]): number => numbers.reduce<number>((total, n) => total + (n ?? 0), 0);
