import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { BREAK } from '../support/moves.js';
import { processesOf, readJson, treesOf, until } from '../support/scratch.js';
import { makeBatch, task } from './night.js';

test("one task's failure stops no other, and what they share is done once", async () => {
  const night = await makeBatch();
  const { code, stdout, stderr, outcomes, batch } = await night.run(
    [task('breaks', BREAK.shell), task('dies', 'exit 3'), task('fixes'), task('idles', 'true')],
    { json: true },
    {
      'setup-once': 'echo once >> "$SCRATCH/once"',
      verify: [
        'node --test',
        'git diff --quiet HEAD && grep -q "a - b" sum.js && grep -q Upper shout.js && echo base >> "$SCRATCH/baselines"; true',
      ],
    },
  );
  expect([code, outcomes]).toEqual([1, ['failed', 'worker-failed', 'passed', 'no-changes']]);
  expect(JSON.parse(stdout)).toEqual(batch);
  expect(stderr).not.toContain('\u001b');
  expect([night.linesOf('once'), night.linesOf('baselines')]).toEqual([['once'], ['base']]);
  expect(readJson(night.out, 'fixes/verdict.json').base).toEqual(batch.base);
  expect(fs.readFileSync(path.join(night.out, 'summary.md'), 'utf8')).toContain('3 to send back, 1 ready');
  await until(() => treesOf(night).length + processesOf(night).length === 0);
});
