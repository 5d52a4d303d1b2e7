import { doubt } from '../verdict/reading.ts';
import { LineReader, numberOf, type Progress, type ToolRun, talliedRun, unfinishedRun } from './output/run.ts';
import { named, type Runner } from './runner.ts';

const TOOL = 'gradle';
const TOTALS = /^\d+ tests? completed, \d+ failed(?:, \d+ skipped)?$/;

/** Gradle prints failures and totals only when a test fails. Its reports name the rest. */
class GradleReader extends LineReader {
  private totals: string | undefined;

  line(text: string): Progress {
    if (TOTALS.test(text)) {
      this.totals = text;
      return 'ended';
    }
    if (text.endsWith(' FAILED') && /^[^\s>:].* > /.test(text)) this.fail(text.slice(0, -7));
    return this.failures.length > 0 ? 'possible' : 'idle';
  }

  finish(): ToolRun {
    const { totals, failures } = this;
    if (totals === undefined) return unfinishedRun(TOOL, failures);
    const [failed, skipped] = [numberOf(totals, 'failed'), numberOf(totals, 'skipped')];
    return talliedRun(
      TOOL,
      { passed: Math.max(0, numberOf(totals, 'tests?') - failed - skipped), failed, skipped },
      failures,
    );
  }
}

export const gradle: Runner = {
  name: TOOL,
  commands: ['gradle', 'gradlew'],
  readers: [GradleReader],
  opens: /^\d+ tests? completed| FAILED$/,
  unannounced: true,
  warningSigns: [
    [
      /^ *> (?:Process 'Gradle Test Executor|Test process encountered an unexpected)/,
      doubt('crashed', "Gradle's test process"),
    ],
    [/^Execution failed for task '(?![^']*Test'|[^']*:test'|[^']*:jacoco)/, doubt('unnamed-failure', 'A Gradle task')],
    [/^Execution failed for task '[^']*:(?:checkstyle|pmd|spotbugs|detekt)/, doubt('unnamed-failure', 'A Gradle task')],
    [/^> Rule violated for /, doubt('coverage-threshold')],
  ],
  reports: '**/build/test-results/**/TEST-*.xml',
  configuration: { buildFile: named(String.raw`[\w.-]+\.gradle(?:\.kts)?|gradle\.properties`) },
  failFast: { setting: { files: ['build.gradle', 'build.gradle.kts'], pattern: /failFast *= *true/ } },
  keepGoing: {
    option: '--continue',
    needless: {
      goals: /^(?:clean|cleanTest|test)$/,
      parts: { files: ['settings.gradle', 'settings.gradle.kts'], pattern: /\binclude\b/ },
    },
  },
  notFound: [[/^Task '([^'\n]+)' not found in /m, 'task']],
};
