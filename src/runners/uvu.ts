import { isTestFile } from '../verdict/test-files.ts';
import { frameOf } from './output/paths.ts';
import { type Progress, Reader } from './output/reader.ts';
import type { ToolRun } from './output/run.ts';
import type { Runner } from './runner.ts';

class UvuReader extends Reader {
  private readonly counts = new Map<string, number>();

  line(text: string): Progress {
    const [, suite, title] = /^ {3}FAIL {2}(?:([^"]+) {2})?"(.*)"$/.exec(text) ?? [];
    const [, total, count] =
      /^ {2}(Total(?=: {5}\d)|Passed(?=: {4}\d)|Skipped(?=: {3}\d)): +(\d{1,9})$/.exec(text) ?? [];
    const last = this.failures.at(-1);
    if (title !== undefined) this.fail(suite ? `${suite} > ${title}` : title);
    else if (total !== undefined) this.counts.set(total, Number(count));
    else if (last && !isTestFile(last.file ?? '')) {
      const frame = frameOf(text);
      if (frame) this.memoryLimit.locate(last, frame.file, frame.line);
    }
    if (this.counts.size === 3 || text.endsWith('Exiting early before testing is finished.')) return 'ended';
    this.started ||= title !== undefined || /[•✘] {3}\(\d+ \/ \d+\)$/.test(text);
    return this.started ? 'possible' : 'idle';
  }

  finish(): ToolRun {
    const [total = 0, passed = 0, skipped = 0] = ['Total', 'Passed', 'Skipped'].map((name) => this.counts.get(name));
    if (this.counts.size < 3) return this.unfinished();
    return this.tallied({ passed, failed: Math.max(0, total - passed), skipped });
  }
}

export const uvu: Runner = {
  name: 'uvu',
  commands: ['uvu'],
  reader: UvuReader,
  opens: /^ {2}(?: FAIL|Total|Passed|Skipped)|[•✘] {3}\(|Exiting early before/,
  unannounced: true,
  failFast: { option: /^-b$/ },
};
