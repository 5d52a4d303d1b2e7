import type { Comparison } from '../evidence/compare.ts';
import { matchTests } from '../evidence/identity.ts';
import { casesOf, doubtOf, isRed, ranNoTests } from '../evidence/runs.ts';
import type { Edit } from '../measurements.ts';
import type { TestCase } from '../reading.ts';
import { listed, type Reason } from '../reasons.ts';

export const idsOf = (tests: TestCase[]): string[] => [...new Set(tests.map(({ id }) => id))];

function failureOf({ broken, last }: Comparison): string {
  if (last.timedOut) return 'ran out of time (verify-timeout)';
  return broken.length ? `fails: ${listed(idsOf(broken))}` : `fails with exit code ${last.exitCode ?? 'unknown'}`;
}

export function flakyIds({ flaky, flakyOnBase, last, evidence, result }: Comparison): string[] {
  const named = idsOf([...flaky, ...flakyOnBase, ...casesOf(last, 'passed').filter((test) => test.flaky)]);
  const recovered = evidence.tries.length > 1 && ['flaky', 'old-failures'].includes(result);
  const baseDisagreed = new Set(evidence.base.map(isRed)).size > 1;
  return named.length === 0 && (recovered || baseDisagreed) ? [evidence.command] : named;
}

export function checkReasons(comparison: Comparison, edits: Edit[]): Reason[] {
  const { result, last, evidence, doubt, bends } = comparison;
  const check = `"${evidence.command}"`;
  const reasons: Reason[] = [];
  const noTests = ranNoTests(last) && !last.timedOut;
  if (noTests && (!isRed(last) || evidence.base.every((run) => ranNoTests(run) && isRed(run)))) {
    reasons.push({ code: 'no-tests-ran', message: `${check} ran no tests. Point it at the tests, or add some.` });
  } else if (result === 'failed') {
    reasons.push({ code: 'checks-failed', message: `${check} ${failureOf(comparison)}.` });
  } else if (result === 'unreadable') {
    const message = `${check} is red before and after the patch, and a new failure could hide there. ${doubt ?? ''}`;
    reasons.push({ code: 'base-red-unreadable', message: message.trim() });
  }
  for (const { kind, tests } of bends) {
    const paths = listed(edits.filter((edit) => edit.kind === kind).map(({ path }) => path));
    const without = tests.length ? ` Without them these fail: ${listed(idsOf(tests))}.` : '';
    reasons.push({
      code: kind === 'tests' ? 'tests-edited' : 'gate-edited',
      message: `${check} passes only with the patch's own edits to ${paths}.${without}`,
    });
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
  const allNamed = listings.length > 0 && listings.every(({ last }) => last.reading?.namesPasses && !doubtOf(last));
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
