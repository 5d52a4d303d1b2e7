import { orElse } from '../system/or-else.ts';
import { doubt } from '../verdict/reading.ts';
import { copyOf } from './output/memory-limit.ts';
import { type Progress, Reader } from './output/reader.ts';
import { countsOf, type Found, indentOf, type ToolRun } from './output/run.ts';
import type { Runner } from './runner.ts';

const RESULT = /--- (PASS|FAIL|SKIP): (\S+) \(\d[\d.]*s\)$/;
const EVENT = /^=== (RUN|CONT|NAME|PAUSE) +(\S+)$/;
const PACKAGE = /^(ok {2}|FAIL|\? {3})\t(\S+)(?:[\t ](.*))?$/;
const STATUS = { PASS: 'passed', FAIL: 'failed', SKIP: 'skipped' } as const;

const ancestorsOf = (name: string) => [...name.matchAll(/\//g)].slice(0, 20).map(({ index }) => name.slice(0, index));

/** What is known of a package under way. Plain output names it only after its results. */
class Package {
  readonly results: Found[] = [];
  readonly logged: Found[] = [];
  readonly started = new Set<string>();
  /** More than those started, under `-count`. */
  runs = 0;
  unlocated: string | undefined;
  panicked = false;
  /** The test binary's own last word, which a TestMain can keep out of the exit code. */
  failed = false;
}

/** An event of `go test -json`, as the line that `-v` prints for it. */
function eventOf(text: string): { name: string; line: string } | undefined {
  const { Package: name, Action: action, Test: test, Output: output = '' } = JSON.parse(text);
  if (typeof name !== 'string') return undefined;
  if (test && /^(?:pass|fail|skip)$/.test(action)) return { name, line: `--- ${action.toUpperCase()}: ${test} (0s)` };
  if (action === 'run') return { name, line: `=== RUN ${test}` };
  return { name, line: RESULT.test(output.trimEnd()) || output.startsWith('=== RUN') ? '' : output.trimEnd() };
}

class GoTestReader extends Reader {
  /** By name under `-json`, where packages interleave. */
  private readonly open = new Map<string, Package>();
  private packages = 0;
  private afterPackage = false;
  private namesPasses = true;

  line(printed: string): Progress {
    if (printed === 'FAIL' && this.afterPackage) return 'ended';
    const event = printed.startsWith('{"Time":') && orElse(() => eventOf(printed), undefined);
    const { name: key = '', line: text = printed } = event || {};
    const [, word, name = '', note = ''] = PACKAGE.exec(text) ?? [];
    this.afterPackage = word !== undefined;
    if (word === undefined) this.packageLine(key, text);
    else {
      const ended = this.open.get(key) ?? new Package();
      this.endPackage(ended, word === 'FAIL' || ended.failed, name, note);
      this.open.delete(key);
    }
    return this.open.size > 0 ? 'running' : this.packages > 0 ? 'possible' : 'idle';
  }

  private packageLine(key: string, text: string): void {
    let current = this.open.get(key);
    const result = RESULT.exec(text);
    // A test that prints no newline has its result on the same line.
    const isResult = result && (result.index === indentOf(text) || current?.started.has(result[2] ?? ''));
    const [, word, name = ''] = (isResult ? result : EVENT.exec(text)) ?? [];
    if (!current && (isResult || word === 'RUN') && this.memoryLimit.take(key.length)) {
      current = new Package();
      this.open.set(key, current);
    }
    if (!current) return;
    if (word === 'PASS' || word === 'FAIL' || word === 'SKIP') {
      this.memoryLimit.keep(current.results, { name, status: STATUS[word] });
    } else if (word === 'RUN' && this.memoryLimit.take(0)) {
      current.started.add(copyOf(name));
      current.runs++;
    }
    if (word !== undefined) current.unlocated = name;
    else if (text === 'FAIL' || text === 'PASS') current.failed = text === 'FAIL';
    else if (text.startsWith('panic: ') || text.startsWith('fatal error: ')) current.panicked = true;
    else if (current.unlocated !== undefined) {
      const [, file, line, message = ''] = /^ +([^\s:]+_test\.go):(\d+): (.*)/.exec(text) ?? [];
      if (file === undefined) return;
      this.memoryLimit.explain(this.fail(current.unlocated, file, line, current.logged), message);
      current.unlocated = undefined;
    }
  }

  private endPackage(ended: Package, failed: boolean, name: string, note: string): void {
    // A package that passed had no failures, whatever its tests printed.
    const results = failed ? ended.results : ended.results.filter(({ status }) => status !== 'failed');
    if (failed && /^\[(?:build|setup) failed\]/.test(note)) {
      this.add({ name, status: 'failed', placeholder: true });
    } else {
      if (ended.runs === 0 && !note.includes('[no test')) this.namesPasses = false;
      if (failed && (ended.panicked || !results.some(({ status }) => status === 'failed'))) {
        this.doubt = doubt('crashed', `${this.tool} ${name}`);
      } else if (ended.runs > 0 && ended.runs !== results.length) {
        this.namesPasses = false;
        if (failed) this.doubt ??= doubt('miscounted', this.tool);
      }
    }
    this.addLeaves(results, ended.logged, name);
    this.packages++;
  }

  private addLeaves(results: Found[], logged: Found[], packageName: string): void {
    const prefix = copyOf(packageName);
    const parents = new Set(results.flatMap(({ name }) => ancestorsOf(name)));
    const explained = new Set(results.flatMap(({ name, status }) => (status === 'failed' ? ancestorsOf(name) : [])));
    const locations = new Map(logged.toReversed().map((found) => [found.name, found]));
    for (const found of results) {
      if (parents.has(found.name)) {
        if (found.status !== 'failed' || explained.has(found.name)) continue;
        found.placeholder = true;
      }
      const { file, line, error } = (found.status === 'failed' && locations.get(found.name)) || {};
      found.error = error;
      const folder = file && !file.startsWith('/') ? this.tree.goFolder(packageName) : undefined;
      if (file) this.memoryLimit.locate(found, folder ? `${folder}/${file}` : file, line);
      found.name = `${prefix} > ${found.name}`;
      this.results.push(found);
    }
  }

  finish(): ToolRun {
    const { results: cases, namesPasses } = this;
    if (this.open.size > 0) return this.unfinished(cases);
    return this.run({ cases, counts: namesPasses ? countsOf(cases) : null, namesPasses });
  }
}

export const goTest: Runner = {
  name: 'go test',
  commands: ['go test'],
  reader: GoTestReader,
  opens: /^(?:\s*--- |=== RUN |(?:ok {2}|FAIL|\? {3})\t|\{"Time":)/,
  naming: { options: ['-v'], unless: /^--?(?:v|json|c|list)(?:=|$)/, adds: /^(?:=== [A-Z]+ | *--- PASS: )/ },
  noFailFast: '-failfast=false',
  notFound: [[/^go (\S+): unknown command/m, 'command']],
};
