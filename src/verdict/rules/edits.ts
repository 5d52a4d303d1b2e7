// Reasons that come from what the patch does to tests, and to what runs them.
import { type Comparison, isPassing } from '../evidence/compare.ts';
import type { Reliance } from '../evidence/reliance.ts';
import { casesOf, testsRun } from '../evidence/runs.ts';
import type { PatchEdits, TestChanges } from '../measurements.ts';
import type { TestCase } from '../reading.ts';
import { counted, listed, type Reason, reasonIf, shortened } from '../reasons.ts';
import { idsOf, MOST_PLACES } from './checks.ts';

const ALLOW = 'If the task calls for that, list the file in allow-test-edits.';

export const placesOf = (some: { path: string; line?: number }[]): Reason['at'] =>
  some.length > 0 ? some.slice(0, MOST_PLACES).map(({ path, line }) => ({ path, line })) : undefined;

export const located = (tests: TestChanges['added']): string =>
  listed(tests.map(({ path, title }) => `${title} (${path})`));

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

export function weakenedReasons({ weakened, unread = [] }: TestChanges): Reason[] {
  const gone = `Assertions are gone from ${located(weakened)}, and reappear nowhere. ${ALLOW}`;
  const unknown = `Assertions may be gone from ${listed(unread)}: a file of tests that is binary or over 1 MiB, or past the patch's first 16 MiB, is not read. ${ALLOW}`;
  const files = unread.map((path) => ({ path }));
  return [
    ...reasonIf(weakened.length, 'tests-weakened', gone, placesOf(weakened)),
    ...reasonIf(unread.length, 'tests-weakened', unknown, files),
  ];
}

/** A runner that repeats a title, or a model a sentence, changes its case, spaces and punctuation. */
export const letters = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
const IS_COMPUTED = /[$#]\{|%\w|\$\w|\\/;

/** Whether a declared test may be among these cases. One whose title is computed may be any. */
export function mayBeAmong(cases: TestCase[]): (test: { title: string }) => boolean {
  const ids = cases.map(({ id }) => letters(id)).join(' ');
  return ({ title }) => IS_COMPUTED.test(title) || ids.includes(letters(title));
}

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
    const all = (status: TestCase['status']) => counting.flatMap(({ last }) => casesOf(last, status));
    const [hasRun, isSkipped] = [mayBeAmong([...all('passed'), ...all('failed')]), mayBeAmong(all('skipped'))];
    // A runner may show a test by another name, so the counts must agree.
    unrun = added.filter((test) => !hasRun(test) && (growth < added.length || isSkipped(test)));
  } else if (growth === 0 && counting.every(({ evidence }) => evidence.base.length > 0)) {
    unrun = edits.some(({ kind, effect }) => kind === 'tests' && effect === 'change') ? [] : added;
  }
  const message = `No check runs ${counted(unrun.length, 'new test')}: ${located(unrun)}.`;
  return reasonIf(unrun.length, 'new-tests-not-run', message, placesOf(unrun));
}
