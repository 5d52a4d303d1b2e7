import { doubt } from '../verdict/reading.ts';
import { copyOf } from './output/memory-limit.ts';
import { Message } from './output/message.ts';
import { frameOf } from './output/paths.ts';
import {
  emptyRun,
  type Found,
  LineReader,
  numberOf,
  type Progress,
  type ToolRun,
  talliedRun,
  unfinishedRun,
} from './output/run.ts';
import type { Runner } from './runner.ts';

const TOOL = 'bun test';
const FILE = /^(?:::group::)?([^\s:][^:]*\.[cm]?[jt]sx?):$/;
const RESULT = /^(\((?:pass|fail|skip|todo)\)|[✓✗»✎]) (.+?)( \(attempt \d+\))?(?: \[[\d.]+m?s\])?$/;
const STATUS: Record<string, Found['status']> = {
  '(pass)': 'passed',
  '✓': 'passed',
  '(fail)': 'failed',
  '✗': 'failed',
};

class BunTestReader extends LineReader {
  private readonly message = new Message(this.memoryLimit);
  private phase: 'idle' | 'tests' | 'repeating' | 'ended' | 'empty' = 'idle';
  private file: string | undefined;
  /** An error comes before the result of its test. */
  private next: Found = { name: '', status: 'failed' };
  private totals = '';

  line(text: string): Progress {
    if (/^Ran \d+ tests? across \d+ files?\./.test(text)) this.phase = 'ended';
    else if (this.phase === 'idle') {
      if (!text.startsWith('bun test v')) return 'idle';
      this.phase = 'tests';
    } else if (text === 'No tests found!' && this.file === undefined) this.phase = 'empty';
    else if (/^ +\d+ [a-z]/.test(text) && this.totals.length < 500) this.totals += text;
    else if (/^\d+ tests? (?:failed|skipped|todo):$/.test(text)) this.phase = 'repeating';
    else {
      this.totals = '';
      if (this.phase === 'tests') this.report(text);
    }
    return this.phase === 'ended' || this.phase === 'empty' ? 'ended' : 'running';
  }

  private report(text: string): void {
    const { next, file } = this;
    const [, mark, title = '', attempt] = RESULT.exec(text) ?? [];
    const heading = FILE.exec(text)?.[1];
    if (mark !== undefined) {
      const status = STATUS[mark] ?? 'skipped';
      const found: Found = { name: ` > ${title}`, status, file, byFile: true };
      if (status !== 'failed') this.memoryLimit.keep(this.results, { ...found, flaky: attempt !== undefined });
      else this.memoryLimit.keep(this.failures, { ...next, ...found, placeholder: title.endsWith('(unnamed)') });
      this.next = { name: '', status: 'failed' };
      this.message.open();
    } else if (heading !== undefined) this.file = copyOf(heading);
    else if (!text.startsWith('::')) {
      if (next.error === undefined && /^\w*[eE]rror: /.test(text)) this.message.open([next]);
      this.message.line(text);
      const frame = frameOf(text);
      if (frame && file && frame.file.endsWith(file)) next.line ??= Number(frame.line);
    }
  }

  finish(): ToolRun {
    const { totals, failures } = this;
    if (this.phase === 'empty') return emptyRun(TOOL);
    if (this.phase !== 'ended' || !totals.includes(' fail')) return unfinishedRun(TOOL, failures);
    const counts = {
      passed: numberOf(totals, 'pass'),
      failed: numberOf(totals, 'fail'),
      skipped: numberOf(totals, 'skip', 'todo'),
    };
    const run = talliedRun(TOOL, counts, failures, this.results);
    return numberOf(totals, 'errors?') > 0 ? { ...run, doubt: doubt('stray-error', TOOL) } : run;
  }
}

export const bunTest: Runner = {
  name: TOOL,
  commands: ['bun test'],
  readers: [BunTestReader],
  opens: /^(?:bun test v|Ran \d)/,
};
