import { doubt } from '../verdict/reading.ts';
import {
  countsOf,
  emptyRun,
  type Found,
  LineReader,
  type Progress,
  type ToolRun,
  testRun,
  unfinishedRun,
  withStatus,
} from './output/run.ts';
import { named, type Runner } from './runner.ts';

const TOOL = 'ctest';
const RESULT = /^ *(?:\d+\/(\d+) +)?Test +#(\d+): (.+?) \.*(?: {3}(?=Passed)|\*{3})(\S.*) [\d.]+ sec$/;
const TOTALS = /^\d+% tests passed(?:, (\d+) tests? failed)? out of \d+$/;

class CtestReader extends LineReader {
  /** By the test's number: under `--repeat`, the last result stands. */
  private readonly tests = new Map<string, Found>();
  private started = false;
  private planned = 0;
  private failed: number | undefined;

  line(text: string): Progress {
    const totals = TOTALS.exec(text);
    if (totals || (this.started && text === 'No tests were found!!!')) {
      this.failed = Number(totals?.[1] ?? 0);
      return 'ended';
    }
    const [, planned, number, name = '', word = ''] = (text.endsWith(' sec') && RESULT.exec(text)) || [];
    if (number !== undefined) {
      const status = word.startsWith('Passed') ? 'passed' : /^Skipped|Disabled/.test(word) ? 'skipped' : 'failed';
      const isFlaky = status === 'passed' && this.tests.get(number)?.status === 'failed';
      this.tests.set(number, this.memoryLimit.keep(this.results, { name, status, flaky: isFlaky }));
      this.planned = Number(planned ?? this.planned);
    }
    this.started ||= number !== undefined || text.startsWith('Test project /');
    return this.started ? 'running' : 'idle';
  }

  finish(): ToolRun {
    const cases = [...this.tests.values()];
    if (this.failed === undefined) return unfinishedRun(TOOL, withStatus(cases, 'failed'));
    if (cases.length + this.failed === 0 && this.started) return emptyRun(TOOL);
    const counts = countsOf(cases);
    const addsUp = counts.failed === this.failed && cases.length === this.planned;
    return testRun(TOOL, { cases, counts, namesPasses: addsUp, doubt: addsUp ? null : doubt('miscounted', TOOL) });
  }
}

export const ctest: Runner = {
  name: TOOL,
  commands: ['ctest'],
  readers: [CtestReader],
  opens: /^(?:\d+% tests passed|Test project | *\d+\/\d+ +Test| +Test +#)/,
  configuration: {
    file: named(String.raw`CTest(?:Custom|Config)\.cmake(?:\.in)?`),
    buildFile: named(String.raw`CMakeLists\.txt|[\w.-]+\.cmake|CMake(?:User)?Presets\.json`),
  },
};
