/** What a check's output or JUnit files say, test by test. The readers make it; the rules compare it. */

export interface TestCase {
  /** The same in every tree and whether the test passes or fails. Same-named tests repeat the id. */
  id: string;
  status: 'passed' | 'failed' | 'skipped';
  /** A compiler's or linter's error is a failed case whose id leaves out the line. */
  kind: 'test' | 'diagnostic';
  /** Relative to the repository's root where the output allows, else as the tool printed it. */
  file?: string;
  line?: number;
  /** The runner's own retry passed after a failure. */
  flaky?: boolean;
  /** The failure of a file, suite or hook rather than of one test. Once fixed it is gone, not passed. */
  placeholder?: boolean;
}

export interface TestCounts {
  passed: number;
  failed: number;
  skipped: number;
}

export interface Reading {
  /** One entry for each run of a tool seen in the output, in order. */
  tools: { name: string; failed: boolean }[];
  cases: TestCase[];
  /** The runners' own totals, summed. Null when no test runner gave any, as with diagnostics alone. */
  counts: TestCounts | null;
  /** Every passing test is in `cases`. False when some runner names only its failures. */
  namesPasses: boolean;
  /** Why the named failures may not be all of them: they do not add up, a crash, a stop at the first. */
  doubt: string | null;
}
