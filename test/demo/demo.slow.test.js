import { expect, test } from 'vitest';
import { GREEN } from '../support/moves.js';
import { makeWorld } from '../support/world.js';

test('in the second case the checks are green, and the examiner finds the missing half', async () => {
  const world = await makeWorld(GREEN);
  delete world.env.OPENAI_API_KEY;
  const { code, stderr } = await world.cli(['demo']).done;
  const [, second] = stderr.split('Case 2 of 2.');
  expect(code).toBe(0);
  expect(second).toMatch(/green, 2 passed.*\[reviewer\].*\nneeds-review {2}Look at this/s);
  expect(second).toMatch(/unmet +The total is rounded to whole cents\n +shown +The total counts the first item/);
});
