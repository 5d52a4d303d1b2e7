import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { findCommand } from '../../src/github/conversation/command.ts';
import { checkProperty } from '../support/property.js';

describe('a command', () => {
  test.each([
    ['/codex fix it', 'task', 'fix it'],
    ['  /Codex fix it  \r\n', 'task', 'fix it'],
    ['Thanks!\r\n/codex fix it\r\nand that', 'task', 'fix it\nand that'],
    ['> /codex old\n\n/codex new', 'task', 'new'],
    ['```\n/codex old\n```\n/codex new', 'task', 'new'],
    ['<details>\n\n/codex old\n\n</details>\n\n/codex new', 'task', 'new'],
    ['/codex fix `a && b`\n```js\nx < 1\n```', 'task', 'fix `a && b`\n```js\nx < 1\n```'],
    ['/codex\n\n- one\n- two', 'task', '- one\n- two'],
    ['/codex fix it\n---\nsent by mail', 'task', 'fix it\n---\nsent by mail'],
    ['/codex', 'task', ''],
    ['/codex ask why?', 'ask', 'why?'],
    ['/codex Ask: why?', 'ask', 'why?'],
    ['/codex asking twice is a bug', 'task', 'asking twice is a bug'],
    ['/codex\nask for a name before saving', 'task', 'ask for a name before saving'],
  ])('is found in %j', (comment, kind, request) => {
    expect(findCommand(comment)).toEqual({ kind, request });
  });

  test.each([
    'try /codex fix it',
    '/codex-verdict is nice',
    '/codexfix',
    '> /codex fix it',
    '> someone said\n/codex fix it',
    '- /codex fix it',
    '- item\n\n  /codex fix it',
    '`/codex fix it`',
    '`a\n/codex fix it`',
    '*a\n/codex fix it*',
    '    /codex fix it',
    '~~~\n/codex fix it',
    '````\n```\n/codex fix it\n````',
    '<!--\n\n/codex fix it\n\n-->',
    'a <!--\n/codex fix it\n-->',
    '<pre>\n/codex fix it\n</pre>',
    '<blockquote>\n\n/codex fix it\n\n</blockquote>',
    'a <code>\n/codex fix it</code>',
    '&#47;codex fix it',
    '\uE0007 fix it',
    '&#xE000;7 fix it',
  ])('is not found in %j', (comment) => {
    expect(findCommand(comment)).toBeNull();
  });
});

describe('for any comment', () => {
  const piece = fc.oneof(
    fc.constantFrom('\n', '\n\n', '\r\n', '\n/codex ', '/codex', 'ask ', '> ', '- ', '    ', '`', '```', '~~~', '|'),
    fc.constantFrom('<!--', '-->', '<pre>', '</pre>', '[', '](', '*', '\\', '&#xE000;', '\uE000', '7', '\0', '\u2028'),
    fc.constantFrom('\n/codex ', '\n\n/codex ask ', ' ', 'go'),
    fc.string({ unit: 'binary', maxLength: 5 }),
  );
  const comment = fc.array(piece, { maxLength: 30, size: 'max' }).map((pieces) => pieces.join(''));
  const holds = (rule) => checkProperty(fc.property(comment, rule), 2000);
  const unix = (text) => text.replace(/\r\n?/g, '\n');

  test('a request is what follows a /codex at the start of a line, word for word', () => {
    holds((text) => {
      const found = findCommand(text);
      if (!found) return;
      const whole = unix(text).trimEnd();
      const before = whole.slice(0, whole.length - found.request.length);
      expect(whole.endsWith(found.request)).toBe(true);
      expect(before).toMatch(/(^|\n)[ \t]*\/codex([ \t]+ask:?)?\s*$/i);
    });
  });

  test('quoting it gives no command', () => {
    holds((text) => {
      expect(findCommand(`> ${unix(text).replaceAll('\n', '\n> ')}`)).toBeNull();
    });
  });

  test('fencing it gives no command, and hides none that follows', () => {
    const fence = '`'.repeat(100);
    holds((text) => {
      expect(findCommand(`${fence}\n${text}\n${fence}\n/codex last`)?.request).toBe('last');
    });
  });

  test.each(['[', '> ', '`a', '<pre', '\n/codex', '*a ', ' '])('the longest run of %j is read at once', (unit) => {
    const started = performance.now();
    findCommand(`${unit.repeat(65_536 / unit.length)}\n\n/codex go`);
    expect(performance.now() - started).toBeLessThan(5000);
  });
});
