import { doubt } from '../verdict/reading.ts';
import { type Progress, Reader } from './output/reader.ts';
import { emptyRun, type Found, keyOf, projectOf, type ToolRun } from './output/run.ts';
import { configFile, named, type Runner } from './runner.ts';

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

class PlaywrightReader extends Reader {
  private readonly flaky: Found[] = [];
  private readonly counts = new Map<string, number>();
  private announced: number | undefined;
  /** Where the tests go that are listed below a total. */
  private list: Found[] | undefined;

  line(text: string): Progress {
    if (this.announced === undefined) {
      const count = /^Error: No tests found\.?$/.test(text) ? '0' : START.exec(text)?.[1];
      if (count === undefined) return 'idle';
      this.announced = Number(count);
      return count === '0' ? 'empty' : 'running';
    }
    if (this.summary(text)) return 'running';
    if (this.isComplete) return 'over';
    // Totals that do not add up were printed by a test.
    this.counts.clear();
    this.list = undefined;
    this.report(text);
    return 'running';
  }

  private sum(...words: string[]): number {
    return words.reduce((sum, word) => sum + (this.counts.get(word) ?? 0), 0);
  }

  private get isComplete(): boolean {
    return this.sum('failed', 'interrupted', 'flaky', 'skipped', 'did not run', 'passed') === this.announced;
  }

  private summary(text: string): boolean {
    const [, count, word] = TOTAL.exec(text) ?? [];
    if (word?.startsWith('error')) this.doubt ??= doubt('stray-error', this.tool);
    else if (word) {
      this.counts.set(word, Number(count));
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
    if (result) this.add(result);
    else if (heading) this.message.open([this.memoryLimit.keep(this.details, heading)]);
    else if (text.startsWith('Testing stopped early')) this.doubt = doubt('fail-fast', this.tool, '--max-failures');
    else this.message.line(text);
  }

  finish(): ToolRun {
    const { failures } = this;
    if (this.announced === 0) return emptyRun(this.tool);
    if (!this.isComplete) return this.unfinished();
    // A heading may end with the step that failed, so its name is no key.
    const placeOf = (found: Found) => `${found.file}:${found.line}${projectOf(found)}`;
    const errors = new Map(this.details.map((heading) => [placeOf(heading), heading.error]));
    // A retry repeats its test's line.
    const results = new Map(this.results.map((found) => [keyOf(found), found]));
    for (const found of this.flaky) results.set(keyOf(found), { ...found, status: 'passed', flaky: true });
    for (const found of failures) {
      found.error = errors.get(placeOf(found));
      results.delete(keyOf(found));
    }
    const counts = {
      passed: this.sum('passed', 'flaky'),
      failed: this.sum('failed', 'interrupted'),
      skipped: this.sum('skipped', 'did not run'),
    };
    const blocked = this.sum('did not run', 'interrupted') > 0 ? doubt('blocked', this.tool) : null;
    return this.tallied(counts, { doubt: blocked }, failures, [...results.values()]);
  }
}

export const playwright: Runner = {
  name: 'playwright',
  commands: ['playwright test'],
  reader: PlaywrightReader,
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
