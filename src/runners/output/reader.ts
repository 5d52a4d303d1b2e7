import { type Doubt, doubt, type TestCounts } from '../../verdict/reading.ts';
import type { MemoryLimit } from './memory-limit.ts';
import { Message } from './message.ts';
import type { TreePaths } from './paths.ts';
import { confirmed, type Found, failuresAddingUpTo, numberOf, projectOf, type ToolRun, withStatus } from './run.ts';

/**
 * - `idle`: nothing of this tool so far.
 * - `possible`: it may be running, but other readers should see the output too.
 * - `running`: the output is this tool's, whatever it looks like.
 * - `ended`: that was its last line.
 * - `empty`: that was its last line, and it found no tests.
 * - `over`: it ended before that line.
 */
export type Progress = 'idle' | 'possible' | 'running' | 'ended' | 'empty' | 'over';

/** `addsUp` says that the tool's totals bear out the named failures. */
type Summary = Partial<ToolRun> & { addsUp?: boolean };

/** The suites that enclose a line of an indented tree. */
class Outline {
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

/** Reads one run of one tool. */
export abstract class Reader {
  /** The runner's line for each test, and apart from those its list of failures. */
  protected readonly results: Found[] = [];
  protected readonly failures: Found[] = [];
  /** Places and messages of failures, where they are printed apart from that list. */
  protected readonly details: Found[] = [];
  protected readonly outline = new Outline();
  protected readonly message: Message;
  protected started = false;
  protected totals = '';
  /** Raised by a line of the output. It goes before any that the totals raise. */
  protected doubt: Doubt | null = null;

  constructor(
    protected tool: string,
    protected readonly memoryLimit: MemoryLimit,
    protected readonly tree: TreePaths,
  ) {
    this.message = new Message(memoryLimit);
  }

  abstract line(text: string): Progress;
  /** Null when what it saw could as well have been something else. */
  abstract finish(): ToolRun | null;

  protected add(found: Found): Found {
    return this.memoryLimit.keep(this.results, found);
  }

  protected fail(name: string, file?: string, line?: string, list = this.failures): Found {
    return this.memoryLimit.keep(list, { name, status: 'failed', file, line: line ? Number(line) : undefined });
  }

  protected end(totals: string): Progress {
    this.totals = totals;
    return 'ended';
  }

  protected run({ addsUp = true, ...run }: Summary): ToolRun {
    const found = this.doubt ?? run.doubt ?? (addsUp ? null : doubt('miscounted', this.tool));
    return { tool: this.tool, kind: 'test', cases: [], counts: null, namesPasses: false, ...run, doubt: found };
  }

  protected unfinished(cases = this.failures): ToolRun {
    return { ...this.run({ cases }), doubt: doubt('no-summary', this.tool) };
  }

  /** The run of a runner that gave totals. */
  protected tallied(counts: TestCounts, more: Summary = {}, failures = this.failures, results = this.results): ToolRun {
    const { cases, namesPasses } = confirmed(results, counts);
    return this.run({
      cases: [...cases, ...failures],
      counts,
      namesPasses: namesPasses || counts.passed === 0,
      addsUp: failures.length === counts.failed,
      ...more,
    });
  }

  /** The run of jest or vitest. Their totals leave out the `suites` that failed as a whole, but `files` counts them. */
  protected talliedByFile(counts: TestCounts, files: string, suites: Found[], named: Found[], more: Summary): ToolRun {
    const failures = failuresAddingUpTo(counts.failed, this.failures, withStatus(this.results, 'failed'));
    const failed = [...suites, ...(failures ?? named)];
    const failedFiles = new Set(failed.map((found) => `${found.file}${projectOf(found)}`));
    const addsUp = failures !== undefined && failedFiles.size >= numberOf(files, 'failed') && more.addsUp !== false;
    const { cases, namesPasses } = confirmed(this.results, counts);
    const all = { ...counts, failed: counts.failed + suites.length };
    return this.run({ ...more, cases: [...cases, ...failed], counts: all, namesPasses, addsUp });
  }
}
