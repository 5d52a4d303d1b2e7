import { doubt } from '../verdict/reading.ts';
import { LineReader, NO_TESTS, type Progress, type ToolRun, talliedRun, unfinishedRun } from './output/run.ts';
import { named, type Runner } from './runner.ts';

const TOOL = 'dotnet test';
const TOTALS = /^(?:Passed|Failed|Skipped)! +- Failed: +(\d{1,9}), Passed: +(\d{1,9}), Skipped: +(\d{1,9}), Total: /;

/** Test projects run side by side, each with its own totals, so those that overlap are read as one run. */
class DotnetTestReader extends LineReader {
  private readonly counts = { ...NO_TESTS };
  private started = 0;
  private ended = 0;

  line(text: string): Progress {
    const [, failed, passed, skipped] = TOTALS.exec(text) ?? [];
    if (failed !== undefined) {
      this.counts.failed += Number(failed);
      this.counts.passed += Number(passed);
      this.counts.skipped += Number(skipped);
      this.ended++;
    } else if (/^A total of \d+ test files matched/.test(text)) this.started++;
    else if (text.startsWith('No test is available in ')) this.ended++;
    else if (this.started > 0 && text.startsWith('  Failed ')) this.fail(text.slice(9).replace(/ \[[<\d][^[]*\]$/, ''));
    if (this.started + this.ended === 0) return 'idle';
    return this.ended >= this.started && failed !== undefined ? 'ended' : 'possible';
  }

  finish(): ToolRun {
    const { counts, failures } = this;
    return this.ended < this.started ? unfinishedRun(TOOL, failures) : talliedRun(TOOL, counts, failures);
  }
}

export const dotnetTest: Runner = {
  name: TOOL,
  commands: ['dotnet test'],
  readers: [DotnetTestReader],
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
