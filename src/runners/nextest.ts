import { doubt } from '../verdict/reading.ts';
import { Message } from './output/message.ts';
import {
  type Found,
  LineReader,
  numberOf,
  type Progress,
  type ToolRun,
  talliedRun,
  unfinishedRun,
} from './output/run.ts';
import type { Runner } from './runner.ts';

const TOOL = 'cargo nextest';
const RESULT = /^ *(TRY \d+ )?([A-Z][A-Z\d/ +-]{2,11}?) \[[ >\d.s]{9,12}\] (?:\([ \d/─]+\) )?(\S+) (\S.*)$/;
const PANIC = /^ *thread '[^']*' (?:\(\d+\) )?panicked at ([^\s/][^\s:]*):(\d+):\d+:$/;
const NOT_FAILED = /^(?:PASS|LEAK|SLOW|SKIP|FLAKY.*)$/;

class NextestReader extends LineReader {
  private readonly message = new Message(this.memoryLimit);
  private readonly panics: Found[] = [];
  private started = false;
  /** The test whose output follows. */
  private current = '';
  private totals: string | undefined;

  private get failed(): number {
    return numberOf(this.totals ?? '', 'failed', 'exec failed', 'timed out');
  }

  line(text: string): Progress {
    this.started ||= /^ {4}Starting \d+ tests? across \d+ binar/.test(text);
    if (!this.started) return 'idle';
    const [, retry, word = '', binary, test] = RESULT.exec(text) ?? [];
    const name = `${binary} > ${test}`;
    if (this.totals !== undefined) {
      // The failures are listed again after the totals, without the tries that were repeated.
      if (binary === undefined) return 'over';
      if (!NOT_FAILED.test(word)) this.fail(name);
    } else if (/^ {5}Summary \[.*\] [\d/]+ tests? run: /.test(text)) this.totals = text;
    else if (binary === undefined) this.output(text);
    else {
      this.current = name;
      this.message.open();
      if (word === 'PASS' || word === 'LEAK')
        this.memoryLimit.keep(this.results, { name, status: 'passed', flaky: retry !== undefined });
    }
    return this.totals !== undefined && this.failures.length >= this.failed ? 'ended' : 'running';
  }

  private output(text: string): void {
    const [, file, line] = PANIC.exec(text) ?? [];
    const panic: Found = { name: this.current, status: 'failed', file, line: Number(line) };
    if (file === undefined) this.message.line(text);
    else this.message.open([this.memoryLimit.keep(this.panics, panic)]);
  }

  finish(): ToolRun {
    const { totals, failed } = this;
    const panics = new Map(this.panics.map((found) => [found.name, found]));
    const failures = this.failures.map((found) => panics.get(found.name) ?? found);
    if (totals === undefined) return unfinishedRun(TOOL, failures);
    const counts = { passed: numberOf(totals, 'passed'), failed, skipped: numberOf(totals, 'skipped') };
    const run = talliedRun(TOOL, counts, failures, this.results);
    return /\] \d+\/\d+ /.test(totals) ? { ...run, doubt: doubt('stops-by-default', TOOL, '--no-fail-fast') } : run;
  }
}

/** Its configuration is listed with that of cargo test. */
export const nextest: Runner = {
  name: TOOL,
  commands: ['cargo nextest'],
  readers: [NextestReader],
  opens: /^ {4}Starting \d/,
  noFailFast: '--no-fail-fast',
  // It refuses the option beside --max-fail, and where it runs no tests.
  keepGoing: { option: '--no-fail-fast', given: /^(?:--max-fail|--nff|list$|archive$)/ },
};
