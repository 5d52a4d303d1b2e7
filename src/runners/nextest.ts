import { doubt } from '../verdict/reading.ts';
import { type Progress, Reader } from './output/reader.ts';
import { numberOf, type ToolRun } from './output/run.ts';
import type { Runner } from './runner.ts';

const RESULT = /^ *(TRY \d+ )?([A-Z][A-Z\d/ +-]{2,11}?) \[[ >\d.s]{9,12}\] (?:\([ \d/─]+\) )?(\S+) (\S.*)$/;
const PANIC = /^ *thread '[^']*' (?:\(\d+\) )?panicked at ([^\s/][^\s:]*):(\d+):\d+:$/;
const NOT_FAILED = /^(?:PASS|LEAK|SLOW|SKIP|FLAKY.*)$/;

class NextestReader extends Reader {
  /** The test whose output follows. */
  private current = '';

  private get failed(): number {
    return numberOf(this.totals, 'failed|exec failed|timed out');
  }

  line(text: string): Progress {
    this.started ||= /^ {4}Starting \d+ tests? across \d+ binar/.test(text);
    if (!this.started) return 'idle';
    const [, retry, word = '', binary, test] = RESULT.exec(text) ?? [];
    const name = `${binary} > ${test}`;
    if (this.totals !== '') {
      // The failures are listed again after the totals, without the tries that were repeated.
      if (binary === undefined) return 'over';
      if (!NOT_FAILED.test(word)) this.fail(name);
    } else if (/^ {5}Summary \[.*\] [\d/]+ tests? run: /.test(text)) this.totals = text;
    else if (binary === undefined) {
      const [, file, line] = PANIC.exec(text) ?? [];
      if (file === undefined) this.message.line(text);
      else this.message.open([this.fail(this.current, file, line, this.details)]);
    } else {
      this.current = name;
      this.message.open();
      if (word === 'PASS' || word === 'LEAK') this.add({ name, status: 'passed', flaky: retry !== undefined });
    }
    return this.totals !== '' && this.failures.length >= this.failed ? 'ended' : 'running';
  }

  finish(): ToolRun {
    const { totals, failed } = this;
    const panics = new Map(this.details.map((found) => [found.name, found]));
    const failures = this.failures.map((found) => panics.get(found.name) ?? found);
    if (!totals) return this.unfinished(failures);
    const counts = { passed: numberOf(totals, 'passed'), failed, skipped: numberOf(totals, 'skipped') };
    const stopped = /\] \d+\/\d+ /.test(totals) ? doubt('stops-by-default', this.tool, '--no-fail-fast') : null;
    return this.tallied(counts, { doubt: stopped }, failures);
  }
}

/** Its configuration is listed with that of cargo test. */
export const nextest: Runner = {
  name: 'cargo nextest',
  commands: ['cargo nextest'],
  reader: NextestReader,
  opens: /^ {4}Starting \d/,
  noFailFast: '--no-fail-fast',
  // It refuses the option beside --max-fail, and where it runs no tests.
  keepGoing: { option: '--no-fail-fast', given: /^(?:--max-fail|--nff|list$|archive$)/ },
};
