// TAP, as tap, tape and others print it. A case is a named test, not one of its assertions.

import { Parser, type Result } from 'tap-parser';
import { doubt } from '../verdict/reading.ts';
import { NodeTapReader } from './node-tap.ts';
import { copyOf } from './output/memory-limit.ts';
import { frameOf } from './output/paths.ts';
import { type Progress, Reader } from './output/reader.ts';
import { countsOf, type Found, type ToolRun } from './output/run.ts';
import { named, type Runner, rcFile } from './runner.ts';

const POINT = /^(?: *(?:not )?ok\b|1\.\.0)/;
const SOURCE_FILE = /^\S+\.[cm]?[jt]sx?$/;

interface Test {
  name: string;
  assertions: Result[];
  subtests: Test[];
  /** The line that closes a subtest. */
  result?: Result;
}

const isSkipped = ({ skip, todo }: Result) => Boolean(skip || todo);
const hasFailed = (result: Result) => !result.ok && !isSkipped(result);
const testNamed = (name: string): Test => ({ name, assertions: [], subtests: [] });

/** tap gives the place as fields, tape as a stack frame. */
function placeOf({ diag }: Result): Pick<Found, 'file' | 'line'> {
  const at = diag?.at;
  const { file, line } =
    (typeof at === 'string'
      ? frameOf(` at ${at}`)
      : { file: at?.fileName ?? at?.file, line: at?.lineNumber ?? at?.line }) ?? {};
  return typeof file === 'string' ? { file, line: Number(line) || undefined } : {};
}

class TapReader extends Reader {
  private readonly root = testNamed('');
  private parser: Parser | undefined;
  private planned: number | undefined;
  private points = 0;
  private afterPoint = false;
  /** tape names a test in a comment, and then lists its assertions at the top level. */
  private isTape: boolean | undefined;

  line(text: string): Progress {
    const isWhole = this.planned !== undefined && this.points >= this.planned;
    // Only the details of the last result can still be indented.
    if (isWhole && (this.afterPoint ? /^[^\s#}]/ : /^[^#]/).test(text)) return 'over';
    if (/^\S/.test(text)) this.afterPoint = POINT.test(text);
    if (/^(?:#|1\.\.|(?:not )?ok\b)/.test(text)) this.isTape ??= /^# (?!Subtest\b)/.test(text);
    const point = /^(?:not )?ok\b(?: (\d+))?/.exec(text);
    if (point) this.points++;
    if (point?.[1] && Number(point[1]) !== this.points) this.doubt ??= doubt('miscounted', this.tool);
    const plan = /^1\.\.(\d+)/.exec(text)?.[1];
    if (plan !== undefined) this.planned ??= Number(plan);
    this.parser ??= this.follow(new Parser(), this.root);
    // The parser descends one level for every four spaces, and holds on to what it has read.
    if (!text.startsWith(' '.repeat(200)) && this.memoryLimit.take(text.length)) this.parser.write(`${copyOf(text)}\n`);
    if (!text.startsWith('Bail out!')) return 'running';
    this.doubt = doubt('fail-fast', this.tool, '--bail');
    return 'ended';
  }

  private follow(parser: Parser, test: Test): Parser {
    let open: Test | undefined;
    parser.on('child', (child: Parser) => {
      open = testNamed(child.name);
      test.subtests.push(open);
      this.follow(child, open);
    });
    parser.on('comment', (comment: string) => {
      if (this.isTape && test === this.root && this.planned === undefined)
        test.subtests.push(testNamed(comment.slice(2).trim()));
    });
    parser.on('assert', (result: Result) => {
      if (open) Object.assign(open, { name: result.name, result });
      else if (this.isTape) (test.subtests.at(-1) ?? test).assertions.push(result);
      else if (test === this.root || isSkipped(result)) test.subtests.push({ ...testNamed(result.name), result });
      else test.assertions.push(result);
      open = undefined;
    });
    return parser;
  }

  /** Tells whether it found a failure. */
  private collect(test: Test, path: string[], file: string | undefined): boolean {
    const { assertions, subtests, result } = test;
    const isFile = path.length === 0 && SOURCE_FILE.test(test.name);
    const [, mark, title = ''] = /^(?:(SKIP|TODO) )?(.*)/.exec(test.name) ?? [];
    const own = isFile ? { file: title, path: [''] } : { file, path: [...path, title] };
    const failedBelow = subtests.filter((subtest) => this.collect(subtest, own.path, own.file)).length > 0;
    const add = (status: Found['status'], more: Partial<Found> = {}, suffix = '') =>
      this.add({
        name: own.path.join(' > ') + suffix,
        status,
        ...more,
        ...(own.file && { file: own.file, byFile: true }),
      });

    const failures = assertions.filter(hasFailed);
    if (result?.diag?.signal || result?.diag?.expired) this.doubt ??= doubt('crashed', test.name);
    // A test goes on after a failed assertion, so a second one must not hide behind the first.
    for (const [index, failure] of failures.entries()) {
      const suffix = index > 0 ? ` (failure ${index + 1})` : '';
      add('failed', { ...placeOf(failure), placeholder: index > 0 || isFile }, suffix);
    }
    if (failures.length > 0) return true;
    if (result && hasFailed(result)) {
      if (!failedBelow) add('failed', { ...placeOf(result), placeholder: isFile || subtests.length > 0 });
      return true;
    }
    if (mark || (result && isSkipped(result)) || (assertions.length > 0 && assertions.every(isSkipped))) add('skipped');
    else if (assertions.length > 0 || (result && subtests.length === 0 && !isFile)) add('passed');
    return failedBelow;
  }

  finish(): ToolRun {
    this.parser?.end();
    for (const test of this.root.subtests) this.collect(test, [], undefined);
    const { results: cases, planned = Infinity, points } = this;
    if (points < planned) return this.run({ cases, doubt: doubt('no-summary', this.tool) });
    return this.run({ cases, counts: countsOf(cases), namesPasses: points === planned, addsUp: points === planned });
  }
}

/** Holds the first lines back until they show whether the TAP is node:test's, whose every result has a duration. */
class AnyTapReader extends Reader {
  private readonly held: string[] = [];
  private hasPoint = false;
  private reader: Reader | undefined;

  line(text: string): Progress {
    if (this.reader) return this.reader.line(text);
    if (this.held.length === 0 && !/^(?:TAP version 1[34]|1\.\.[1-9]\d*)$/.test(text)) return 'idle';
    const isNode = /^(?: +duration_ms: |# suites )\d/.test(text);
    if (isNode || (this.hasPoint && !/^(?: +---|# tests 0)$/.test(text))) return this.choose(isNode).line(text);
    this.hasPoint ||= POINT.test(text);
    if (this.memoryLimit.take(text.length)) this.held.push(copyOf(text));
    return 'running';
  }

  private choose(isNode: boolean): Reader {
    const { tool, memoryLimit, tree } = this;
    const reader = isNode ? new NodeTapReader('node:test', memoryLimit, tree) : new TapReader(tool, memoryLimit, tree);
    for (const text of this.held.splice(0)) reader.line(text);
    this.reader = reader;
    return reader;
  }

  finish(): ToolRun | null {
    return (this.reader ?? this.choose(false)).finish();
  }
}

export const tap: Runner = {
  name: 'tap',
  commands: ['tap', 'tape'],
  reader: AnyTapReader,
  opens: /^(?:TAP version |1\.\.)/,
  warningSigns: [[/^# ERROR: incomplete \w+ coverage/, doubt('coverage-threshold')]],
  configuration: { file: named(rcFile('tap')), packageKeys: ['tap'] },
  failFast: { option: /^-b$/ },
};
