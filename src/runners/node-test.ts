/** What node:test's reporters have in common. */

import { isTestFile, isTestSupport } from '../verdict/test-files.ts';
import { Reader } from './output/reader.ts';
import { countsOf, emptyRun, type Found, type ToolRun, wholeFile, withStatus } from './output/run.ts';

const TOTAL = /^[#ℹ] (tests|suites|pass|fail|cancelled|skipped|todo|duration_ms) (\d[\d.]*)$/;

export interface NodeResult extends Found {
  /** A suite, or a test with subtests. */
  isParent: boolean;
  /** A parent that failed by itself, and not only through a subtest. */
  failedItself?: boolean;
  /** Node gives durations to the nanosecond, so a line of the spec reporter without one is more likely a test's own. */
  isTimed?: boolean;
}

/** Node reports a file under its own name when it fails to load, or when it holds no tests. */
export function namesAFile(name: string): boolean {
  if (!/\.[cm]?[jt]sx?$/.test(name)) return false;
  return name.startsWith('/')
    ? !name.includes(' > ') && name.includes('/', 1)
    : !name.includes(' ') && (isTestFile(name) || isTestSupport(name));
}

const isWholeFile = ({ name, file, line = 1 }: NodeResult) => line === 1 && (file === name || namesAFile(name));

export abstract class NodeReader extends Reader {
  protected readonly entries: NodeResult[] = [];
  private readonly counts = new Map<string, number>();

  /** Whether the line was one of the totals. */
  protected readTotal(text: string): boolean {
    const [, name, value] = TOTAL.exec(text) ?? [];
    if (name === 'tests') this.counts.clear();
    if (name !== undefined) this.counts.set(name, Number(value));
    return name !== undefined;
  }

  protected get hasTotals(): boolean {
    return ['tests', 'pass', 'fail', 'duration_ms'].every((name) => this.counts.has(name));
  }

  protected sum(...names: string[]): number {
    return names.reduce((sum, name) => sum + (this.counts.get(name) ?? 0), 0);
  }

  protected runOf(entries: NodeResult[], isWhole: boolean): ToolRun {
    const cases: Found[] = [];
    let emptyFiles = 0;
    for (const entry of entries) {
      const failed = entry.status === 'failed';
      if (entry.isParent) {
        if (failed && entry.failedItself) cases.push({ ...entry, placeholder: true });
      } else if (failed && isWholeFile(entry)) cases.push(wholeFile(entry.file ?? entry.name));
      else if (!failed && namesAFile(entry.name)) emptyFiles++;
      else cases.push(entry);
    }
    if (!this.hasTotals) return this.unfinished(cases);

    const failures = withStatus(cases, 'failed');
    if (this.sum('tests') === emptyFiles && failures.length === 0) return emptyRun(this.tool);
    const parents = entries.filter(({ isParent }) => isParent);
    const failedEntries = countsOf(entries).failed;
    const failedLeaves = failedEntries - countsOf(parents).failed;
    const failed = this.sum('fail', 'cancelled');
    // Node counts a test with subtests as a test, but not a suite.
    const failuresAddUp = failedLeaves <= failed && failed <= failedEntries;
    const addsUp = isWhole && failuresAddUp;
    if (entries.length === this.sum('tests', 'suites'))
      return this.run({ cases, counts: countsOf(cases), namesPasses: true, addsUp });

    const passedParents = parents.length - this.sum('suites') - (failed - failedLeaves);
    const passed = Math.max(0, this.sum('pass') - emptyFiles - Math.max(0, passedParents));
    const counts = { passed, failed: failuresAddUp ? failures.length : failed, skipped: this.sum('skipped', 'todo') };
    return this.run({ cases: failures, counts, addsUp });
  }
}
