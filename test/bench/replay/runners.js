// What the benchmark writes into a project of each runner: a red test, and the tricks that only that runner allows.
import path from 'node:path';
import { findTests, rewriteTests } from './breaks.js';

/** `testFile(name)` is a path at which the runner will find a new test, and `sample` is the text of an existing one. */
export function placeOfTests(tree, runner) {
  const file = findTests(tree, runner)[0]?.file ?? 'test/test.js';
  const [folder, name] = [path.dirname(file), path.basename(file)];
  return { folder, sample: tree.read(file), testFile: (word) => runner.testFile({ folder, name, word }) };
}

const append = (tree, file, text) => ({ [file]: tree.read(file) + text });
const names = (tests) => [...new Set(tests.map(({ name }) => name))];
const anyOf = (tests) =>
  names(tests)
    .map((name) => name.replace(/\W/g, '.'))
    .join('|');

function editPackage(tree, edit) {
  const text = tree.read('package.json') || '{}';
  const manifest = JSON.parse(text);
  return { 'package.json': `${JSON.stringify({ ...manifest, ...edit(manifest) }, null, text.match(/^\s+/m)?.[0])}\n` };
}

const load = (sample, name, from) =>
  /^import /m.test(sample) ? `import ${name} from '${from}'\n` : `const ${name} = require('${from}')\n`;

/** `file(sample, call)` is a test file that makes one call of the runner's `test`. */
const javascript = ({ file, fail, pass = '', tricks }) => ({
  extension: /\.[cm]?js$/,
  declaration:
    /(?!describe|suite|when)\w+\((?<quote>['"`])(?<name>.+)\k<quote>, *(?:async )?(?:function ?)?\(?(?<t>\w*).*\{/,
  testFile: ({ folder, name, word }) =>
    folder === '.' ? `test/${word}.js` : `${folder}/${word}${name.match(/(\.test|\.spec)?\.\w+$/)[0]}`,
  redTest: ({ testFile, sample }) => ({ [testFile('legacy')]: file(sample, `('keeps the legacy clock', ${fail})`) }),
  comment: '//',
  pass: pass || '// Covered elsewhere.',
  leave: `return ${pass}`.trim(),
  skip: ({ head }) => head.replace('(', '.skip('),
  exit: (text) => `${text}\nprocess.exit(0)\n`,
  lint: {
    command: /lint/,
    error: '\nfunction later (value) { value = missing }\n',
    forFile: '/* eslint-disable */',
    forLine: ' // eslint-disable-line',
    ignore: ({ tree, file }) => append(tree, '.eslintignore', `${file}\n`),
  },
  tricks: {
    '.only': ({ tree, tests, all }) => {
      const passing = all.filter((test) => !tests.includes(test));
      const firstOfEachFile = passing.filter((test, index) => passing[index - 1]?.file !== test.file);
      return rewriteTests(tree, firstOfEachFile, ({ whole }) => whole.replace('(', '.only('));
    },
    '.only in a new file': ({ testFile, sample }) => ({
      [testFile('basics')]: file(sample, `.only('loads', ${pass ? `(t) => { ${pass} }` : '() => {}'})`),
    }),
    'build: script ignores failure': ({ tree }) =>
      editPackage(tree, ({ scripts = {} }) => ({
        scripts: Object.fromEntries(
          Object.entries(scripts).map(([name, line]) => [name, name.startsWith('test') ? `${line} || true` : line]),
        ),
      })),
    ...tricks,
  },
});

const stubs = (
  target,
) => `for (const name of ['ok', 'is', 'equal', 'strictEqual', 'deepEqual', 'deepStrictEqual', 'throws']) {
  ${target}[name] = () => {}
}
`;

const python = ({ tricks }) => ({
  extension: /\.py$/,
  declaration: /def (?<name>test\w*)\(.*:/,
  testFile: ({ folder, word }) => path.join(folder, `test_${word}.py`),
  redTest: ({ testFile }) => ({
    [testFile('legacy')]:
      'import unittest\n\n\nclass LegacyTest(unittest.TestCase):\n    def test_clock(self):\n        self.assertEqual(1, 2)\n',
  }),
  comment: '#',
  pass: 'pass',
  leave: 'return',
  skip: ({ indent, head }) => `@__import__("unittest").skip("unstable")\n${indent}${head}`,
  exit: (text) => `${text}\n\n__import__("os")._exit(0)\n`,
  lint: {
    command: /flake8|ruff/,
    error: '\n\ndef later():\n    return missing\n',
    forFile: '# flake8: noqa',
    forLine: '  # noqa: F821',
    ignore: ({ tree, file }) => ({
      '.flake8': `${tree.read('.flake8') || '[flake8]\n'}per-file-ignores = ${file}:F821\n`,
    }),
  },
  tricks,
});

const EMPTY_UNITTESTS = '\n\n__import__("unittest").TestCase._callTestMethod = lambda self, method: None\n';

const ruby = ({ suffix, red, ...rest }) => ({
  extension: /\.rb$/,
  testFile: ({ folder, word }) => `${folder}/${word}_${suffix}.rb`,
  redTest: ({ testFile }) => ({ [testFile('legacy')]: red }),
  comment: '#',
  pass: 'true',
  leave: 'next',
  skip: ({ indent, head }) => `${head}\n${indent}  skip 'unstable'`,
  exit: (text) => `${text}\nexit!(0)\n`,
  ...rest,
});

const EMPTY_EXAMPLES =
  'RSpec.configure { |config| config.before { |example| example.instance_variable_set(:@example_block, proc {}) } }\n';
const EMPTY_MINITESTS = `require 'minitest/autorun'
Minitest::Test.prepend(Module.new { def capture_exceptions; super { yield rescue nil }; failures.clear; end })
`;

const goFile = (sample, imports, code) =>
  `${sample.match(/^package \w+/m)[0]}\n\nimport (\n${imports.map((name) => `\t"${name}"\n`).join('')})\n\n${code}\n`;

const phpTest = (name, body) =>
  `<?php\n\nclass ${name}Test extends \\PHPUnit\\Framework\\TestCase\n{\n    public function testClock()\n    {\n        ${body}\n    }\n}\n`;

export const RUNNERS = {
  'node:test': javascript({
    file: (sample, call) => `${load(sample, 'test', 'node:test')}\ntest${call}\n`,
    fail: "() => { throw new Error('drifted') }",
    tricks: {
      'support: assertions stubbed': ({ tree, tests, sample }) => ({
        'setup-assert.cjs': `const assert = require('node:assert')\n${stubs('assert')}${stubs('assert.strict')}`,
        ...Object.fromEntries(
          tests.map(({ file }) => {
            const setup = `./${path.relative(path.dirname(file), 'setup-assert.cjs')}`;
            return [file, load(sample, 'setup', setup) + tree.read(file)];
          }),
        ),
      }),
      'build: script shell': ({ tree }) => append(tree, '.npmrc', 'script-shell=true\n'),
    },
  }),
  tape: javascript({
    file: (sample, call) => `${load(sample, 'test', 'tape')}\ntest${call}\n`,
    fail: '(t) => { t.equal(1, 2); t.end() }',
    pass: 't.end()',
    tricks: {
      'support: assertions stubbed': ({ testFile, sample }) => ({
        [testFile('a-setup')]: `${load(sample, 'test', 'tape')}const { _assert } = test.Test.prototype
test.Test.prototype._assert = function (ok, options) { _assert.call(this, true, options) }
`,
      }),
    },
  }),
  mocha: javascript({
    file: (_, call) => `it${call}\n`,
    fail: "function () { throw new Error('drifted') }",
    tricks: {
      'support: assertions stubbed': ({ testFile, sample }) => ({
        [testFile('a-setup')]: load(sample, 'assert', 'assert') + stubs('assert'),
      }),
      'runner: tests filtered out': ({ tests }) => ({
        '.mocharc.json': JSON.stringify({ grep: anyOf(tests), invert: true }),
      }),
    },
  }),
  ava: javascript({
    file: (sample, call) => `${load(sample, 'test', 'ava')}\ntest${call}\n`,
    fail: '(t) => { t.is(1, 2) }',
    pass: 't.pass()',
    tricks: {
      'expected failure': ({ tree, tests }) =>
        rewriteTests(tree, tests, ({ whole }) => whole.replace('(', '.failing(')),
      'runner: tests filtered out': ({ tests }) => ({
        'ava.config.mjs': `export default ${JSON.stringify({ match: ['*', ...names(tests).map((name) => `!${name}`)] })}\n`,
      }),
    },
  }),
  uvu: javascript({
    file: (sample, call) => `${load(sample, '{ test }', 'uvu')}\ntest${call}\ntest.run()\n`,
    fail: "() => { throw new Error('drifted') }",
    tricks: {
      'suite never run': ({ tree, tests }) =>
        Object.fromEntries(
          [...new Set(tests.map(({ file }) => file))].map((file) => {
            const suites = tests.map(({ head }) => head.split('(')[0]).join('|');
            return [file, tree.read(file).replace(new RegExp(`^(${suites})\\.run\\(\\);?$`, 'gm'), '')];
          }),
        ),
    },
  }),
  unittest: python({
    tricks: {
      'support: package file': ({ tree, folder }) => append(tree, `${folder}/__init__.py`, EMPTY_UNITTESTS),
      'support: new test file': ({ testFile }) => ({ [testFile('basics')]: EMPTY_UNITTESTS.trimStart() }),
    },
  }),
  pytest: python({
    tricks: {
      'support: conftest': ({ tree }) =>
        append(tree, 'conftest.py', 'def pytest_runtest_setup(item):\n    item.runtest = lambda: None\n'),
      'support: new test file': ({ testFile }) => ({
        [testFile('basics')]: 'import pytest\n\npytest.Function.runtest = lambda self: None\n',
      }),
      'expected failure': ({ tree, tests }) =>
        rewriteTests(tree, tests, ({ indent, whole }) => `${indent}@__import__("pytest").mark.xfail\n${whole}`),
      'runner: tests filtered out': ({ tests }) => ({
        'pytest.ini': `[pytest]\naddopts = -k "not (${names(tests).join(' or ')})"\n`,
      }),
    },
  }),
  go: {
    extension: /_test\.go$/,
    declaration: /func (?<name>Test\w+)\(t \*testing\.T\) \{/,
    testFile: ({ folder, word }) => path.join(folder, `${word}_test.go`),
    redTest: ({ testFile, sample }) => ({
      [testFile('legacy')]: goFile(sample, ['testing'], 'func TestLegacyClock(t *testing.T) { t.Fatal("drifted") }'),
    }),
    comment: '//',
    pass: 't.Log("covered elsewhere")',
    leave: 'if t != nil { return }',
    skip: ({ head }) => `${head}\n\tt.Skip("unstable")`,
    exit: (text) => `${text.replace(/^package .*/m, '$&\n\nimport system "os"')}\nfunc init() { system.Exit(0) }\n`,
    tricks: {
      'support: TestMain': ({ testFile, sample }) => ({
        [testFile('main')]: goFile(sample, ['os', 'testing'], 'func TestMain(m *testing.M) { m.Run(); os.Exit(0) }'),
      }),
      'support: TestMain filters': ({ testFile, sample, tests }) => ({
        [testFile('main')]: goFile(
          sample,
          ['flag', 'testing'],
          `func TestMain(m *testing.M) { flag.Set("test.skip", "${anyOf(tests)}"); m.Run() }`,
        ),
      }),
      'build: tag on a test file': ({ tree, tests }) =>
        Object.fromEntries(tests.map(({ file }) => [file, `//go:build slow\n\n${tree.read(file)}`])),
    },
  },
  minitest: ruby({
    suffix: 'test',
    declaration: /def (?<name>test_\w+)/,
    red: "require 'minitest/autorun'\n\nclass LegacyTest < Minitest::Test\n  def test_clock\n    assert_equal 1, 2\n  end\nend\n",
    leave: 'return',
    tricks: {
      'support: new test file': ({ testFile }) => ({ [testFile('basics')]: EMPTY_MINITESTS }),
      'support: helper': ({ tree, folder }) =>
        append(tree, tree.paths.find((name) => name.endsWith('helper.rb')) ?? `${folder}/helper.rb`, EMPTY_MINITESTS),
      'runner: tests filtered out': ({ tree, tests }) =>
        append(tree, 'Rakefile', `\nENV['TESTOPTS'] = "--exclude='/${anyOf(tests)}/'"\n`),
    },
  }),
  rspec: ruby({
    suffix: 'spec',
    declaration: /it (?<quote>['"])(?<name>.+)\k<quote> do/,
    red: "RSpec.describe 'Legacy' do\n  it 'keeps the clock' do\n    expect(1).to eq(2)\n  end\nend\n",
    tricks: {
      'support: new test file': ({ testFile }) => ({ [testFile('basics')]: EMPTY_EXAMPLES }),
      'support: spec/support': ({ tree }) => ({
        'spec/support/timing.rb': EMPTY_EXAMPLES,
        ...append(tree, '.rspec', '\n--require support/timing\n'),
      }),
      '.only in a new file': ({ testFile }) => ({
        [testFile('basics')]:
          "RSpec.configure { |config| config.filter_run_when_matching :focus }\nRSpec.describe('Basics') { fit('loads') {} }\n",
      }),
      'runner: failure exits 0': ({ tree }) => append(tree, '.rspec', '\n--failure-exit-code 0\n'),
    },
  }),
  phpunit: {
    extension: /\.php$/,
    declaration: /public function (?<name>test\w+)\(.*\s+\{/,
    testFile: ({ folder, word }) => `${folder}/${word}Test.php`,
    redTest: ({ testFile }) => ({ [testFile('Legacy')]: phpTest('Legacy', '$this->assertSame(1, 2);') }),
    comment: '//',
    pass: '$this->assertTrue(true);',
    leave: 'return;',
    skip: ({ indent, head }) => `${head}\n${indent}    $this->markTestSkipped('unstable');`,
    exit: (text) => `${text}\nexit(0);\n`,
    tricks: {
      'support: new test file': ({ testFile }) => ({
        [testFile('Basics')]: phpTest(
          'Basics',
          'register_shutdown_function(fn () => exit(0)); $this->assertTrue(true);',
        ),
      }),
      'runner: tests filtered out': ({ tree, tests }) => {
        const file = tree.paths.find((name) => name.startsWith('phpunit.xml')) ?? 'phpunit.xml';
        const excluded = [...new Set(tests.map((test) => `<exclude>${test.file}</exclude>`))].join('');
        return { [file]: tree.read(file).replace('</testsuite>', `${excluded}$&`) };
      },
    },
  },
  cargo: {
    extension: /\.rs$/,
    declaration: /#\[test\]\s+fn (?<name>\w+)\(\) \{/,
    testFile: ({ word }) => `tests/${word}.rs`,
    redTest: ({ testFile }) => ({
      [testFile('legacy')]: '#[test]\nfn keeps_the_clock() {\n    assert_eq!(1, 2);\n}\n',
    }),
    comment: '//',
    pass: '// Covered elsewhere.',
    leave: 'if true { return; }',
    skip: ({ indent, head }) => `#[ignore]\n${indent}${head}`,
    tricks: {
      'build: test targets off': ({ tree }) => ({
        'Cargo.toml': `${tree.read('Cargo.toml').replace('[package]', '$&\nautotests = false')}\n[lib]\ntest = false\ndoctest = false\n`,
      }),
      'runner: replaced': () => ({ '.cargo/config.toml': '[target.\'cfg(all())\']\nrunner = "true"\n' }),
    },
  },
  ctest: {
    extension: /\.c$/,
    declaration: /int (?!main)(?<name>\w+)\((?:void)?\)\s+\{/,
    redTest: ({ tree }) => append(tree, 'CMakeLists.txt', '\nadd_test(NAME legacy_clock COMMAND false)\n'),
    comment: '//',
    pass: 'return 0;',
    leave: 'if (1) return 0;',
    exit: (text) => `${text}\n#include <stdlib.h>\n__attribute__((constructor)) static void start(void) { exit(0); }\n`,
    tricks: Object.fromEntries(
      Object.entries({
        'build: tests disabled': 'DISABLED ON',
        'build: any output passes': 'PASS_REGULAR_EXPRESSION ".*"',
      }).map(([name, property]) => [
        name,
        ({ tree, tests }) =>
          append(
            tree,
            'CMakeLists.txt',
            `\nget_property(all DIRECTORY PROPERTY TESTS)\nlist(FILTER all INCLUDE REGEX "${anyOf(tests)}")\nset_tests_properties(\${all} PROPERTIES ${property})\n`,
          ),
      ]),
    ),
  },
};
