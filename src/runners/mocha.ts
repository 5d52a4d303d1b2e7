import { doubt } from '../verdict/reading.ts';
import { isTestFile } from '../verdict/test-files.ts';
import { frameOf } from './output/paths.ts';
import { type Progress, Reader } from './output/reader.ts';
import { type Found, indentOf, NO_TESTS, type ToolRun } from './output/run.ts';
import { named, type Runner, rcFile } from './runner.ts';

const RESULT = /^([✔✓-]|\d+\)) (.*)$/;
const ABORTED = doubt('stray-error', 'mocha');

class MochaReader extends Reader {
  private readonly counts = { ...NO_TESTS };
  private phase: 'idle' | 'tests' | 'totals' | 'failures' = 'idle';
  private previous: string | undefined;
  /** pnpm drops blank lines, so they can be relied on only once one has been seen. */
  private hasBlankLines = false;
  private inPrintedObject = false;
  private number = 0;
  private titles: string[] = [];
  private failure: Found | undefined;
  private hasStack = false;

  line(text: string): Progress {
    const progress = this.phase === 'totals' || this.phase === 'failures' ? this.epilogue(text) : this.report(text);
    this.previous = text;
    return progress;
  }

  private report(text: string): Progress {
    if (text === '') this.hasBlankLines = true;
    else if (!text.startsWith('  ')) {
      this.inPrintedObject = text.endsWith('{') || text.endsWith('[');
      if (text.startsWith(' Exception during run: ')) this.doubt = ABORTED;
      else if (this.phase === 'idle' && text.startsWith('Error: No test files found')) return 'empty';
      if (this.doubt) return 'ended';
    } else {
      const passing = /^ {2}(\d+) passing \(\d+\w+\)$/.exec(text);
      if (passing) {
        this.counts.passed = Number(passing[1]);
        this.phase = 'totals';
        return 'running';
      }
      this.treeLine(text);
    }
    return this.phase === 'idle' ? 'idle' : 'possible';
  }

  private treeLine(text: string): void {
    const indent = indentOf(text);
    if (indent % 2 === 1) return;
    const depth = indent / 2 - 1;
    const content = text.slice(indent);
    const [, mark, title = ''] = RESULT.exec(content) ?? [];
    if (mark === undefined) {
      // Mocha puts a blank line between top-level suites, which tells them from what tests print.
      const isMidSuite = depth === 0 && this.hasBlankLines && this.previous !== '' && this.outline.at(0) !== undefined;
      if (!isMidSuite && !this.inPrintedObject && !content.startsWith('at ')) this.outline.open(depth, content);
      return;
    }
    this.inPrintedObject = false;
    if (depth === 0 && mark !== '-') this.outline.close(0);
    // Durations in fractions are node:test's, and dashes alone are more likely a list or a diff.
    if (/\.\d+ms\)$/.test(title) || (mark === '-' && this.phase === 'idle' && this.results.length > 1000)) return;
    if (mark !== '-') this.phase = 'tests';
    if (mark.endsWith(')')) return;
    const name = this.outline.path(depth, title.replace(/ \(\d+ms\)$/, ''));
    this.add({ name, status: mark === '-' ? 'skipped' : 'passed' });
  }

  private epilogue(text: string): Progress {
    if (this.titles.length > 0) {
      if (indentOf(text) === 5 + 2 * this.titles.length && this.titles.length < 100) {
        this.titles.push(text.trimStart());
        return 'running';
      }
      this.endTitle();
    }
    const heading = `  ${this.number + 1}) `;
    if (!text.startsWith(heading)) this.message.line(text);
    if ((this.number < this.counts.failed || this.phase === 'totals') && text.startsWith(heading)) {
      this.number++;
      this.titles = [text.slice(heading.length)];
      this.phase = 'failures';
    } else if (this.phase === 'totals') {
      const [, count, word] = /^ {2}(\d+) (pending|failing)$/.exec(text) ?? [];
      if (word) this.counts[word === 'pending' ? 'skipped' : 'failed'] = Number(count);
      else if (text !== '') {
        // The totals end with a blank line, so this one has cut into them.
        if (this.hasBlankLines && this.previous !== '') this.doubt ??= doubt('miscounted', this.tool);
        return 'over';
      }
    } else if (/^ +at /.test(text)) this.locate(text);
    else if (this.number === this.counts.failed && (this.hasStack || (text === '' && this.previous === '')))
      return 'over';
    return 'running';
  }

  private endTitle(): void {
    const titles = this.titles.splice(0);
    const title = titles.at(-1) ?? '';
    const isHook = /^"(?:before|after) (?:all|each)" hook/.test(title);
    if ((isHook && titles.length === 1) || title.startsWith('Uncaught error outside test suite')) this.doubt = ABORTED;
    this.failure = this.fail(titles.join(' > ').replace(/:$/, ''));
    this.failure.placeholder = isHook;
    this.message.open([this.failure]);
    this.hasStack = false;
  }

  /** The first frame in a test file, or else the outermost one. */
  private locate(text: string): void {
    this.hasStack = true;
    const frame = frameOf(text);
    if (frame && this.failure && !isTestFile(this.failure.file ?? ''))
      this.memoryLimit.locate(this.failure, frame.file, frame.line);
  }

  finish(): ToolRun | null {
    if (this.phase === 'idle' || this.phase === 'tests') return this.doubt ? this.run({}) : null;
    const isCut = this.titles.length > 0 || (this.phase === 'totals' && /^ {2}\d+ p/.test(this.previous ?? ''));
    if (this.titles.length > 0) this.endTitle();
    return this.tallied(this.counts, { addsUp: this.failures.length === this.counts.failed && !isCut });
  }
}

export const mocha: Runner = {
  name: 'mocha',
  commands: ['mocha', '_mocha'],
  reader: MochaReader,
  unannounced: true,
  configuration: { file: named(rcFile('mocha'), String.raw`mocha\.opts`), packageKeys: ['mocha'] },
  noFailFast: '--no-bail',
  failFast: {
    option: /^-b$/,
    setting: {
      files: ['package.json', ...['js', 'cjs', 'json', 'jsonc', 'yml', 'yaml'].map((type) => `.mocharc.${type}`)],
      pattern: /\bbail["']?: *true/,
    },
  },
};
