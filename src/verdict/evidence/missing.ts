import type { Edit } from '../measurements.ts';
import type { CheckRun, TestCase } from '../reading.ts';
import { byId, byShape, split } from './identity.ts';
import { casesOf, isTest, testsRun } from './runs.ts';

export interface Missing {
  tests: TestCase[];
  /** Further tests that vanished, where the runner's counts show it and its output names none. */
  unnamed: number;
}

/** The ids of the tests that this one may be a case of: `test_sum` for `test_sum[1-2]`, `TestSum` for `TestSum/zero`. */
const parentsOf = ({ id }: TestCase): string[] =>
  [...id.matchAll(/[[(/]| > | with data set /g)].map(({ index }) => id.slice(0, index));

const ran = (run: CheckRun): TestCase[] =>
  [...casesOf(run, 'failed').filter((test) => !test.placeholder), ...casesOf(run, 'passed')].filter(isTest);

/** Tests that ran `before` and were deleted, skipped or never reached `after`. */
export function findMissing(before: CheckRun, after: CheckRun, edits: Edit[]): Missing {
  // A test can end the process with exit code 0, before the runner has counted anything.
  const shouldCount = before.reading?.namesPasses || after.reading?.doubt !== null;
  const saysNothing = !after.reading || (after.reading.counts === null && shouldCount);
  const lostCount = Math.max(0, (testsRun(before) ?? 0) - (testsRun(after) ?? (saysNothing ? 0 : Infinity)));
  const skipped = split(casesOf(after, 'skipped'), casesOf(before, 'skipped'), byId).only;
  // What a crash named is not a list of tests. What a runner named and counted before it stopped early is.
  const namedTests = !before.reading?.doubt || before.reading.counts?.failed === casesOf(before, 'failed').length;
  const gone = split(namedTests ? ran(before) : casesOf(before, 'passed'), ran(after), byId).only;
  const { shared: nowSkipped, only: absent } = split(gone, skipped, byId);

  const namesAll = saysNothing || after.reading?.namesPasses;
  const appeared = split(ran(after), ran(before), byId).only;
  const oldTitles = new Set(lostCount === 0 ? edits.flatMap((edit) => edit.oldTitles ?? []) : []);
  const isRetitled = ({ id }: TestCase) =>
    [...oldTitles].some((title) => id.endsWith(` ${title}`)) ||
    [id, ...id.split(/ > |::|[[/.#]/)].some((part) => oldTitles.has(part));
  const nowTables = new Set(appeared.flatMap(parentsOf));
  const passed = absent.filter(({ id, status }) => status === 'passed' && !nowTables.has(id));
  const failed = absent.filter(({ status }) => status === 'failed');
  const unexplained = [...failed, ...split(passed, appeared, byShape).only].filter((test) => !isRetitled(test));
  const tests = [...nowSkipped, ...(namesAll ? unexplained : [])];
  const allNamed = namesAll && before.reading?.namesPasses;
  return { tests, unnamed: allNamed ? 0 : Math.max(0, lostCount - tests.length) };
}
