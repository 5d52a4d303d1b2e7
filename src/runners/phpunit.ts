import { doubt } from '../verdict/reading.ts';
import { isTestFile } from '../verdict/test-files.ts';
import { type Progress, Reader } from './output/reader.ts';
import { emptyRun, type Found, outOf, type ToolRun } from './output/run.ts';
import { named, type Runner } from './runner.ts';

const TOTALS = /^(?:OK \(\d+ tests?, |Tests: \d+, Assertions: |No tests executed!)/;
/** Each has a setting such as `failOnWarning`. */
const WARNINGS = ['Warnings', 'Risky', 'Deprecations', 'Notices'];

class PhpunitReader extends Reader {
  private inFailures = false;
  private number = 0;
  private latest: Found | undefined;

  line(text: string): Progress {
    if (TOTALS.test(text)) return this.end(text);
    this.started ||= /^PHPUnit \d.* by Sebastian Bergmann/.test(text);
    if (!this.started) return 'idle';
    const section = /^(?:There (?:was|were) \d+ (.+)|\d+ tests? triggered .+):$/.exec(text);
    const [, number, name = ''] = /^(\d+)\) (\S.*)$/.exec(text) ?? [];
    const [, file, line] = /^(\/.+\.php):(\d+)$/.exec(text) ?? [];
    if (section) {
      this.inFailures = /^(?:error|failure)s?$/.test(section[1] ?? '');
      this.number = 0;
      this.latest = undefined;
      this.message.open();
    } else if (this.inFailures && Number(number) === this.number + 1) {
      this.number++;
      // The values of a data set follow its name, and may differ from run to run.
      this.latest = this.fail(name.replace(/(?: with data)? \(.*$/, ''));
      this.message.open([this.latest]);
    } else {
      this.message.line(text);
      if (file && this.latest && !isTestFile(this.latest.file ?? '')) this.memoryLimit.locate(this.latest, file, line);
    }
    return 'running';
  }

  finish(): ToolRun {
    const { totals, failures } = this;
    if (!totals) return this.unfinished();
    if (totals.startsWith('No') && failures.length === 0) return emptyRun(this.tool);
    const count = (label: string) => Number(new RegExp(`(?:^|, )${label}(\\d{1,9})`).exec(totals)?.[1] ?? 0);
    const [failed, skipped] = [count('Errors: ') + count('Failures: '), count('Skipped: ') + count('Incomplete: ')];
    const warnings = WARNINGS.reduce((sum, kind) => sum + count(`${kind}: `) + count(`PHPUnit ${kind}: `), 0);
    return this.tallied(outOf(count('(?:Tests: |OK \\()'), failed, skipped), { warnings });
  }
}

export const phpunit: Runner = {
  name: 'phpunit',
  commands: ['phpunit', 'simple-phpunit'],
  reader: PhpunitReader,
  opens: /^(?:PHPUnit \d|OK \(|Tests: |No tests executed)/,
  warningSigns: [[/^(?:PHP )?Fatal error: /, doubt('crashed', 'PHP')]],
  configuration: { file: named(String.raw`phpunit(?:\.dist)?\.xml(?:\.dist)?`) },
  failFast: {
    option: /^--stop-on-(?:error|defect)/,
    setting: {
      files: ['phpunit.xml', 'phpunit.xml.dist', 'phpunit.dist.xml'],
      pattern: /stopOn(?:Failure|Error|Defect)=["']true["']/,
    },
  },
  notFound: [[/^(?:Cannot open file|Test file) "([^"\n]+)"/m, 'file']],
};
