import { type Doubt, doubt } from '../verdict/reading.ts';
import { copyOf, type MemoryLimit } from './output/memory-limit.ts';
import { Message } from './output/message.ts';
import {
  confirmed,
  type Found,
  NO_TESTS,
  numberOf,
  type Progress,
  type Reader,
  type ToolRun,
  testRun,
} from './output/run.ts';
import { named, type Runner } from './runner.ts';

const TOOL = 'cargo test';
const TARGET = /^ +Running (unittests )?(\S+) \(\S*\/([\w-]+)-[0-9a-f]{16}\)$/;
const RESULT = /^test (.+) \.\.\. (ok$|ignored)/;
const DOC_TEST = /^(\S+) - (.*)\(line (\d+)\)/;

class CargoTestReader implements Reader {
  private readonly memoryLimit: MemoryLimit;
  private readonly message: Message;
  private readonly cases: Found[] = [];
  private readonly counts = { ...NO_TESTS };
  private phase: 'idle' | 'between' | 'tests' | 'failures' = 'idle';
  private target: { prefix: string; file?: string } = { prefix: '' };
  private results: Found[] = [];
  /** The latest list under `failures:`. Earlier ones are captured output. */
  private listed: string[] = [];
  private panics: Found[] = [];
  private captured: string | undefined;
  private failedTargets = 0;
  private reportedTargets = 0;
  private wentOn = false;
  /** Any script might print `running 3 tests`, so more is needed. */
  private isCertain = false;
  private namesPasses = true;
  private doubt: Doubt | null = null;

  constructor(memoryLimit: MemoryLimit) {
    this.memoryLimit = memoryLimit;
    this.message = new Message(memoryLimit);
  }

  line(text: string): Progress {
    this.isCertain ||= this.phase !== 'idle' && /^(?:test .* \.\.\. |test result: |failures:$)/.test(text);
    if (/^error: (?:doc)?test failed, to rerun pass/.test(text)) {
      this.isCertain = true;
      if (this.phase !== 'between') this.doubt = doubt('no-summary', 'A cargo test target');
      this.reportedTargets++;
      this.phase = 'between';
    } else if (this.phase === 'tests' || this.phase === 'failures') this.targetLine(text);
    else if (/^running \d+ tests?$/.test(text)) this.phase = 'tests';
    else if (this.phase === 'between' && /^error: \d+ targets? failed:$/.test(text)) {
      this.wentOn = true;
      return 'ended';
    } else if (this.phase === 'between' && /^ +Finished .*target\(s\) in/.test(text)) return 'over';
    else this.announce(text);
    if (this.phase === 'idle') return 'idle';
    return this.isCertain && this.phase !== 'between' ? 'running' : 'possible';
  }

  private announce(text: string): void {
    const [, unit, file, binary] = TARGET.exec(text) ?? [];
    if (file !== undefined) this.target = unit ? { prefix: `${file} (${binary}) > ` } : { prefix: `${file} > `, file };
  }

  private caseOf(title: string, status: Found['status']): Found {
    const [, file, item = '', line] = DOC_TEST.exec(title) ?? [];
    // A doc test is named after its line, which moves.
    if (file !== undefined) return { name: ` > ${item}(doc)`, status, file, line: Number(line), byFile: true };
    return { name: `${this.target.prefix}${title.replace(/ - should panic$/, '')}`, status };
  }

  private targetLine(text: string): void {
    if (text === 'failures:') {
      this.phase = 'failures';
      this.listed = [];
      this.message.open();
      this.captured = undefined;
    } else if (/^test result: (?:ok|FAILED)\. \d+ passed; /.test(text)) this.endTarget(text);
    else if (this.phase === 'tests') {
      const [, title, word] = RESULT.exec(text) ?? [];
      if (title !== undefined)
        this.memoryLimit.keep(this.results, this.caseOf(title, word === 'ok' ? 'passed' : 'skipped'));
    } else if (text.startsWith('---- ') && text.endsWith(' stdout ----')) {
      this.captured = text.slice(5, -12);
      this.message.open();
    } else if (this.captured === undefined) {
      if (/^ {4}\S/.test(text) && this.memoryLimit.take(text.length)) this.listed.push(copyOf(text.slice(4)));
    } else {
      const [, file, line] = /^thread '[^']*' (?:\(\d+\) )?panicked at ([^\s/][^\s:]*):(\d+):\d+:$/.exec(text) ?? [];
      const panic: Found = { name: this.captured, status: 'failed', file, line: Number(line) };
      if (file) this.message.open([this.memoryLimit.keep(this.panics, panic)]);
      else this.message.line(text);
    }
  }

  private endTarget(text: string): void {
    const counts = {
      passed: numberOf(text, 'passed'),
      failed: numberOf(text, 'failed'),
      skipped: numberOf(text, 'ignored'),
    };
    const { cases, namesPasses } = confirmed(this.results, counts);
    const panics = new Map(this.panics.map((found) => [found.name, found]));
    for (const found of cases) this.cases.push(found);
    for (const title of this.listed) {
      const found = this.caseOf(title, 'failed');
      const panic = panics.get(title);
      found.error = panic?.error;
      const file = this.target.file ?? panic?.file;
      if (!found.byFile && file) Object.assign(found, { file, line: panic?.file === file ? panic.line : undefined });
      this.memoryLimit.keep(this.cases, found);
    }
    for (const status of ['passed', 'failed', 'skipped'] as const) this.counts[status] += counts[status];
    if (!namesPasses && counts.passed > 0) this.namesPasses = false;
    if (this.listed.length !== counts.failed) this.doubt ??= doubt('miscounted', TOOL);
    if (counts.failed > 0) this.failedTargets++;
    this.phase = 'between';
    this.target = { prefix: '' };
    this.results = [];
    this.listed = [];
    this.panics = [];
  }

  finish(): ToolRun | null {
    if (!this.isCertain) return null;
    const { cases, counts, namesPasses, failedTargets, reportedTargets } = this;
    if (this.phase !== 'between') return testRun(TOOL, { cases, doubt: doubt('no-summary', TOOL) });
    const unread = reportedTargets > failedTargets ? doubt('unnamed-failure', 'A cargo test target') : null;
    const stopped = failedTargets > 0 && !this.wentOn ? doubt('stops-by-default', TOOL, '--no-fail-fast') : null;
    return testRun(TOOL, {
      cases,
      counts: unread ? null : counts,
      namesPasses: namesPasses && !unread,
      doubt: this.doubt ?? unread ?? stopped,
    });
  }
}

export const cargoTest: Runner = {
  name: TOOL,
  commands: ['cargo test'],
  readers: [CargoTestReader],
  opens: /^(?: +Running |running \d|error: (?:doc)?test failed)/,
  warningSigns: [[/^error: could not compile /, doubt('blocked', 'The compiler')]],
  configuration: {
    file: named(String.raw`\.cargo/config(?:\.toml)?|\.?(?:clippy|rustfmt)\.toml|\.config/nextest\.toml`),
    cargoKeys: [
      ...['package.autotests', 'lib.test', 'lib.doctest', 'lib.harness', 'test', 'profile.test', 'lints'],
      ...['workspace.default-members', 'workspace.exclude', 'workspace.lints'],
    ],
  },
  noFailFast: '--no-fail-fast',
  keepGoing: { option: '--no-fail-fast' },
  notFound: [[/^error: no such (?:sub)?command:? `([^`\n]+)`/m, 'command']],
};
