import { doubt } from '../verdict/reading.ts';
import { copyOf } from './output/memory-limit.ts';
import { type Progress, Reader } from './output/reader.ts';
import { confirmed, countsIn, type Found, NO_TESTS, type ToolRun } from './output/run.ts';
import { named, type Runner } from './runner.ts';

const TARGET = /^ +Running (unittests )?(\S+) \(\S*\/([\w-]+)-[0-9a-f]{16}\)$/;
const RESULT = /^test (.+) \.\.\. (ok$|ignored)/;
const DOC_TEST = /^(\S+) - (.*)\(line (\d+)\)/;

class CargoTestReader extends Reader {
  private readonly cases: Found[] = [];
  private readonly counts = { ...NO_TESTS };
  private phase: 'idle' | 'between' | 'tests' | 'failures' = 'idle';
  private target: { prefix: string; file?: string } = { prefix: '' };
  /** The latest list under `failures:`. Earlier ones are captured output. */
  private listed: string[] = [];
  private captured: string | undefined;
  private failedTargets = 0;
  private reportedTargets = 0;
  private wentOn = false;
  /** Any script might print `running 3 tests`, so more is needed. */
  private isCertain = false;
  private namesPasses = true;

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
      if (title !== undefined) this.add(this.caseOf(title, word === 'ok' ? 'passed' : 'skipped'));
    } else if (text.startsWith('---- ') && text.endsWith(' stdout ----')) {
      this.captured = text.slice(5, -12);
      this.message.open();
    } else if (this.captured === undefined) {
      if (/^ {4}\S/.test(text) && this.memoryLimit.take(text.length)) this.listed.push(copyOf(text.slice(4)));
    } else {
      const [, file, line] = /^thread '[^']*' (?:\(\d+\) )?panicked at ([^\s/][^\s:]*):(\d+):\d+:$/.exec(text) ?? [];
      if (file) this.message.open([this.fail(this.captured, file, line, this.details)]);
      else this.message.line(text);
    }
  }

  private endTarget(text: string): void {
    const counts = countsIn(text, 'passed', 'failed', 'ignored');
    const { cases, namesPasses } = confirmed(this.results, counts);
    const panics = new Map(this.details.map((found) => [found.name, found]));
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
    if (this.listed.length !== counts.failed) this.doubt ??= doubt('miscounted', this.tool);
    if (counts.failed > 0) this.failedTargets++;
    this.phase = 'between';
    this.target = { prefix: '' };
    for (const list of [this.results, this.listed, this.details]) list.length = 0;
  }

  finish(): ToolRun | null {
    if (!this.isCertain) return null;
    const { cases, counts, namesPasses, failedTargets, reportedTargets } = this;
    if (this.phase !== 'between') return this.unfinished(cases);
    if (reportedTargets > failedTargets)
      return this.run({ cases, doubt: doubt('unnamed-failure', 'A cargo test target') });
    const stopped = failedTargets > 0 && !this.wentOn ? doubt('stops-by-default', this.tool, '--no-fail-fast') : null;
    return this.run({ cases, counts, namesPasses, doubt: stopped });
  }
}

export const cargoTest: Runner = {
  name: 'cargo test',
  commands: ['cargo test'],
  reader: CargoTestReader,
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
