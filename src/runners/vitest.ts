import { type Doubt, doubt } from '../verdict/reading.ts';
import { copyOf, type MemoryLimit } from './output/memory-limit.ts';
import { Message } from './output/message.ts';
import {
  confirmed,
  emptyRun,
  type Found,
  failuresAddingUpTo,
  numberOf,
  type Progress,
  type Reader,
  type ToolRun,
  testRun,
  withStatus,
} from './output/run.ts';
import { configFile, named, type Runner, setupFile } from './runner.ts';

const TOOL = 'vitest';
const START = /^ RUN +v\d\S* (.+)$/;
const SECTION = /^⎯+ (Failed Suites|Failed Tests|Unhandled Errors?|Startup Error) (?:(\d+) )?⎯+$/;
const RESULT = /^ ([✓×↓□]) (.+)$/;
/** A project's name is between bars, or between spaces where it was coloured. */
const TITLE = /^(?:\|([^|]+)\| | (\S[^>]{0,100}?) {2})?([^>]+?\.\w+)( > .*| \[ .* \])?$/;
const NOTES = /(?: \d+ms)?(?: \(retry x\d+\))?(?: \(repeat x\d+\))?(?: \d+ MB heap used)?$/;
const STATUS = { '✓': 'passed', '×': 'failed' } as const;

function caseOf(title: string, status: Found['status']): Found | undefined {
  const [, barred, coloured, file, rest = ''] = TITLE.exec(title) ?? [];
  const project = barred ?? coloured;
  if (file === undefined) return undefined;
  return { name: `${rest.startsWith(' >') ? rest : ''}${project ? ` [${project}]` : ''}`, status, file, byFile: true };
}

class VitestReader implements Reader {
  private readonly memoryLimit: MemoryLimit;
  private readonly message: Message;
  /** The verbose reporter's line for each test. */
  private readonly results: Found[] = [];
  private readonly failedTests: Found[] = [];
  private readonly failedSuites: Found[] = [];
  private section: Found[] | undefined;
  /** Headings that share the error below them. */
  private unlocated: Found[] = [];
  private afterHeading = false;
  private started = false;
  private isEmpty = false;
  private directory: string | undefined;
  private suiteCount = 0;
  private files: string | undefined;
  private tests: string | undefined;
  private doubt: Doubt | null = null;

  constructor(memoryLimit: MemoryLimit) {
    this.memoryLimit = memoryLimit;
    this.message = new Message(memoryLimit);
  }

  line(text: string): Progress {
    const section = text.startsWith('⎯') ? SECTION.exec(text) : null;
    if (!this.started) {
      const directory = START.exec(text)?.[1];
      if (directory === undefined && !section && !text.startsWith(' Test Files  ')) return 'idle';
      this.started = true;
      this.directory = directory && copyOf(directory);
    }
    if (text.startsWith('⎯')) this.message.open();
    if (section) this.enter(section[1] ?? '', Number(section[2]));
    else if (text.startsWith(' Test Files  ')) this.files = text;
    else if (this.files !== undefined && text.startsWith('      Tests  ')) {
      this.tests = text;
      return 'ended';
    } else if (text.startsWith('No test files found, exiting') && this.results.length === 0) {
      this.isEmpty = true;
      return 'ended';
    } else if (this.section) this.failure(text, this.section);
    else this.result(text);
    return 'running';
  }

  private enter(section: string, count: number): void {
    if (section === 'Failed Suites') {
      this.section = this.failedSuites;
      this.suiteCount = count;
    } else if (section === 'Failed Tests') this.section = this.failedTests;
    else this.doubt = doubt('stray-error', TOOL);
  }

  private result(text: string): void {
    const [, mark = '', title] = RESULT.exec(text) ?? [];
    if (!title?.includes(' > ')) return;
    const status = mark === '✓' || mark === '×' ? STATUS[mark] : 'skipped';
    // A skipped test has no duration, but may have a note.
    const found = caseOf(
      status === 'skipped' ? title.replace(/ \d+ms(?: \[[^[]*\])?$/, '') : title.replace(NOTES, ''),
      status,
    );
    if (found && status === 'passed' && title.includes(' (retry x')) found.flaky = true;
    if (found) this.memoryLimit.keep(this.results, found);
  }

  private failure(text: string, list: Found[]): void {
    const found = text.startsWith(' FAIL  ') ? caseOf(text.slice(7), 'failed') : undefined;
    if (found) {
      if (!this.afterHeading) this.unlocated = [];
      this.unlocated.push(this.memoryLimit.keep(list, found));
      this.message.open(this.unlocated);
    } else if (text.startsWith(' ❯ ')) {
      const frame = /:(\d{1,9}):\d{1,9}$/.exec(text);
      const file = this.unlocated[0]?.file;
      if (frame && file && text.slice(0, frame.index).endsWith(file)) {
        for (const heading of this.unlocated.splice(0)) if (heading.file === file) heading.line = Number(frame[1]);
      }
    }
    if (!found) this.message.line(text);
    this.afterHeading = found !== undefined;
  }

  finish(): ToolRun {
    if (this.isEmpty) return emptyRun(TOOL);
    const { directory, tests, files = '' } = this;
    const suites = (failuresAddingUpTo(this.suiteCount, this.failedSuites, []) ?? this.failedSuites).map((found) => ({
      ...found,
      placeholder: true,
    }));
    const failedResults = withStatus(this.results, 'failed');
    const named = this.failedTests.length > 0 ? this.failedTests : failedResults;
    if (tests === undefined)
      return testRun(TOOL, { cases: [...suites, ...named], directory, doubt: this.doubt ?? doubt('no-summary', TOOL) });

    const counts = {
      passed: numberOf(tests, 'passed', 'expected fail'),
      failed: numberOf(tests, 'failed'),
      skipped: numberOf(tests, 'skipped', 'todo'),
    };
    const failures = failuresAddingUpTo(counts.failed, this.failedTests, failedResults);
    const failed = [...suites, ...(failures ?? named)];
    const failedFiles = new Set(failed.map(({ file, name }) => `${file}${/ \[[^[]*\]$/.exec(name)?.[0] ?? ''}`));
    const addsUp = failures && suites.length === this.suiteCount && failedFiles.size >= numberOf(files, 'failed');
    const isWhole = (summary: string) =>
      numberOf(summary, 'passed', 'expected fail', 'failed', 'skipped', 'todo') >=
      Number(/\((\d+)\)$/.exec(summary)?.[1] ?? 0);
    const stopped = isWhole(tests) && isWhole(files) ? null : doubt('fail-fast', TOOL, '--bail');
    const { cases, namesPasses } = confirmed(this.results, counts);
    return testRun(TOOL, {
      cases: [...cases, ...failed],
      counts: { ...counts, failed: counts.failed + suites.length },
      namesPasses,
      directory,
      doubt: this.doubt ?? stopped ?? (addsUp ? null : doubt('miscounted', TOOL)),
    });
  }
}

const CONFIGS = ['vitest', 'vite'].flatMap((tool) =>
  ['ts', 'mts', 'js', 'mjs'].map((type) => `${tool}.config.${type}`),
);

export const vitest: Runner = {
  name: TOOL,
  commands: ['vitest'],
  readers: [VitestReader],
  opens: /^(?: RUN |⎯| Test Files )/,
  naming: {
    options: ['--reporter=verbose'],
    unless: /^(?:--reporter|--config|-c$|bench$|list$)/,
    unlessSet: { files: CONFIGS, pattern: /\breporters\b/ },
    adds: /^ ✓ /,
  },
  configuration: {
    file: named(configFile('vite(?:st)?'), setupFile('vitest'), String.raw`vitest\.(?:workspace|projects)\.\w+`),
  },
};
