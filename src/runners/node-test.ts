/** What node:test's reporters have in common. */

import { type Doubt, doubt } from '../verdict/reading.ts';
import { isTestFile, isTestSupport } from '../verdict/test-files.ts';
import { countsOf, emptyRun, type Found, type ToolRun, testRun } from './output/run.ts';

const TOOL = 'node:test';
const TOTAL = /^[#ℹ] (tests|suites|pass|fail|cancelled|skipped|todo|duration_ms) (\d[\d.]*)$/;

export interface NodeResult extends Found {
  /** A suite, or a test with subtests. */
  isParent: boolean;
  /** A parent that failed by itself, and not only through a subtest. */
  failedItself?: boolean;
}

/** Node reports a file under its own name when it fails to load, or when it holds no tests. */
export function namesAFile(name: string): boolean {
  if (!/\.[cm]?[jt]sx?$/.test(name)) return false;
  return name.startsWith('/')
    ? !name.includes(' > ') && name.includes('/', 1)
    : !name.includes(' ') && (isTestFile(name) || isTestSupport(name));
}

const isWholeFile = ({ name, file, line = 1 }: NodeResult) => line === 1 && (file === name || namesAFile(name));

export class Totals {
  private readonly values = new Map<string, number>();

  /** Whether the line was one of the totals. */
  read(text: string): boolean {
    const [, name, value] = TOTAL.exec(text) ?? [];
    if (name === 'tests') this.values.clear();
    if (name !== undefined) this.values.set(name, Number(value));
    return name !== undefined;
  }

  get complete(): boolean {
    return ['tests', 'pass', 'fail', 'duration_ms'].every((name) => this.values.has(name));
  }

  sum(...names: string[]): number {
    return names.reduce((sum, name) => sum + (this.values.get(name) ?? 0), 0);
  }
}

export function nodeRun(entries: NodeResult[], totals: Totals, ownDoubt: Doubt | null): ToolRun {
  const cases: Found[] = [];
  let emptyFiles = 0;
  let failedParents = 0;
  for (const entry of entries) {
    const failed = entry.status === 'failed';
    if (entry.isParent) {
      if (failed) failedParents++;
      if (failed && entry.failedItself) cases.push({ ...entry, placeholder: true });
    } else if (failed && isWholeFile(entry)) {
      cases.push({ name: '', status: 'failed', file: entry.file ?? entry.name, byFile: true, placeholder: true });
    } else if (!failed && namesAFile(entry.name)) emptyFiles++;
    else cases.push(entry);
  }
  if (!totals.complete) return testRun(TOOL, { cases, doubt: doubt('no-summary', TOOL) });

  const failures = cases.filter(({ status }) => status === 'failed');
  if (totals.sum('tests') === emptyFiles && failures.length === 0) return emptyRun(TOOL);
  const failedLeaves = entries.filter((entry) => entry.status === 'failed' && !entry.isParent).length;
  const failed = totals.sum('fail', 'cancelled');
  // Node counts a test with subtests as a test, but not a suite.
  const failuresAddUp = failedLeaves <= failed && failed <= failedLeaves + failedParents;
  const expected = totals.sum('tests', 'suites');

  const found = ownDoubt ?? (failuresAddUp ? null : doubt('miscounted', TOOL));
  if (entries.length === expected)
    return testRun(TOOL, { cases, counts: countsOf(cases), namesPasses: true, doubt: found });

  const passedParents =
    entries.filter((entry) => entry.isParent).length - totals.sum('suites') - (failed - failedLeaves);
  const passed = Math.max(0, totals.sum('pass') - emptyFiles - Math.max(0, passedParents));
  const counts = { passed, failed: failuresAddUp ? failures.length : failed, skipped: totals.sum('skipped', 'todo') };
  return testRun(TOOL, { cases: failures, counts, doubt: found });
}
