import { doubt } from '../verdict/reading.ts';
import { copyOf } from './output/memory-limit.ts';
import { frameOf } from './output/paths.ts';
import { type Progress, Reader } from './output/reader.ts';
import { countsIn, type Found, numberOf, type ToolRun } from './output/run.ts';
import type { Runner } from './runner.ts';

const FILE = /^(?:::group::)?([^\s:][^:]*\.[cm]?[jt]sx?):$/;
const RESULT = /^(\((?:pass|fail|skip|todo)\)|[✓✗»✎]) (.+?)( \(attempt \d+\))?(?: \[[\d.]+m?s\])?$/;

class BunTestReader extends Reader {
  private phase: 'idle' | 'tests' | 'repeating' | 'ended' = 'idle';
  private file: string | undefined;
  /** An error comes before the result of its test. */
  private next: Found = { name: '', status: 'failed' };

  line(text: string): Progress {
    if (/^Ran \d+ tests? across \d+ files?\./.test(text)) this.phase = 'ended';
    else if (this.phase === 'idle') {
      if (!text.startsWith('bun test v')) return 'idle';
      this.phase = 'tests';
    } else if (text === 'No tests found!' && this.file === undefined) return 'empty';
    else if (/^ +\d+ [a-z]/.test(text) && this.totals.length < 500) this.totals += text;
    else if (/^\d+ tests? (?:failed|skipped|todo):$/.test(text)) this.phase = 'repeating';
    else {
      this.totals = '';
      if (this.phase === 'tests') this.report(text);
    }
    return this.phase === 'ended' ? 'ended' : 'running';
  }

  private report(text: string): void {
    const { next, file } = this;
    const [, mark, title = '', attempt] = RESULT.exec(text) ?? [];
    const heading = FILE.exec(text)?.[1];
    if (mark !== undefined) {
      const status = /pass|✓/.test(mark) ? 'passed' : /fail|✗/.test(mark) ? 'failed' : 'skipped';
      const found: Found = { name: ` > ${title}`, status, file, byFile: true };
      if (status !== 'failed') this.add({ ...found, flaky: attempt !== undefined });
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
    const { totals } = this;
    if (this.phase !== 'ended' || !totals.includes(' fail')) return this.unfinished();
    const stray = numberOf(totals, 'errors?') > 0 ? doubt('stray-error', this.tool) : null;
    return this.tallied(countsIn(totals, 'pass', 'fail', 'skip|todo'), { doubt: stray });
  }
}

export const bunTest: Runner = {
  name: 'bun test',
  commands: ['bun test'],
  reader: BunTestReader,
  opens: /^(?:bun test v|Ran \d)/,
};
