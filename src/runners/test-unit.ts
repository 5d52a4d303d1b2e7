import { type Progress, Reader } from './output/reader.ts';
import { distinct, type Found, indentOf, numberOf, outOf, type ToolRun } from './output/run.ts';
import { named, type Runner } from './runner.ts';

const TOTALS = /^\d+ tests, \d+ assertions, \d+ failures, \d+ errors, \d+ pendings, \d+ omissions/;
const RULE = /^={60,}$/;

/** Only the innermost test case is the same in the tree of `-v` and in a failure's heading. */
const idOf = (owner: string, name: string) => `${owner.split('::').at(-1)}#${name}`;

class TestUnitReader extends Reader {
  /** The lines since a fault's opening rule. */
  private fault: string[] | undefined;
  private latest: Found | undefined;

  line(text: string): Progress {
    if (TOTALS.test(text)) return this.end(text);
    this.started ||= text.startsWith('Loaded suite ');
    if (!this.started) return 'idle';
    if (RULE.test(text)) this.fault = this.fault?.length ? undefined : [];
    else if (this.fault) this.faultLine(text, this.fault);
    else {
      const depth = indentOf(text) >> 1;
      const name = /^ +(\S.*?):\t/.exec(text)?.[1];
      if (name !== undefined) {
        this.latest = this.add({ name: idOf(this.outline.at(depth - 1) ?? '', name), status: 'passed' });
      } else if (text.endsWith(':')) this.outline.open(depth, text.trim().slice(0, -1));
    }
    return 'running';
  }

  private faultLine(text: string, lines: string[]): void {
    if (lines.length > 1) return;
    lines.push(text);
    // A failure with a message has its name on the second line.
    const heading = lines[0] === 'Failure:' ? `Failure: ${lines[1]}` : lines[1] === undefined ? text : '';
    const [, name, owner = ''] = /^(?:Failure|Error): (.+?)\(([A-Z][^(]*)\)(?:$|:| \[)/.exec(heading) ?? [];
    if (name !== undefined) this.fail(idOf(owner, name));
    if (this.latest && name !== undefined) this.latest.status = 'failed';
    if (this.latest && /^(?:Omission|Pending):/.test(heading)) this.latest.status = 'skipped';
    const [, file, line] = /^(\S.*\.rb):(\d+):in /.exec(text) ?? [];
    const last = this.failures.at(-1);
    if (file && last && /^(?:Failure|Error)/.test(lines[0] ?? '')) this.memoryLimit.locate(last, file, line);
  }

  finish(): ToolRun {
    const { totals } = this;
    const failures = distinct(this.failures);
    if (!totals) return this.unfinished(failures);
    const counts = outOf(numberOf(totals, 'tests'), failures.length, numberOf(totals, 'pendings|omissions'));
    return this.tallied(counts, { addsUp: this.failures.length === numberOf(totals, 'failures|errors') }, failures);
  }
}

export const testUnit: Runner = {
  name: 'test-unit',
  commands: ['test-unit'],
  reader: TestUnitReader,
  opens: /^(?:\d+ tests, |Loaded suite )/,
  configuration: { file: named(String.raw`\.?test-unit\.yml`) },
};
