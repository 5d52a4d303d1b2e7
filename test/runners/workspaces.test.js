import { fileURLToPath } from 'node:url';
import { expect, it } from 'vitest';
import { failures, ids, read, recording, wordsOf } from './recordings.js';

const root = fileURLToPath(new URL('../fixtures/runners/projects/monorepo', import.meta.url));
const readInMonorepo = (log) => read(log.replaceAll('/repo', root), { root, workingDirectory: '.' });

it.each(['pnpm', 'pnpm-serial'])("puts the package's folder in the ids of %s", (name) => {
  const reading = readInMonorepo(recording(name));
  expect(ids(reading, 'passed')).toEqual(['packages/a > works', 'packages/b/sum.test.js > adds']);
  expect(failures(reading)).toEqual([
    'packages/a > adds @ packages/a/sum.test.js:3',
    'packages/b/sum.test.js > works @ packages/b/sum.test.js:2',
  ]);
  expect(reading.doubt).toBeNull();
});

it.each(['npm-workspaces', 'turbo', 'turbo-actions'])("puts the package's name in the ids of %s", (name) => {
  const reading = readInMonorepo(recording(name));
  expect(ids(reading, 'passed')).toEqual(['@app/a > works', '@app/b > sum.test.js > adds']);
  expect(failures(reading)).toEqual([
    '@app/a > adds @ packages/a/sum.test.js:3',
    '@app/b > sum.test.js > works @ packages/b/sum.test.js:2',
  ]);
  expect(reading).toMatchObject({ counts: { passed: 2, failed: 2, skipped: 0 }, doubt: null });
});

it('keeps the ids of a log that Turborepo replays from another tree', () => {
  const replayed = read(recording('turbo').replaceAll('/repo', '/elsewhere'));
  expect(ids(replayed, 'passed')).toEqual(ids(read(recording('turbo')), 'passed'));
});

it('gives no totals when Turborepo withholds a log', () => {
  const log = recording('turbo').replace('@app/a:test: cache', '@app/c:test: cache hit, suppressing logs 1\n$&');
  expect(read(log)).toMatchObject({ counts: null, namesPasses: false });
});

it.each([
  ['pnpm-bail', '`--no-bail`'],
  ['turbo-bail', '`--continue`'],
])('doubts the stop in %s', (name, remedy) => {
  expect(wordsOf(read(recording(name)).doubt)).toContain(remedy);
});

it.each([
  ['pnpm', recording('pnpm') + recording('pnpm-unreadable').replaceAll('packages/a', 'packages/c'), 'packages/c'],
  ['Turborepo', recording('turbo') + recording('turbo-unreadable'), '@app/a'],
  ['npm', `${recording('npm-workspaces')}\n> c@1.0.0 test\n> exit 3\n\nnpm error location /repo/c`, 'c'],
  ['npm, with no version', `${recording('npm-workspaces')}\n> test\n> exit 3\n\nnpm error location /repo/c`, 'c'],
])('doubts a package that fails unread under %s', (_, log, name) => {
  expect(wordsOf(read(log).doubt)).toContain(`${name} failed without naming a failure`);
});

it.each([
  ['node --test && eslint .', 'may have stopped before `eslint .`'],
  ['node --test && npm run lint', 'may have stopped before `npm run lint`'],
  ['node --test --bail', 'drop `--bail`'],
])("doubts a workspace whose script is '%s'", (script, doubt) => {
  expect(wordsOf(read(recording('pnpm').replace('test$ node --test', () => `test$ ${script}`)).doubt)).toContain(doubt);
});

it('accepts a workspace whose failing runner came last', () => {
  expect(read(recording('pnpm').replace('test$ node --test', () => 'test$ tsc && node --test')).doubt).toBeNull();
});
