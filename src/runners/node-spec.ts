import { doubt } from '../verdict/reading.ts';
import { NodeReader, type NodeResult } from './node-test.ts';
import type { Progress } from './output/reader.ts';
import type { Found, ToolRun } from './output/run.ts';
import { named, type Runner } from './runner.ts';

const RESULT = /^( *)([✔✖﹣⚠▶]) (.+)$/;
const DURATION = / \(\d+(\.\d+)?ms\)(?: # (.*))?$/;

function parse(mark: string, rest: string) {
  const duration = DURATION.exec(rest);
  const title = rest.slice(0, duration?.index);
  const isSkipped = mark === '﹣' || mark === '⚠' || duration?.[2] !== undefined;
  const status: Found['status'] = isSkipped ? 'skipped' : mark === '✖' ? 'failed' : 'passed';
  return { title, status, hasDuration: duration !== null, isTimed: duration?.[1] !== undefined };
}

/** A failure is in the list, or else it is a parent's and directly follows that of its subtest. */
function isExplained(entry: NodeResult, index: number, failed: NodeResult[]): boolean {
  return Boolean(entry.failedItself || (entry.isParent && failed[index - 1]?.name.startsWith(entry.name)));
}

/** node:test's spec reporter, which has no first line of its own and passes on what tests print. */
class NodeSpecReader extends NodeReader {
  private inList = false;
  /** Locations in the list that no name has followed. */
  private unnamed = 0;
  private location: RegExpExecArray | null = null;

  line(text: string): Progress {
    if (this.hasTotals) return this.afterTotals(text);
    const [, indent, mark = '', rest = ''] = RESULT.exec(text) ?? [];
    if (indent !== undefined) this.result(indent.length >> 1, mark, rest);
    else if (text.startsWith('ℹ ') && this.readTotal(text)) this.started = true;
    if (this.hasTotals) return 'running';
    return this.started ? 'possible' : 'idle';
  }

  private result(depth: number, mark: string, rest: string): void {
    const { title, status, hasDuration, isTimed } = parse(mark, rest);
    if (mark === '▶' && !hasDuration) {
      this.outline.open(depth, title);
      return;
    }
    // Only a cancelled or skipped test, which is in a suite, can lack a duration.
    if (!hasDuration && (mark === '✔' || (!this.started && this.outline.at(0) === undefined))) return;
    if (!isTimed && !this.started && mark === '✔') return;
    const isParent = this.outline.at(depth) === title;
    this.memoryLimit.keep(this.entries, { name: this.outline.path(depth, title), status, isParent, isTimed });
    if (isParent) this.outline.close(depth);
    this.started ||= isTimed;
  }

  private afterTotals(text: string): Progress {
    if (text.startsWith(' ')) this.message.line(text);
    if (text === '' || text.startsWith('ℹ ') || (this.inList && text.startsWith(' '))) return 'running';
    if (text === '✖ failing tests:') {
      this.inList = true;
      return 'running';
    }
    const { location } = this;
    this.location = this.inList ? /^test at (.+):(\d+):\d+$/.exec(text) : null;
    if (this.location) {
      this.unnamed++;
      return 'running';
    }
    const [, , mark, rest = ''] = RESULT.exec(text) ?? [];
    if (!location || mark === undefined) return 'over';
    this.unnamed--;
    const { title, status } = parse(mark, rest);
    this.message.open(status === 'failed' ? [this.fail(title, location[1], location[2])] : []);
    return 'running';
  }

  /** The list after the totals has locations but no suites, in the order of the results. Tells if all of it was paired. */
  private locateFailures(): boolean {
    let next = 0;
    const failed = this.entries.filter(({ status }) => status === 'failed');
    const isNamed = (entry: NodeResult | undefined, title: string) =>
      entry?.name === title || entry?.name.endsWith(` > ${title}`);
    for (const [index, entry] of failed.entries()) {
      const listed = this.failures[next];
      if (!listed || !isNamed(entry, listed.name)) continue;
      // A parent that failed only through a subtest is not listed, but a later test of its name may be.
      const isRepeated = this.failures[next + 1]?.name === listed.name;
      if (entry.isParent && !isRepeated && !failed[index + 1]?.isParent && isNamed(failed[index + 1], listed.name))
        continue;
      Object.assign(entry, { file: listed.file, line: listed.line, error: listed.error, failedItself: true });
      next++;
    }
    return next === this.failures.length && this.unnamed === 0;
  }

  finish(): ToolRun | null {
    if (!this.hasTotals && !this.entries.some(({ status, isTimed }) => isTimed && status === 'failed')) return null;
    const isPaired = this.locateFailures();
    let entries = this.entries;
    if (this.hasTotals && entries.length > this.sum('tests', 'suites')) {
      entries = entries.filter((entry) => entry.isTimed || entry.isParent || entry.failedItself);
    }
    const isWhole = isPaired && entries.filter(({ status }) => status === 'failed').every(isExplained);
    return this.runOf(entries, isWhole);
  }
}

/** Its TAP is read through tap.ts, since only the first result tells it from that of other producers. */
export const nodeTest: Runner = {
  name: 'node:test',
  commands: ['node --test'],
  reader: NodeSpecReader,
  opens: /^ *[✔✖﹣⚠▶ℹ] /,
  unannounced: true,
  warningSigns: [[/^[#ℹ] Error: [\d.]+% \w+ coverage does not meet threshold/, doubt('coverage-threshold')]],
  configuration: { file: named(String.raw`node\.config\.json`) },
  notFound: [[/^Could not find '([^'\n]+)'$/m, 'file']],
};
