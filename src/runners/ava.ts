import { doubt } from '../verdict/reading.ts';
import { type Progress, Reader } from './output/reader.ts';
import { countsIn, countsOf, numberOf, type ToolRun } from './output/run.ts';
import { configFile, named, type Runner } from './runner.ts';

const RESULT = /^ {2}(✔ \[expected fail\]|✔|- \[(?:skip|todo)\]|✘ \[fail\]:) (.+)$/;
const TOTAL =
  /^ {2}\d+ (?:tests? (?:passed|failed|skipped|todo)|hooks? failed|known failures?|uncaught \w+|unhandled \w+)$/;

/** The file before a title is left out: ava prints it only once there is a second file. */
const titleOf = (text: string) => text.split(' › ').at(-1) ?? '';

class AvaReader extends Reader {
  private ruled = false;
  /** How many failures have had their heading, which gives the title without the error's message. */
  private explained = 0;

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
      this.add({ name, status: mark === '✔' ? 'passed' : 'skipped' });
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
    else if (text.startsWith('  `--fail-fast` is on')) this.doubt = doubt('fail-fast', this.tool, '--fail-fast');
  }

  finish(): ToolRun | null {
    const { totals, failures } = this;
    if (totals === '') return failures.length > 0 ? this.unfinished() : null;
    const counts = countsIn(totals, 'tests? passed', '(?:test|hook)s? failed', 'tests? (?:skipped|todo)|known');
    // It counts its passes only when nothing failed.
    if (counts.failed > 0) counts.passed = countsOf(this.results).passed;
    const isStray = numberOf(totals, 'uncaught|unhandled|hooks? failed') > 0;
    return this.tallied(counts, { doubt: isStray ? doubt('stray-error', this.tool) : null });
  }
}

export const ava: Runner = {
  name: 'ava',
  commands: ['ava'],
  reader: AvaReader,
  opens: /^ {2}[✔✘\d-]/,
  unannounced: true,
  configuration: { file: named(configFile('ava')), packageKeys: ['ava'] },
};
