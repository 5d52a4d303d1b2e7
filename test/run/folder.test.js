import { expect, test } from 'vitest';
import { judgeRun } from '../../src/judge/choose.ts';
import { readRun } from '../../src/state/stored-run.ts';
import { readJson } from '../support/scratch.js';
import { COUNT, makeFlows } from './direct.js';

test('what a run stored gives its verdict again', async () => {
  const flows = makeFlows();
  await flows.run({
    attempts: 2,
    baseline: 'never',
    'worker-command': `mkdir "$SCRATCH/tried" && echo 2 > count.txt || ${COUNT}`,
  });
  const state = await readRun(flows.out);
  expect(state.candidates).toMatchObject([
    { id: '1', parent: null },
    { id: '2', parent: '1' },
  ]);
  expect(JSON.parse(JSON.stringify(judgeRun(state).verdict))).toEqual(readJson(flows.out, 'verdict.json'));
});

test.each([
  ['its worker', { 'worker-command': `${COUNT}; rm -r "$SCRATCH/out"` }],
  ['its check', { verify: 'grep -q 1 count.txt && rm -rf "$SCRATCH/out"' }],
])('a run whose folder is deleted during %s still leaves its patch there', async (_, settings) => {
  const flows = makeFlows();
  expect((await flows.run(settings)).outcome).toBe('passed');
  expect(flows.read('diff.patch')).toContain('+1');
});
