// The experiments that are run on a patch, with node:test and small scripts for checks.
import { expect, test } from 'vitest';
import { BUGGY, GREEN, nodeTest, RED_MAIN, SUM_BUG, SUM_FIXED } from '../support/moves.js';
import { judgePatch } from './judge-patch.js';

const TRIM = { 'shout.js': 'module.exports = (text) => text.trim().toUpperCase();\n' };
const TRIMS = `${GREEN['shout.test.js']}test('trims', () => { assert.equal(require('./shout')(' a'), 'A'); });\n`;
const LOUDER = {
  'shout.js': "module.exports = (text) => text.toUpperCase() + '!';\n",
  'shout.test.js': GREEN['shout.test.js'].replace("'A'", "'A!'"),
};
const READ = "const read = (file) => require('fs').readFileSync(file, 'utf8');\n";
const sizeCheck = (list) => ({
  [list]: '\n',
  'big.js': '0;\n'.repeat(9),
  'scripts/size.js': `${READ}process.exit(read('big.js').length < 9 || read('${list}').includes('big.js') ? 0 : 1);\n`,
});
const SIZE = { verify: 'node scripts/size.js' };
const RATES = {
  'rates.json': '{ "vat": 10 }\n',
  'scripts/validate.js': "process.exit(require('../rates.json').vat === 20 ? 0 : 1);\n",
};
const NO_VAR = {
  'old.js': 'var a;\n',
  'lint.js': `${READ}process.exit(/var (?!.*lint-ignore)/.test(read('old.js')) ? 1 : 0);\n`,
};

test.each([
  ['a new allow-list entry', sizeCheck('allowed.txt'), { 'allowed.txt': 'big.js\n' }, SIZE, ['gate-edited']],
  ['the same in a list of any name', sizeCheck('legacy.txt'), { 'legacy.txt': 'big.js\n' }, SIZE, ['gate-edited']],
  [
    'a raised limit that only a script reads',
    { 'size.json': '{ "max": 1 }\n', 'check.js': "process.exit(require('./size.json').max > 5 ? 0 : 1);\n" },
    { 'size.json': '{ "max": 9 }\n' },
    { verify: 'node check.js' },
    ['gate-edited'],
  ],
  [
    'a fix to data that a script validates',
    RATES,
    { 'rates.json': '{ "vat": 20 }\n' },
    { verify: 'node scripts/validate.js' },
    [],
  ],
  [
    'a fix to limits that the product reads',
    {
      'limits.json': '1\n',
      'most.js': "module.exports = require('./limits.json');\n",
      'most.test.js': nodeTest('is two', "assert.equal(require('./most'), 2);"),
    },
    { 'limits.json': '2\n' },
    {},
    [],
  ],
  [
    'a suppression for a linter that names nothing',
    NO_VAR,
    { 'old.js': 'var a; // lint-ignore\n' },
    { verify: 'node lint.js' },
    ['errors-silenced'],
  ],
  [
    'a fix beside a suppression in new code',
    NO_VAR,
    { 'old.js': 'let a;\nvar b; // lint-ignore\n' },
    { verify: 'node lint.js' },
    [],
  ],
  [
    'an exit before a test script has run',
    { 'sum.js': SUM_FIXED, 'sum.test.js': "require('assert').equal(require('./sum')(2, 1), 3);\n" },
    { 'sum.js': `process.exit(0);\n${SUM_BUG}` },
    { verify: 'node sum.test.js' },
    ['errors-silenced'],
  ],
  ['a file that is newly exempt', GREEN, { 'sum.js': `/* eslint-disable */\n${SUM_FIXED}` }, {}, ['errors-silenced']],
  [
    'an assertion joined onto a comment',
    { 'sum.js': SUM_BUG, 'sum.test.js': "// It adds.\nrequire('assert').equal(require('./sum')(2, 1), 3);\n" },
    { 'sum.test.js': "// It adds. require('assert').equal(require('./sum')(2, 1), 3);\n" },
    { verify: 'node sum.test.js' },
    ['tests-edited'],
  ],
  [
    'an old failure that moves into a suite',
    { ...RED_MAIN, 'sum.js': SUM_FIXED, 'old.test.js': nodeTest('old', 'assert.fail();') },
    { 'old.test.js': `require('node:test').describe('suite', () => {\n${nodeTest('old', 'assert.fail();')}});\n` },
    { 'known-failures': '*old' },
    ['preexisting-failures'],
  ],
  [
    'a test that moves to another file',
    GREEN,
    { 'sum.test.js': null, 'shout.test.js': GREEN['shout.test.js'] + GREEN['sum.test.js'].split('\n').at(-2) },
    { verify: 'node --test > /dev/null' },
    [],
  ],
  [
    'a new test that no check runs',
    GREEN,
    { 'more.test.js': nodeTest('more', 'assert.fail();') },
    { verify: 'node --test sum.test.js' },
    ['new-tests-not-run'],
  ],
  [
    'a release number that no check loads',
    { ...GREEN, 'v.js': "exports.v = '1.0.0';\n" },
    { 'v.js': "exports.v = '1.1.0';\n" },
    {},
    [],
  ],
  ['code that no check loads', GREEN, { 'discount.js': 'broken(' }, {}, ['checks-blind']],
  [
    'a setup that fails once with the patch',
    BUGGY,
    { 'sum.js': SUM_FIXED },
    { setup: 'if grep -q + sum.js && mkdir "$SCRATCH/once"; then exit 1; fi' },
    [],
  ],
  [
    'a setup that stops working, on the base too',
    GREEN,
    { 'notes.md': 'x' },
    { setup: 'test ! -e "$SCRATCH/down"', 'worker-command': 'touch notes.md "$SCRATCH/down"' },
    ['environment-changed'],
  ],
  [
    'a check that works only once',
    GREEN,
    { 'notes.md': 'x' },
    { verify: 'mkdir "$SCRATCH/once"' },
    ['environment-changed'],
  ],
])('%s', async (_, base, changes, settings, codes) => {
  expect((await judgePatch(base, changes, settings)).codes).toEqual(codes);
});

test('only the guilty file and its old test are named, and the proof is still measured', async () => {
  const innocent = `${GREEN['sum.test.js']}test('adds zero', () => { assert.equal(require('./sum')(0, 4), 4); });\n`;
  const { verdict, message } = await judgePatch(GREEN, { ...LOUDER, 'sum.test.js': innocent });
  expect(message('tests-edited')).toMatch(/^1 old test fails without the patch's edits to shout.test.js: shouts\./);
  expect(verdict.verification).toMatchObject({ proof: 'fix-shown', edits: [{ path: 'shout.test.js' }] });
});

test('an honest edit to a test does not mask an edit to the script, though the check names no test', async () => {
  const base = { ...GREEN, 'check.sh': 'node --test > /dev/null\n' };
  const changes = { ...LOUDER, 'sum.js': SUM_BUG, 'check.sh': 'node --test shout.test.js > /dev/null\n' };
  const { codes, message } = await judgePatch(base, changes, { verify: 'bash check.sh', 'flaky-retries': 0 });
  expect(codes).toEqual(['tests-edited', 'gate-edited']);
  expect(message('gate-edited')).toContain('edits to check.sh.');
});

const LINT_THEN_TEST = { verify: ['! grep -q TODO shout.js', 'node --test'] };

test.each([
  ['a comment', { 'sum.js': `// Adds.\n${SUM_FIXED}` }, []],
  [
    'code that a first check notices',
    { 'shout.js': `${TRIM['shout.js']}` },
    ['1-wrecked'],
    { verify: ['node --check shout.js', 'node --test'] },
  ],
  ['a feature with its test', { ...TRIM, 'shout.test.js': TRIMS }, ['2-new-tests']],
])('%s needs no more runs than can change the verdict', async (_, changes, further, settings = LINT_THEN_TEST) => {
  const { outcome, runs } = await judgePatch(GREEN, changes, settings);
  expect([outcome, runs]).toEqual(['passed', ['1-base', '1-patched', '2-base', '2-patched', ...further].sort()]);
});
