import { expect, it } from 'vitest';
import { failures, ids, read, recording, wordsOf } from './recordings.js';

it.each([
  ['tsc', 'tsc', 3],
  ['tsc-pretty', 'tsc', 3],
  ['eslint', 'eslint', 2],
  ['mypy', 'mypy', 2],
  ['ruff', 'ruff', 3],
  ['ruff-concise', 'ruff', 3],
  ['go-vet', 'diagnostics', 2],
])('reads the errors of %s, and not its warnings or notes', (name, tool, count) => {
  const reading = read(recording(name));
  expect(reading).toMatchObject({ tools: [{ name: tool, failed: true }], counts: null, doubt: null });
  expect(reading.cases).toEqual(Array(count).fill(expect.objectContaining({ kind: 'diagnostic', status: 'failed' })));
});

it.each(['tsc', 'tsc-pretty', 'eslint', 'mypy', 'ruff', 'ruff-concise', 'go-vet'])(
  'gives a shifted error of %s the same id',
  (name) => {
    const plain = recording(name).replace(/\p{Cc}\[\d+m/gu, '');
    const shifted = plain.replace(
      /(\.\w+[:(]|line |^ {2})(\d+)/gm,
      (_, before, line) => `${before}${Number(line) + 40}`,
    );
    expect(ids(read(shifted), 'failed')).toEqual(ids(read(plain), 'failed'));
    expect(read(shifted).cases[0].line).toBe(read(plain).cases[0].line + 40);
  },
);

it('gives paths from the root when the check runs in a folder', () => {
  expect(failures(read(recording('ruff-concise'), { root: '/repo', workingDirectory: 'api' }))[0]).toBe(
    'api/src/sum.py: F401 `os` imported but unused @ api/src/sum.py:1',
  );
});

it('does not fail ESLint for warnings', () => {
  const log =
    '/repo/a.js\n  2:1  warning  Unexpected console statement  no-console\n\n✖ 1 problem (0 errors, 1 warning)';
  expect(read(log)).toMatchObject({ tools: [{ name: 'eslint', failed: false }], cases: [] });
});

it('doubts tsc after a syntax error, since it then checks no types', () => {
  expect(wordsOf(read("a.ts(1,5): error TS1005: ',' expected.").doubt)).toContain('blocking error');
});

it.each([
  'app.py:3: DeprecationWarning: old',
  'tests/test_sum.py:11: AssertionError',
  'main.go:12: error connecting, will retry',
  'a.c:3:1: warning: unused variable',
  '    at run (/repo/a.js:3:1)',
  'src/a.js:3:const error = 1;',
  'warning: unused import\n --> src/lib.rs:1:5',
])('does not take %j for an error', (text) => {
  expect(read(text)).toBeNull();
});
