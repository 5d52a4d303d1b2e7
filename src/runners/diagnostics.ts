/** Compilers and linters. Their errors are failed cases whose ids leave out the line. */

import { doubt } from '../verdict/reading.ts';
import { type Progress, Reader } from './output/reader.ts';
import type { ToolRun } from './output/run.ts';
import { configFile, named, type Runner, rcFile } from './runner.ts';

abstract class DiagnosticReader extends Reader {
  protected total: number | undefined;
  protected printsTotal = false;

  protected get progress(): Progress {
    return this.total !== undefined ? 'ended' : this.failures.length > 0 ? 'possible' : 'idle';
  }

  protected error(file: string, line: string | undefined, message: string): void {
    const steady = message.replace(/\b(lines?|column|col) \d+/gi, '$1 N').replace(/(\.\w{1,4}):\d+(?::\d+)?/g, '$1');
    this.fail(`: ${steady.replace(/ {2,}/g, ' ')}`, file, line).byFile = true;
  }

  finish(): ToolRun {
    const { failures, total = this.printsTotal ? undefined : failures.length } = this;
    return this.run({ kind: 'diagnostic', cases: failures, namesPasses: true, addsUp: total === failures.length });
  }
}

const TSC = /^(?:(\S.{0,1000}?)(?:\((\d+),\d+\):|:(\d+):\d+ -) )?error (TS\d+: .*)$/;
/** After an error of syntax or configuration, tsc checks no types. */
const TSC_STOPS = /^TS(?:10(?:0\d|1[0-2])|1109|1110|112[6-9]|113\d|116[01]|5\d{3}|6053|18003|2688):/;

class TscReader extends DiagnosticReader {
  line(text: string): Progress {
    const [, file = 'tsc', plainLine, prettyLine, message] = (text.includes('error TS') && TSC.exec(text)) || [];
    if (message !== undefined) {
      this.error(file, plainLine ?? prettyLine, message);
      this.printsTotal ||= prettyLine !== undefined;
      if (TSC_STOPS.test(message)) this.doubt = doubt('blocked', 'tsc');
    } else if (this.failures.length > 0) {
      const total = /^Found (\d+) errors?\b/.exec(text)?.[1];
      if (total !== undefined) this.total = Number(total);
    }
    return this.progress;
  }
}

class EslintReader extends DiagnosticReader {
  protected override printsTotal = true;
  private file: string | undefined;

  line(text: string): Progress {
    if (text.startsWith('/')) this.file = text;
    else if (this.file !== undefined) {
      const [, line, message] = /^ +(\d+):\d+ +error +(\S.*)$/.exec(text) ?? [];
      if (message !== undefined) this.error(this.file, line, message);
      const total = /^✖ \d+ problems? \((\d+) errors?, \d+ warnings?\)$/.exec(text)?.[1];
      if (total !== undefined) this.total = Number(total);
    }
    return this.progress;
  }
}

const LOCATED = /^(?:vet: |\s+(?=\S+:\d+:\d+: ))?([^\s:]+\.[A-Za-z]\w*):(\d+)(:\d+)?(?::\d+:\d+)?: (.+)$/;
const HEADLINE = /^(?:[A-Z]{1,5}\d{3,4} |invalid-syntax: |error(?:\[[\w-]+\])?: )/;
const NOT_AN_ERROR = /^(?:warning|note|info|hint|help)\b|^\w*Warning: |\[Warning(?:\/[^\]]*)?\]$/i;

/** The `path:line: message` family, and the layout of ruff and rustc, where an arrow gives the place. */
class LocatedReader extends DiagnosticReader {
  private headline: string | undefined;
  private isLogged = false;

  line(text: string): Progress {
    // jest indents what a test logs.
    this.isLogged = text.startsWith('  console.') || (this.isLogged && text.startsWith('    '));
    if (this.isLogged) return this.progress;
    const { headline } = this;
    this.headline = HEADLINE.test(text) ? text : undefined;
    const [, file, line, column, message = ''] = LOCATED.exec(text) ?? [];
    if (file !== undefined) {
      // Logs and stack traces give a line too, but no column and no severity.
      const isError =
        column === undefined
          ? /^(?:(?:fatal )?error[:[]|[A-Z]{1,5}\d{3,4}\b)/.test(message)
          : !NOT_AN_ERROR.test(message);
      if (isError) this.error(file, line, message);
    } else if (headline !== undefined) {
      const [, arrowFile, arrowLine] = /^ *--> (.+):(\d+):\d+$/.exec(text) ?? [];
      if (arrowFile !== undefined) this.error(arrowFile, arrowLine, headline);
    }
    if (this.failures.length > 0 && text.startsWith('Found ')) this.summary(text);
    return this.progress;
  }

  protected override error(file: string, line: string | undefined, message: string): void {
    super.error(file, line, message.replace(/^error: /, '').replace(' [*] ', ' '));
  }

  private summary(text: string): void {
    const [, total, mypy, remaining] =
      /^Found (\d+) errors?(?:( in \d+ files? \()|\.$| \(\d+ fixed, (\d+) remaining)/.exec(text) ?? [];
    if (total === undefined) return;
    this.tool = mypy ? 'mypy' : 'ruff';
    this.total = Number(remaining ?? total);
    if (text.includes('prevented further checking')) this.doubt = doubt('blocked', 'mypy');
  }
}

const linter = (name: string, rest: Partial<Runner>): Runner => ({ name, isLinter: true, commands: [name], ...rest });

/** The last one reads mypy and ruff too, which only their totals tell apart. */
export const LINTERS: Runner[] = [
  linter('tsc', { commands: ['tsc', 'vue-tsc', 'tsgo'], reader: TscReader, opens: /error TS/ }),
  linter('eslint', {
    reader: EslintReader,
    opens: /^\//,
    warningSigns: [
      [/^ESLint found too many warnings/, doubt('warning-limit', 'ESLint')],
      [/^Oops! Something went wrong/, doubt('crashed', 'ESLint')],
    ],
    configuration: {
      file: named(configFile('eslint'), rcFile('eslint'), String.raw`\.eslintignore|eslint-suppressions\.json`),
      packageKeys: ['eslintConfig', 'eslintIgnore'],
    },
  }),
  linter('mypy', { configuration: { file: named(String.raw`\.?mypy\.ini`), pythonTools: ['mypy'] } }),
  linter('ruff', { configuration: { file: named(String.raw`\.?ruff\.toml`), pythonTools: ['ruff'] } }),
  linter('diagnostics', {
    commands: ['go vet', 'flake8'],
    reader: LocatedReader,
    opens: /:\d|^(?:[A-Z]+\d{3}|invalid-syntax|error| {2}console\.)/,
  }),
];
