import { doubt } from '../verdict/reading.ts';
import { type Progress, Reader } from './output/reader.ts';
import { NO_TESTS, type ToolRun } from './output/run.ts';
import { named, type Runner } from './runner.ts';

const TOTALS = /^(?:Passed|Failed|Skipped)! +- Failed: +(\d{1,9}), Passed: +(\d{1,9}), Skipped: +(\d{1,9}), Total: /;

/** Test projects run side by side, each with its own totals, so those that overlap are read as one run. */
class DotnetTestReader extends Reader {
  private readonly counts = { ...NO_TESTS };
  private projects = 0;
  private ended = 0;

  line(text: string): Progress {
    const [, failed, passed, skipped] = TOTALS.exec(text) ?? [];
    if (failed !== undefined) {
      this.counts.failed += Number(failed);
      this.counts.passed += Number(passed);
      this.counts.skipped += Number(skipped);
      this.ended++;
    } else if (/^A total of \d+ test files matched/.test(text)) this.projects++;
    else if (text.startsWith('No test is available in ')) this.ended++;
    else if (this.projects > 0 && text.startsWith('  Failed '))
      this.fail(text.slice(9).replace(/ \[[<\d][^[]*\]$/, ''));
    if (this.projects + this.ended === 0) return 'idle';
    return this.ended >= this.projects && failed !== undefined ? 'ended' : 'possible';
  }

  finish(): ToolRun {
    return this.ended < this.projects ? this.unfinished() : this.tallied(this.counts);
  }
}

export const dotnetTest: Runner = {
  name: 'dotnet test',
  commands: ['dotnet test'],
  reader: DotnetTestReader,
  opens: /^(?:\w+! +- Failed: |A total of |No test is available)/,
  warningSigns: [
    [/^Test Run Aborted/, doubt('crashed', 'The test host')],
    [/^\S.{0,500}: error (?:CS|FS|MSB|NU)\d{4}: /, doubt('blocked', 'The build')],
  ],
  configuration: {
    file: named(String.raw`[\w.-]*\.runsettings|xunit\.runner\.json|(?:[\w.-]+\.)?testconfig\.json|global\.json`),
    buildFile: /\.(?:[cf]sproj|slnx?|props|targets)$/,
  },
};
