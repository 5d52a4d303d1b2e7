import { expect, test } from 'vitest';
import { ROOT, start } from '../support/scratch.js';

test('a short set of the fault harness breaks no invariant', { timeout: 600_000 }, async () => {
  const { code, output } = await start(process.execPath, [`${ROOT}/test/faults/run.mjs`, '--runs', '13']).done;
  expect(output).toMatch(/\d+ runs with seed 1, 0 broken/);
  expect(code).toBe(0);
});
