import { doubt } from '../verdict/reading.ts';
import {
  distinct,
  type Found,
  indentOf,
  LineReader,
  numberOf,
  Outline,
  type Progress,
  type ToolRun,
  talliedRun,
  unfinishedRun,
} from './output/run.ts';
import { named, type Runner } from './runner.ts';

const TOOL = 'test-unit';
const TOTALS = /^\d+ tests, \d+ assertions, \d+ failures, \d+ errors, \d+ pendings, \d+ omissions/;
const RULE = /^={60,}$/;

/** Only the innermost test case is the same in the tree of `-v` and in a failure's heading. */
const idOf = (owner: string, name: string) => `${owner.split('::').at(-1)}#${name}`;

class TestUnitReader extends LineReader {
  private readonly outline = new Outline();
  private started = false;
  /** The lines since a fault's opening rule. */
  private fault: string[] | undefined;
  private latest: Found | undefined;
  private totals: string | undefined;

  line(text: string): Progress {
    if (TOTALS.test(text)) {
      this.totals = text;
      return 'ended';
    }
    this.started ||= text.startsWith('Loaded suite ');
    if (!this.started) return 'idle';
    if (RULE.test(text)) this.fault = this.fault?.length ? undefined : [];
    else if (this.fault) this.faultLine(text, this.fault);
    else {
      const depth = indentOf(text) >> 1;
      const name = /^ +(\S.*?):\t/.exec(text)?.[1];
      if (name !== undefined) {
        this.latest = this.memoryLimit.keep(this.results, {
          name: idOf(this.outline.at(depth - 1) ?? '', name),
          status: 'passed',
        });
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
    if (totals === undefined) return unfinishedRun(TOOL, failures);
    const [failed, skipped] = [failures.length, numberOf(totals, 'pendings', 'omissions')];
    const passed = Math.max(0, numberOf(totals, 'tests') - failed - skipped);
    const addsUp = this.failures.length === numberOf(totals, 'failures', 'errors');
    return {
      ...talliedRun(TOOL, { passed, failed, skipped }, failures, this.results),
      doubt: addsUp ? null : doubt('miscounted', TOOL),
    };
  }
}

export const testUnit: Runner = {
  name: TOOL,
  commands: ['test-unit'],
  readers: [TestUnitReader],
  opens: /^(?:\d+ tests, |Loaded suite )/,
  configuration: { file: named(String.raw`\.?test-unit\.yml`) },
};
