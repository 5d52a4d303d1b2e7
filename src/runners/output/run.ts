import type { Doubt, TestCase, TestCounts } from '../../verdict/reading.ts';

/** A case as its tool printed it. Its id is made last, when the package and its folder are known. */
export interface Found extends Omit<TestCase, 'id' | 'kind'> {
  name: string;
  /** The id is the file followed by `name`, which then starts with its own separator. */
  byFile?: boolean;
}

/** One run of one tool. */
export interface ToolRun {
  tool: string;
  kind: TestCase['kind'];
  cases: Found[];
  counts: TestCounts | null;
  namesPasses: boolean;
  doubt: Doubt | null;
  warnings?: number;
  /** The folder that the tool said it ran in. */
  directory?: string;
  /** The folder of its configuration, which is where it ran unless its paths lead there. */
  projectRoot?: string;
}

export const NO_TESTS: TestCounts = { passed: 0, failed: 0, skipped: 0 };

export const keyOf = ({ file, name }: Found) => `${file}${name}`;

/** The ` [project]` at the end of a name, where a runner has several. */
export const projectOf = ({ name }: Found) => / \[[^[]*\]$/.exec(name)?.[0] ?? '';

/** The failure of a file as a whole, such as one that does not load. */
export const wholeFile = (file: string): Found => ({
  name: '',
  status: 'failed',
  file,
  byFile: true,
  placeholder: true,
});

export const withStatus = (cases: Found[], status: Found['status']) => cases.filter((found) => found.status === status);

export const countsOf = (cases: Pick<TestCase, 'status'>[]): TestCounts => {
  const counts = { ...NO_TESTS };
  for (const { status } of cases) counts[status]++;
  return counts;
};

/** The sum of the numbers before these words, as in `passed|failed`, in a summary such as `2 failed, 3 passed`. */
export function numberOf(summary: string, words: string): number {
  const pattern = new RegExp(`(?<!\\d)(\\d{1,9}) (?:${words})\\b`, 'g');
  return [...summary.matchAll(pattern)].reduce((sum, match) => sum + Number(match[1]), 0);
}

export const countsIn = (summary: string, passed: string, failed: string, skipped: string): TestCounts => ({
  passed: numberOf(summary, passed),
  failed: numberOf(summary, failed),
  skipped: numberOf(summary, skipped),
});

/** For a runner that gives a total in place of its passes. */
export function outOf(total: number, failed: number, skipped: number): TestCounts {
  return { passed: Math.max(0, total - failed - skipped), failed, skipped };
}

/** Tests can print lines that look like results, so passes and skips count only when the totals bear them out. */
export function confirmed(named: Found[], counts: TestCounts): { cases: Found[]; namesPasses: boolean } {
  const seen = countsOf(named);
  return {
    cases: named.filter(({ status }) => status !== 'failed' && seen[status] === counts[status]),
    namesPasses: seen.passed === counts.passed && named.length > 0,
  };
}

/** A runner may repeat a test's heading for each of its errors. Gives the first list that has `count` tests. */
export function failuresAddingUpTo(count: number, headings: Found[], results: Found[]): Found[] | undefined {
  const byKey = new Map(headings.toReversed().map((found) => [keyOf(found), found]));
  const located = results.map((found) => byKey.get(keyOf(found)) ?? found);
  const exact = located.length === count && byKey.size < headings.length && headings.length !== count;
  return [exact ? located : headings, located, [...byKey.values()].reverse()].find((list) => list.length === count);
}

export const emptyRun = (tool: string): ToolRun => ({
  tool,
  kind: 'test',
  cases: [],
  counts: NO_TESTS,
  namesPasses: true,
  doubt: null,
});

export const indentOf = (text: string) => text.length - text.trimStart().length;

/** One case for each name, since a test can fail and then fail again in its teardown. */
export const distinct = (cases: Found[]) =>
  [...new Map(cases.toReversed().map((found) => [found.name, found])).values()].reverse();
