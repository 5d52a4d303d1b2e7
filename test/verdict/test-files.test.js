import { expect, it } from 'vitest';
import { isTestFile, isTestSupport, namedAfter } from '../../src/verdict/test-files.ts';

const kindOf = (path) =>
  [isTestFile(path) && 'test', isTestSupport(path) && 'support'].filter(Boolean).join() || 'other';

it.each([
  ...[
    'sum.test.js',
    'src/a.spec.tsx',
    'test/sum.js',
    'src/__tests__/a.ts',
    'test.js',
    'tests/test_sum.py',
    'sum_test.go',
    'tests/api.rs',
    'src/test/java/SumTest.java',
    'spec/sum_spec.rb',
  ].map((path) => [path, 'test']),
  ...[
    'test/helpers.js',
    'test/fixtures/a.test.js',
    'tests/__init__.py',
    'tests/common/mod.rs',
    'sum/testdata/in.txt',
    'src/__snapshots__/a.test.js.snap',
    'spec/spec_helper.rb',
  ].map((path) => [path, 'support']),
  ...[
    'tests/conftest.py',
    'src/latest.js',
    'contest.py',
    'Latest.java',
    'scripts/test.js',
    'test.sh',
    'docs/test-output.md',
    'vitest.config.js',
  ].map((path) => [path, 'other']),
])('takes %s for %s', (path, kind) => {
  expect(kindOf(path)).toBe(kind);
});

it.each([
  ['sum.test.js', 'sum.js', true],
  ['test/sum.js', 'src/sum.ts', true],
  ['test/sum.edge.test.js', 'sum.js', true],
  ['tests/test_sum.py', 'app/sum.py', true],
  ['sum_test.go', 'sum.go', true],
  ['src/test/java/SumTest.java', 'src/main/java/Sum.java', true],
  ['test/date-time.test.js', 'src/dateTime.js', true],
  ['test/sum.test.js', 'src/sum/index.js', true],
  ['test/sum/index.test.js', 'src/sum/index.js', true],
  ['test/index.test.js', 'src/index.js', true],
  ['tests/test_sum.py', 'sum/__init__.py', true],
  ['shout/index.test.js', 'sum/index.js', false],
  ['cmd/a/main_test.go', 'cmd/b/main.go', false],
  ['summary.test.js', 'sum.js', false],
  ['tests/test_sum.py', 'web/sum.js', false],
])('%s is named after %s: %s', (test, source, expected) => {
  expect(namedAfter(test, source)).toBe(expected);
});
