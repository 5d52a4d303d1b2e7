// The report of `dotnet test --logger trx`.
import type { Doubt } from '../verdict/reading.ts';
import { copyOf, type MemoryLimit } from './output/memory-limit.ts';
import { countsOf, type Found } from './output/run.ts';

export type Attributes = Record<string, string | undefined>;

const SKIPPED = /^(?:NotExecuted|Inconclusive|Pending)$/;

export class Trx {
  private readonly results: (Found & { testId: string })[] = [];
  /** By the id of a test. The definitions follow the results. */
  private readonly classes = new Map<string, string>();
  private testId = '';
  private claimed = 0;
  private outcome = '';

  constructor(private readonly memoryLimit: MemoryLimit) {}

  open(tag: string, { testName: name = '', testId = '', outcome = '', ...rest }: Attributes): void {
    if (tag === 'UnitTestResult') {
      const status = /^(?:Passed|Warning)/.test(outcome) ? 'passed' : SKIPPED.test(outcome) ? 'skipped' : 'failed';
      this.memoryLimit.keep(this.results, { name, status, testId: copyOf(testId) });
    } else if (tag === 'UnitTest') this.testId = rest.id ?? '';
    else if (tag === 'TestMethod' && this.memoryLimit.take(0)) {
      this.classes.set(copyOf(this.testId), copyOf(rest.className?.split(', ')[0] ?? ''));
    } else if (tag === 'ResultSummary') this.outcome = outcome;
    else if (tag === 'Counters') this.claimed = Number(rest.failed ?? 0) + Number(rest.error ?? 0);
  }

  /** xUnit's names hold the class, and those of MSTest and NUnit do not. */
  cases(): Found[] {
    return this.results.map(({ name, status, testId }) => {
      const owner = this.classes.get(testId);
      return { name: owner && !name.startsWith(`${owner}.`) ? `${owner}.${name}` : name, status };
    });
  }

  problem(): Doubt['kind'] | null {
    const { failed } = countsOf(this.results);
    if (/^(?:Aborted|Error|Timeout)$/.test(this.outcome)) return 'crashed';
    return this.claimed > failed || (this.outcome === 'Failed' && failed === 0) ? 'miscounted-report' : null;
  }
}
