import { doubt } from '../verdict/reading.ts';
import { type Progress, Reader } from './output/reader.ts';
import { numberOf, outOf, type ToolRun } from './output/run.ts';
import { named, type Runner } from './runner.ts';

const TOTALS = /^\d+ tests? completed, \d+ failed(?:, \d+ skipped)?$/;

/** Gradle prints failures and totals only when a test fails. Its reports name the rest. */
class GradleReader extends Reader {
  line(text: string): Progress {
    if (TOTALS.test(text)) return this.end(text);
    if (text.endsWith(' FAILED') && /^[^\s>:].* > /.test(text)) this.fail(text.slice(0, -7));
    return this.failures.length > 0 ? 'possible' : 'idle';
  }

  finish(): ToolRun {
    const { totals } = this;
    if (!totals) return this.unfinished();
    return this.tallied(outOf(numberOf(totals, 'tests?'), numberOf(totals, 'failed'), numberOf(totals, 'skipped')));
  }
}

export const gradle: Runner = {
  name: 'gradle',
  commands: ['gradle', 'gradlew'],
  reader: GradleReader,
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
