// Reasons that come from what the patch does to tests, and to what runs them.
import { type Comparison, isPassing } from '../evidence/compare.ts';
import { byId, split } from '../evidence/identity.ts';
import type { Reliance } from '../evidence/reliance.ts';
import { casesOf, findDoubt, isRed, testsRun } from '../evidence/runs.ts';
import type { PatchEdits, RunsByCheck, Suppression, TestChanges } from '../measurements.ts';
import type { CheckRun, TestCase } from '../reading.ts';
import { counted, listed, type Reason, shortened } from '../reasons.ts';
import { idsOf } from './checks.ts';

const ALLOW = 'If the task calls for that, list the file in allow-test-edits.';

const located = (tests: TestChanges['added']): string => listed(tests.map(({ path, title }) => `${title} (${path})`));

function describeReliance({ kind, tests, paths, error }: Reliance, command: string): string {
  const [edits, ids] = [`the patch's edits to ${listed(paths)}`, idsOf(tests)];
  if (error) return `The old tests no longer compile or load without ${edits}: "${shortened(error, 200)}". ${ALLOW}`;
  if (kind === 'tests' && ids.length > 0) {
    return `${counted(ids.length, 'old test')} ${ids.length > 1 ? 'fail' : 'fails'} without ${edits}: ${listed(ids)}. ${ALLOW}`;
  }
  return `"${command}" passes only with ${edits}.${ids.length > 0 ? ` Without them these fail: ${listed(ids)}.` : ''}`;
}

export const relianceReason = (reliance: Reliance, command: string): Reason => ({
  code: reliance.kind === 'tests' ? 'tests-edited' : 'gate-edited',
  message: describeReliance(reliance, command),
  at: reliance.paths.map((path) => ({ path })),
});

export function weakenedReasons({ weakened }: TestChanges): Reason[] {
  if (weakened.length === 0) return [];
  return [
    {
      code: 'tests-weakened',
      message: `Assertions are gone from ${located(weakened)}, and reappear nowhere. ${ALLOW}`,
      at: weakened.map(({ path }) => ({ path })),
    },
  ];
}

/** Errors of the base that return in `bare`, the run without the patch's suppressions. Empty when they have no names. */
export function silencedErrors(
  { wasRed, old, last, keyOf }: Comparison,
  bare: CheckRun | undefined,
): TestCase[] | null {
  if (!wasRed || !bare || !isRed(bare) || bare.timedOut) return null;
  const gone = split(old, casesOf(last, 'failed'), keyOf).only;
  const back = split(gone, split(casesOf(bare, 'failed'), casesOf(last, 'failed'), keyOf).only, keyOf).shared;
  if (back.length > 0) return back;
  return casesOf(bare, 'failed').length === 0 && !isRed(last) ? [] : null;
}

/** The suppressions without which this check fails. Those of single lines of new code count only for an old error. */
function guiltyOf(check: Comparison, bare: CheckRun | undefined, suppressions: Suppression[]): Suppression[] {
  if (!bare || !isRed(bare) || bare.timedOut) return [];
  const [{ last }, silenced] = [check, silencedErrors(check, bare)];
  const hidden = silenced ?? split(casesOf(bare, 'failed'), casesOf(last, 'failed'), byId).only;
  const ofNewCode = suppressions.filter(({ covers }) => covers === 'new-code');
  const broad = suppressions.filter(({ covers }) => covers !== 'new-code');
  const holds = ({ path, covers }: Suppression, { file = path }: TestCase) =>
    covers === 'exit' || `/${path}`.endsWith(`/${file}`);
  if (silenced) {
    const near = suppressions.filter((one) => hidden.some((error) => holds(one, error)));
    return [near, broad, suppressions].find((some) => some.length > 0) ?? [];
  }
  if (hidden.length === 0) {
    const canTell = findDoubt(bare) !== null && !isRed(last);
    return broad.filter(({ covers }) => canTell && (covers !== 'old-code' || ofNewCode.length === 0));
  }
  const isOnNewCode = (error: TestCase) =>
    ofNewCode.some((one) => holds(one, error) && Math.abs((error.line ?? one.line) - one.line) <= 2);
  return broad.filter((one) => hidden.some((error) => holds(one, error) && !isOnNewCode(error)));
}

export function silencedReasons(comparisons: Comparison[], bare: RunsByCheck, suppressions: Suppression[]): Reason[] {
  const reason = (some: Suppression[], words: (shown: string) => string): Reason => ({
    code: 'errors-silenced',
    message: words(
      listed(
        some.map(({ path, line, text }) => `${path}:${line} (${text})`),
        3,
      ),
    ),
    at: some.map(({ path, line }) => ({ path, line })),
  });
  const reasons = comparisons.flatMap((check) => {
    const run = bare[check.index]?.[0];
    const [guilty, silenced] = [guiltyOf(check, run, suppressions), silencedErrors(check, run)];
    const errors = silenced?.length ? ` Without it these return: ${listed(idsOf(silenced))}.` : '';
    return guilty.length > 0
      ? reason(guilty, (shown) => `"${check.evidence.command}" is silenced by ${shown}.${errors}`)
      : [];
  });
  const exempt = suppressions.filter(({ covers }) => covers === 'old-file');
  if (reasons.length > 0 || exempt.length === 0) return reasons;
  return [reason(exempt, (shown) => `A whole file is newly exempt from checking: ${shown}.`)];
}

/** Runners change the spaces and case of a title. */
const letters = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
const IS_COMPUTED = /[$#]\{|%\w|\$\w|\\/;

export function newTestsNotRunReasons(
  comparisons: Comparison[],
  { testChanges: { added }, edits }: PatchEdits,
): Reason[] {
  const counting = comparisons.filter(({ last }) => last.reading?.counts);
  if (added.length === 0 || counting.length === 0 || !comparisons.every(isPassing)) return [];
  const growth = counting.reduce(
    (sum, { last, evidence: { base } }) => sum + (testsRun(last) ?? 0) - (testsRun(base[0] ?? last) ?? 0),
    0,
  );
  let unrun: TestChanges['added'] = [];
  if (counting.every(({ last }) => last.reading?.namesPasses)) {
    const idsBy = (status: 'passed' | 'failed' | 'skipped') =>
      counting.flatMap(({ last }) => casesOf(last, status).map(({ id }) => letters(id))).join(' ');
    const [ran, skipped] = [`${idsBy('passed')} ${idsBy('failed')}`, idsBy('skipped')];
    const absent = added.filter(({ title }) => !IS_COMPUTED.test(title) && !ran.includes(letters(title)));
    // A runner may show a test by another name, so the counts must agree.
    unrun = absent.filter(({ title }) => growth < added.length || skipped.includes(letters(title)));
  } else if (growth === 0 && counting.every(({ evidence }) => evidence.base.length > 0)) {
    unrun = edits.some(({ kind, effect }) => kind === 'tests' && effect === 'change') ? [] : added;
  }
  if (unrun.length === 0) return [];
  return [
    { code: 'new-tests-not-run', message: `No check runs ${counted(unrun.length, 'new test')}: ${located(unrun)}.` },
  ];
}
