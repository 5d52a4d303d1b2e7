import { type Progress, Reader } from './output/reader.ts';
import { numberOf, outOf, type ToolRun } from './output/run.ts';
import type { Runner } from './runner.ts';

const TOTALS = /^\d+ (?:runs|tests), \d+ assertions, \d+ failures, \d+ errors, \d+ skips$/;
const STATUS = { '.': 'passed', S: 'skipped' } as const;

/** A spec's tests are numbered in order, so the number moves when one is added. */
const idOf = (name: string) => name.replace(/#test_\d{4}_/, '#');

class MinitestReader extends Reader {
  private current: string | undefined;
  private afterHeading = false;

  line(text: string): Progress {
    if (TOTALS.test(text)) return this.end(text);
    this.started ||= /^(?:Run options:|Started with run options) .*--seed/.test(text);
    if (!this.started) return 'idle';
    if (this.afterHeading) {
      const [, name, file, line] = /^(.+?#.+?)(?: \[([^[]+):(\d+)\])?:$/.exec(text) ?? [];
      if (name !== undefined) this.fail(idOf(name), file, line);
    }
    this.afterHeading = /^(?: +\d+\) )?(?:Failure|Error):$/.test(text);
    // What a test prints comes between its name and its result.
    const result = /\d+\.\d\d s = ([.SFE])$/.exec(text.slice(-30));
    const end = result ? text.lastIndexOf(' = ', text.length - result[0].length) : text.lastIndexOf(' =');
    if (end > 0 && text.slice(0, end).includes('#')) this.current ??= text.slice(0, end);
    if (result && this.current !== undefined) {
      const [name, mark] = [idOf(this.current), result[1]];
      if (mark === '.' || mark === 'S') this.add({ name, status: STATUS[mark] });
      this.current = undefined;
    }
    if (this.failures.length > 0 && text === '') this.current = undefined;
    return 'running';
  }

  finish(): ToolRun {
    const { totals } = this;
    if (!totals) return this.unfinished();
    const [failed, skipped] = [numberOf(totals, 'failures|errors'), numberOf(totals, 'skips')];
    return this.tallied(outOf(numberOf(totals, 'runs|tests'), failed, skipped));
  }
}

export const minitest: Runner = {
  name: 'minitest',
  commands: ['rails test', 'minitest'],
  reader: MinitestReader,
  opens: /^(?:\d+ (?:runs|tests), |Run options:|Started with run options)/,
  naming: { options: ['-v'], unless: /^(?:-v|--verbose)$/ },
  failFast: { option: /^-f$/ },
};
