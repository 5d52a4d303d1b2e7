import { doubt } from '../verdict/reading.ts';
import { copyOf } from './output/memory-limit.ts';
import { Message } from './output/message.ts';
import {
  countsOf,
  emptyRun,
  type Found,
  LineReader,
  Outline,
  type Progress,
  type ToolRun,
  testRun,
  unfinishedRun,
  withStatus,
} from './output/run.ts';
import { named, type Runner } from './runner.ts';

const TOOL = 'deno test';
const START = /^running (\d{1,9}) tests? from (?:\.\/)?(.+)$/;
/** Under --parallel a line has its file and its parents. Otherwise steps are indented. */
const RESULT = /^(?:\.\/(\S+) => )?((?: {2})*)(\S.*) \.\.\.(?: (ok|FAILED|ignored) (\(due to [^)]+\) )?\([\w.]+\))?$/;
const HEADING = /^(\S.*) => (?:\.\/)?(\S+):(\d+):\d+$/;
const TOTALS = /^(?:ok|FAILED) \| \d+ passed.* \| \d+ failed/;

const nameOf = (path: string) => ` > ${path.replaceAll(' ... ', ' > ')}`;

/** Reads `4 passed (2 steps)`. */
function totalOf(totals: string, word: string) {
  const [, tests = 0, steps = 0] = new RegExp(String.raw`(\d{1,9}) ${word}(?: \((\d{1,9}) step)?`).exec(totals) ?? [];
  return { tests: Number(tests), all: Number(tests) + Number(steps) };
}

class DenoTestReader extends LineReader {
  private readonly message = new Message(this.memoryLimit);
  private readonly outline = new Outline();
  private readonly headings: Found[] = [];
  private phase: 'idle' | 'tests' | 'output' | 'errors' | 'failures' | 'empty' = 'idle';
  private file: string | undefined;
  private announced = 0;
  private totals: string | undefined;

  line(text: string): Progress {
    if (this.phase === 'idle') {
      if (text === 'error: No test modules found') this.phase = 'empty';
      else if (START.test(text) || (text.startsWith('./') && RESULT.exec(text)?.[1])) this.phase = 'tests';
      if (this.phase !== 'tests') return this.phase === 'empty' ? 'ended' : 'idle';
    }
    if (this.phase === 'output') {
      if (text.endsWith(' output end -----')) this.phase = 'tests';
    } else if (TOTALS.test(text)) this.totals = text;
    else if (text === ' ERRORS' || text === ' FAILURES') this.phase = text === ' ERRORS' ? 'errors' : 'failures';
    else if (this.phase === 'errors') this.error(text);
    else if (this.phase === 'tests') this.result(text);
    return this.totals === undefined ? 'running' : 'ended';
  }

  private result(text: string): void {
    const [, count, started] = START.exec(text) ?? [];
    const unloaded = /^Uncaught error from (?:\.\/)?(.+) FAILED$/.exec(text)?.[1];
    const [, file = this.file, indent = '', title, word, dueToStep] = RESULT.exec(text) ?? [];
    if (started !== undefined) {
      this.file = copyOf(started);
      this.announced += Number(count);
    } else if (text.endsWith(' output -------')) this.phase = 'output';
    else if (unloaded !== undefined) {
      this.memoryLimit.keep(this.results, {
        name: '',
        status: 'failed',
        file: unloaded,
        byFile: true,
        placeholder: true,
      });
    } else if (title !== undefined && word === undefined) this.outline.open(indent.length / 2, title);
    else if (title !== undefined) {
      const status = word === 'ok' ? 'passed' : word === 'FAILED' ? 'failed' : 'skipped';
      const found = this.memoryLimit.keep(this.results, {
        name: nameOf(this.outline.path(indent.length / 2, title)),
        status,
        file,
        byFile: true,
      });
      if (status === 'failed' && !dueToStep) this.failures.push(found);
    }
  }

  private error(text: string): void {
    const [, path, file, line] = HEADING.exec(text) ?? [];
    if (path !== undefined) {
      const heading: Found = { name: nameOf(path), status: 'failed', file, line: Number(line) };
      this.message.open([this.memoryLimit.keep(this.headings, heading)]);
    } else if (text.startsWith(' ')) this.message.open();
    else this.message.line(text.replace(/^error: /, ''));
  }

  finish(): ToolRun {
    const { totals, results, failures } = this;
    if (this.phase === 'empty') return emptyRun(TOOL);
    if (totals === undefined) return unfinishedRun(TOOL, failures);
    const headings = new Map(this.headings.map((found) => [`${found.file}${found.name}`, found]));
    for (const found of failures) {
      const { line, error } = headings.get(`${found.file}${found.name}`) ?? {};
      Object.assign(found, { line, error });
    }
    const [passed, failed, ignored] = [
      totalOf(totals, 'passed'),
      totalOf(totals, 'failed'),
      totalOf(totals, 'ignored'),
    ];
    // A test with steps is no case, unless it fails by itself.
    const parents = new Set(results.map(({ file, name }) => `${file}${name.slice(0, name.lastIndexOf(' > '))}`));
    const others = results.filter(
      (found) => found.placeholder || (found.status !== 'failed' && !parents.has(`${found.file}${found.name}`)),
    );
    const namesPasses = withStatus(results, 'passed').length === passed.all;
    const cases = [...failures, ...others.filter(({ status }) => namesPasses || status === 'failed')];
    const miscounted = withStatus(results, 'failed').length === failed.all ? null : doubt('miscounted', TOOL);
    const stopped =
      passed.tests + failed.tests + ignored.tests < this.announced ? doubt('fail-fast', TOOL, '--fail-fast') : null;
    return testRun(TOOL, {
      cases,
      counts: namesPasses ? countsOf(cases) : null,
      namesPasses,
      doubt: miscounted ?? stopped,
    });
  }
}

export const denoTest: Runner = {
  name: TOOL,
  commands: ['deno test'],
  readers: [DenoTestReader],
  opens: /^(?:running \d|\.\/\S+ => |error: No test modules)/,
  configuration: { file: named(String.raw`deno\.jsonc?`) },
};
