import { createReadStream } from 'node:fs';
import { basename } from 'node:path';
import { SaxesParser } from 'saxes';
import { type Doubt, doubt, type Reading, type TestCase } from '../verdict/reading.ts';
import { isTestFile } from '../verdict/test-files.ts';
import { namesAFile } from './node-test.ts';
import { MemoryLimit } from './output/memory-limit.ts';
import { steady } from './output/message.ts';
import { type CheckLocation, frameOf, TreePaths } from './output/paths.ts';
import { countsOf, type Found } from './output/run.ts';
import { type Attributes, Trx } from './trx.ts';

interface Suite {
  name: string;
  file: string | undefined;
  /** The failures that its attributes claim, and those named before it began. */
  claimed: number;
  failuresBefore: number;
}

/** XML forbids control characters, yet reporters copy them from coloured output. */
const HARMLESS = /disallowed character\.$|malformed character entity\.$/;
const SOURCE_FILE = /^[^\s:]*[^\s:./]\.(?:[cm]?[jt]sx?|py|rb|php|go|rs)$/;

/** Reads JUnit XML and TRX files as one run. */
export async function readJunit(files: string[], location: CheckLocation): Promise<Reading> {
  const tree = new TreePaths(location);
  const memoryLimit = new MemoryLimit();
  const cases: TestCase[] = [];
  let found: Doubt | null = null;
  for (const file of files) {
    const report = new Report(memoryLimit, tree);
    const problem = await report.read(file).catch(() => 'malformed-report' as const);
    if (problem) found ??= doubt(problem, tree.inside(file) ?? basename(file));
    for (const { name, error, ...rest } of report.cases()) {
      const message = error && rest.status === 'failed' && { error: steady(error) };
      cases.push({ id: name, kind: 'test', ...rest, ...message });
    }
  }
  const counts = countsOf(cases);
  return {
    tools: [{ name: 'junit', failed: counts.failed > 0 }],
    cases,
    counts: memoryLimit.exceeded ? null : counts,
    namesPasses: !memoryLimit.exceeded,
    doubt: memoryLimit.exceeded ? doubt('too-many-results') : found,
  };
}

class Report {
  private problem: Doubt['kind'] | null = null;
  private readonly parser = new SaxesParser();
  private readonly found: Found[] = [];
  private readonly suites: Suite[] = [];
  private current: Found | undefined;
  private trx: Trx | undefined;
  private isTodo = false;
  private isNodeTest = false;
  private isPytest = false;
  private hasRoot = false;
  /** Elements that name a failure, of which a test can have several. */
  private failures = 0;
  private failedSuites = 0;

  constructor(
    private readonly memoryLimit: MemoryLimit,
    private readonly tree: TreePaths,
  ) {}

  /** Gives what is wrong with the file, if anything. */
  async read(file: string): Promise<Doubt['kind'] | null> {
    const { parser } = this;
    parser.on('opentag', ({ name, attributes }) => this.open(name, attributes));
    parser.on('closetag', ({ name }) => this.close(name));
    parser.on('comment', (text) => this.comment(text));
    parser.on('error', (error) => {
      if (!HARMLESS.test(error.message)) throw error;
    });
    let decoder: InstanceType<typeof TextDecoder> | undefined;
    for await (const chunk of createReadStream(file) as AsyncIterable<Buffer>) {
      if (this.memoryLimit.exceeded) return this.problem;
      decoder ??= new TextDecoder(chunk[0] === 0xff ? 'utf-16le' : 'utf-8');
      parser.write(decoder.decode(chunk, { stream: true }));
    }
    parser.close();
    return this.hasRoot ? (this.problem ?? this.trx?.problem() ?? null) : 'unread-report';
  }

  private open(tag: string, attributes: Attributes): void {
    const { current } = this;
    if (tag === 'testsuite' || tag === 'testsuites') {
      this.hasRoot = true;
      this.isPytest ||= attributes.name === 'pytest';
      const claimed = (Number(attributes.failures) || 0) + (Number(attributes.errors) || 0);
      const name = tag === 'testsuite' ? (attributes.name ?? '') : '';
      this.suites.push({ name, file: attributes.file ?? attributes.filepath, claimed, failuresBefore: this.failures });
    } else if (tag === 'TestRun') {
      this.hasRoot = true;
      this.trx = new Trx(this.memoryLimit);
    } else if (this.trx) this.trx.open(tag, attributes);
    else if (tag === 'testcase') this.startCase(attributes);
    else if (tag === 'failure' || tag === 'error') {
      if (current) current.status = 'failed';
      else {
        const name = this.tree.withoutRoot(this.suites.at(-1)?.name ?? '');
        this.memoryLimit.keep(this.found, { name, status: 'failed', placeholder: true });
      }
      if (current && attributes.message) this.memoryLimit.explain(current, attributes.message);
      if (current && current.file === undefined) this.listenForStack(true);
      this.failures++;
    } else if (current && tag === 'skipped') {
      this.isTodo = attributes.type === 'todo';
      if (current.status === 'passed') current.status = 'skipped';
    } else if (current && /^(?:flaky(?:Failure|Error)|rerun(?:Failure|Error)?)$/.test(tag)) current.flaky = true;
  }

  private startCase({ name = '', classname = '', file, line, status }: Attributes): void {
    this.isNodeTest = classname === 'test' && this.suites[0]?.name === '';
    // Beside a class name, a suite's name adds little and may hold a timestamp or a shard.
    const suites = this.suites.map((suite) => suite.name).filter(Boolean);
    const suiteFile = suites.findLast((suite) => SOURCE_FILE.test(suite));
    const parents = this.isNodeTest || classname === '' ? (this.isPytest ? [] : suites) : [suiteFile, classname];
    const printed =
      file ??
      [classname, suiteFile, this.suites.at(-1)?.file].find((path) => SOURCE_FILE.test(path ?? '')) ??
      (this.isPytest ? pythonFile(classname) : undefined);
    const isFile =
      name === classname ? SOURCE_FILE.test(name) : this.isNodeTest && suites.length === 0 && namesAFile(name);
    const path = isFile ? name : printed;
    const found: Found = {
      name: this.tree.withoutRoot([...new Set([...parents, name])].filter(Boolean).join(' > ')),
      status: 'passed',
    };
    if (path !== undefined) found.file = this.tree.resolve(path.replaceAll('\\', '/'), this.tree.workingDirectory);
    if (Number(line) > 0) found.line = Number(line);
    if (isFile || classname === 'Test suite failed to run' || (this.isPytest && classname === ''))
      found.placeholder = true;
    if (/^(?:notrun|skipped|disabled)$/.test(status ?? '')) found.status = 'skipped';
    this.current = found;
    this.isTodo = false;
  }

  /** The parser gathers text only while someone listens, and a test's output can be huge. */
  private listenForStack(listening: boolean): void {
    for (const event of ['text', 'cdata'] as const) {
      if (listening) this.parser.on(event, (text) => this.locateBy(text));
      else this.parser.off(event);
    }
  }

  /** Where a report names no file, the stack of the failure tells same-named tests apart. */
  private locateBy(stack: string): void {
    const frames = stack
      .split('\n', 200)
      .flatMap((line) => frameOf(line.replace(/^\s+/, ' ').replace(/ \{$/, '')) ?? []);
    const inTree = frames.flatMap(({ file }) => this.tree.inside(file) ?? []);
    const file = inTree.findLast(isTestFile) ?? inTree.at(-1);
    if (this.current && file) this.current.file ??= file;
  }

  private close(tag: string): void {
    const { current } = this;
    if (tag === 'failure' || tag === 'error') this.listenForStack(false);
    if (tag === 'testcase' && current) {
      if (this.isTodo) current.status = 'skipped';
      if (current.status !== 'passed') delete current.flaky;
      const isEmptyFile = this.isNodeTest && current.placeholder && current.status === 'passed';
      if (current.status !== 'failed') delete current.placeholder;
      if (!isEmptyFile) this.memoryLimit.keep(this.found, current);
      this.current = undefined;
    } else if (tag === 'testsuite' || tag === 'testsuites') {
      const suite = this.suites.pop();
      const named = this.failures - (suite?.failuresBefore ?? 0);
      if (suite && suite.claimed > named) this.problem = 'miscounted-report';
      if (tag === 'testsuite' && named > 0) this.failedSuites++;
    }
  }

  /** Node puts its totals in comments, and counts in them a parent that failed by itself. */
  private comment(text: string): void {
    if (Number(/^ (?:fail|cancelled) (\d+) $/.exec(text)?.[1]) > this.failures + this.failedSuites)
      this.problem = 'miscounted-report';
  }

  /** pytest's ids are unique, so a repeated one is the same test: a retry, or an error in its teardown. */
  cases(): Found[] {
    if (!this.isPytest) return this.trx?.cases() ?? this.found;
    const merged = new Map<string, Found>();
    for (const found of this.found) {
      const earlier = merged.get(found.name);
      if (earlier?.status === 'failed') continue;
      merged.set(found.name, earlier && found.status === 'passed' ? { ...found, flaky: true } : found);
    }
    return [...merged.values()];
  }
}

/** pytest gives `tests.test_sum.TestNegative` for a class in `tests/test_sum.py`. */
function pythonFile(classname: string): string | undefined {
  const parts = classname.split('.');
  const module = parts.findLastIndex((part) => /^[a-z_]/.test(part));
  return module < 0 ? undefined : `${parts.slice(0, module + 1).join('/')}.py`;
}
