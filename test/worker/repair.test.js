import fs from 'node:fs';
import { expect, test } from 'vitest';
import { BREAK, BUGGY, DONE, FIX } from '../support/moves.js';
import { makeWorld } from '../support/world.js';

test('a later turn cannot destroy passing work, and every attempt is kept', async () => {
  const world = await makeWorld(BUGGY, [FIX, { hang: true }, BREAK, DONE]);
  const { verdict, paths } = await world.run({ attempts: 2, 'idle-timeout': '4s' });
  expect([verdict.outcome, paths, verdict.worker.usage.totalTokens]).toEqual(['stranded-passing', ['sum.js'], 360]);
  expect(verdict.worker.history).toEqual([
    { ending: 'timed-out', outcome: 'stranded-passing', patch: 'attempts/1.patch', kept: true },
    { ending: 'completed', outcome: 'failed', patch: 'attempts/2.patch', kept: false },
  ]);
  expect(world.applyPatch(verdict).tree).toBe(verdict.patch.tree);
  expect(fs.readFileSync(`${world.out}/attempts/2.patch`, 'utf8')).toContain('shout.js');
});
