import { type Doubt, doubt } from '../verdict/reading.ts';
import { LineReader, numberOf, type Progress, type ToolRun, talliedRun, unfinishedRun } from './output/run.ts';
import { configFile, named, type Runner } from './runner.ts';

const TOOL = 'ava';
const RESULT = /^ {2}(✔ \[expected fail\]|✔|- \[(?:skip|todo)\]|✘ \[fail\]:) (.+)$/;
const TOTAL =
  /^ {2}\d+ (?:tests? (?:passed|failed|skipped|todo)|hooks? failed|known failures?|uncaught \w+|unhandled \w+)$/;

/** The file before a title is left out: ava prints it only once there is a second file. */
const titleOf = (text: string) => text.split(' › ').at(-1) ?? '';

class AvaReader extends LineReader {
  private ruled = false;
  /** How many failures have had their heading, which gives the title without the error's message. */
  private explained = 0;
  private totals = '';
  private doubt: Doubt | null = null;

  line(text: string): Progress {
    if (TOTAL.test(text) && this.totals.length < 500) this.totals += text;
    else if (this.totals !== '') return 'over';
    else if (text === '  ─') this.ruled ||= this.results.length + this.failures.length > 0 || this.doubt !== null;
    else if (this.ruled) this.detail(text);
    else this.result(text);
    if (this.totals !== '' || (this.ruled && this.failures.length > 0)) return 'running';
    return this.results.length + this.failures.length > 0 || this.doubt ? 'possible' : 'idle';
  }

  private result(text: string): void {
    const [, mark, title = ''] = RESULT.exec(text) ?? [];
    if (mark === '✘ [fail]:') this.fail(title);
    else if (mark !== undefined) {
      const name = titleOf(title.replace(/ \(\d[\dm. ]*m?s\)$/, ''));
      this.memoryLimit.keep(this.results, { name, status: mark === '✔' ? 'passed' : 'skipped' });
    } else if (/^ {2}✘ (?:\d+ tests? remaining|Exiting due|Timed out|No tests found|\S+ exited)/.test(text)) {
      this.doubt ??= doubt('crashed', 'A test file');
    }
  }

  private detail(text: string): void {
    const [next, last] = [this.failures[this.explained], this.failures[this.explained - 1]];
    const [, file, line] = /^ {2}(\S+\.\w+):(\d+)$/.exec(text) ?? [];
    if (next && text !== '' && `  ${next.name} `.startsWith(`${text} `)) {
      next.name = titleOf(next.name.slice(0, text.length - 2));
      this.explained++;
    } else if (last && file && !last.file) this.memoryLimit.locate(last, file, line);
    else if (text.startsWith('  `--fail-fast` is on')) this.doubt = doubt('fail-fast', TOOL, '--fail-fast');
  }

  finish(): ToolRun | null {
    const { totals, failures } = this;
    if (totals === '') return failures.length > 0 ? unfinishedRun(TOOL, failures) : null;
    const passed = this.results.filter(({ status }) => status === 'passed').length;
    const failed = numberOf(totals, '(?:test|hook)s? failed');
    // It counts its passes only when nothing failed.
    const counts = {
      passed: failed > 0 ? passed : numberOf(totals, 'tests? passed'),
      failed,
      skipped: numberOf(totals, 'tests? (?:skipped|todo)', 'known'),
    };
    const run = talliedRun(TOOL, counts, failures, this.results);
    const stray = numberOf(totals, 'uncaught', 'unhandled', 'hooks? failed') > 0 ? doubt('stray-error', TOOL) : null;
    return { ...run, doubt: this.doubt ?? stray ?? run.doubt };
  }
}

export const ava: Runner = {
  name: TOOL,
  commands: ['ava'],
  readers: [AvaReader],
  opens: /^ {2}[✔✘\d-]/,
  unannounced: true,
  configuration: { file: named(configFile('ava')), packageKeys: ['ava'] },
};
