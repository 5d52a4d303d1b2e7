import { expect, test } from 'vitest';
import { flags, ROOT, start } from '../support/scratch.js';

test.each([
  [13, 1],
  [52, 2],
])('%i runs of the fault harness with seed %i break no invariant', { timeout: 600_000 }, async (runs, seed) => {
  const args = [`${ROOT}/test/faults/run.mjs`, ...flags({ runs, seed })];
  const { code, output } = await start(process.execPath, args).done;
  expect(output).toMatch(new RegExp(`\\d+ runs with seed ${seed}, 0 broken`));
  expect(code).toBe(0);
});
