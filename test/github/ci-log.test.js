import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readFailedStep } from '../../src/github/ci-log.ts';
import { jobLog } from '../support/github-verdicts.js';
import { checkProperty } from '../support/property.js';

const read = (log, redact = (line) => line) => readFailedStep(log.split('\n'), redact);

test("the excerpt is the failed step's output, without times, colours, variables or other steps", async () => {
  expect(await read(jobLog('npm run lint', ['\u001b[31msum.js:1 no-var\u001b[0m']))).toEqual({
    command: 'npm run lint',
    excerpt: 'npm run lint\nshell: /usr/bin/bash -e {0}\nsum.js:1 no-var\n##[error]Process completed with exit code 1.',
  });
});

test('an early error survives a flood of later output', async () => {
  const flood = Array.from({ length: 20_000 }, (_, at) => `ok ${at} ${'.'.repeat(200)}`);
  const { excerpt } = await read(jobLog('npm test', ['not ok 1 adds', ...flood, '1 failed']));
  expect(excerpt).toMatch(/^not ok 1 adds\n\[…\]\n.*1 failed\n##\[error\]/s);
});

test('a step that ended with an exit code comes before one that only reported an error', async () => {
  const log = `##[group]Run some/linter@v1\n##[error]A remark.\n${jobLog('make', [])}`;
  expect((await read(log)).command).toBe('make');
});

test('a log that marks no failure gives its end', async () => {
  expect(await read('##[group]Run sleep 999\nwaiting')).toEqual({ command: null, excerpt: 'waiting' });
});

test('any log gives at most 8,000 characters, and no part of a secret', async () => {
  const line = fc.tuple(fc.nat(900), fc.constantFrom('', 'error ', '##[error]', '##[group]Run '));
  await checkProperty(
    fc.asyncProperty(fc.array(line, { maxLength: 200, size: 'max' }), async (lines) => {
      const log = lines.map(([length, start]) => `${start}${'x'.repeat(length)}§§§§§§§§`).join('\n');
      const { command, excerpt } = await read(log, (text) => text.replace('§§§§§§§§', ''));
      expect(excerpt.length).toBeLessThanOrEqual(8000);
      expect(`${command}${excerpt}`).not.toContain('§');
    }),
  );
});
