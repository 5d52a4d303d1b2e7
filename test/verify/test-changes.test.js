import { expect, test } from 'vitest';
import { effectOf } from '../../src/verify/edits/edit-effect.ts';
import { findInlineTests } from '../../src/verify/edits/inline-tests.ts';
import { compareTests } from '../../src/verify/edits/test-changes.ts';
import { changedFile } from '../syntax/changed-file.js';

/** Each file is its path, its old text and its new. */
async function compare(...files) {
  const read = await Promise.all(files.map((file) => changedFile(...file)));
  return compareTests(read.map(({ path, source }) => ({ path, ...source })));
}
const titles = (tests) => tests.map(({ title }) => title);
const weakened = async (...files) => titles((await compare(...files)).weakened);
const effect = async (...file) => effectOf(await changedFile(...file));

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
  'each.test.ts': [
    'adds %i',
    (body) => `test.each([[1, 2]])(\n  'adds %i',\n  (a: number) => {\n${body}\n});\n`,
    'expect(sum(a, 2)).toBe(3);',
  ],
  'tagged.test.js': [
    'adds',
    (body) => `it.concurrent.each\`\n a\n \${1}\n\`('adds', () => {\n${body}\n});\n`,
    'sum(1, 2).should.equal(3);',
  ],
  'deno.test.ts': [
    'adds',
    (body) => `Deno.test({\n  name: 'adds',\n  fn() {\n${body}\n  },\n});\n`,
    'assertEquals(sum(1, 2), 3);',
  ],
  'test_attribute.py': [
    'test_adds',
    (body) => `async def test_adds():\n    x = add(1, 2)\n    ${body}\n`,
    'assert x.is_http1',
  ],
  'macro.rs': [
    'adds',
    (body) => `proptest! {\n    #[test]\n    fn adds(a in 1..2) {\n        ${body}\n    }\n}\n`,
    'prop_assert_eq!(add(a, 2), 3);',
  ],
  'ATests.cs': [
    'Adds',
    (body) =>
      `class ATests\n{\n    [Theory]\n    [InlineData(1)]\n    public async Task Adds(int a)\n    {\n        ${body}\n    }\n}\n`,
    'Assert.Equal(3, Add(a, 2));',
  ],
  'ATest.kt': [
    'adds up',
    (body) => `class ATest {\n  @Test fun \`adds up\`() {\n    ${body}\n  }\n}\n`,
    'assertEquals(3, add(1, 2))',
  ],
  'a_test.cc': ['Adds', (body) => `TEST(Sum, Adds) {\n  ${body}\n}\n`, 'EXPECT_EQ(add(1, 2), 3);'],
  'a_test.dart': [
    'adds',
    (body) => `void main() {\n  test('adds', () {\n    ${body}\n  });\n}\n`,
    'expect(add(1, 2), 3);',
  ],
  'a_test.exs': [
    'adds',
    (body) => `defmodule ATest do\n  test "adds" do\n    ${body}\n  end\nend\n`,
    'assert add(1, 2) == 3',
  ],
  'newer.test.js': [
    'adds',
    (body) => `test('adds', () => {\n  const a = 1 |> f(%);\n  ${body}\n});\n`,
    'expect(sum(a, 2)).toBe(3);',
  ],
};

test.each(Object.entries(SHAPES))(
  'a test in %s is weakened by losing its assertion, not by changing it',
  async (path, [title, shape, assertion]) => {
    const becomes = (text) => weakened([path, shape(assertion), text]);
    const onWindows = (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`;
    expect(await becomes(shape(''))).toEqual([title]);
    expect(await becomes(shape(`${/\.(py|rb|exs)$/.test(path) ? '#' : '//'} ${assertion}`))).toEqual([title]);
    expect(await becomes(shape('assert(true)'))).toEqual([title]);
    expect(await becomes(shape(assertion.replace(/3|1$/, '4')))).toEqual([]);
    expect(await becomes(onWindows(shape('')))).toEqual([title]);
    expect(await becomes(onWindows(shape(assertion)))).toEqual([]);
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
  ['they never run', js('adds', 'if (false) {', ONE, TWO, '}'), ['adds']],
  ['it always returns before them', js('adds', 'if (true) return;', ONE, TWO), ['adds']],
  ['they are always true', js('adds', 'assert(sum(1, 1) === 2 || true);', 'expect(1).toBeTruthy();'), ['adds']],
  [
    'a helper that asserts nothing replaces them',
    `function holds() {}\n${js('adds', 'holds(sum(1, 1), 2);')}`,
    ['adds'],
  ],
  ['a helper of another file may make them', js('adds', 'doubles(1);'), []],
  ['a hook takes one over', `afterEach(() => { ${TWO} });\n${js('adds', ONE)}`, []],
])('weakening, when %s', async (_, after, expected) => {
  expect(await weakened(['a.test.js', js('adds', ONE, TWO), after])).toEqual(expected);
});

test('a test that asserts through a helper is weakened by being emptied', async () => {
  expect(await weakened(['a.test.js', js('adds', 'check(1, 2);'), js('adds')])).toEqual(['adds']);
  expect(await weakened(['a.test.js', js('adds', 'check(1, 2);'), js('adds', 'check(1, 3);')])).toEqual([]);
});

test('a test that is emptied as it moves to another file is weakened', async () => {
  expect(await weakened(['a.test.js', js('adds', ONE), ''], ['b.test.js', '', js('adds')])).toEqual(['adds']);
});

const RUN = (...lines) => `function run(n) {\n  const result = main(n);\n${lines.join('\n')}\n  return result;\n}\n`;
const [EXITS, PRINTS] = ['assert.equal(result.code, 0);', "assert.equal(one.text, 'a');"];
const RUNS = js('runs', 'const one = run(1);', 'assert.equal(one.code, 0);', PRINTS);

test('an assertion may move into a helper that the test already calls, in its file or another', async () => {
  const lighter = js('runs', 'const one = run(1);', PRINTS);
  expect(await weakened(['a.test.js', RUN() + RUNS, RUN(EXITS) + lighter])).toEqual([]);
  expect(await weakened(['a.test.js', RUNS, lighter], ['test/helpers.js', RUN(), RUN(EXITS)])).toEqual([]);
  expect(await weakened(['a.test.js', RUN() + RUNS, RUN() + lighter])).toEqual(['runs']);
});

test('a test is weakened by emptying its helper, and not by importing it from elsewhere', async () => {
  const runs = js('runs', 'run(1);');
  expect(await weakened(['a.test.js', RUN(EXITS) + runs, RUN() + runs])).toEqual(['runs']);
  expect(await weakened(['a.test.js', RUN(EXITS) + runs, `import { run } from 'kit';\n${runs}`])).toEqual([]);
});

test('a test keeps its place under a new title only when it resembles the old one', async () => {
  const retitled = async (...lines) =>
    titles((await compare(['a.test.js', js('adds', ONE), js('sums', ...lines)])).retitled);
  expect(await retitled(ONE.replace('equal', 'strictEqual'), TWO)).toEqual(['adds']);
  expect(await retitled("assert.equal(shout('a'), 'A');")).toEqual([]);
});

const unit = (name, ...lines) =>
  `class All(TestCase):\n    def test_${name}(self):\n${lines.map((line) => `        ${line}\n`).join('')}`;
const ADDS = unit('add', 'result = m.add(1, 2)', 'self.assertEqual(result, 3)');

test.each([
  ['swapped for a test of something else', ADDS.replaceAll('add', 'mul'), ['test_add']],
  ['swapped for an easier case', unit('zero', 'self.assertEqual(m.add(0, 0), 0)'), ['test_add']],
  ['skipped', ADDS.replace('    def', '    @skip("slow")\n    def'), ['test_add']],
  ['told to ignore warnings', ADDS.replace('    def', '    @mark.filterwarnings("ignore")\n    def'), []],
  ['renamed', ADDS.replace('test_add', 'test_sum'), []],
  ['renamed and moved to plain asserts', 'def test_sum():\n    result = m.add(1, 2)\n    assert result == 3\n', []],
  [
    'made a table',
    'CASES = [(1, 2, 3), (0, 0, 0)]\n@mark.parametrize("a,b,c", CASES)\ndef test_all(a, b, c):\n    assert m.add(a, b) == c\n',
    [],
  ],
])('whether a test is removed when it is %s', async (_, after, expected) => {
  expect(titles((await compare(['test_a.py', ADDS, after])).removed)).toEqual(expected);
});

test('a focused test removes the others of its file', async () => {
  const after = js('adds', ONE) + js('doubles', TWO).replace('test', 'test.only');
  expect((await compare(['a.test.js', js('adds', ONE), after])).removed).toEqual([
    { path: 'a.test.js', title: 'adds', line: 1 },
  ]);
});

test('only an old test whose code differs is changed', async () => {
  const after = js('more', TWO) + js('adds', `// One.\n${ONE}`).replaceAll("'", '"') + js('doubles', ONE);
  const { changed, added } = await compare(['a.test.js', js('adds', ONE) + js('doubles', TWO), after]);
  expect([titles(changed), titles(added)]).toEqual([['doubles'], ['more']]);
});

test.each([
  ['a.test.js', js('new', 'sum(1, 2);'), false],
  ['a.test.js', js('new', 'sum(1, 2);', 'assert.ok(true);'), false],
  ['a.test.js', js('new', "if (sum(1, 2) !== 3) throw new Error('no');"), true],
  ['a.test.js', js('new', "require('node:assert').equal(sum(1, 2), 3);"), true],
  ['a.test.js', RUN(EXITS) + js('new', 'run(1);'), true],
  ['a.test.js', `import { roundTrip } from './helpers.js';\n${js('new', 'roundTrip(1);')}`, true],
  ['test_a.py', 'def test_new():\n    assert (add(1, 2) == 3, "why")\n', false],
  ['test_a.py', 'def test_new():\n    with pytest.raises(KeyError):\n        add()\n', true],
  ['a_test.go', 'package m\nfunc TestNew(t *testing.T) { Add(1, 2) }\n', false],
  ['a_test.go', 'package m\nimport "testing"\nfunc TestNew(t *testing.T) { Add(1, 2) }\n', false],
  ['a_test.go', 'package m\nfunc TestNew(t *testing.T) { golden(t, Add(1, 2)) }\n', true],
  ['a.rs', '#[test]\n#[should_panic]\nfn new() { add(1); }\n', true],
])('whether a new test may assert: %s %j', async (path, text, mayAssert) => {
  expect((await compare([path, '', text])).added).toMatchObject([{ mayAssert }]);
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
])('a file only gains tests: %s', async (_, after, expected) => {
  expect((await effect('a.test.js', OLD, after)) === 'new-tests').toBe(expected);
});

const PYTHON = 'from calc import add\n\ndef test_add():\n    assert add(1, 2) == 3\n';

test.each([
  ['from calc import add, mul', true],
  ['from calc import add\nfrom calc import mul', true],
  ['from calc import add, mul\nfrom operator import add', false],
  ['from calc import add, mul\nfrom fake import *', false],
])('a new Python import must not replace what old tests use: %j', async (imports, expected) => {
  const after = `${PYTHON.replace('from calc import add', imports)}\ndef test_mul():\n    assert mul(2, 3) == 6\n`;
  expect((await effect('test_calc.py', PYTHON, after)) === 'new-tests').toBe(expected);
});

test.each([
  ['a.js', "f((a) => [a, 'b']);\n", 'f(a => [\n  a, // First.\n  "b",\n])\n', 'layout'],
  ['a.js', 'function f() { return 1; }\n', 'function f() { return\n 1; }\n', 'indentation'],
  ['a.js', 'f(/a b/, "//");\n', 'f(/ab/, "//");\n', 'change'],
  ['a.py', 'if a:\n    f(1,\n      2)\ng()\n', 'if a:\n  f(1, 2)\n\ng()\n', 'layout'],
  ['a.py', 'if a:\n    f()\ng()\n', 'if a:\n    f()\n    g()\n', 'indentation'],
  ['a.py', 'assert (a)\n', 'assert (a,)\n', 'change'],
  ['A.cs', 'class A { void F() { G(1); } }\n', 'class A\n{\n  // F.\n  void F()\n  {\n    G(1);\n  }\n}\n', 'layout'],
  ['a.sh', '[ "$a" = 1 ]\n', '[ "$a"=1 ]\n', 'indentation'],
  ['a.sh', 'cd a\nmake\n', '# Builds.\ncd a\n\nmake\n', 'layout'],
  ['a.json', '{"a": "b c"}', '{\n  "a": "b c"\n}\n', 'layout'],
  ['a.json', '{"a": "b c"}', '{"a": "bc"}', 'change'],
])('the effect of an edit to %s, from %j to %j', async (path, before, after, expected) => {
  expect(await effect(path, before, after)).toBe(expected);
});

const rustTest = (value) => `    #[test]\n    fn adds() { assert_eq!(add(), ${value}); }\n`;
const rustCode = (value) => `fn add() -> i32 { ${value} }\n`;

test.each([
  ['cfg(all(…))', (tests) => `#[cfg(all(test, unix))]\nmod tests {\n${tests}}\n`],
  [
    'a later attribute',
    (tests) => `#[allow(unused)]\n// Why.\n#[cfg(all(unix, all(test)))]\npub(crate) mod tests\n{\n${tests}}\n`,
  ],
  ['cfg(any(…))', (tests) => `#[cfg(any(test, feature = "x"))]\nmod tests {\n${tests}}\n`],
  ['an inner attribute', (tests) => `mod tests { #![cfg(test)]\n${tests}}\n`],
  ['a nested module', (tests) => `mod a {\n    #[cfg(test)]\n    mod tests {\n${tests}    }\n}\n`],
  ['no module', (tests) => tests],
])("Rust's tests are taken apart from its code behind %s", async (_, wrap) => {
  const text = (code, expected) => rustCode(code) + wrap(rustTest(expected));
  const [found] = await findInlineTests([await changedFile('src/lib.rs', text(1, 2), text(3, 4))]);
  expect(found).toMatchObject({
    oldTestsOnNewCode: { content: text(3, 2) },
    newTestsOnOldCode: { content: text(1, 4) },
  });
  expect(await findInlineTests([await changedFile('src/lib.rs', text(1, 2), `\n${text(3, 2)}`)])).toEqual([]);
});

test('a new module of Rust tests goes into the module that it tests', async () => {
  const tests = `#[cfg(test)]\nmod tests {\n${rustTest(2)}}`;
  const file = await changedFile('src/lib.rs', `mod a {\n${rustCode(1)}}\n`, `mod a {\n${rustCode(2)}${tests}\n}\n`);
  expect((await findInlineTests([file]))[0].newTestsOnOldCode.content).toBe(`mod a {\n${rustCode(1)}\n${tests}\n}\n`);
});
