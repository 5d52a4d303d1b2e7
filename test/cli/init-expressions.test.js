import fc from 'fast-check';
import { expect, test } from 'vitest';
import { evaluate, holds, interpolate } from '../../src/cli/init/ci/expressions.ts';
import { combinationsOf } from '../../src/cli/init/ci/matrix.ts';
import { pathsOfTrigger } from '../../src/cli/init/ci/path-filters.ts';
import { matchGlobs } from '../../src/settings/globs.ts';
import { checkProperty } from '../support/property.js';

const lookup = (name) => ({ 'matrix.os': 'Ubuntu-latest', 'matrix.node': '22', 'matrix.none': null })[name];
const braced = (text) => `\${{ ${text} }}`;

test.each([
  ["matrix.os == 'ubuntu-latest' && matrix.node >= 20", true],
  ["!(matrix.node == 22) || startsWith(matrix.os, 'win')", false],
  ["matrix.none || format('py{0}', matrix.node)", 'py22'],
  ["'it''s'", "it's"],
  ['secrets.A && failure()', false],
  ['secrets.A || false', undefined],
  ["contains(fromJSON('[1]'), 1)", undefined],
  ["matrix['os']", undefined],
  ['(matrix.node', undefined],
])('%s is %s', (expression, value) => {
  expect(evaluate(expression, lookup)).toBe(value);
});

test('an expression that only a run can work out is marked, and is no word of the shell', () => {
  const text = `a ${braced('matrix.node')} ${braced("format('}}{0}', secrets.A) || 'x; y'")}`;
  expect(interpolate(text, lookup)).toMatch(/^a 22 ‹[\w.]+›$/);
});

test('a condition that is said to hold, or not to, does so whatever the unknown names are', () => {
  const { condition } = fc.letrec((tie) => ({
    condition: fc.oneof(
      { depthSize: 'small' },
      fc.constantFrom('true', 'false', 'a', 'b'),
      tie('condition').map((inner) => `!(${inner})`),
      fc.tuple(tie('condition'), fc.constantFrom(' && ', ' || '), tie('condition')).map((parts) => parts.join('')),
    ),
  }));
  let decided = 0;
  const rule = fc.property(condition, fc.boolean(), fc.boolean(), (text, a, b) => {
    const real = new Function('a', 'b', `return ${text}`)(a, b);
    expect(holds(braced(text), (name) => ({ a, b })[name])).toBe(real);
    const early = holds(text, () => undefined);
    expect([undefined, real]).toContain(early);
    if (early !== undefined && /\b[ab]\b/.test(text)) decided++;
  });
  checkProperty(rule, 400);
  expect(decided).toBeGreaterThan(30);
});

test('a matrix is expanded as GitHub does, the newest versions first', () => {
  const matrix = {
    python: ['3.9', 'pypy3', '3.10'],
    os: ['a', 'b'],
    exclude: [{ python: '3.10', os: 'a' }, { python: 'pypy3' }],
    include: [{ os: 'b', more: 'yes' }, { python: '2.7' }],
  };
  expect(combinationsOf(matrix)).toEqual([
    { python: '3.10', os: 'b', more: 'yes' },
    { python: '3.9', os: 'a' },
    { python: '3.9', os: 'b', more: 'yes' },
    { python: '2.7' },
  ]);
  const many = Array.from({ length: 50 }, (_, index) => String(index));
  expect(combinationsOf(Object.fromEntries(many.map((key) => [key, many])))).toHaveLength(256);
  expect(combinationsOf({ os: '‹fromJSON›' })).toBeNull();
});

test.each([
  [{ paths: ['**.go'] }, ['a.go', 'x/y/a.go'], ['a.md']],
  [{ paths: ['web**', '!web/docs/**'] }, ['web/a', 'webpack.js', 'website/a/b'], ['web/docs/a', 'api/web']],
  [{ 'paths-ignore': ['*.md', 'docs/**'] }, ['a/b.md', 'a.js'], ['a.md', 'docs/a.js']],
])('the filter %j matches what it does on GitHub', (trigger, matched, unmatched) => {
  expect([...matched, ...unmatched].filter(matchGlobs(pathsOfTrigger(trigger)))).toEqual(matched);
});

test.each([[['*.jsx?']], [['a/**', '!a/b/**', 'a/b/c']]])(
  'the filter %j has no globs, so the check always runs',
  (paths) => {
    expect(pathsOfTrigger({ paths })).toBeNull();
  },
);
