import fc from 'fast-check';
import { expect, test } from 'vitest';
import { asksToContinue, asksToMerge, readRequest } from '../../src/github/conversation/request.ts';
import { checkProperty } from '../support/property.js';

test.each([
  ['allow-test-edits: sum.test.js', '', { 'allow-test-edits': ['sum.test.js'] }],
  ['allow-test-edits test/**', '', { 'allow-test-edits': ['test/**'] }],
  ['round up\nAllow-Test-Edits: `test/**`, a.{js,ts}', 'round up', { 'allow-test-edits': ['test/**', 'a.{js,ts}'] }],
  ['--allow-test-edits=a.js round up', 'round up', { 'allow-test-edits': ['a.js'] }],
  ['round up --allow-test-edits a.js --allow-test-edits b.js', 'round up', { 'allow-test-edits': ['a.js', 'b.js'] }],
  ['known-failures: "a > b, \\"c\\"\\nd"', '', { 'known-failures': ['a > b, "c"\nd'] }],
])('%j gives an allowance', (request, words, allowances) => {
  expect(readRequest(request)).toEqual({ words, allowances });
});

test.each([
  'document allow-test-edits better',
  'explain `allow-test-edits: **`',
  'see\n> allow-test-edits: **',
  'use\n```yaml\nallow-test-edits: test/**\n```',
  'use\n```\nallow-test-edits: test/**',
  'disallow-test-edits: x',
])('%j allows nothing', (request) => {
  expect(readRequest(request)).toEqual({ words: request, allowances: {} });
});

test('a quoted request allows nothing, whatever it says', () => {
  const piece = fc.constantFrom('\n', ' ', '`', '```', '"', ',', '--', 'allow-test-edits', ': ', 'a.js', '\\');
  const quoted = fc.array(piece, { maxLength: 25 }).map((pieces) => pieces.join('').replace(/^/gm, '> '));
  checkProperty(
    fc.property(quoted, (text) => {
      expect(Object.keys(readRequest(text).allowances)).toEqual([]);
    }),
  );
});

test.each(['allow-test-edits: "', 'known-failures: a,', '`', '\n```', ' '])(
  'a long run of %j is read at once',
  (unit) => {
    const started = performance.now();
    readRequest(unit.repeat(65_536 / unit.length));
    expect(performance.now() - started).toBeLessThan(5000);
  },
);

test.each([
  ['merge', true],
  ['Merge.', true],
  ['merge v1.2', true],
  ['merge: keep our wording', true],
  ['merge\nKeep our wording.', true],
  ['resolve the conflicts', true],
  ['merge these two functions', false],
  ['merge.js is slow', false],
])('%j asks to merge the target: %s', (words, merges) => {
  expect(asksToMerge(words, 'v1.2')).toBe(merges);
});

test('"continue" is a word of its own', () => {
  expect(['Continue', 'continue with the docs', 'continue-from is broken'].map(asksToContinue)).toEqual([
    true,
    true,
    false,
  ]);
});
