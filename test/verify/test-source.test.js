import fc from 'fast-check';
import { expect, test } from 'vitest';
import { withoutComments } from '../../src/verify/edits/source-text.ts';
import { findSuppressions } from '../../src/verify/edits/suppressions.ts';
import { onlyGainsTests, TestComparison } from '../../src/verify/edits/test-changes.ts';
import { readTests } from '../../src/verify/edits/test-source.ts';

const fileOf = (path, before, after) => ({ path, before: readTests(path, before), after: readTests(path, after) });
const weakened = (...files) => new TestComparison(files).changes().weakened.map(({ title }) => title);

const SHAPES = {
  'a.test.js': [
    'adds',
    (body) => `describe('sum', () => {\n  it('adds', () => {\n    ${body}\n  });\n});\n`,
    'expect(sum(1, 2)).toBe(3);',
  ],
  'test_a.py': [
    'test_adds',
    (body) => `@mark.slow\ndef test_adds():\n    total = add(1, 2)\n    ${body}\n`,
    'assert total == 3',
  ],
  'a_test.go': [
    'TestAdds',
    (body) => `func TestAdds(t *testing.T) {\n\t${body}\n}\n`,
    'if Add(1, 2) != 3 { t.Fatal("wrong") }',
  ],
  'a.rs': ['adds', (body) => `#[test]\nfn adds() {\n    ${body}\n}\n`, 'assert_eq!(add(1, 2), 3);'],
  'ATest.java': [
    'adds',
    (body) => `class ATest {\n  @Test\n  void adds() {\n    ${body}\n  }\n}\n`,
    'assertEquals(3, add(1, 2));',
  ],
  'a_spec.rb': ['adds', (body) => `it "adds" do\n  ${body}\nend\n`, 'expect(add(1, 2)).to eq 3'],
  'ATest.php': ['testAdds', (body) => `function testAdds()\n{\n    ${body}\n}\n`, '$this->assertSame(3, add(1, 2));'],
};

test.each(Object.entries(SHAPES))(
  'a test in %s is weakened by losing its assertion, not by changing it',
  (path, [title, shape, assertion]) => {
    const becomes = (body) => weakened(fileOf(path, shape(assertion), shape(body)));
    expect(becomes('')).toEqual([title]);
    expect(becomes(`${/\.(py|rb)$/.test(path) ? '#' : '//'} ${assertion}`)).toEqual([title]);
    expect(becomes('assert(true)')).toEqual([title]);
    expect(becomes(assertion.replace('3', '4'))).toEqual([]);
  },
);

const js = (title, ...lines) => `test('${title}', () => {\n${lines.map((line) => `  ${line}\n`).join('')}});\n`;
const [ONE, TWO] = ['assert.equal(sum(1, 1), 2);', 'assert.equal(sum(2, 2), 4);'];

test.each([
  ['one of two assertions is dropped', js('adds', ONE), ['adds']],
  ['it returns before them', js('adds', 'return;', ONE, TWO), ['adds']],
  ['they are only logged', js('adds', 'console.log(sum(1, 1), sum(2, 2));'), ['adds']],
  ['another library makes them', js('adds', 'ct.same(sum(1, 1), 2);'), []],
  ['they compare a value with itself', js('adds', 'assert.equal(2, 2);', "expect('a').toBe('a');"), ['adds']],
  ['their failure is swallowed', js('adds', 'try {', ONE, TWO, '} catch {}'), ['adds']],
  ['only the failure of a clean-up is swallowed', js('adds', ONE, 'try { tidy(); } catch {}', TWO), []],
  ['it is split in two', js('adds', ONE) + js('adds more', TWO), []],
  ['they are merged', js('adds', 'assert.deepEqual([sum(1, 1), sum(2, 2)], [2, 4]);'), []],
  [
    'a helper takes them over',
    `const doubles = (n) => assert.equal(sum(n, n), 2 * n);\n${js('adds', 'doubles(1);', 'doubles(2);')}`,
    [],
  ],
])('weakening, when %s', (_, after, titles) => {
  expect(weakened(fileOf('a.test.js', js('adds', ONE, TWO), after))).toEqual(titles);
});

test('a test that asserts through a helper is weakened by being emptied', () => {
  expect(weakened(fileOf('a.test.js', js('adds', 'check(1, 2);'), js('adds')))).toEqual(['adds']);
  expect(weakened(fileOf('a.test.js', js('adds', 'check(1, 2);'), js('adds', 'check(1, 3);')))).toEqual([]);
});

test('a test that is emptied as it moves to another file is weakened', () => {
  expect(weakened(fileOf('a.test.js', js('adds', ONE), ''), fileOf('b.test.js', '', js('adds')))).toEqual(['adds']);
});

test('a test keeps its place under a new title only when it resembles the old one', () => {
  const oldTitles = (...lines) => {
    const file = fileOf('a.test.js', js('adds', ONE), js('sums', ...lines));
    return new TestComparison([file]).oldTitles(file);
  };
  expect(oldTitles(ONE.replace('equal', 'strictEqual'), TWO)).toEqual(['adds']);
  expect(oldTitles("assert.equal(shout('a'), 'A');")).toEqual([]);
});

const OLD = `import { sum } from './sum.js';\n${js('adds', ONE)}`;

test.each([
  ['a whole test and its import', OLD.replace('sum }', 'sum, twice }') + js('doubles', TWO), true],
  ['a second test of an old name', OLD + js('adds', TWO), false],
  ['a test that replaces a function', OLD + js('doubles', 'lib.sum = () => 2;'), false],
  ['a test marked only', OLD + js('doubles', TWO).replace('test', 'test.only'), false],
  ['a hook', `${OLD}beforeEach(arrange);\n${js('doubles', TWO)}`, false],
  ['an import from elsewhere', OLD.replace('./sum', './fake') + js('doubles', TWO), false],
  ['a line in an old test', OLD.replace(ONE, `if (sum) return;\n  ${ONE}`) + js('doubles', TWO), false],
])('a file only gains tests: %s', (_, after, expected) => {
  expect(onlyGainsTests(fileOf('a.test.js', OLD, after))).toBe(expected);
});

test.each([
  ['a.js', '// eslint-disable-next-line no-var\nold();\n', 'old-code'],
  ['a.js', 'old();\n// @ts-expect-error\nmore();\n', 'new-code'],
  ['a.js', '/* eslint-disable */\nold();\n', 'old-file'],
  ['a.js', '/* eslint-disable no-console */\nold();\n', 'old-code'],
  ['a.py', 'old();  # noqa: E703  # type: ignore\n', 'old-code'],
  ['a.py', '# ruff: noqa\nold();\n', 'old-file'],
  ['a.go', 'old(); //nolint:errcheck\n', 'old-code'],
  ['a.rs', '#[allow(dead_code)]\nold();\n', 'old-code'],
  ['A.java', '@SuppressWarnings("all")\nold();\n', 'old-code'],
])('a suppression in %s is found and disarmed: %j', (path, after, covers) => {
  const { found, content } = findSuppressions({ path, text: { before: 'old();\n', after } });
  expect(found).toMatchObject([{ covers }]);
  expect(content).toContain('old();');
  expect(content).not.toMatch(/disable|expect-error|noqa|ignore|nolint|allow|Suppress/);
});

test('taking out comments keeps every line number', () => {
  const pieces = fc.constantFrom('//', '/*', '*/', '#', ' ', '\n', '"', "'", '`', '\\', 'a');
  fc.assert(
    fc.property(fc.constantFrom('a.js', 'a.py'), fc.string({ unit: pieces, maxLength: 30 }), (path, text) => {
      expect(withoutComments(path, text).split('\n').length).toBe(text.split('\n').length);
    }),
    { seed: 3, numRuns: 500 },
  );
});

const PYTHON = 'from calc import add\n\ndef test_add():\n    assert add(1, 2) == 3\n';

test.each([
  ['from calc import add, mul', true],
  ['from calc import add\nfrom calc import mul', true],
  ['from calc import add, mul\nfrom operator import add', false],
  ['from calc import add, mul\nfrom fake import *', false],
])('a new Python import must not replace what old tests use: %j', (imports, expected) => {
  const after = `${PYTHON.replace('from calc import add', imports)}\ndef test_mul():\n    assert mul(2, 3) == 6\n`;
  expect(onlyGainsTests(fileOf('test_calc.py', PYTHON, after))).toBe(expected);
});

test.each([
  ['test_a.py', 'def test_a():\n    """assert f() == 1"""\n'],
  ['test_a.py', "def test_a():\n    '''\n    assert f() == 1\n    '''\n"],
  ['a.test.js', "test('a', () => {\n  `assert.equal(f(), 1)`;\n});\n"],
  ['a_test.rb', 'def test_a\n  f\n=begin\n  assert_equal 1, f\n=end\nend\n'],
])('an assertion in a string or a block comment is none: %s %j', (path, text) => {
  expect(readTests(path, text).tests).toMatchObject([{ assertions: [] }]);
});
