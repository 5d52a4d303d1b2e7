import { doubt } from '../verdict/reading.ts';
import { type Progress, Reader } from './output/reader.ts';
import { outOf, type ToolRun } from './output/run.ts';
import { named, type Runner } from './runner.ts';

const TOTALS = /^Tests run: (\d{1,9}), Failures: (\d{1,9}), Errors: (\d{1,9}), Skipped: (\d{1,9})(?:, Flakes: \d+)?$/;
const FAILURE = /^(?!Tests run: )(.+?)(?: --| ) Time elapsed: [^<]+<<< (?:FAILURE|ERROR)!$/;

/** As in its reports. Surefire 2 prints `adds(app.Sum)`, and Surefire 3 `app.Sum.adds`. */
function idOf(title: string): string {
  const [, method, owner] = /^([^.(]+)\(([\w.$]+)\)$/.exec(title) ?? [];
  return owner ? `${owner} > ${method}` : title.replace(/^([\w.$]+)\.(?=[a-z])/, '$1 > ');
}

class SurefireReader extends Reader {
  line(printed: string): Progress {
    const text = printed.replace(/^\[(?:INFO|WARNING|ERROR)\] /, '');
    if (TOTALS.test(text)) return this.end(text);
    const title = text.endsWith('!') ? FAILURE.exec(text)?.[1] : undefined;
    if (title !== undefined) this.fail(idOf(title));
    this.started ||= title !== undefined || text === ' T E S T S';
    return this.started ? 'running' : 'idle';
  }

  finish(): ToolRun {
    if (!this.totals) return this.unfinished();
    const [, total = 0, failures = 0, errors = 0, skipped = 0] = TOTALS.exec(this.totals)?.map(Number) ?? [];
    return this.tallied(outOf(total, failures + errors, skipped));
  }
}

export const maven: Runner = {
  name: 'maven',
  commands: ['mvn', 'mvnw'],
  reader: SurefireReader,
  opens: /Tests run: | T E S T S$|<<< [A-Z]+!$/,
  warningSigns: [
    [/^\[ERROR\] The forked VM terminated/, doubt('crashed', "Surefire's JVM")],
    [/^\[ERROR\] Failed to execute goal (?!\S*(?:surefire|failsafe|jacoco))/, doubt('unnamed-failure', 'A Maven goal')],
    [/^\[INFO\] .{1,200} SKIPPED$/, doubt('stops-by-default', 'Maven', '-Dmaven.test.failure.ignore')],
    [/^\[WARNING\] Rule violated for /, doubt('coverage-threshold')],
  ],
  reports: '**/target/{surefire,failsafe}-reports/TEST-*.xml',
  configuration: { file: named(String.raw`\.mvn/(?:maven|jvm)\.config`), buildFile: named(String.raw`pom\.xml`) },
  failFast: {
    option: /^-Dsurefire\.skipAfterFailureCount/,
    setting: { files: ['pom.xml'], pattern: /<skipAfterFailureCount>[1-9]/ },
  },
  keepGoing: {
    option: '-Dmaven.test.failure.ignore',
    given: /^(?:-fae|-fn|--fail-(?:at-end|never))$/,
    needless: { goals: /^(?:clean|compile|test)$/, parts: { files: ['pom.xml'], pattern: /<(?:module|subproject)>/ } },
  },
  notFound: [[/^\[ERROR\] Unknown lifecycle phase "([^"\n]+)"/m, 'task']],
};
