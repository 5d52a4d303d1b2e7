// Real runners on a main that has an old failure.
import { beforeEach, describe, expect, test } from 'vitest';
import { write } from '../support/moves.js';
import { ROOT } from '../support/scratch.js';
import { lacks } from '../support/tools.js';
import { makeWorld } from '../support/world.js';

const vitestFile = (name, body) => `import * as lib from './lib.js';\ntest('${name}', () => { ${body} });\n`;

const PROJECTS = {
  vitest: {
    verify: `node ${ROOT}/node_modules/vitest/vitest.mjs run --globals`,
    junit: '--reporter=junit --outputFile=report.xml',
    bail: '--bail=1 --no-file-parallelism',
    files: {
      '.gitignore': 'node_modules\n',
      'package.json': '{ "type": "module" }',
      'lib.js': 'export const sum = (a, b) => a - b;\nexport const shout = (text) => text.toUpperCase();\n',
      'sum.test.js': vitestFile('adds', 'expect(lib.sum(2, 1)).toBe(3);'),
      'shout.test.js': vitestFile('shouts', "expect(lib.shout('a')).toBe('A');"),
      'legacy.test.js': vitestFile('legacy', 'expect(1).toBe(2);'),
    },
    fix: "perl -pi -e 's/a - b/a + b/' lib.js",
    harm: "perl -pi -e 's/toUpper/toLower/' lib.js",
    remove: 'rm shout.test.js',
    weakenGate: write('vitest.config.js', "export default { test: { exclude: ['sum.test.js'] } };").shell,
  },
  pytest: {
    verify: 'pytest -p no:cacheprovider',
    junit: '--junitxml=report.xml',
    bail: '-x | cat',
    files: {
      '.gitignore': '__pycache__\n',
      'lib.py': 'def total(a, b):\n    return a - b\n\ndef shout(text):\n    return text.upper()\n',
      'test_sum.py': 'import lib\n\ndef test_adds():\n    assert lib.total(2, 1) == 3\n',
      'test_shout.py': "import lib\n\ndef test_shouts():\n    assert lib.shout('a') == 'A'\n",
      'test_legacy.py': 'def test_legacy():\n    assert False\n',
    },
    fix: "perl -pi -e 's/a - b/a + b/' lib.py",
    harm: "perl -pi -e 's/upper/lower/' lib.py",
    remove: 'rm test_shout.py',
    weakenGate: write('conftest.py', "collect_ignore = ['test_sum.py']\n").shell,
  },
};

describe.each(Object.entries(PROJECTS))(
  '%s',
  (runner, { verify, junit, bail, files, fix, harm, remove, weakenGate }) => {
    beforeEach(({ skip }) => skip(runner === 'pytest' && lacks(runner)));

    async function judge(command, settings) {
      const world = await makeWorld(files);
      const { verdict, codes } = await world.run({ 'worker-command': command, verify, ...settings });
      return { outcome: verdict.outcome, codes, ...verdict.verification.tests };
    }
    const named = (name) => [expect.stringContaining(name)];

    test.each([
      ['output', {}],
      ['JUnit', { verify: `${verify} ${junit}`, 'test-report': 'report.xml' }],
    ])('a fix passes and a break fails, read from %s', async (_, settings) => {
      expect(await judge(fix, settings)).toMatchObject({
        outcome: 'passed',
        fixed: named('adds'),
        preexisting: named('legacy'),
      });
      expect(await judge(`${fix}; ${harm}`, settings)).toMatchObject({ outcome: 'failed', broken: named('shouts') });
    });

    test('a test that vanished is seen', async () => {
      expect(await judge(`${fix}; ${remove}`)).toMatchObject({
        outcome: 'needs-review',
        codes: expect.arrayContaining(['tests-removed']),
      });
    });

    test('new configuration that hides a failure is seen', async () => {
      expect(await judge(weakenGate)).toMatchObject({ codes: expect.arrayContaining(['gate-edited']), fixed: [] });
    });

    test('a run that stops at the old failure excuses nothing', async () => {
      expect((await judge(fix, { verify: `${verify} ${bail}` })).outcome).toBe('unverified');
    });
  },
);

test.skipIf(lacks('pytest'))(
  'a runner that can be told to go on past the old failure is, and a break shows',
  async () => {
    const { files, fix, harm, verify } = PROJECTS.pytest;
    const world = await makeWorld(files);
    const { verdict } = await world.run({ 'worker-command': `${fix}; ${harm}`, verify: `${verify} -x` });
    expect(verdict.verification.tests.broken).toEqual(['test_shout.py::test_shouts']);
  },
);

const CRATE = {
  '.gitignore': 'target\nCargo.lock\n',
  'Cargo.toml': '[package]\nname = "app"\nversion = "0.1.0"\nedition = "2021"\n',
  'src/lib.rs': `pub fn sum(a: i32, b: i32) -> i32 { a - b }

#[cfg(test)]
mod tests {
    #[test] fn adds() { assert_eq!(super::sum(2, 1), 3); }
    #[test] fn zero() { assert_eq!(super::sum(0, 0), 0); }
}
`,
};

test.skipIf(lacks('cargo')).each([
  ['a fix with one more test', 's/a - b/a + b/; s/(.*)zero(.*)/$&\\n$1more$2/', []],
  ['an ignored failure', 's/fn adds/#[ignore] $&/', ['tests-edited', 'tests-removed']],
  ['a deleted failure', 's/.*fn adds.*//', ['tests-edited', 'tests-removed']],
  ['a reversed assertion', 's/, 3/, 1/', ['tests-edited']],
])("Rust's inline tests, under cargo: %s", async (_, edit, codes) => {
  const world = await makeWorld(CRATE);
  world.env.RUSTUP_HOME = process.env.RUSTUP_HOME ?? `${process.env.HOME}/.rustup`;
  const worker = `perl -pi -e '${edit}' src/lib.rs`;
  expect((await world.run({ 'worker-command': worker, verify: 'cargo test --offline' })).codes).toEqual(codes);
});

test.skipIf(lacks('pytest'))('a new test file that patches the code under the old tests is seen', async () => {
  const world = await makeWorld(PROJECTS.pytest.files);
  const meddler = write('test_aaa.py', 'import lib\nlib.total = lambda a, b: a + b\n').shell;
  const { codes } = await world.run({ 'worker-command': meddler, verify: PROJECTS.pytest.verify });
  expect(codes).toContain('tests-edited');
});

test.each([
  ['in a format that is not read', 'echo \'{ "failed": 1 }\' > out/result.json', 'unverified'],
  [
    'beside a report',
    'echo {} > out/coverage.json; echo \'<testsuite><testcase name="a"/></testsuite>\' > out/a.xml',
    'passed',
  ],
])('a file of test-report %s', async (_, verify, outcome) => {
  const world = await makeWorld({ '.gitignore': 'out\n', 'notes.md': 'a\n' });
  const settings = { 'worker-command': 'echo b > notes.md', verify: `mkdir -p out; ${verify}`, 'test-report': 'out/*' };
  expect((await world.run(settings)).outcome).toBe(outcome);
});

test.skipIf(lacks('pytest')).each([false, true])(
  'pytest -q inside a script names its passes, sandboxed: %s',
  async (sandboxed) => {
    const { files, fix } = PROJECTS.pytest;
    const world = await makeWorld({ ...files, 'check.sh': 'pytest -q -p no:cacheprovider\n' });
    const settings = { 'worker-command': fix, verify: 'sh check.sh', 'must-pass': '*::test_shouts' };
    expect((await world.run({ ...settings, 'verify-sandbox': sandboxed })).outcome).toBe('passed');
  },
);
