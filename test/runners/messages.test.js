import { expect, it } from 'vitest';
import { readJunit } from '../../src/runners/junit.ts';
import { steady } from '../../src/runners/output/message.ts';
import { withFailedImports } from '../../src/runners/output/tail.ts';
import { LOCATION, pathOf, RECORDINGS, read, recording } from './recordings.js';

const errorOf = ({ cases }, title) =>
  cases.findLast(({ id, status }) => status === 'failed' && id.includes(title)).error;

it.each([
  ['node20-tap', 'works', 'no'],
  ['node20-tap', 'subtracts', 'Expected values to be loosely deep-equal: { total: 1'],
  ['node24-spec', 'works', 'Error: no'],
  ['jest', 'twin', 'expect(received).toBe(expected) // Object.is equality Expected: 3 Received: 1'],
  ['vitest', 'broken', "Error: Cannot find module './missing'"],
  ['mocha', 'alone', 'AssertionError [ERR_ASSERTION]: no'],
  ['pytest', 'test_text', "AssertionError: assert 'a - b' == 'c'"],
  ['unittest', 'test_raises', 'ValueError: no'],
  ['go-verbose', 'bad_one', 'got 1'],
  ['cargo', 'subtracts', 'assertion `left == right` failed left: 1 right: 2'],
  ['playwright', 'throws', 'Error: no'],
  ['bun', 'throws', 'TypeError: no'],
  ['deno', 'subtracts', 'AssertionError: Expected values to be strictly equal: 1 !== 2'],
  ['nextest', 'subtracts', 'assertion `left == right` failed left: 1 right: 2'],
  ['phpunit', 'testThrows', 'Exception: no'],
])('says how a test of %s failed: %s', (name, title, error) => {
  expect(errorOf(read(recording(name)), title)).toBe(error);
});

it('takes the message of a JUnit report', async () => {
  expect(errorOf(await readJunit([pathOf('vitest.xml')], LOCATION), 'subtracts')).toBe(
    'expected { total: 1 } to deeply equal { total: 2 }',
  );
});

it('gives no message to a test that did not fail', () => {
  const others = RECORDINGS.flatMap((name) => read(recording(name))?.cases ?? []).filter(
    ({ status }) => status !== 'failed',
  );
  expect(others.length).toBeGreaterThan(100);
  expect(others.filter(({ error }) => error)).toEqual([]);
});

it.each([
  ["open '/tmp/a-Xk3/out.txt'", "open '/tmp/a-9fQ/out.txt'"],
  ['in src/a.js:3:1, line 4', 'in src/a.js:13:5, line 14'],
  ['at 2026-01-02T03:04:05.678Z after 12.5ms', 'at 2026-01-03T00:00:01.000Z after 7 ms'],
  ['<Cart object at 0x7f3a2c1d>', '<Cart object at 0x7e11aa90>'],
  ['ECONNREFUSED 127.0.0.1:40113', 'ECONNREFUSED 127.0.0.1:35871'],
  ['no user 3f2504e0-4f89-11d3-9a0c-0305e82c3301', 'no user a8098c1a-f86e-11da-bd1a-00112444be1e'],
])('finds %j the same failure as %j', (one, other) => {
  expect(steady(one)).toBe(steady(other));
});

it('tells other values and other errors apart', () => {
  expect(new Set(['Error: 1 !== 2', 'Error: 0 !== 2', 'TypeError: 1 !== 2'].map(steady)).size).toBe(3);
});

it("counts PHPUnit's warnings of every kind", () => {
  const more = 'Warnings: 2, PHPUnit Warnings: 1, Deprecations: 4, Notices: 8, Risky: 1';
  expect(read(recording('phpunit')).warnings).toBe(1);
  expect(read(recording('phpunit').replace('Risky: 1', more)).warnings).toBe(16);
});

it.each([
  ['node24-tap', "# Error: Cannot find module './missing'"],
  ['jest', "Cannot find module './missing' from 'test/broken.test.js'"],
  ['vitest-colour', "Error: Cannot find module './missing'"],
  ['pytest-continued', "E   ModuleNotFoundError: No module named 'missing'"],
])('ends the tail of %s with the import that failed', (name, cause) => {
  const log = `${recording(name)}${'a hint\n'.repeat(100)}`;
  const tail = withFailedImports(log.slice(-4000), log);
  expect(tail.split('[Earlier in the output:]\n')[1].split('\n')).toContain(cause);
  expect(tail.length).toBeLessThanOrEqual(4000);
});

it.each(['bun-broken', 'go'])('leaves the tail of %s, which hides no failed import', (name) => {
  expect(withFailedImports(recording(name), recording(name))).toBe(recording(name));
});
