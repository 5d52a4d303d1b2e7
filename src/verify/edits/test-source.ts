// The tests that a file declares, found by their first lines and their indentation.
import { STRING, without, withoutComments, withoutLayout } from './source-text.ts';

export interface DeclaredTest {
  title: string;
  /** Without comments and without its title. */
  body: string;
  /** Without layout. Those that cannot fail, or cannot be reached, are left out. */
  assertions: string[];
  /** What it calls outside its assertions, less logging. Any of that may assert in a way that is not known here. */
  calls: string[];
}

export interface TestSource {
  tests: DeclaredTest[];
  /** The lines outside every test: imports, suites, hooks and helpers. */
  rest: string;
}

const TITLES = [
  /(?<![\w.])(?:test|it|specify|t\.test|t\.Run)(?:\.\w+)?[( ]\s{0,20}(['"`])(?<title>(?:\\.|(?!\1)[^\\\n]){1,500})\1/,
  /\b(?:def|function) (?<title>test\w*)/,
  /\bfunc (?<title>Test(?!Main\b)\w*)/,
];
/** A function is a test when an annotation says so. */
const FUNCTION = /\b(?:fn|void|fun|Task) (?<title>\w+)\(/;
const TEST_ANNOTATION = /(?:@|\[)[\w:]*(?:test|fact|theory)/i;
const ANNOTATION = /^\s*(?:@\w|#?\[\w.*\]$)/;
const CLOSER = /^\s*(?:[)\]}]|end\b)/;
const ASSERTION =
  /\b(?:[aA]ssert\w*|refute\w*|expect(?:[A-Z]\w*)?(?=[.(])|raises|verify(?=\()|require\.[A-Z]|(?:ASSERT|EXPECT)_|t\.(?!Run|test|Parallel|Helper|Log|log|end|plan|[sS]kip|pass)\w+(?=\())|\.(?:should|must_)/;
const STRING_OR_ASSERTION = new RegExp(`${STRING}|(${ASSERTION.source})`, 'g');
const CANNOT_FAIL = /^[\w.!]+?\(?(?:true|1)(?:(?:,|==)(?:true|1))?\)?(?:\.\w+\((?:true|1)?\))?$/i;
const COMPARES_WITH_ITSELF = /^[\w.!]+\(([^()]+)(?:,|={2,3}|\)\.\w+\()\1\)$|^assert([^()]+)==\2$/;
/** Code whose failure is swallowed, or that never runs. */
const VOID =
  /\btry\s*\{(?:(?!catch).){0,5000}\}\s*catch\s*(?:\(\w*\))?\s*\{\s*\}|\btry:(?:(?!except).){0,5000}except[^:\n]*:\s*pass|\bif ?\(?(?:false|False|0)\)?[ :{].*/gs;
const ASSERTS_NOTHING =
  /^(?:(?:log|print|debug|info|warn|skip)\w*|pass|end|done|require|test|it|function|async|func)$/i;
const MOST_ASSERTIONS = 1000;
const LONGEST_TEST = 2000;

const indentOf = (line: string): number => line.search(/\S/);

/** From `start` to the end of its statement. */
function statementAt(text: string, start: number): string {
  let [end, depth] = [start, 0];
  for (; end < Math.min(text.length, start + 2000); end++) {
    const character = text.charAt(end);
    if ('([{'.includes(character)) depth++;
    else if (')]}'.includes(character) && --depth < 0) break;
    else if (depth === 0 && ';\n'.includes(character) && !/^\n\s*\./.test(text.slice(end, end + 80))) break;
  }
  return text.slice(start, end);
}

export const callsIn = (text: string): string[] => text.match(/\b\w+(?=!?\()/g) ?? [];

function readBody(lines: string[]): Pick<DeclaredTest, 'assertions' | 'calls'> {
  const inner = indentOf(lines[1] ?? '');
  const leaves = (line: string, index: number) =>
    index === 0 ? /\{\s*return;/.test(line) : indentOf(line) === inner && /^\s*return;?$/.test(line);
  const exit = lines.findIndex(leaves);
  const text = lines
    .slice(0, exit < 0 ? undefined : exit)
    .join('\n')
    .replace(VOID, '');
  const starts = [...text.matchAll(STRING_OR_ASSERTION)].filter(([, isCode]) => isCode).slice(0, MOST_ASSERTIONS);
  const statements = starts.map(({ index }) => statementAt(text, index));
  return {
    assertions: statements
      .map(withoutLayout)
      .filter((assertion) => !CANNOT_FAIL.test(assertion) && !COMPARES_WITH_ITSELF.test(assertion)),
    calls: without(callsIn(text), statements.flatMap(callsIn)).filter((name) => !ASSERTS_NOTHING.test(name)),
  };
}

export function readTests(path: string, text: string): TestSource {
  // A formatter may put a long title on a line of its own.
  const joined = withoutComments(path, text).replace(/\b(test|it)\(\s{1,80}(?=['"`])/g, '$1(');
  const lines = joined.split('\n').flatMap((line) => (line.trim() ? [line.trimEnd()] : []));
  const tests: DeclaredTest[] = [];
  const inTest = new Set<number>();
  for (const [start, line] of lines.entries()) {
    if (line.length > 2000) continue;
    const named = TITLES.map((pattern) => pattern.exec(line)).find(Boolean);
    const title = (named ?? FUNCTION.exec(line))?.groups?.title;
    if (!title) continue;
    let first = start;
    while (start - first < 20 && !inTest.has(first - 1) && ANNOTATION.test(lines[first - 1] ?? '')) first--;
    if (!named && !TEST_ANNOTATION.test(lines.slice(first, start + 1).join('\n'))) continue;

    let end = start + 1;
    for (; end < Math.min(lines.length, start + LONGEST_TEST); end++) {
      const next = lines[end] ?? '';
      const depth = indentOf(next) - indentOf(line);
      if (depth < 0 || (depth === 0 && !CLOSER.test(next) && next.trim() !== '{')) break;
    }
    for (let index = first; index < end; index++) inTest.add(index);
    const own = [line.replace(title, ''), ...lines.slice(start + 1, end)];
    tests.push({ title, body: [...lines.slice(first, start), ...own].join('\n'), ...readBody(own) });
  }
  return { tests, rest: lines.filter((_, index) => !inTest.has(index)).join('\n') };
}
