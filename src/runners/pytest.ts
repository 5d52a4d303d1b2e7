import { doubt } from '../verdict/reading.ts';
import { copyOf } from './output/memory-limit.ts';
import { type Progress, Reader } from './output/reader.ts';
import {
  confirmed,
  countsIn,
  emptyRun,
  type Found,
  keyOf,
  numberOf,
  type ToolRun,
  wholeFile,
  withStatus,
} from './output/run.ts';
import { named, type Runner, rcFile } from './runner.ts';

const SECTION = /^=+ ([^=]+) =+$/;
const OPENING = /^(?:test session starts|ERRORS|FAILURES|short test summary info)$/;
const QUIET_PROGRESS = /^[.FEsxXRu]+ +\[ *\d+%\]$/;
const TOTALS =
  /^(?:=+ )?((?:\d+ [a-z][a-z ]{2,20}, ){0,12}\d+ [a-z][a-z ]{2,20}|no tests ran) in \d[\d.]*s(?: \([\d:]+\))?(?: =+)?$/;
const OUTCOME = /\b(?:passed|failed|errors?|skipped|xfailed|xpassed|deselected|warnings?|no tests ran)\b/;
const WORDS = 'PASSED|FAILED|ERROR|SKIPPED|XFAIL|XPASS|RERUN';
const VERBOSE = new RegExp(` (${WORDS})(?= \\(| +\\[ *\\d|$)`);
const WORKER = new RegExp(`^\\[gw\\d+\\] (?:\\[[^\\]]{1,20}\\] )?(${WORDS}) (.+)$`);
const SUMMARY = /^(PASSED|FAILED|ERROR|XPASS) (.+)$/;
const SUBTEST = /^SUBFAIL(?:ED)? ?([[(].{0,500}?[\])]) (\S+::.+)$/;

/** Cuts the message from `id - message`, minding that a parameter may hold the same dash. */
function withoutMessage(text: string): string {
  const dash = text.indexOf(' - ');
  const bracket = text.indexOf('[', text.indexOf('::'));
  if (dash < 0) return text;
  if (bracket < 0 || bracket > dash) return text.slice(0, dash);
  const end = text.indexOf('] - ', bracket);
  return end < 0 ? text : text.slice(0, end + 1);
}

function caseOf(id: string, word: string): Found {
  const status = /^X?PASS/.test(word) ? 'passed' : /^(?:FAILED|ERROR)$/.test(word) ? 'failed' : 'skipped';
  const split = id.indexOf('::');
  if (split < 0) return { ...wholeFile(id), status };
  return { name: id.slice(split), status, file: id.slice(0, split), byFile: true };
}

class PytestReader extends Reader {
  private readonly summary: Found[] = [];
  private readonly subtests: Found[] = [];
  private readonly reruns: Found[] = [];
  private phase: 'idle' | 'tests' | 'details' | 'summary' = 'idle';
  /** Sessions that a test started and whose output it captured. */
  private nested = 0;
  private teardownErrors = 0;
  private rootdir: string | undefined;
  /** The marks of the lines of progress, which under `-qq` are the only totals. */
  private readonly marks = { passed: 0, failed: 0, skipped: 0, complete: false };

  line(text: string): Progress {
    const totals = TOTALS.exec(text)?.[1];
    const section = text.startsWith('=') ? SECTION.exec(text)?.[1] : undefined;
    if (totals !== undefined && OUTCOME.test(totals)) return this.nested-- > 0 ? 'running' : this.end(totals);
    if (this.phase === 'idle') {
      if (!OPENING.test(section ?? '') && !QUIET_PROGRESS.test(text)) return 'idle';
      this.phase = 'tests';
    } else if (section === 'test session starts') this.nested++;
    if (this.nested > 0) return 'running';

    if (section === 'short test summary info') {
      this.phase = 'summary';
      this.summary.length = 0;
    } else if (section !== undefined && section !== 'test session starts') {
      if (this.phase !== 'tests' || /^(?:ERRORS|X?FAILURES|X?PASSES|warnings summary)$/.test(section))
        this.phase = 'details';
    } else if (/^(?:!{3,} |INTERNALERROR>|Fatal Python error|\[gw\d+\] node down)/.test(text)) this.interrupt(text);
    else if (this.phase === 'tests') this.progress(text);
    else if (this.phase === 'summary') this.summarise(text);
    else if (/^_+ ERROR at teardown of /.test(text)) this.teardownErrors++;
    return 'running';
  }

  private interrupt(text: string): void {
    if (text.includes('during collection')) {
      this.doubt = doubt('stops-by-default', this.tool, '--continue-on-collection-errors');
    } else if (text.includes('stopping after'))
      this.doubt = doubt('fail-fast', this.tool, text.includes('after 1 ') ? '-x' : '--maxfail');
    else if (!text.startsWith('!') || /Interrupt|Exit/.test(text)) this.doubt ??= doubt('crashed', this.tool);
  }

  private progress(text: string): void {
    if (text.startsWith('rootdir: ')) this.rootdir ??= copyOf(text.slice(9).split(', ')[0] ?? '');
    if (QUIET_PROGRESS.test(text)) {
      this.marks.passed += text.match(/[.X]/g)?.length ?? 0;
      this.marks.failed += text.match(/[FE]/g)?.length ?? 0;
      this.marks.skipped += text.match(/[sx]/g)?.length ?? 0;
      this.marks.complete = text.endsWith('[100%]');
    }
    if (!text.includes('::')) return;
    const worker = WORKER.exec(text);
    const result = worker ?? VERBOSE.exec(text);
    if (!result) return;
    const id = (worker?.[2] ?? text.slice(0, result.index)).split(' <- ')[0] ?? '';
    const word = result[1] ?? '';
    this.memoryLimit.keep(word === 'RERUN' ? this.reruns : this.results, caseOf(id, word));
  }

  private summarise(text: string): void {
    const [, word = '', rest] = SUMMARY.exec(text) ?? [];
    if (rest !== undefined) {
      const id = withoutMessage(rest);
      const found = caseOf(id, word);
      if (found.status === 'failed' && id !== rest) this.memoryLimit.explain(found, rest.slice(id.length + 3));
      if (found.status === 'failed' || this.results.length === 0) this.memoryLimit.keep(this.summary, found);
      return;
    }
    const [, label, test] = SUBTEST.exec(text) ?? [];
    if (test === undefined) return;
    this.memoryLimit.keep(this.subtests, caseOf(`${withoutMessage(test)} ${label}`, 'FAILED')).placeholder = true;
  }

  finish(): ToolRun {
    const { marks, subtests } = this;
    const unloaded = this.summary.filter(({ placeholder }) => placeholder).length;
    const marked = `${marks.passed} passed, ${marks.failed + unloaded} failed, ${marks.skipped} skipped`;
    const totals = this.totals || (marks.complete ? marked : '');
    const lists = [this.summary, this.results].map((list) => withStatus(list, 'failed'));
    const failedCount = numberOf(totals, 'failed|errors?') - subtests.length;
    const exact = lists.find((list) => list.length === failedCount);
    const named = exact && totals !== '' ? exact : (lists.find((list) => list.length > 0) ?? []);
    // A test whose teardown fails is reported twice: once for its own result, once for the error.
    const failures = new Map(named.map((found) => [keyOf(found), found]));
    const failed = [...failures.values(), ...subtests];
    if (!totals) return this.run({ cases: failed, doubt: doubt('no-summary', this.tool) });

    const own = { ...countsIn(totals, 'passed|xpassed', 'failed', 'skipped|xfailed'), failed: failedCount };
    if (own.passed + own.skipped + own.failed + failed.length === 0 && !this.doubt) return emptyRun(this.tool);
    const results = this.results.length > 0 ? this.results : withStatus(this.summary, 'passed');
    const { cases, namesPasses } = confirmed(results, own);
    const retried = new Set(this.reruns.map(keyOf));
    for (const found of cases) if (retried.size > 0 && retried.has(keyOf(found))) found.flaky = true;
    const repeated = named.length - failures.size;
    const passed = Math.max(0, own.passed - Math.max(0, this.teardownErrors - repeated));
    return this.run({
      cases: [...cases.filter((found) => failures.size === 0 || !failures.has(keyOf(found))), ...failed],
      counts: { ...own, passed, failed: Math.max(0, own.failed - repeated) },
      namesPasses,
      projectRoot: this.rootdir,
      doubt: exact ? null : doubt('miscounted', this.tool, '-ra'),
    });
  }
}

export const pytest: Runner = {
  name: 'pytest',
  commands: ['pytest', 'py.test'],
  reader: PytestReader,
  opens: /^(?:=|\d+ [a-z]|no tests ran|[.FEsxXRu]+ +\[)/,
  warningSigns: [[/^(?:FAIL Required test coverage|Coverage failure: total of)/, doubt('coverage-threshold')]],
  // Unlike -v, this leaves alone the verbosity, which shapes the messages of assertions.
  naming: { options: ['-rpXfE'], unless: /^-rA$|no:terminal/, adds: /^PASSED / },
  configuration: {
    file: named(
      String.raw`\.?pytest\.(?:ini|toml)|(?:conftest|noxfile|sitecustomize|pytest)\.py|tox\.(?:ini|toml)`,
      rcFile('coverage'),
    ),
    pythonTools: ['pytest', 'coverage', 'tox'],
  },
  noFailFast: '--maxfail=0',
  failFast: { option: /^-[qvsl]*x[qvsl]*$/ },
  notFound: [[/^ERROR: (?:file or directory )?not found: (.+)/m, 'file']],
};
