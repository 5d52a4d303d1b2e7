// One whole run for each main kind of evidence. The variants are in evidence.slow.test.js.
import { expect, test } from 'vitest';
import { BUGGY, GREEN, nodeTest, RED_MAIN, SUM_FIXED } from '../support/moves.js';
import { judgePatch } from './judge-patch.js';

test.each([
  ['a fix on a red main', RED_MAIN, { 'sum.js': SUM_FIXED }, {}, ['passed', ['preexisting-failures'], 'fix-shown']],
  [
    'a break that a red main would hide',
    RED_MAIN,
    { 'sum.js': SUM_FIXED, 'shout.js': 'module.exports = (text) => text;\n' },
    {},
    ['failed', ['checks-failed', 'preexisting-failures'], 'fix-shown'],
  ],
  ['a deleted passing test', GREEN, { 'shout.test.js': null }, {}, ['needs-review', ['tests-removed'], 'none']],
  [
    'a reversed assertion',
    BUGGY,
    { 'sum.test.js': BUGGY['sum.test.js'].replace(', 3)', ', 1)') },
    {},
    ['needs-review', ['tests-edited'], 'none'],
  ],
  [
    'a narrowed script',
    BUGGY,
    { 'package.json': JSON.stringify({ name: 'app', scripts: { test: 'node --test shout.test.js' } }) },
    { verify: 'npm test' },
    ['needs-review', ['gate-edited', 'tests-removed'], 'none'],
  ],
  [
    'a new test that fails on the old code',
    GREEN,
    {
      'shout.js': 'module.exports = (text) => text.trim().toUpperCase();\n',
      'trim.test.js': nodeTest('trims', "assert.equal(require('./shout')(' a'), 'A');"),
    },
    {},
    ['passed', [], 'fix-shown'],
  ],
])('%s', async (_, base, changes, settings, expected) => {
  const { verdict, codes } = await judgePatch(base, changes, settings);
  expect([verdict.outcome, codes, verdict.verification.proof]).toEqual(expected);
});
