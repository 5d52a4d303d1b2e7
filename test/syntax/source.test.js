import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findBreak } from '../../src/syntax/breaks.ts';
import { readSource } from '../../src/syntax/source.ts';
import { checkProperty } from '../support/property.js';
import { changedFile } from './changed-file.js';

test.each([
  ['test_a.py', 'def test_a():\n    """assert f() == 1"""\n'],
  ['test_a.py', "def test_a():\n    '''\n    assert f() == 1\n    '''\n"],
  ['a.test.js', "test('a', () => {\n  `assert.equal(f(), 1)`;\n});\n"],
  ['a_test.rb', 'def test_a\n  f\n=begin\n  assert_equal 1, f\n=end\nend\n'],
])('an assertion in a string or a block comment is none: %s %j', async (path, text) => {
  expect((await readSource(path, text)).tests).toMatchObject([{ assertions: [] }]);
});

test.each([
  ['a.test.js', "pattern.test('a', b); test.describe('b', () => {}); test.expect(200, done); `test('c', () => {})`;"],
  ['test_a.py', '@pytest.fixture\ndef test_data():\n    def test_inner(): pass\n'],
  ['a_test.go', 'package m\nfunc TestMain(m *testing.M) {}\nfunc Testify() {}\n'],
  ['a.rs', '#[cfg(test)]\nfn helper() {}\n'],
  ['ATest.java', 'class ATest { @BeforeTest void a() {} @TestOnly void b() {} }'],
])('what only looks like a test is none: %s %j', async (path, text) => {
  expect((await readSource(path, text)).tests).toEqual([]);
});

test('any text can be read, and every comment is where it is said to be', async () => {
  const pieces = fc.constantFrom(
    '//',
    '/*',
    '*/',
    '#',
    ' ',
    '\n',
    '\r\n',
    '"',
    "'",
    '`',
    '\\',
    'a',
    '{',
    '}',
    'é😀',
    'test(',
  );
  const paths = fc.constantFrom('a.js', 'a.py', 'a.rs', 'a.cs', 'a.sh');
  await checkProperty(
    fc.asyncProperty(paths, fc.string({ unit: pieces, maxLength: 30, size: 'max' }), async (path, whole) => {
      for (const { text, start, line } of (await readSource(path, whole)).comments) {
        expect([whole.slice(start, start + text.length), whole.slice(0, start).split('\n').length]).toEqual([
          text,
          line,
        ]);
      }
    }),
    500,
  );
});

test('a very deep tree is read', async () => {
  const { tests } = await readSource('a.test.js', `test('a', () => { assert(${'a + '.repeat(30_000)}1); });`);
  expect(tests[0].assertions).toHaveLength(1);
});

test.each([
  ['a.js', 'f();\nbroken(\n', 2],
  ['a.js', 'f();\nlet let 1;\n', 2],
  ['a.js', "export { default } from './a.json' with { type: 'json' };\n", null],
  ['a.js', '// @flow\nfunction f(a: ?string): void {}\n', null],
  ['a.ts', 'function f() {\n  g();\n', 2],
  ['a.ts', 'f();\nconst a = ;\n', 2],
  ['a.ts', 'f();\nconst a = "b;\n', 2],
  ['a.ts', "import defer * as a from 'a';\n", null],
  ['a.ts', 'interface A<in out T> {}\n', null],
  ['a.py', 'f()\nif a\n    g()\n', 2],
  ['a.rs', 'unsafe extern "C" {\n    pub safe fn f<\'a>();\n}\n', null],
  ['A.java', 'import module java.base;\nclass A {}\n', null],
  ['A.java', 'class A {\n  void f() { g(; }\n}\n', 2],
  ['A.kt', 'broken(\n', null],
])('where %s stops parsing: %j', async (path, text, line) => {
  expect(await findBreak(await changedFile(path, '', text))).toBe(line);
});

test('a file that did not parse before is not broken by the patch', async () => {
  expect(await findBreak(await changedFile('a.js', 'old(\n', 'broken(\n'))).toBeNull();
});
