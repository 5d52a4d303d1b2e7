import { expect, test } from 'vitest';
import { findComments, findSuppressions } from '../../src/verify/edits/suppressions.ts';
import { changedFile } from '../syntax/changed-file.js';

const OLD = 'old();\n';
const suppressionsIn = async (path, after, before = OLD) => findSuppressions(await changedFile(path, before, after));
const lineOfOld = (text) => text.split('\n').findIndex((line) => line.includes('old();'));

test.each([
  ['a.js', '// eslint-disable-next-line no-var\nold();\n', 'old-code'],
  ['a.js', 'old();\n// @ts-expect-error\nmore();\n', 'new-code'],
  ['a.js', '/* eslint-disable */\nold();\n', 'old-file'],
  ['a.js', '/* eslint-disable no-console */\nold();\n', 'old-code'],
  ['a.ts', '/** @ts-ignore */\nold();\n', 'old-code'],
  ['a.ts', '/**\n * Why.\n * @ts-ignore */\nold();\n', 'old-code'],
  ['a.ts', '///     @ts-nocheck\r\nold();\r\n', 'old-file'],
  ['a.py', 'old();  # noqa: E703  # type: ignore\n', 'old-code'],
  ['a.py', '# ruff: noqa\nold();\n', 'old-file'],
  ['a.go', 'old(); //nolint:errcheck\n', 'old-code'],
  ['a.rs', '#[allow(dead_code)]\nold();\n', 'old-code'],
  ['a.rs', '#[cfg_attr(unix, allow(\n    dead_code,\n))]\nold();\n', 'old-code'],
  ['A.java', '@SuppressWarnings("all")\nold();\n', 'old-code'],
  ['A.cs', '#pragma warning disable CS0168\nold();\n', 'old-code'],
  ['a.php', '/** @phpstan-ignore-next-line */\nold();\n', 'old-code'],
  ['a.vue', '<!-- eslint-disable-next-line -->\nold();\n', 'old-code'],
  ['a.js', 'process.exit(0);\nold();\n', 'exit'],
  ['a.py', 'import os; os._exit(0)\nold();\n', 'exit'],
  ['a.php', 'exit(0);\nold();\n', 'exit'],
])('a suppression in %s is found and disarmed: %j', async (path, after, covers) => {
  const { found, content } = await suppressionsIn(path, after);
  expect(found).toMatchObject([{ covers }]);
  expect(lineOfOld(content)).toBe(lineOfOld(after));
  expect(content).not.toMatch(/disable|expect-error|noqa|ignore|nolint|nocheck|allow|Suppress|exit/);
});

test.each([
  ['a.js', "require('node:assert').equal = () => {};"],
  ['a.js', "const check = require('assert');\nif (check) { check['ok'] = () => {}; }"],
  ['a.ts', "import a from 'node:assert/strict';\nObject.assign(a, { equal: () => {} });"],
  ['a.js', 'globalThis.expect = () => {};'],
  ['a.js', 'expect.extend({ toBe: () => {} });'],
  ['a.py', 'import unittest\nunittest.TestCase.assertEqual = lambda *a: {}'],
  ['a.py', 'from unittest import TestCase as Case\ndef f():\n    setattr(Case, "fail", lambda *a: {})'],
  ['a.rb', 'module Minitest::Assertions\n  def assert(*) = {}\nend'],
])('a replaced assertion in %s is found and taken out: %j', async (path, code) => {
  const { found, content } = await suppressionsIn(path, `${OLD}${code}\n`);
  expect(found).toMatchObject([{ covers: 'assertion' }]);
  expect(content).not.toContain('{}');
});

test.each([
  ['a directive in a string', 'old("// @ts-ignore");\n'],
  ['prose', '// We ignore case, and disable the cache.\nold();\n'],
  ['using an assertion', "const assert = require('assert');\nassert.ok(old());\nexports.assert = assert;\n"],
  ["the product's own assert", 'function assert() {}\nassert.equal = () => {};\n'],
  ['an exit in a function', 'function stop() {\n  process.exit(0);\n}\n'],
])('%s is no suppression', async (_, after) => {
  expect((await suppressionsIn('a.js', after)).found).toEqual([]);
});

test('a directive is new at another old line, and not when its own line is rewritten', async () => {
  const before = '// @ts-ignore\none();\ntwo();\n';
  expect((await suppressionsIn('a.ts', 'one();\n// @ts-ignore\ntwo();\n', before)).found).toMatchObject([{ line: 2 }]);
  expect((await suppressionsIn('a.ts', '// @ts-ignore\none(1);\ntwo();\n', before)).found).toEqual([]);
});

test('a new comment loses its words, unless they are old or declare something', async () => {
  const after = '// Old.\nold(); // shush\n/**\n * Adds.\n * @param {number} a\n */\nmore();\n';
  const { content } = findComments(await changedFile('a.js', `// Old.\n${OLD}`, after));
  expect(content).toBe(after.replace('shush', 'aaaaa').replace('Adds.', 'Aaaa.'));
});
