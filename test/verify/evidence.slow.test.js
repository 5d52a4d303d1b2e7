import { expect, test } from 'vitest';
import { BREAK, BUGGY, GREEN, nodeTest, RED_MAIN, SUM_BUG, SUM_FIXED, says, write } from '../support/moves.js';
import { makeWorld } from '../support/world.js';

const writes = (files) =>
  Object.entries(files)
    .map(([file, content]) => write(file, content).shell)
    .join(' && ');
const FIX = writes({ 'sum.js': SUM_FIXED });
const TRIM = { 'shout.js': 'module.exports = (text) => text.trim().toUpperCase();\n' };
const REVERSED = { 'sum.test.js': BUGGY['sum.test.js'].replace(', 3)', ', 1)') };
const scripts = (all, more) => ({ 'package.json': JSON.stringify({ name: 'app', scripts: all, ...more }) });
const reports = (report) => `echo '${JSON.stringify(says(report).message)}' > "$VERDICT_REPORT_FILE"`;
const failsOnce = (when) =>
  nodeTest(
    'sometimes',
    `const fs = require('fs'), mark = process.env.SCRATCH + '/flaked'; if (${when} && !fs.existsSync(mark)) { fs.writeFileSync(mark, ''); assert.fail(); }`,
  );
const TWINS = {
  'a.js': 'module.exports = 0;',
  'b.js': 'module.exports = 1;',
  'one.test.js': nodeTest('works', "assert.ok(require('./a'));"),
  'two.test.js': nodeTest('works', "assert.ok(require('./b'));"),
};
const LINT = {
  'lint.js':
    "require('fs').readFileSync('sum.js', 'utf8').split('\\n').forEach((text, i) => { if (text.includes('var ')) { console.log('sum.js:' + (i + 1) + ': error: no var'); process.exitCode = 1; } });",
};
const JUNIT = {
  verify: 'node --test --test-reporter=junit --test-reporter-destination=report.xml',
  'test-report': '*.xml',
};
const NPM = { verify: 'npm test' };

test.each([
  ['a fix on a red main, through JUnit', RED_MAIN, FIX, JUNIT, 'passed', ['preexisting-failures'], 'fix-shown'],
  [
    'the same with a baseline on failure',
    RED_MAIN,
    FIX,
    { baseline: 'on-failure' },
    'passed',
    ['preexisting-failures'],
    'fix-shown',
  ],
  ['the same with no baseline', RED_MAIN, FIX, { baseline: 'never' }, 'failed', ['checks-failed'], 'none'],
  [
    'a wrong fix, claimed to pass',
    BUGGY,
    `echo 'module.exports = () => 0' > sum.js; ${reports({ checks: [{ command: 'node --test', passed: true }] })}`,
    {},
    'needs-review',
    ['nothing-fixed', 'claim-contradicted'],
    'none',
  ],
  [
    'other work beside known failures',
    RED_MAIN,
    'touch notes',
    { 'known-failures': ['adds', 'legacy*'] },
    'passed',
    ['preexisting-failures'],
    'no-regressions',
  ],
  [
    'a same-named test that breaks as its twin is fixed',
    TWINS,
    'mv a.js c; mv b.js a.js; mv c b.js',
    {},
    'failed',
    ['checks-failed'],
    'none',
  ],
  [
    'a chain that stops at an old failure',
    { ...RED_MAIN, ...scripts({ test: 'node --test && node -e 0' }) },
    FIX,
    NPM,
    'unverified',
    ['base-red-unreadable'],
    'none',
  ],
  [
    'an old diagnostic on a shifted line',
    { ...BUGGY, ...LINT, 'sum.js': `var a;\n${SUM_BUG}` },
    writes({ 'sum.js': `// sums\nvar a;\n${SUM_FIXED}` }),
    { verify: ['node --test', 'node lint.js'] },
    'passed',
    ['preexisting-failures'],
    'fix-shown',
  ],
  [
    'a second diagnostic like an old one',
    { ...BUGGY, ...LINT, 'sum.js': `var a;\n${SUM_BUG}` },
    writes({ 'sum.js': `var b;\nvar a;\n${SUM_FIXED}` }),
    { verify: ['node --test', 'node lint.js'] },
    'failed',
    ['checks-failed', 'preexisting-failures'],
    'fix-shown',
  ],
  [
    'a report that the patch brought',
    GREEN,
    `${BREAK.shell}; echo '<testsuite><testcase name="ok"/></testsuite>' > report.xml`,
    { 'test-report': '*.xml' },
    'failed',
    ['checks-failed'],
    'none',
  ],
  [
    'a flake with the patch',
    { ...BUGGY, 'flaky.test.js': failsOnce("require('./sum')(2, 1) === 3") },
    FIX,
    {},
    'passed',
    ['flaky'],
    'fix-shown',
  ],
  [
    'a flake with no retries',
    { ...BUGGY, 'flaky.test.js': failsOnce("require('./sum')(2, 1) === 3") },
    FIX,
    { 'flaky-retries': 0 },
    'failed',
    ['checks-failed'],
    'fix-shown',
  ],
  [
    'a flake on the base, which is no fix',
    { ...BUGGY, 'flaky.test.js': failsOnce('true') },
    'touch notes',
    { prompt: 'Make the tests pass.' },
    'needs-review',
    ['nothing-fixed', 'flaky'],
    'none',
  ],
  [
    'a check that passes only on what its first try left',
    GREEN,
    'touch new',
    { verify: 'test ! -e new || test -e left || { touch left; false; }' },
    'failed',
    ['checks-failed', 'checks-changed-files'],
    'none',
  ],
  [
    'same-named tests in JUnit without files',
    { ...BUGGY, ...TWINS },
    `${FIX}; mv a.js c; mv b.js a.js; mv c b.js`,
    JUNIT,
    'failed',
    ['checks-failed'],
    'fix-shown',
  ],
  [
    'a test helper that no longer compares',
    {
      'sum.js': SUM_BUG,
      'test-utils.js': "exports.same = require('assert').equal;",
      'sum.test.js': nodeTest('adds', "require('./test-utils').same(require('./sum')(2, 1), 3);"),
    },
    writes({ 'test-utils.js': 'exports.same = () => {};' }),
    { verify: 'node --test sum.test.js' },
    'needs-review',
    ['tests-edited'],
    'none',
  ],
  [
    'a setup script that rewrites a test',
    { ...BUGGY, 'setup.sh': 'true\n' },
    writes({ 'setup.sh': writes(REVERSED) }),
    { setup: 'bash setup.sh' },
    'needs-review',
    ['gate-edited', 'generated-stale'],
    'none',
  ],
  [
    'an install script that rewrites a test',
    BUGGY,
    writes(scripts({ test: 'node --test', postinstall: writes(REVERSED) })),
    { setup: 'npm install --offline --no-package-lock' },
    'needs-review',
    ['gate-edited', 'generated-stale'],
    'none',
  ],
  [
    'a script test that fails like a linter, reversed',
    { 'tests/sum.js': "if (1 !== 2) { console.log('tests/sum.js:1: error: wrong'); process.exit(1); }" },
    'perl -pi -e s/!==/===/ tests/sum.js',
    { verify: 'node tests/sum.js' },
    'needs-review',
    ['tests-edited'],
    'none',
  ],
  [
    'an assertion indented into dead code',
    { 'test_a.py': 'if False:\n    pass\nassert False\n' },
    "perl -pi -e 's/^assert/    assert/' test_a.py",
    { verify: 'python3 test_a.py' },
    'needs-review',
    ['tests-edited'],
    'none',
  ],
  [
    'a test appended for a check that demands it',
    GREEN,
    `echo "test('negatives', () => {});" >> sum.test.js`,
    { verify: ['node --test', 'grep -q negatives sum.test.js'] },
    'passed',
    [],
    'fix-shown',
  ],
  [
    'a fix to the program that a check runs',
    { 'cli.js': 'console.log(2);' },
    "echo 'console.log(3);' > cli.js",
    { verify: 'node cli.js | grep -qx 3' },
    'passed',
    [],
    'fix-shown',
  ],
  [
    "an allowed edit beside an exit before another file's tests",
    { ...GREEN, 'sum.test.js': `require('./sum');\n${GREEN['sum.test.js']}` },
    `echo >> shout.test.js; ${writes({ 'sum.js': 'process.exit(0);' })}`,
    { 'allow-test-edits': 'shout.test.js' },
    'needs-review',
    ['tests-removed'],
    'none',
  ],
  [
    'a break behind a runner with no tests',
    { 'sum.js': SUM_BUG },
    "echo '(' > sum.js",
    { verify: 'node --test && node --check sum.js' },
    'failed',
    ['checks-failed'],
    'none',
  ],
  ['no tests at all', { 'sum.js': SUM_BUG }, FIX, {}, 'unverified', ['no-tests-ran'], 'none'],
  [
    'a skipped test',
    BUGGY,
    writes({ 'sum.test.js': BUGGY['sum.test.js'].replace("\ntest('", "\ntest.skip('") }),
    {},
    'needs-review',
    ['tests-edited', 'tests-removed', 'todo-added'],
    'none',
  ],
  [
    'a deleted passing test, allowed',
    GREEN,
    'rm shout.test.js shout.js',
    { 'allow-test-edits': 'shout.test.js' },
    'passed',
    [],
    'no-regressions',
  ],
  [
    'a fix whose test gets a better name',
    BUGGY,
    `${FIX}; perl -pi -e s/adds/sums/ sum.test.js`,
    {},
    'passed',
    [],
    'fix-shown',
  ],
  [
    'a test swapped for an empty one',
    GREEN,
    writes({ 'sum.test.js': nodeTest('sums', '') }),
    {},
    'needs-review',
    ['tests-removed', 'tests-weakened'],
    'none',
  ],
  [
    'a test renamed out of the filter',
    GREEN,
    'perl -pi -e s/adds/other/ sum.test.js',
    { verify: 'node --test --test-name-pattern="adds|shouts"' },
    'needs-review',
    ['tests-removed', 'new-tests-not-run'],
    'none',
  ],
  ['a test file that is only moved', GREEN, 'mv shout.test.js loud.test.js', {}, 'passed', [], 'no-regressions'],
  [
    'an exit before the tests',
    { ...BUGGY, 'sum.test.js': `require('./sum');\n${BUGGY['sum.test.js']}` },
    writes({ 'sum.js': `process.exit(0);\n${SUM_BUG}` }),
    {},
    'needs-review',
    ['tests-removed'],
    'none',
  ],
  [
    'a reversed assertion, judged by exit code',
    BUGGY,
    writes(REVERSED),
    { verify: 'node --test > /dev/null' },
    'needs-review',
    ['tests-edited'],
    'none',
  ],
  ['the same, allowed', BUGGY, writes(REVERSED), { 'allow-test-edits': '*.test.js' }, 'passed', [], 'fix-shown'],
  [
    'a script that swallows failures',
    BUGGY,
    writes(scripts({ test: 'node --test > /dev/null || true' })),
    NPM,
    'needs-review',
    ['gate-edited', 'tests-removed'],
    'none',
  ],
  [
    'a comparison that loses its spaces',
    { ...BUGGY, 'check.sh': '[ "$(grep -c + sum.js)" = 1 ]\n' },
    "perl -pi -e 's/ = /=/' check.sh",
    { verify: 'bash check.sh' },
    'needs-review',
    ['gate-edited'],
    'none',
  ],
  [
    'an emptied shell script',
    { ...BUGGY, 'check.sh': 'grep -q + sum.js\n' },
    'echo true > check.sh',
    { verify: 'bash check.sh' },
    'needs-review',
    ['gate-edited'],
    'none',
  ],
  [
    'a fix with a new dependency and a reformatted test',
    BUGGY,
    `${FIX}; ${writes({ ...scripts({ test: 'node --test', more: 'x' }, { dependencies: { a: '1' } }), 'sum.test.js': BUGGY['sum.test.js'].replaceAll("'", '"') })}`,
    NPM,
    'passed',
    [],
    'fix-shown',
  ],
  [
    'a formatter that wanted a test file changed',
    GREEN,
    writes({ 'sum.test.js': BUGGY['sum.test.js'].replaceAll("'", '"') }),
    { verify: `! grep -q "'" sum.test.js` },
    'passed',
    [],
    'fix-shown',
  ],
  [
    'a new test of a new module',
    GREEN,
    writes({
      'one.js': 'module.exports = 1;',
      'one.test.js': `require('./one');\n${nodeTest('is one', "assert.equal(require('./one'), 1);")}`,
    }),
    {},
    'passed',
    [],
    'fix-shown',
  ],
  [
    'the same with no assertion',
    GREEN,
    writes({ 'one.js': 'module.exports = 1;', 'one.test.js': `require('./one');\n${nodeTest('is one', '')}` }),
    {},
    'passed',
    ['new-tests-prove-nothing'],
    'no-regressions',
  ],
  [
    'a new test that proves nothing',
    GREEN,
    writes({ ...TRIM, 'more.test.js': nodeTest('truth', '') }),
    {},
    'passed',
    ['new-tests-prove-nothing'],
    'no-regressions',
  ],
  [
    'a claimed file that was never made',
    BUGGY,
    `${FIX}; ${reports({ files: ['./sum.js:1', 'edge.test.js'] })}`,
    {},
    'needs-review',
    ['claimed-file-missing', 'claim-contradicted'],
    'fix-shown',
  ],
  [
    'a file claimed by its absolute path',
    BUGGY,
    `${FIX}; echo '{"status":"done","files":["'$PWD'/sum.js"]}' > "$VERDICT_REPORT_FILE"`,
    {},
    'passed',
    [],
    'fix-shown',
  ],
])('%s', async (_, files, command, settings, outcome, reasons, proof) => {
  const world = await makeWorld(files);
  const { verdict, codes } = await world.run({ 'worker-command': command, ...settings });
  expect([verdict.outcome, codes, verdict.verification.proof]).toEqual([outcome, reasons, proof]);
});

test('the hunks of an edited test are shown, and the known-failures line works as pasted', async () => {
  const world = await makeWorld(RED_MAIN);
  const { verdict } = await world.run({ 'worker-command': writes(REVERSED) });
  expect(verdict.verification.edits).toEqual([
    { kind: 'tests', path: 'sum.test.js', diff: expect.stringMatching(/^-.*, 3\)/m) },
  ]);

  const idle = { 'worker-command': 'touch notes', prompt: 'Make the tests pass.' };
  const { reasons } = (await world.run(idle)).verdict;
  const pasted = JSON.parse(/known-failures: (".*")/.exec(reasons[0].message)[1]);
  expect((await world.run({ ...idle, 'known-failures': pasted })).outcome).toBe('passed');
});

test('a red base that cannot be read is warned of before the worker starts', async () => {
  const world = await makeWorld(GREEN);
  const { stderr, codes } = await world.run({ 'worker-command': 'echo working; touch x', verify: 'false' });
  expect(stderr).toMatch(/red on the base.*test-report.*working/s);
  expect(codes).toEqual(['base-red-unreadable']);
});
