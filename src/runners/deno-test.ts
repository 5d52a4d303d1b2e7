import { doubt } from '../verdict/reading.ts';
import { copyOf } from './output/memory-limit.ts';
import { type Progress, Reader } from './output/reader.ts';
import { countsOf, keyOf, type ToolRun, wholeFile, withStatus } from './output/run.ts';
import { named, type Runner } from './runner.ts';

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

class DenoTestReader extends Reader {
  private phase: 'idle' | 'tests' | 'output' | 'errors' | 'failures' = 'idle';
  private file: string | undefined;
  private announced = 0;

  line(text: string): Progress {
    if (this.phase === 'idle') {
      if (text === 'error: No test modules found') return 'empty';
      if (!START.test(text) && !(text.startsWith('./') && RESULT.exec(text)?.[1])) return 'idle';
      this.phase = 'tests';
    }
    if (this.phase === 'output') {
      if (text.endsWith(' output end -----')) this.phase = 'tests';
    } else if (TOTALS.test(text)) return this.end(text);
    else if (text === ' ERRORS' || text === ' FAILURES') this.phase = text === ' ERRORS' ? 'errors' : 'failures';
    else if (this.phase === 'errors') this.error(text);
    else if (this.phase === 'tests') this.result(text);
    return 'running';
  }

  private result(text: string): void {
    const [, count, started] = START.exec(text) ?? [];
    const unloaded = /^Uncaught error from (?:\.\/)?(.+) FAILED$/.exec(text)?.[1];
    const [, file = this.file, indent = '', title, word, dueToStep] = RESULT.exec(text) ?? [];
    if (started !== undefined) {
      this.file = copyOf(started);
      this.announced += Number(count);
    } else if (text.endsWith(' output -------')) this.phase = 'output';
    else if (unloaded !== undefined) this.add(wholeFile(unloaded));
    else if (title !== undefined && word === undefined) this.outline.open(indent.length / 2, title);
    else if (title !== undefined) {
      const status = word === 'ok' ? 'passed' : word === 'FAILED' ? 'failed' : 'skipped';
      const name = nameOf(this.outline.path(indent.length / 2, title));
      const found = this.add({ name, status, file, byFile: true });
      if (status === 'failed' && !dueToStep) this.failures.push(found);
    }
  }

  private error(text: string): void {
    const [, path, file, line] = HEADING.exec(text) ?? [];
    if (path !== undefined) this.message.open([this.fail(nameOf(path), file, line, this.details)]);
    else if (text.startsWith(' ')) this.message.open();
    else this.message.line(text.replace(/^error: /, ''));
  }

  finish(): ToolRun {
    const { totals, results, failures } = this;
    if (!totals) return this.unfinished();
    const headings = new Map(this.details.map((found) => [keyOf(found), found]));
    for (const found of failures) {
      const { line, error } = headings.get(keyOf(found)) ?? {};
      Object.assign(found, { line, error });
    }
    const [passed, failed] = [totalOf(totals, 'passed'), totalOf(totals, 'failed')];
    // A test with steps is no case, unless it fails by itself.
    const parents = new Set(results.map(({ file, name }) => `${file}${name.slice(0, name.lastIndexOf(' > '))}`));
    const others = results.filter(
      (found) => found.placeholder || (found.status !== 'failed' && !parents.has(keyOf(found))),
    );
    const namesPasses = withStatus(results, 'passed').length === passed.all;
    const cases = [...failures, ...others.filter(({ status }) => namesPasses || status === 'failed')];
    const run = { cases, counts: namesPasses ? countsOf(cases) : null, namesPasses };
    if (withStatus(results, 'failed').length !== failed.all) return this.run({ ...run, addsUp: false });
    const isCut = passed.tests + failed.tests + totalOf(totals, 'ignored').tests < this.announced;
    return this.run({ ...run, doubt: isCut ? doubt('fail-fast', this.tool, '--fail-fast') : null });
  }
}

export const denoTest: Runner = {
  name: 'deno test',
  commands: ['deno test'],
  reader: DenoTestReader,
  opens: /^(?:running \d|\.\/\S+ => |error: No test modules)/,
  configuration: { file: named(String.raw`deno\.jsonc?`) },
};
