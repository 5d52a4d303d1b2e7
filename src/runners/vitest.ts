import { doubt } from '../verdict/reading.ts';
import { copyOf } from './output/memory-limit.ts';
import { type Progress, Reader } from './output/reader.ts';
import { countsIn, type Found, failuresAddingUpTo, numberOf, type ToolRun, withStatus } from './output/run.ts';
import { configFile, named, type Runner, setupFile } from './runner.ts';

const START = /^ RUN +v\d\S* (.+)$/;
const SECTION = /^⎯+ (Failed Suites|Failed Tests|Unhandled Errors?|Startup Error) (?:(\d+) )?⎯+$/;
const RESULT = /^ ([✓×↓□]) (.+)$/;
/** A project's name is between bars, or between spaces where it was coloured. */
const TITLE = /^(?:\|([^|]+)\| | (\S[^>]{0,100}?) {2})?([^>]+?\.\w+)( > .*| \[ .* \])?$/;
const NOTES = /(?: \d+ms)?(?: \(retry x\d+\))?(?: \(repeat x\d+\))?(?: \d+ MB heap used)?$/;

function caseOf(title: string, status: Found['status']): Found | undefined {
  const [, barred, coloured, file, rest = ''] = TITLE.exec(title) ?? [];
  const project = barred ?? coloured;
  if (file === undefined) return undefined;
  return { name: `${rest.startsWith(' >') ? rest : ''}${project ? ` [${project}]` : ''}`, status, file, byFile: true };
}

class VitestReader extends Reader {
  private readonly failedSuites: Found[] = [];
  private section: Found[] | undefined;
  /** Headings that share the error below them. */
  private unlocated: Found[] = [];
  private afterHeading = false;
  private directory: string | undefined;
  private suiteCount = 0;
  private files: string | undefined;

  line(text: string): Progress {
    const section = text.startsWith('⎯') ? SECTION.exec(text) : null;
    if (!this.started) {
      const directory = START.exec(text)?.[1];
      if (directory === undefined && !section && !text.startsWith(' Test Files  ')) return 'idle';
      this.started = true;
      this.directory = directory && copyOf(directory);
    }
    if (text.startsWith('⎯')) this.message.open();
    if (section?.[1] === 'Failed Suites') [this.section, this.suiteCount] = [this.failedSuites, Number(section[2])];
    else if (section?.[1] === 'Failed Tests') this.section = this.failures;
    else if (section) this.doubt = doubt('stray-error', this.tool);
    else if (text.startsWith(' Test Files  ')) this.files = text;
    else if (this.files !== undefined && text.startsWith('      Tests  ')) return this.end(text);
    else if (text.startsWith('No test files found, exiting') && this.results.length === 0) return 'empty';
    else if (this.section) this.failure(text, this.section);
    else this.result(text);
    return 'running';
  }

  private result(text: string): void {
    const [, mark = '', title] = RESULT.exec(text) ?? [];
    if (!title?.includes(' > ')) return;
    const status = mark === '✓' ? 'passed' : mark === '×' ? 'failed' : 'skipped';
    // A skipped test has no duration, but may have a note.
    const found = caseOf(title.replace(status === 'skipped' ? / \d+ms(?: \[[^[]*\])?$/ : NOTES, ''), status);
    if (found && status === 'passed' && title.includes(' (retry x')) found.flaky = true;
    if (found) this.add(found);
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
    const { directory, totals, files = '', suiteCount, failedSuites } = this;
    const suites = failuresAddingUpTo(suiteCount, failedSuites, []) ?? failedSuites;
    for (const suite of suites) suite.placeholder = true;
    const named = this.failures.length > 0 ? this.failures : withStatus(this.results, 'failed');
    if (!totals) return this.run({ cases: [...suites, ...named], directory, doubt: doubt('no-summary', this.tool) });

    const counts = countsIn(totals, 'passed|expected fail', 'failed', 'skipped|todo');
    const isWhole = (summary: string) =>
      numberOf(summary, 'passed|expected fail|failed|skipped|todo') >= Number(/\((\d+)\)$/.exec(summary)?.[1] ?? 0);
    const stopped = isWhole(totals) && isWhole(files) ? null : doubt('fail-fast', this.tool, '--bail');
    const addsUp = suites.length === suiteCount;
    return this.talliedByFile(counts, files, suites, named, { directory, doubt: stopped, addsUp });
  }
}

const CONFIGS = ['vitest', 'vite'].flatMap((tool) =>
  ['ts', 'mts', 'js', 'mjs'].map((type) => `${tool}.config.${type}`),
);

export const vitest: Runner = {
  name: 'vitest',
  commands: ['vitest'],
  reader: VitestReader,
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
