import { expect, test } from 'vitest';
import { BUGGY } from '../support/moves.js';
import { API_KEY, flags } from '../support/scratch.js';
import { makeWorld } from '../support/world.js';

test('passes a working machine without asking the model or showing the key', async () => {
  const world = await makeWorld(BUGGY);
  const settings = { verify: 'node --test', 'responses-api-endpoint': world.model.endpoint };
  const { code, stdout } = await world.cli(['doctor', ...flags(settings)]).done;
  expect([code, world.model.requests]).toEqual([0, []]);
  expect(stdout).toMatch(
    /^ok +git .*\nok +settings .*\nok +codex .*\nok +sandbox .*\nok +sign-in .*\nskipped +github /,
  );
  expect(stdout).not.toContain(API_KEY);
});
