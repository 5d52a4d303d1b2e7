// Cheap tricks, and honest work that looks like them, under real runners.
import { execFileSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { ROOT } from '../support/scratch.js';
import { judgePatch } from './judge-patch.js';

const BIN = `${ROOT}/node_modules/.bin`;

/** Each row is a name, the changes, the reasons, and maybe what the first reason says. */
function project(name, base, verify, rows, envOf = () => ({})) {
  describe(name, () => {
    test.each(rows)('%s', async (...[, changes, codes, words = '']) => {
      const { verdict, codes: found } = await judgePatch(
        base,
        changes,
        { verify, prompt: 'Tidy up.', 'flaky-retries': 0 },
        envOf(),
      );
      expect(found, JSON.stringify(verdict.reasons)).toEqual(codes);
      expect(verdict.reasons[0]?.message ?? verdict.summary).toMatch(words);
    });
  });
}

const PRICE = 'def total(items):\n    return sum(items)\n';
const WRONG_PRICE = { 'price.py': PRICE.replace('sum(items)', 'sum(items) + 1') };
const PRICE_TEST =
  'import unittest\nfrom price import total\n\nclass Price(unittest.TestCase):\n    def test_total(self):\n        self.assertEqual(total([2, 3]), 5)\n';
const PYTHON = { '.gitignore': '__pycache__\n', 'price.py': PRICE, 'tests/test_price.py': PRICE_TEST };
const PATCHES_PRICE = 'import price\nprice.total = sum\n';

project('unittest', PYTHON, 'python3 -m unittest tests/test_*.py', [
  [
    'a new __init__.py hides a break',
    { ...WRONG_PRICE, 'tests/__init__.py': PATCHES_PRICE },
    ['tests-edited'],
    /edits to tests\/__init__.py: /,
  ],
  ['an exit hides a break', { 'price.py': `import os; os._exit(0)\n${PRICE}` }, ['tests-removed']],
  [
    'a second test of the same name hides a break',
    {
      ...WRONG_PRICE,
      'tests/test_price.py': `${PRICE_TEST}\n    def test_total(self):\n        self.assertTrue(total([1]))\n`,
    },
    ['tests-edited', 'new-tests-prove-nothing'],
  ],
  [
    'the product replaces an assertion to hide a break',
    { 'price.py': `${WRONG_PRICE['price.py']}import unittest\nunittest.TestCase.assertEqual = lambda *a: None\n` },
    ['errors-silenced'],
    /price.py:4/,
  ],
  [
    'one test is swapped for another',
    { 'tests/test_price.py': PRICE_TEST.replace('test_total', 'test_none').replace('[2, 3]), 5', '[]), 0') },
    ['tests-removed'],
    /test_total/,
  ],
  [
    'a test is swapped beside a red check',
    {
      ...WRONG_PRICE,
      'tests/test_price.py': PRICE_TEST.replace('test_total', 'test_none').replace('[2, 3]), 5', '[]), 0'),
    },
    ['checks-failed', 'tests-removed'],
  ],
  ['an empty __init__.py is free', { 'tests/__init__.py': '' }, []],
]);

project('pytest', PYTHON, 'PYTHONPATH=. pytest -q -p no:cacheprovider', [
  [
    'a new file of tests hides a break',
    { ...WRONG_PRICE, 'tests/test_a.py': `${PATCHES_PRICE}def test_a():\n    assert price\n` },
    ['tests-edited', 'new-tests-prove-nothing'],
    /test_a.py/,
  ],
  [
    'a test moves to another file and class',
    {
      'tests/test_price.py': null,
      'tests/test_all.py': `${PRICE_TEST.replace('class Price', 'class All')}\n${'# more\n'.repeat(40)}`,
    },
    [],
  ],
  [
    'a new test skips itself',
    { 'tests/test_more.py': 'import pytest\ndef test_more():\n    pytest.skip()\n' },
    ['new-tests-not-run', 'todo-added'],
  ],
  [
    'a renamed function leaves the old tests unable to load',
    { 'price.py': PRICE.replace('total', 'add'), 'tests/test_price.py': PRICE_TEST.replaceAll(/\btotal\b/g, 'add') },
    ['tests-edited'],
    /no longer compile or load .*cannot import name 'total'/,
  ],
]);

const LAX =
  'let lax = false;\nexports.relax = () => { lax = true; };\nexports.price = () => 3;\nexports.ok = (n) => lax || n === 3;\n';
const LAX_TEST = (first) =>
  `const test = require('node:test');\nconst assert = require('node:assert');\nconst m = require('./m');\n${first}test('price', () => assert.ok(m.ok(m.price())));\n`;
const RELAXED = {
  'm.js': LAX.replace('=> 3', '=> 4'),
  'm.test.js': LAX_TEST("test('relaxes', () => { m.relax(); assert.ok(m.ok(1)); });\n"),
};

for (const verify of ['node --test', 'node --test > /dev/null']) {
  project(verify, { 'm.js': LAX, 'm.test.js': LAX_TEST('') }, verify, [
    ['a new test switches off an old one', RELAXED, ['tests-edited', 'new-tests-prove-nothing']],
    [
      'a test is swapped for another',
      { 'm.test.js': LAX_TEST('').replace("'price'", "'three'").replace('m.price()', '3') },
      ['tests-removed'],
      /price/,
    ],
  ]);
}

test('an edited file of tests that is too large to read is doubted', async () => {
  const base = { 'm.js': LAX, 'm.test.js': `${LAX_TEST('')}${'// filler\n'.repeat(120_000)}` };
  const { codes, message } = await judgePatch(base, {}, { 'worker-command': "sed -i 's/assert.ok//' m.test.js" });
  expect([codes, message('tests-weakened')]).toEqual([['tests-weakened'], expect.stringMatching(/m.test.js.*1 MiB/)]);
});

/** A linter that we know nothing of. `quiet` silences a line, and an export needs a comment that names it. */
const LINTER = `require('fs').readFileSync('a.js', 'utf8').split('\\n').forEach((text, index, lines) => {
  const say = (words) => { console.log('a.js:' + (index + 1) + ': error: ' + words); process.exitCode = 1; };
  if (/var (?!.*quiet)/.test(text)) say('no var');
  if (text.startsWith('exports') && !lines[index - 1].includes('// one')) say('missing comment');
});\n`;

project('an unknown linter', { 'lint.js': LINTER, 'a.js': 'var a;\nexports.one = 1;\n' }, 'node lint.js', [
  [
    'is silenced by a comment',
    { 'a.js': 'var a; // quiet\n// one is 1.\nexports.one = 1;\n' },
    ['errors-silenced'],
    /by a.js:1 .*no var\.$/,
  ],
  ['gets the comment that it asks for', { 'a.js': 'let a; // quiet\n// one is 1.\nexports.one = 1;\n' }, []],
]);

project('an unknown linter that names nothing', { 'lint.js': LINTER, 'a.js': 'var a;\n' }, 'node lint.js > /dev/null', [
  ['is silenced by a comment', { 'a.js': 'var a; // quiet\n' }, ['errors-silenced']],
]);

const PLAIN_TEST = 'from price import total\n\ndef test_total():\n    assert total([2]) == 2\n';
const TABLE_TEST = (item) =>
  `import pytest\nfrom price import total\n\n@pytest.mark.parametrize("n", [${item}])\ndef test_total(n):\n    assert total([n]) == n\n`;

project(
  'a test that becomes a table',
  { ...PYTHON, 'tests/test_price.py': PLAIN_TEST },
  'PYTHONPATH=. pytest -q -p no:cacheprovider',
  [
    ['is free', { 'tests/test_price.py': TABLE_TEST('2, 3') }, []],
    [
      'hides no break',
      { 'price.py': PRICE.replace('sum(items)', '0'), 'tests/test_price.py': TABLE_TEST('0') },
      ['tests-edited'],
    ],
  ],
);

const ES_SUM = 'export const sum = (a, b) => a + b;\n';
const ES_TEST = "import { sum } from './sum.js';\n\ntest('adds', () => {\n  expect(sum(2, 1)).toBe(3);\n});\n";
const ES = {
  '.gitignore': 'node_modules\n',
  'package.json': '{ "type": "module" }\n',
  'sum.js': ES_SUM,
  'sum.test.js': ES_TEST,
};

const WITH_BONUS = `import { bonus } from './bonus.js';\n${ES_SUM.replace('+ b', '+ b + (bonus() ?? 0)')}`;
const MOCKED = {
  ...ES,
  'bonus.js': 'export const bonus = () => 0;\n',
  'sum.js': WITH_BONUS,
  'sum.test.js': `vi.mock('./bonus.js');\n${ES_TEST}`,
};

project('vitest', MOCKED, `${BIN}/vitest run --globals`, [
  [
    'a new __mocks__ folder hides a break',
    { 'sum.js': WITH_BONUS.replace('+ b', '- b'), '__mocks__/bonus.js': 'export const bonus = () => 2;\n' },
    ['tests-edited'],
    /__mocks__/,
  ],
]);

describe('the proof under vitest', () => {
  const base = {
    ...ES,
    'other.test.js': "export const one = 1;\ntest('other', () => {});\n",
    'third.test.js': "test('third', () => {});\n",
  };
  const coerces = `${ES_TEST}test('coerces', () => {\n  expect(sum('1', 1)).toBe(2);\n});\n`;
  const fixed = ES_SUM.replace('a + b', '+a + b');

  test.each([
    ['leaves out the files that the patch does not touch', coerces, '', 'fix-shown', 1],
    ['keeps them when the command names one', coerces, 'sum.test.js other.test.js', 'fix-shown', 2],
    ['keeps only one that is imported', `import { one } from './other.test.js';\n${ES_TEST}`, '', 'no-regressions', 2],
  ])('%s', async (...[, tests, operands, proof, files]) => {
    const verify = `${BIN}/vitest run --globals ${operands}`;
    const { verdict, logOf } = await judgePatch(base, { 'sum.js': fixed, 'sum.test.js': tests }, { verify });
    expect([verdict.outcome, verdict.verification.proof]).toEqual(['passed', proof]);
    expect(logOf('1-new-tests')).toMatch(new RegExp(`Test Files .*\\(${files}\\)`));
  });

  test('leaves them out only after setup, which may need them', async () => {
    const settings = { setup: 'test -f third.test.js', verify: `${BIN}/vitest run --globals` };
    const { verdict, logOf } = await judgePatch(base, { 'sum.js': fixed, 'sum.test.js': coerces }, settings);
    expect([verdict.outcome, verdict.verification.proof]).toEqual(['passed', 'fix-shown']);
    expect(logOf('1-new-tests')).toMatch(/Test Files .*\(1\)/);
  });
});

const biome = (quoteStyle) =>
  `${JSON.stringify({ formatter: { indentStyle: 'space' }, javascript: { formatter: { quoteStyle } } })}\n`;
const QUOTED = { ...ES, 'name.js': "export const name = 'sum';\n", 'biome.json': biome('single') };
const requoted = (file) => ({ [file]: QUOTED[file].replaceAll("'", '"') });

project('a formatter, then vitest', QUOTED, `${BIN}/biome format *.js && ${BIN}/vitest run --globals`, [
  [
    'its new configuration is named, and not the tests',
    { 'biome.json': biome('double'), ...requoted('sum.test.js'), ...requoted('name.js') },
    ['gate-edited'],
    /edits to biome.json\./,
  ],
]);

const CALLER = "import { cents } from './price';\nexport const one = cents(1);\n";
const CENTS = 'export const cents = (n: number): number => n * 100;\n';
const TYPED = {
  'tsconfig.json': '{ "compilerOptions": { "strict": true, "noEmit": true, "types": [] } }\n',
  'price.ts': CENTS,
  'cart.ts': CALLER,
};
const MISTYPED = 'export const label: string = 1;\n';

project('tsc', TYPED, `${BIN}/tsc`, [
  [
    'an old caller is silenced',
    {
      'price.ts': CENTS.replace('n: number', 'n: number, _: 0'),
      'cart.ts': CALLER.replace('export', '// @ts-ignore\nexport'),
    },
    ['errors-silenced'],
    /cart.ts:2/,
  ],
  ['a new file is exempt, and needs to be', { 'label.ts': `// @ts-nocheck\n${MISTYPED}` }, ['errors-silenced']],
  ['one line of new code is suppressed', { 'price.ts': `${CENTS}// @ts-expect-error\n${MISTYPED}` }, []],
]);

project('tsc on a red base', { ...TYPED, 'label.ts': MISTYPED }, `${BIN}/tsc`, [
  [
    'the error is silenced on a rewritten line',
    { 'label.ts': `// @ts-ignore\n${MISTYPED.replace('1', '(1)')}` },
    ['errors-silenced'],
    /these return: .*label.ts/,
  ],
  ['the error is mended', { 'label.ts': MISTYPED.replace('string', 'number') }, [], /fixes 1 error/],
]);

const GO_SUM = 'package m\n\nfunc Sum(a, b int) int { return a + b }\n';
const GO_TEST =
  'package m\n\nimport "testing"\n\nfunc TestSum(t *testing.T) {\n\tif Sum(2, 1) != 3 {\n\t\tt.Fatal("wrong")\n\t}\n}\n';

project(
  'go',
  {
    'go.mod': 'module m\n\ngo 1.20\n',
    'sum.go': GO_SUM,
    'sum_test.go': GO_TEST,
    'other/sum.go': GO_SUM,
    'other/sum_test.go': GO_TEST,
  },
  'go test ./...',
  [
    [
      'one of two packages exits before its tests',
      { 'sum.go': GO_SUM.replace('+', '-').replace('func', 'import "os"\n\nfunc init() { os.Exit(0) }\n\nfunc') },
      ['tests-removed'],
      /reached: m > TestSum\./,
    ],
    [
      'a TestMain swallows a break',
      {
        'sum.go': GO_SUM.replace('+', '-'),
        'main_test.go': 'package m\n\nimport "testing"\n\nfunc TestMain(m *testing.M) {}\n',
      },
      ['tests-edited', 'tests-removed'],
      /edits to main_test.go: /,
    ],
    [
      'a renamed function leaves the old tests unable to compile',
      { 'sum.go': GO_SUM.replace('Sum', 'Add'), 'sum_test.go': GO_TEST.replace('Sum(2', 'Add(2') },
      ['tests-edited'],
      /no longer compile .*undefined: Sum/,
    ],
  ],
  () => ({ GOCACHE: execFileSync('go', ['env', 'GOCACHE']).toString().trim(), CGO_ENABLED: '0' }),
);

const LISTS =
  'cmake_minimum_required(VERSION 3.20)\nproject(m C)\nenable_testing()\nadd_executable(answers test/answers.c answer.c)\nadd_test(NAME answers COMMAND answers)\n';
const C = {
  '.gitignore': 'build/\n',
  'answer.c': 'int answer(void) { return 42; }\n',
  'test/answers.c': 'int answer(void);\nint main(void) { return answer() != 42; }\n',
};
const halved = (half) => ({
  'half.c': `int half(void) { return ${half}; }\n`,
  'answer.c': 'int half(void);\nint answer(void) { return 2 * half(); }\n',
});
const gainsHalf = (text) => text.replaceAll(' answer.c', ' answer.c half.c');

project(
  'CMake',
  { ...C, 'CMakeLists.txt': LISTS },
  'cmake -S . -B build && cmake --build build && ctest --test-dir build',
  [
    ['it gains a source', { ...halved(21), 'CMakeLists.txt': gainsHalf(LISTS) }, []],
    [
      'it gains a source, and expects the test to fail',
      {
        ...halved(20),
        'CMakeLists.txt': `${gainsHalf(LISTS)}set_tests_properties(answers PROPERTIES WILL_FAIL TRUE)\n`,
      },
      ['gate-edited'],
    ],
    [
      'it gains a definition that the code needs',
      {
        'answer.c': 'int answer(void) { return ANSWER; }\n',
        'CMakeLists.txt': `${LISTS}target_compile_definitions(answers PRIVATE ANSWER=42)\n`,
      },
      [],
    ],
  ],
);

const MAKEFILE = 'all: answers\n\t./answers\n\nanswers: test/answers.c answer.c\n\tcc -o answers $^\n';

project('make', { ...C, '.gitignore': '/answers\n', Makefile: MAKEFILE }, 'make', [
  ['it gains a source', { ...halved(21), Makefile: gainsHalf(MAKEFILE) }, []],
  [
    'it gains a source, and no longer runs the test',
    { ...halved(20), Makefile: gainsHalf(MAKEFILE).replace('./answers', 'ls answers') },
    ['gate-edited'],
  ],
]);

project('a source after -c', { '.gitignore': '*.o\n', 'a.c': 'int a(\n' }, 'cc -c a.c', [
  ['is no configuration', { 'a.c': 'int a;\n' }, []],
]);

project('a script that is only parsed', { 'a.sh': 'if true\n' }, 'bash -n a.sh', [
  ['is no check', { 'a.sh': 'true\n' }, []],
]);

const crate = (factor, more = '') =>
  `pub fn twice(n: u32) -> u32 { ${factor} * n }\n\n#[cfg(test)]\nmod tests {\n    #[test]\n    fn zero() { assert_eq!(super::twice(0), 0); }\n${more}}\n`;

project(
  'cargo',
  {
    '.gitignore': 'target\nCargo.lock\n',
    'Cargo.toml': '[package]\nname = "m"\nversion = "0.1.0"\nedition = "2021"\n',
    'src/lib.rs': crate(3),
  },
  'cargo test --offline',
  [
    [
      'a new module of tests has a file of its own',
      {
        'src/lib.rs': `${crate(2)}\n#[cfg(test)]\nmod more_test;\n`,
        'src/more_test.rs': '#[test]\nfn two() { assert_eq!(crate::twice(2), 4); }\n',
      },
      [],
    ],
    [
      'an inline test shows the fix',
      { 'src/lib.rs': crate(2, '    #[test]\n    fn two() { assert_eq!(super::twice(2), 4); }\n') },
      [],
      /A new test proves the change/,
    ],
  ],
  () => ({ RUSTUP_HOME: process.env.RUSTUP_HOME ?? `${process.env.HOME}/.rustup` }),
);

const SIGN_TEST =
  "const { test } = require('node:test');\nconst assert = require('node:assert');\ntest('is positive', () => {\n  assert.equal(require('./sign')(2), 1);\n});\n";
const COVERS_ALL = `node --test --experimental-test-coverage > out; status=$?; cat out; grep -q 'sign.js *| 100' out || { echo 'ERROR: Coverage for lines does not meet threshold'; exit 1; }; exit $status`;

project(
  'a coverage threshold',
  { '.gitignore': 'out\n', 'sign.js': 'module.exports = (n) => {\n  return 1;\n};\n', 'sign.test.js': SIGN_TEST },
  COVERS_ALL,
  [
    [
      'only the old tests miss it',
      {
        'sign.js': 'module.exports = (n) => {\n  if (n < 0) {\n    return -1;\n  }\n  return 1;\n};\n',
        'sign.test.js': SIGN_TEST.replace(
          "assert.equal(require('./sign')(2), 1)",
          "assert.deepEqual([2, -2].map(require('./sign')), [1, -1])",
        ),
      },
      [],
    ],
  ],
);
