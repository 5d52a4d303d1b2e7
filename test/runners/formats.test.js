// One project for each runner, recorded with a pass, a failure, a skip and a crash.
import { expect, it } from 'vitest';
import { RUNNERS } from '../../src/runners/index.ts';
import { failures, ids, RECORDINGS, read, recording } from './recordings.js';

const reading = (name) => read(recording(name));

/** `verbose` recordings name the passes, and `plain` ones only the failures. */
const PROJECTS = [
  {
    tool: 'unittest',
    plain: ['unittest'],
    verbose: ['unittest-verbose', 'unittest-3.8', 'unittest-3.13'],
    counts: { passed: 3, failed: 3, skipped: 2 },
    passed: ['adds', 'documented', 'prints'].map((name) => `tests.test_sum.Sum.test_${name}`),
    failed: [
      'tests.test_sum.Sum.test_parts (i=1)',
      'tests.test_sum.Sum.test_parts (i=2)',
      'tests.test_sum.Sum.test_parts @ tests/test_sum.py:24',
      'tests.test_sum.Sum.test_raises @ tests/test_sum.py:16',
      'tests.test_sum.Sum.test_subtracts @ tests/test_sum.py:19',
    ],
  },
  {
    tool: 'tap',
    verbose: ['tap'],
    counts: { passed: 4, failed: 3, skipped: 2 },
    passed: ['test/green.js', 'test/green.js > works', 'test/sum.js > prints', 'test/sum.js > sum > adds'],
    failed: [
      'test/broken.js @ test/broken.js',
      'test/sum.js > sum > subtracts #1 @ test/sum.js:7',
      'test/sum.js > throws @ test/sum.js:17',
    ],
  },
  {
    tool: 'tap',
    verbose: ['tape'],
    counts: { passed: 2, failed: 1, skipped: 2 },
    passed: ['adds', 'negative'],
    failed: ['subtracts @ test/sum.js:11'],
  },
  {
    tool: 'ava',
    verbose: ['ava'],
    counts: { passed: 3, failed: 2, skipped: 3 },
    passed: ['adds', 'is slow', 'works'],
    failed: ['subtracts @ test/sum.js:4', 'throws'],
  },
  {
    tool: 'uvu',
    plain: ['uvu'],
    counts: { passed: 4, failed: 2, skipped: 1 },
    failed: ['sum > subtracts @ test/sum.js:6', 'sum > throws @ test/sum.js:7'],
  },
  {
    tool: 'rspec',
    plain: ['rspec'],
    verbose: ['rspec-verbose'],
    counts: { passed: 5, failed: 3, skipped: 1 },
    passed: [
      'sum adds',
      'sum is odd: 1',
      'sum prints',
      'sum when negative is expected to eq 1',
      'sum when negative negates',
    ],
    failed: [
      'other raises @ spec/sum_spec.rb:14',
      'sum is odd: 2 @ spec/sum_spec.rb',
      'sum when negative subtracts @ spec/sum_spec.rb:6',
    ],
  },
  {
    tool: 'minitest',
    plain: ['minitest'],
    verbose: ['minitest-verbose'],
    counts: { passed: 4, failed: 3, skipped: 1 },
    passed: ['SumTest#test_adds', 'SumTest#test_dies', 'SumTest#test_prints', 'a list#is empty'],
    failed: [
      'SumTest#test_raises',
      'SumTest#test_subtracts @ test/sum_test.rb:5',
      'a list#has a size @ test/sum_test.rb:14',
    ],
  },
  {
    tool: 'test-unit',
    plain: ['test-unit'],
    verbose: ['test-unit-verbose'],
    counts: { passed: 4, failed: 3, skipped: 2 },
    passed: ['SumTest#test_adds', 'SumTest#test_prints', 'SumTest#test_quits', 'a list#test: is empty'],
    failed: [
      'SumTest#test_raises @ unit/sum_test.rb:6',
      'SumTest#test_subtracts @ unit/sum_test.rb:5',
      'a list#test: has a size @ unit/sum_test.rb:14',
    ],
  },
  {
    tool: 'phpunit',
    plain: ['phpunit'],
    counts: { passed: 3, failed: 4, skipped: 1 },
    failed: [
      'App\\SumTest::testIsOdd with data set "four" @ tests/SumTest.php:12',
      'App\\SumTest::testIsOdd with data set #1 @ tests/SumTest.php:12',
      'App\\SumTest::testSubtracts @ tests/SumTest.php:7',
      'App\\SumTest::testThrows @ tests/SumTest.php:8',
    ],
  },
  {
    tool: 'ctest',
    verbose: ['ctest', 'ctest-output'],
    counts: { passed: 2, failed: 3, skipped: 2 },
    passed: ['adds', 'has spaces'],
    failed: ['absent', 'crashes', 'subtracts'],
  },
  ...[
    ['maven', 'maven', 'app.'],
    ['gradle', 'gradle', 'app.'],
    ['gradle', 'gradle-9', ''],
  ].map(([tool, name, scope]) => ({
    tool,
    plain: [name],
    counts: { passed: 2, failed: 2, skipped: 1 },
    failed: [`${scope}SumTest > raises`, `${scope}SumTest > subtracts`],
  })),
  { tool: 'dotnet test', plain: ['dotnet'], counts: { passed: 1, failed: 1, skipped: 1 }, failed: ['Subtracts'] },
];

it.each(
  PROJECTS.flatMap(({ plain = [], verbose = [], ...rest }) =>
    [...plain, ...verbose].map((name) => [name, verbose.includes(name), rest]),
  ),
)('names the tests of %s, and nothing that one printed', (name, namesPasses, { tool, counts, passed, failed }) => {
  const found = reading(name);
  expect(found).toMatchObject({ tools: [{ name: tool, failed: true }], counts, namesPasses, doubt: null });
  expect(failures(found)).toEqual(failed);
  expect(ids(found, 'passed')).toEqual(namesPasses ? passed : []);
});

it('has a recording of every reader', () => {
  const seen = new Set(RECORDINGS.flatMap((name) => reading(name)?.tools.map((tool) => tool.name) ?? []));
  expect(RUNNERS.filter(({ name, reader }) => reader && !seen.has(name))).toEqual([]);
});

it.each(RECORDINGS.filter((name) => /(?<!gradle)-green$/.test(name)))('finds only passes in %s', (name) => {
  expect(reading(name)).toMatchObject({ tools: [{ failed: false }], counts: { failed: 0 }, doubt: null });
  expect(reading(name).counts.passed).toBeGreaterThan(0);
});

it.each([
  ...['unittest', 'tape', 'uvu', 'rspec', 'minitest', 'test-unit', 'phpunit'].map((tool) => [
    `${tool}-dies`,
    'no-summary',
  ]),
  ...['tap-dies', 'ava-dies', 'ava-broken', 'ava-hooks', 'maven-dies', 'dotnet-dies', 'go-json-panics'].map((name) => [
    name,
    'crashed',
  ]),
  ['rspec-broken', 'stray-error'],
  ['tap-bail', 'fail-fast'],
  ['ava-bail', 'fail-fast'],
  ['uvu-bail', 'no-summary'],
])('doubts %s as %s', (name, kind) => {
  expect(reading(name).doubt.kind).toBe(kind);
});

it.each(['gradle-dies', 'gradle-9-dies'])('doubts an old failure beside the crash in %s', (name) => {
  expect(read(recording('gradle') + recording(name)).doubt.kind).toBe('crashed');
});

it.each([
  ['maven', '[ERROR] Failed to execute goal org.apache.maven.plugins:maven-compiler-plugin:3.10.1:compile'],
  ['gradle-9', "Execution failed for task ':web:compileTestJava'."],
  ['gradle-9', "Execution failed for task ':checkstyleTest'."],
])('doubts the old failures of %s beside %s', (name, line) => {
  expect(read(`${recording(name)}\n${line}`).doubt.kind).toBe('unnamed-failure');
});

it('reads go test -json as it reads -v, however the packages interleave', () => {
  const lines = recording('go-json').trimEnd().split('\n');
  const [sum, others] = [true, false].map((wanted) => lines.filter((line) => line.includes('app/sum"') === wanted));
  const mixed = read(sum.flatMap((line, index) => [line, others[index] ?? []].flat()).join('\n'));
  for (const status of ['passed', 'failed', 'skipped'])
    expect(ids(mixed, status)).toEqual(ids(reading('go-verbose'), status));
  expect(mixed).toMatchObject({ counts: reading('go-verbose').counts, doubt: null });
  expect(ids(reading('go-json-broken'), 'failed')).toEqual(['example.com/app/broken']);
});

it("finds a Go test's result behind what it printed without a newline", () => {
  expect(read(recording('go-verbose').replace('--- PASS: TestAdds', 'hello$&'))).toEqual(reading('go-verbose'));
});

it('keeps the failures of a Go package whose TestMain exits with 0 regardless', () => {
  const swallowed = recording('go-verbose').replace('FAIL\texample.com/app/sum', 'ok  \texample.com/app/sum');
  expect(swallowed).not.toBe(recording('go-verbose'));
  expect(read(swallowed)).toEqual(reading('go-verbose'));
});

it("counts pytest's marks when -qq leaves out the totals", () => {
  expect(reading('pytest-silent')).toMatchObject({ counts: reading('pytest').counts, namesPasses: true, doubt: null });
});

it("counts a unittest test once however often it fails, and takes a class's hook or a module for no test", () => {
  expect(failures(reading('unittest-hooks'))).toHaveLength(4);
  const placeholders = (name) => reading(name).cases.flatMap(({ id, placeholder }) => (placeholder ? id : []));
  expect(placeholders('unittest-hooks')).toEqual(['odd.hooks.Setup.setUpClass']);
  expect(placeholders('unittest-broken')).toEqual(['test_broken']);
});

it('does not let a second failed assertion hide behind the first', () => {
  expect(ids(read(recording('tape').replace('ok 3 ', 'not ok 3 ')), 'failed')).toEqual([
    'subtracts',
    'subtracts (failure 2)',
  ]);
});

it('takes each line of flat TAP for a test', () => {
  expect(reading('ava-tap').counts).toEqual({ passed: 4, failed: 2, skipped: 2 });
  expect(read('1..2\nok 1 adds\nnot ok 2 subtracts\n').cases).toMatchObject([
    { id: 'adds' },
    { id: 'subtracts', status: 'failed' },
  ]);
});

it("keeps ava's ids when a second file arrives", () => {
  expect(ids(reading('ava'), 'passed')).toContain(ids(reading('ava-green'), 'passed')[0]);
});

it("names none of RSpec's passes once an example has printed something like one", () => {
  const noisy = read(recording('rspec-verbose').replace('  prints\n', '  forged\n$&'));
  expect(noisy).toMatchObject({ namesPasses: false, counts: reading('rspec').counts, doubt: null });
});

it('reads any two of them in a row as it reads them apart', () => {
  const names = [
    ...PROJECTS.flatMap(({ plain = [], verbose = [] }) => verbose[0] ?? plain),
    'node20-tap',
    'mocha',
    'jest-verbose',
    'go',
    'pytest',
  ];
  const apart = new Map(names.map((name) => [name, reading(name).cases]));
  const differs = ([first, second]) =>
    JSON.stringify(read(`${recording(first)}\n${recording(second)}`).cases) !==
    JSON.stringify([...apart.get(first), ...apart.get(second)]);
  expect(names.flatMap((first) => names.map((second) => [first, second])).filter(differs)).toEqual([]);
});

it('takes no installer for a runner', () => {
  expect(
    read('Setting up libc6 (2.36.9) ...\nBuilding wheel for app (setup.py) ... done\n  Total: 3\n  Failed to fetch'),
  ).toBeNull();
});
