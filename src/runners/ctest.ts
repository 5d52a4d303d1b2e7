import { type Progress, Reader } from './output/reader.ts';
import { countsOf, emptyRun, type Found, type ToolRun, withStatus } from './output/run.ts';
import { named, type Runner } from './runner.ts';

const RESULT = /^ *(?:\d+\/(\d+) +)?Test +#(\d+): (.+?) \.*(?: {3}(?=Passed)|\*{3})(\S.*) [\d.]+ sec$/;
const TOTALS = /^\d+% tests passed(?:, (\d+) tests? failed)? out of \d+$/;

class CtestReader extends Reader {
  /** By the test's number: under `--repeat`, the last result stands. */
  private readonly tests = new Map<string, Found>();
  private planned = 0;

  line(text: string): Progress {
    if (TOTALS.test(text) || (this.started && text === 'No tests were found!!!')) return this.end(text);
    const [, planned, number, name = '', word = ''] = (text.endsWith(' sec') && RESULT.exec(text)) || [];
    if (number !== undefined) {
      const status = word.startsWith('Passed') ? 'passed' : /^Skipped|Disabled/.test(word) ? 'skipped' : 'failed';
      const isFlaky = status === 'passed' && this.tests.get(number)?.status === 'failed';
      this.tests.set(number, this.add({ name, status, flaky: isFlaky }));
      this.planned = Number(planned ?? this.planned);
    }
    this.started ||= number !== undefined || text.startsWith('Test project /');
    return this.started ? 'running' : 'idle';
  }

  finish(): ToolRun {
    const cases = [...this.tests.values()];
    if (!this.totals) return this.unfinished(withStatus(cases, 'failed'));
    const failed = Number(TOTALS.exec(this.totals)?.[1] ?? 0);
    if (cases.length + failed === 0 && this.started) return emptyRun(this.tool);
    const counts = countsOf(cases);
    const addsUp = counts.failed === failed && cases.length === this.planned;
    return this.run({ cases, counts, namesPasses: addsUp, addsUp });
  }
}

export const ctest: Runner = {
  name: 'ctest',
  commands: ['ctest'],
  reader: CtestReader,
  opens: /^(?:\d+% tests passed|Test project | *\d+\/\d+ +Test| +Test +#)/,
  configuration: {
    file: named(String.raw`CTest(?:Custom|Config)\.cmake(?:\.in)?`),
    buildFile: named(String.raw`CMakeLists\.txt|[\w.-]+\.cmake|CMake(?:User)?Presets\.json`),
  },
};
