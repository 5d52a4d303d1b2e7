import { describeDoubt, describeLack } from '../doubts.ts';
import type { Comparison } from '../evidence/compare.ts';
import { matchTests } from '../evidence/identity.ts';
import { casesOf, findDoubt, isRed, ranNoTests } from '../evidence/runs.ts';
import type { Measurements } from '../measurements.ts';
import type { TestCase } from '../reading.ts';
import { listed, type Place, type Reason, reasonIf } from '../reasons.ts';

export const NOT_THE_PATCH =
  'Something outside the patch has changed, such as a service or files that a run left behind. Mend that, and judge the patch again.';

export const MOST_PLACES = 50;

export const idsOf = (tests: TestCase[]): string[] => [...new Set(tests.map(({ id }) => id))];

/** Where these tests or errors are, as far as the output gave a path in the repository. */
export const placesOf = (tests: TestCase[]): Place[] =>
  tests
    .flatMap(({ file, line }) => (file && !/^(\/|\.\.\/)/.test(file) ? { path: file, line } : []))
    .slice(0, MOST_PLACES);

export function failureOf({ broken, last }: Comparison): string {
  if (last.notFound) return `cannot run (${describeLack(last.notFound)})`;
  if (last.timedOut) return 'ran out of time (verify-timeout)';
  return broken.length ? `fails: ${listed(idsOf(broken))}` : `fails with exit code ${last.exitCode ?? 'unknown'}`;
}

export function flakyIds({ flaky, flakyOnBase, last, evidence, result }: Comparison): string[] {
  const named = idsOf([...flaky, ...flakyOnBase, ...casesOf(last, 'passed').filter((test) => test.flaky)]);
  const recovered = evidence.tries.length > 1 && ['flaky', 'old-failures'].includes(result);
  const baseDisagreed = new Set(evidence.base.map(isRed)).size > 1;
  return named.length === 0 && (recovered || baseDisagreed) ? [evidence.command] : named;
}

export function setupReasons({ setupFailure, baseSetupFailsNow }: Measurements): Reason[] {
  if (!setupFailure) return [];
  if (!baseSetupFailsNow) return [{ code: 'setup-failed', message: `With the patch, ${setupFailure}` }];
  const message = `Setup fails with the patch, and now fails on the base too. ${NOT_THE_PATCH} With the patch, ${setupFailure}`;
  return [{ code: 'environment-changed', message }];
}

export function changedFileReasons({ changedByChecks }: Measurements): Reason[] {
  const message = `The checks themselves changed ${listed(changedByChecks)}. Those changes are not in the patch.`;
  return reasonIf(changedByChecks.length, 'checks-changed-files', message);
}

export function checkReasons(comparison: Comparison): Reason[] {
  const { result, last, evidence, doubt, notThePatch, broken } = comparison;
  const check = `"${evidence.command}"`;
  const reasons: Reason[] = [];
  const noTests = ranNoTests(last) && !last.timedOut;
  if (noTests && (!isRed(last) || evidence.base.every((run) => ranNoTests(run) && isRed(run)))) {
    reasons.push({ code: 'no-tests-ran', message: `${check} ran no tests. Point it at the tests, or add some.` });
  } else if (result === 'failed') {
    reasons.push({ code: 'checks-failed', message: `${check} ${failureOf(comparison)}.`, at: placesOf(broken) });
  } else if (result === 'unreadable' && !notThePatch) {
    const message = `${check} is red before and after the patch, and a new failure could hide there.`;
    reasons.push({ code: 'base-red-unreadable', message: doubt ? `${message} ${describeDoubt(doubt)}` : message });
  } else if (last.unreadReport) {
    const message = `${check} wrote a report that may hold failures. ${describeDoubt(last.unreadReport)}`;
    reasons.push({ code: 'test-report-unreadable', message });
  }
  const flaky = flakyIds(comparison);
  if (flaky.length > 0) reasons.push({ code: 'flaky', message: `Both failed and passed: ${listed(flaky)}.` });
  return reasons;
}

/** An absent test did not pass. Where a runner names only failures, the most we can see is one that went away. */
export function mustPassReasons(comparisons: Comparison[], patterns: string[]): Reason[] {
  const seen = comparisons.flatMap(({ last, fixed, flaky }) => [
    ...(last.reading?.cases ?? []).filter((test) => !flaky.some(({ id }) => id === test.id)),
    ...[...fixed, ...flaky].map((test) => ({ ...test, status: 'passed' })),
  ]) as TestCase[];
  const listings = comparisons.filter(
    ({ last }) => last.reading?.cases.some(({ kind }) => kind === 'test') || last.reading?.counts,
  );
  const allNamed = listings.length > 0 && listings.every(({ last }) => last.reading?.namesPasses && !findDoubt(last));
  return patterns.flatMap((pattern): Reason[] => {
    const matching = seen.filter(matchTests(pattern));
    const notGreen = idsOf(matching.filter(({ status }) => status !== 'passed'));
    const setting = `must-pass "${pattern}"`;
    if (notGreen.length) return [{ code: 'checks-failed', message: `${setting} is not green: ${listed(notGreen)}.` }];
    if (matching.length) return [];
    const namesFile = /\.\w+\b|\//.test(pattern) && seen.some(({ file }) => !file);
    if (allNamed && !namesFile) return [{ code: 'checks-failed', message: `${setting} matches no test that ran.` }];
    const remedy = 'Give the id as the runner prints it, use a verbose reporter, or set test-report.';
    return [{ code: 'must-pass-unseen', message: `No check names a passing test that matches ${setting}. ${remedy}` }];
  });
}
