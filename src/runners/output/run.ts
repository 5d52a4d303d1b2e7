import { type Doubt, doubt, type TestCase, type TestCounts } from '../../verdict/reading.ts';
import type { MemoryLimit } from './memory-limit.ts';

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

/**
 * - `idle`: nothing of this tool so far.
 * - `possible`: it may be running, but other readers should see the output too.
 * - `running`: the output is this tool's, whatever it looks like.
 * - `ended`: that was its last line.
 * - `over`: it ended before that line.
 */
export type Progress = 'idle' | 'possible' | 'running' | 'ended' | 'over';

/** Reads one run of one tool. */
export interface Reader {
  line(text: string): Progress;
  /** Null when what it saw could as well have been something else. */
  finish(): ToolRun | null;
}

export const NO_TESTS: TestCounts = { passed: 0, failed: 0, skipped: 0 };

export const withStatus = (cases: Found[], status: Found['status']) => cases.filter((found) => found.status === status);

export const countsOf = (cases: Pick<TestCase, 'status'>[]): TestCounts => {
  const counts = { ...NO_TESTS };
  for (const { status } of cases) counts[status]++;
  return counts;
};

/** The sum of the numbers before these words in a summary such as `2 failed, 3 passed`. */
export function numberOf(summary: string, ...words: string[]): number {
  const pattern = new RegExp(`(?<!\\d)(\\d{1,9}) (?:${words.join('|')})\\b`, 'g');
  return [...summary.matchAll(pattern)].reduce((sum, match) => sum + Number(match[1]), 0);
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
  const key = (found: Found) => `${found.file}${found.name}`;
  const byKey = new Map(headings.toReversed().map((found) => [key(found), found]));
  const located = results.map((found) => byKey.get(key(found)) ?? found);
  const exact = located.length === count && byKey.size < headings.length && headings.length !== count;
  return [exact ? located : headings, located, [...byKey.values()].reverse()].find((list) => list.length === count);
}

export const testRun = (tool: string, run: Partial<ToolRun>): ToolRun => ({
  tool,
  kind: 'test',
  cases: [],
  counts: null,
  namesPasses: false,
  doubt: null,
  ...run,
});

export const emptyRun = (tool: string) => testRun(tool, { counts: NO_TESTS, namesPasses: true });

export const indentOf = (text: string) => text.length - text.trimStart().length;

/** The suites that enclose a line of an indented tree. */
export class Outline {
  private readonly titles: string[] = [];

  open(depth: number, title: string): void {
    if (depth > Math.min(this.titles.length, 100)) return;
    this.titles.length = depth;
    this.titles.push(title);
  }

  close(depth: number): void {
    this.titles.length = Math.min(depth, this.titles.length);
  }

  at(depth: number): string | undefined {
    return this.titles[depth];
  }

  path(depth: number, title: string): string {
    return [...this.titles.slice(0, depth), title].join(' > ');
  }
}

/** The run of a runner that gave totals. `results` are its lines for each test, where it prints them. */
export function talliedRun(tool: string, counts: TestCounts, failures: Found[], results: Found[] = []): ToolRun {
  const { cases, namesPasses } = confirmed(results, counts);
  return testRun(tool, {
    cases: [...cases, ...failures],
    counts,
    namesPasses: namesPasses || counts.passed === 0,
    doubt: failures.length === counts.failed ? null : doubt('miscounted', tool),
  });
}

export const unfinishedRun = (tool: string, failures: Found[]) =>
  testRun(tool, { cases: failures, doubt: doubt('no-summary', tool) });

/** One case for each name, since a test can fail and then fail again in its teardown. */
export const distinct = (cases: Found[]) =>
  [...new Map(cases.toReversed().map((found) => [found.name, found])).values()].reverse();

/** A reader that gathers a runner's line for each test, and apart from those its list of failures. */
export abstract class LineReader implements Reader {
  protected readonly memoryLimit: MemoryLimit;
  protected readonly results: Found[] = [];
  protected readonly failures: Found[] = [];

  constructor(memoryLimit: MemoryLimit) {
    this.memoryLimit = memoryLimit;
  }

  abstract line(text: string): Progress;
  abstract finish(): ToolRun | null;

  protected fail(name: string, file?: string, line?: string): Found {
    return this.memoryLimit.keep(this.failures, {
      name,
      status: 'failed',
      file,
      line: line ? Number(line) : undefined,
    });
  }
}
