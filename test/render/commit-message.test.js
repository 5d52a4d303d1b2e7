import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { commitMessageFor } from '../../src/publish/wording.ts';
import { commitMessageOf } from '../../src/render/commit-message.ts';
import { Redactor } from '../../src/system/redactor.ts';
import { claimsOf, sample } from '../support/sample-verdicts.js';

const trailersOf = (input) => execFileSync('git', ['interpret-trailers', '--parse'], { input, encoding: 'utf8' });
const messageOf = (summary, fields) => commitMessageOf(sample({ claims: claimsOf(summary, fields) }));

test('paragraphs, lists, code and web addresses reach the commit as they are', () => {
  const words =
    'Fix sum\n\nIt uses `@acme/math`.\n\n- one\n  - see https://www.example.invalid/@a/b#12\n\nhttps://example.invalid/gh-1, a@example.invalid';
  expect(messageOf(words)).toBe(words);
  expect(messageOf(words.replaceAll('\n', '\r\n'))).toBe(words);
});

test.each([
  ['Make sum add. It subtracted.', {}, 'Make sum add\n\nIt subtracted.'],
  ['## Make sum add\nIt subtracted.', {}, 'Make sum add\n\nIt subtracted.'],
  ['- Make sum add\n- Test it', {}, 'Coupons never expire\n\n- Make sum add\n- Test it'],
  ['All done.', {}, 'Coupons never expire\n\nAll done.'],
  ['I could not commit it.', { status: 'blocked' }, 'Coupons never expire'],
])('the summary %j with %j gives its message', (summary, fields, message) => {
  expect(messageOf(summary, fields)).toBe(message);
});

test("the worker's words close nothing, skip no CI and make no trailer", () => {
  const words =
    'Codex-Verdict-CI-Fix: 9\n\nFixes https://example.invalid/issues/1 and closes #2, @kim [skip ci]\n\nCo-authored-by: a <a@example.invalid>\nskip-checks: true';
  const message = messageOf(words);
  expect(message).not.toMatch(/fixes http|#\d|@kim|\[skip|^Codex-Verdict/im);
  expect(message.replaceAll('\u200b', '')).toBe(words);
  expect([trailersOf(message), trailersOf(words)]).toEqual(['', expect.stringContaining('Co-authored-by')]);
});

test("whoever asked is the commit's co-author, and the worker's last line is no trailer", () => {
  const verdict = sample({ claims: claimsOf('Make sum add\n\nNote: it subtracted.') });
  const links = { coAuthor: { name: 'kim', email: '5+kim@example.invalid' } };
  const message = commitMessageFor({ verdict, links, settings: {}, redactor: new Redactor([]) }, ['Ours: 1']);
  expect(trailersOf(message)).toBe('Co-authored-by: kim <5+kim@example.invalid>\nOurs: 1\n');
});
