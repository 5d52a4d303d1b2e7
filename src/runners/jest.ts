import { doubt } from '../verdict/reading.ts';
import { frameOf } from './output/paths.ts';
import { type Progress, Reader } from './output/reader.ts';
import { countsIn, type Found, indentOf, numberOf, type ToolRun } from './output/run.ts';
import { configFile, named, type Runner, rcFile, setupFile } from './runner.ts';

const FILE = /^ ?(?:PASS|FAIL) (.*\.\w+)(?: \(\d[^()]*\))?$/;
const RESULT = /^(✓|✕|○ skipped|✎ todo) (.*)$/;

class JestReader extends Reader {
  private readonly failedFiles: Found[] = [];
  private file: string | undefined;
  private project = '';
  private inTree = false;
  private isRepeating = false;
  private unlocated: Found | undefined;
  private suites: string | undefined;

  line(text: string): Progress {
    if (this.file === undefined && text.startsWith('No tests found, exiting with code')) return 'empty';
    if (text.startsWith('Test Suites: ')) this.suites = text;
    else if (this.suites !== undefined && /^Tests: +\d/.test(text)) return this.end(text);
    else if (text === 'Summary of all failing tests') this.isRepeating = true;
    else if (!this.isRepeating) this.report(text);
    if (this.inTree && text.startsWith('  ')) return 'running';
    return this.file === undefined && this.suites === undefined ? 'idle' : 'possible';
  }

  private report(text: string): void {
    const heading = FILE.exec(text)?.[1];
    if (heading !== undefined) {
      // A project's display name comes before the path.
      const words = heading.split(' ').filter(Boolean);
      const start = words.findIndex((word) => word.includes('/'));
      this.file = words.splice(start).join(' ');
      this.project = words.length > 0 ? ` [${words.join(' ')}]` : '';
      this.inTree = true;
      this.unlocated = undefined;
      this.outline.close(0);
    } else if (this.file === undefined) return;
    else if (/^ {2}● \S/.test(text)) this.failure(text.slice(4));
    else if (!text.startsWith('  ') || text.startsWith('  console.')) this.inTree = false;
    else if (this.inTree) this.treeLine(text);
    else if (this.unlocated) {
      this.message.line(text);
      const frame = frameOf(text);
      if (!frame || !this.file.endsWith(frame.file)) return;
      this.unlocated.line = Number(frame.line);
      this.unlocated = undefined;
    }
  }

  private caseOf(path: string, status: Found['status']): Found {
    const name = path === '' ? '' : ` > ${path.replaceAll(' › ', ' > ')}`;
    return { name: `${name}${this.project}`, status, file: this.file, byFile: true };
  }

  private failure(title: string): void {
    this.inTree = false;
    this.unlocated = undefined;
    if (title === 'Test suite failed to run') {
      const last = this.failedFiles.at(-1);
      if (last?.file === this.file && last?.name === this.project) return;
      this.memoryLimit.keep(this.failedFiles, { ...this.caseOf('', 'failed'), placeholder: true });
    } else if (title !== 'Console') {
      this.unlocated = this.memoryLimit.keep(this.failures, this.caseOf(title, 'failed'));
      this.message.open([this.unlocated]);
    }
  }

  private treeLine(text: string): void {
    const depth = (indentOf(text) >> 1) - 1;
    const [, mark, title = ''] = RESULT.exec(text.trimStart()) ?? [];
    if (mark === undefined) {
      this.outline.open(depth, text.trimStart());
      return;
    }
    const status = mark === '✓' ? 'passed' : mark === '✕' ? 'failed' : 'skipped';
    const path = this.outline.path(depth, status === 'skipped' ? title : title.replace(/ \(\d[\d.]* ?m?s\)$/, ''));
    this.add(this.caseOf(path, status));
  }

  finish(): ToolRun | null {
    const { totals, suites = '', failedFiles, failures } = this;
    if (!totals)
      return failedFiles.length + failures.length > 0 ? this.unfinished([...failedFiles, ...failures]) : null;
    const counts = countsIn(totals, 'passed', 'failed', 'skipped|todo');
    const isWhole = numberOf(suites, 'failed|passed|skipped') >= numberOf(suites, 'total');
    const stopped = isWhole ? null : doubt('fail-fast', this.tool, '--bail');
    return this.talliedByFile(counts, suites, failedFiles, failures, { doubt: stopped });
  }
}

export const jest: Runner = {
  name: 'jest',
  commands: ['jest', 'react-scripts test'],
  reader: JestReader,
  opens: /^(?: ?(?:PASS|FAIL) |Test Suites: |No tests found|Summary of all)/,
  unannounced: true,
  warningSigns: [[/^Jest: .{0,200}threshold/, doubt('coverage-threshold')]],
  naming: { options: ['--verbose'], unless: /^--(?:no-)?verbose/, adds: /^ +✓ / },
  configuration: {
    file: named(configFile('jest'), configFile('babel'), rcFile('babel'), rcFile('swc'), setupFile('jest')),
    packageKeys: ['jest', 'babel'],
  },
  failFast: { option: /^-b$/ },
};
