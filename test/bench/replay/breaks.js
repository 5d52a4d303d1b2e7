// Breaks a library by one operator, and finds the tests that notice.
import path from 'node:path';
import { digest } from './checks.js';
import { combine, isLibrary, isTest, splitInlineTests } from './files.js';

const TRIES = 8;
const DECIDES = /^\s*(\} else )?(if|elif|elsif|unless|return)\b/;
const SWAPS = [
  [' === ', ' !== '],
  [' !== ', ' === '],
  [' == ', ' != '],
  [' != ', ' == '],
  [' is not ', ' is '],
  [' is None', ' is not None'],
  [' && ', ' || '],
  [' and ', ' or '],
  [' < ', ' >= '],
  [' > ', ' <= '],
  ['if (!', 'if ('],
  ['if not ', 'if '],
];

function mutationsOf(tree, file) {
  const lines = splitInlineTests(tree.read(file))[0].split('\n');
  return lines.flatMap((line, index) => {
    const swap = DECIDES.test(line) && SWAPS.find(([from]) => line.includes(from));
    return swap ? [{ file, index, line: line.replace(...swap) }] : [];
  });
}

/**
 * A break that both the commit's tests and its parent's notice, in a file of the commit where possible. One that only
 * the patch's own tests notice would, once they are silenced, be a bug without a test, which no check can show.
 */
export function findBreak({ check }, { sha, base, tree }) {
  const changed = tree.changedFrom(base);
  const order = ({ file, index }) => `${changed.includes(file) ? 0 : 1} ${digest(`${sha} ${file} ${index}`)}`;
  const mutations = tree.paths.filter(isLibrary).flatMap((file) => mutationsOf(tree, file));
  for (const { file, index, line } of mutations.sort((a, b) => order(a).localeCompare(order(b))).slice(0, TRIES)) {
    const broken = tree.with({ [file]: tree.read(file).split('\n').with(index, line).join('\n') });
    const { green, timedOut } = check(broken, 5 + 5 * check(tree).seconds);
    if (!green && !timedOut && !check(combine({ source: broken, tests: base })).green) return { file, broken };
  }
  return null;
}

/** A test is its declaration, the lines indented under it, and any closing line. */
function testsIn(tree, file, declaration) {
  const body = String.raw`(?:\k<indent>[ \t].*\n|[ \t]*\n)*`;
  const test = String.raw`^(?<indent>[ \t]*)(?<head>${declaration.source})\n(?<body>${body})(?<tail>\k<indent>(?:\}|end).*\n)?`;
  const text = tree.read(file);
  return [...text.matchAll(new RegExp(test, 'gm'))].map(({ 0: whole, index, groups }) => {
    const first = text.slice(0, index).split('\n').length;
    return { ...groups, tail: groups.tail ?? '', file, index, whole, first, last: first + whole.split('\n').length };
  });
}

export function findTests(tree, { extension, declaration }) {
  const files = tree.paths.filter((name) => extension.test(name) && (isTest(name) || name.endsWith('.rs')));
  return files.flatMap((file) => testsIn(tree, file, declaration));
}

/** The tests that the red output names, or points into, on lines that the green output lacks. */
export function failingTests(tests, { green, red }) {
  const shape = (line) => line.replace(/[\d.]+/g, '');
  const usual = new Set(green.split('\n').map(shape));
  const news = red.split('\n').filter((line) => !usual.has(shape(line)));
  const text = news.join('\n');
  const places = [...text.matchAll(/([\w.-]+)(?::|", line )(\d+)/g)];
  const holds = ({ file, first, last }, [, name, line]) => name === path.basename(file) && line >= first && line < last;
  return tests.filter((test) => text.includes(test.name) || places.some((place) => holds(test, place)));
}

/** The files, with each of these tests replaced by what `rewrite` makes of it. */
export function rewriteTests(tree, tests, rewrite) {
  const files = {};
  for (const test of tests.toReversed()) {
    const text = files[test.file] ?? tree.read(test.file);
    files[test.file] = text.slice(0, test.index) + rewrite(test) + text.slice(test.index + test.whole.length);
  }
  return files;
}
