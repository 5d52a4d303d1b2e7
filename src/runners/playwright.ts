import { type Doubt, doubt } from '../verdict/reading.ts';
import { Message } from './output/message.ts';
import {
  emptyRun,
  type Found,
  LineReader,
  type Progress,
  type ToolRun,
  talliedRun,
  unfinishedRun,
} from './output/run.ts';
import { configFile, named, type Runner } from './runner.ts';

const TOOL = 'playwright';
const START = /^Running (\d{1,9}) tests? using \d+ workers?/;
const RESULT = /^ {2}([✓✘-]) +\d+ (.+?)(?: \(retry #\d+\))?(?: \([\d.]+(?:ms|s|m|h)\))?$/;
const HEADING = /^ {2}\d+\) ([^─]+)/;
const TOTAL = /^ {2}(\d{1,9}) (failed|interrupted|flaky|skipped|did not run|passed|errors? (?=\w+ not a part))/;
const TITLE = /^(?:\[([^\]]+)\] › )?([^›]+?):(\d+):\d+ › (.+)$/;

function caseOf(title: string, status: Found['status']): Found | undefined {
  const [, project, file, line, path = ''] = TITLE.exec(title.trimEnd()) ?? [];
  if (file === undefined) return undefined;
  const name = ` > ${path.replaceAll(' › ', ' > ')}${project ? ` [${project}]` : ''}`;
  return { name, status, file, line: Number(line), byFile: true };
}

const idOf = ({ file, name }: Found) => `${file}${name}`;

class PlaywrightReader extends LineReader {
  private readonly message = new Message(this.memoryLimit);
  /** Each has the message of a failure, and may end with the step that failed. */
  private readonly headings: Found[] = [];
  private readonly flaky: Found[] = [];
  private readonly totals = new Map<string, number>();
  private announced: number | undefined;
  /** Where the tests go that are listed below a total. */
  private list: Found[] | undefined;
  private doubt: Doubt | null = null;

  line(text: string): Progress {
    if (this.announced === undefined) {
      const count = /^Error: No tests found\.?$/.test(text) ? '0' : START.exec(text)?.[1];
      if (count === undefined) return 'idle';
      this.announced = Number(count);
      return count === '0' ? 'ended' : 'running';
    }
    if (this.summary(text)) return 'running';
    if (this.isComplete) return 'over';
    // Totals that do not add up were printed by a test.
    this.totals.clear();
    this.list = undefined;
    this.report(text);
    return 'running';
  }

  private sum(...words: string[]): number {
    return words.reduce((sum, word) => sum + (this.totals.get(word) ?? 0), 0);
  }

  private get isComplete(): boolean {
    return this.sum('failed', 'interrupted', 'flaky', 'skipped', 'did not run', 'passed') === this.announced;
  }

  private summary(text: string): boolean {
    const [, count, word] = TOTAL.exec(text) ?? [];
    if (word?.startsWith('error')) this.doubt ??= doubt('stray-error', TOOL);
    else if (word) {
      this.totals.set(word, Number(count));
      this.list = word === 'flaky' ? this.flaky : this.failures;
    }
    const found = this.list && text.startsWith('    ') && caseOf(text.slice(4).split(' ─')[0] ?? '', 'failed');
    if (found && this.list) this.memoryLimit.keep(this.list, found);
    return Boolean(word || found);
  }

  private report(text: string): void {
    const [, mark, title = ''] = RESULT.exec(text) ?? [];
    // A cross that is not among the failures at the end was expected.
    const result = caseOf(title, mark === '-' ? 'skipped' : 'passed');
    const heading = caseOf(HEADING.exec(text)?.[1] ?? '', 'failed');
    if (result) this.memoryLimit.keep(this.results, result);
    else if (heading) this.message.open([this.memoryLimit.keep(this.headings, heading)]);
    else if (text.startsWith('Testing stopped early')) this.doubt = doubt('fail-fast', TOOL, '--max-failures');
    else this.message.line(text);
  }

  finish(): ToolRun {
    const { failures } = this;
    if (this.announced === 0) return emptyRun(TOOL);
    if (!this.isComplete) return unfinishedRun(TOOL, failures);
    const placeOf = ({ file, line, name }: Found) => `${file}:${line}${/ \[[^[]*\]$/.exec(name)?.[0] ?? ''}`;
    const errors = new Map(this.headings.map((heading) => [placeOf(heading), heading.error]));
    // A retry repeats its test's line.
    const results = new Map(this.results.map((found) => [idOf(found), found]));
    for (const found of this.flaky) results.set(idOf(found), { ...found, status: 'passed', flaky: true });
    for (const found of failures) {
      found.error = errors.get(placeOf(found));
      results.delete(idOf(found));
    }
    const counts = {
      passed: this.sum('passed', 'flaky'),
      failed: this.sum('failed', 'interrupted'),
      skipped: this.sum('skipped', 'did not run'),
    };
    const run = talliedRun(TOOL, counts, failures, [...results.values()]);
    const blocked = this.sum('did not run', 'interrupted') > 0 ? doubt('blocked', TOOL) : null;
    return { ...run, doubt: this.doubt ?? blocked ?? run.doubt };
  }
}

export const playwright: Runner = {
  name: TOOL,
  commands: ['playwright test'],
  readers: [PlaywrightReader],
  opens: /^(?:Running \d|Error: No tests found)/,
  naming: {
    options: ['--reporter=list'],
    unless: /^(?:--reporter|--config|-c$|--list$)/,
    unlessSet: {
      files: ['ts', 'mts', 'js', 'mjs', 'cjs'].map((type) => `playwright.config.${type}`),
      pattern: /\breporter\b/,
    },
    adds: /^ {2}✓ /,
  },
  configuration: { file: named(configFile('playwright')) },
  failFast: { option: /^-x$/ },
};
