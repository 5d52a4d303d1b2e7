import type { CheckRun, TestCase } from '../reading.ts';

export const casesOf = (run: CheckRun | undefined, status: TestCase['status']): TestCase[] =>
  run?.reading?.cases.filter((test) => test.status === status) ?? [];

export const isTest = (test: TestCase): boolean => test.kind === 'test';

/** A runner's own tally of failures counts even when something swallowed its exit code. */
export function isRed(run: CheckRun): boolean {
  return run.exitCode !== 0 || run.timedOut || (run.reading?.doubt === null && casesOf(run, 'failed').some(isTest));
}

/** How many tests ran, or null when the runner does not say. */
export function testsRun(run: CheckRun): number | null {
  const counts = run.reading?.counts;
  return counts ? counts.passed + counts.failed : null;
}

export const ranNoTests = (run: CheckRun): boolean => testsRun(run) === 0 && casesOf(run, 'failed').length === 0;

/** Why a red run's named failures cannot be taken for all of them; null when they can. */
export function doubtOf(run: CheckRun): string | null {
  if (!isRed(run)) return null;
  if (run.timedOut) return 'It ran out of time. Raise verify-timeout.';
  if (run.exitCode === null || run.exitCode > 255 || [134, 137, 139].includes(run.exitCode)) {
    return 'It was killed by a signal.';
  }
  if (run.reading?.doubt) return run.reading.doubt;
  if (casesOf(run, 'failed').length === 0) {
    return 'Its output names no failing test. Have it write JUnit XML and set test-report, or make it green.';
  }
  return run.cutShort;
}
