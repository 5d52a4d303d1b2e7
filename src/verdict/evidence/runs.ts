import { type CheckRun, type Doubt, doubt, type TestCase } from '../reading.ts';

export const casesOf = (run: CheckRun | undefined, status: TestCase['status']): TestCase[] =>
  run?.reading?.cases.filter((test) => test.status === status) ?? [];

export const isTest = (test: TestCase): boolean => test.kind === 'test';

/** A runner's own tally of failures counts even when something swallowed its exit code. */
export function isRed(run: CheckRun): boolean {
  const isTallied = run.reading?.doubt === null || Boolean(run.reading?.counts?.failed);
  return run.exitCode !== 0 || run.timedOut || (isTallied && casesOf(run, 'failed').some(isTest));
}

/** How many tests ran, or null when the runner does not say. */
export function testsRun(run: CheckRun): number | null {
  const counts = run.reading?.counts;
  return counts ? counts.passed + counts.failed : null;
}

export const ranNoTests = (run: CheckRun): boolean => testsRun(run) === 0 && casesOf(run, 'failed').length === 0;

/** Why a red run's named failures cannot be taken for all of them; null when they can. */
export function findDoubt(run: CheckRun): Doubt | null {
  if (!isRed(run)) return null;
  if (run.timedOut) return doubt('timed-out');
  if (run.exitCode === null || run.exitCode > 255 || [134, 137, 139].includes(run.exitCode)) return doubt('killed');
  const unnamed = casesOf(run, 'failed').length === 0 ? doubt('unread-output') : null;
  return run.unreadReport ?? run.reading?.doubt ?? unnamed ?? run.cutShort;
}
