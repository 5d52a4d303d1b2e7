import { doubt } from '../verdict/reading.ts';
import { type NodeResult, nodeRun, Totals } from './node-test.ts';
import type { MemoryLimit } from './output/memory-limit.ts';
import { Message } from './output/message.ts';
import { type Found, Outline, type Progress, type Reader, type ToolRun } from './output/run.ts';
import { named, type Runner } from './runner.ts';

const RESULT = /^( *)([✔✖﹣⚠▶]) (.+)$/;
const DURATION = / \(\d+(\.\d+)?ms\)(?: # (.*))?$/;

interface SpecEntry extends NodeResult {
  /** Node gives durations to the nanosecond, so a line without one is more likely a test's own. */
  isTimed: boolean;
}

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
class NodeSpecReader implements Reader {
  private readonly memoryLimit: MemoryLimit;
  private readonly message: Message;
  private readonly entries: SpecEntry[] = [];
  /** The list of failures after the totals, which has their locations but not their suites. */
  private readonly listed: Found[] = [];
  private readonly outline = new Outline();
  private readonly totals = new Totals();
  private started = false;
  private inList = false;
  /** Locations in the list that no name has followed. */
  private unnamed = 0;
  private location: RegExpExecArray | null = null;

  constructor(memoryLimit: MemoryLimit) {
    this.memoryLimit = memoryLimit;
    this.message = new Message(memoryLimit);
  }

  line(text: string): Progress {
    if (this.totals.complete) return this.afterTotals(text);
    const [, indent, mark = '', rest = ''] = RESULT.exec(text) ?? [];
    if (indent !== undefined) this.result(indent.length >> 1, mark, rest);
    else if (text.startsWith('ℹ ') && this.totals.read(text)) this.started = true;
    if (this.totals.complete) return 'running';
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
    const found: Found = { name: title, status, file: location[1], line: Number(location[2]) };
    this.message.open(status === 'failed' ? [this.memoryLimit.keep(this.listed, found)] : []);
    return 'running';
  }

  /** Pairs the list with the results, which come in the same order. Tells whether all of it was paired. */
  private locateFailures(): boolean {
    let next = 0;
    const failed = this.entries.filter(({ status }) => status === 'failed');
    const isNamed = (entry: NodeResult | undefined, title: string) =>
      entry?.name === title || entry?.name.endsWith(` > ${title}`);
    for (const [index, entry] of failed.entries()) {
      const listed = this.listed[next];
      if (!listed || !isNamed(entry, listed.name)) continue;
      // A parent that failed only through a subtest is not listed, but a later test of its name may be.
      const isRepeated = this.listed[next + 1]?.name === listed.name;
      if (entry.isParent && !isRepeated && !failed[index + 1]?.isParent && isNamed(failed[index + 1], listed.name))
        continue;
      Object.assign(entry, { file: listed.file, line: listed.line, error: listed.error, failedItself: true });
      next++;
    }
    return next === this.listed.length && this.unnamed === 0;
  }

  finish(): ToolRun | null {
    if (!this.totals.complete && !this.entries.some(({ status, isTimed }) => isTimed && status === 'failed'))
      return null;
    const isPaired = this.locateFailures();
    const expected = this.totals.sum('tests', 'suites');
    let entries = this.entries;
    if (this.totals.complete && entries.length > expected) {
      entries = entries.filter((entry) => entry.isTimed || entry.isParent || entry.failedItself);
    }
    const isWhole = isPaired && entries.filter(({ status }) => status === 'failed').every(isExplained);
    return nodeRun(entries, this.totals, isWhole ? null : doubt('miscounted', 'node:test'));
  }
}

/** Its TAP is read through tap.ts, since only the first result tells it from that of other producers. */
export const nodeTest: Runner = {
  name: 'node:test',
  commands: ['node --test'],
  readers: [NodeSpecReader],
  opens: /^ *[✔✖﹣⚠▶ℹ] /,
  unannounced: true,
  warningSigns: [[/^[#ℹ] Error: [\d.]+% \w+ coverage does not meet threshold/, doubt('coverage-threshold')]],
  configuration: { file: named(String.raw`node\.config\.json`) },
  notFound: [[/^Could not find '([^'\n]+)'$/m, 'file']],
};
