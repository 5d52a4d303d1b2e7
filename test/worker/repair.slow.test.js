import { expect, test } from 'vitest';
import { BREAK, BUGGY, DIE, DONE, FIX, GREEN, says, write } from '../support/moves.js';
import { makeWorld } from '../support/world.js';

const MEND = write('shout.js', BUGGY['shout.js']);

test.each([
  ['a new failure', [BREAK, DONE], [MEND, FIX, DONE], {}, /fails: shouts/],
  [
    'an edit out of scope',
    [FIX, write('notes.txt', 'x'), DONE],
    [{ shell: 'unlink notes.txt' }, DONE],
    { scope: '*.js' },
    /outside scope.*notes\.txt/,
  ],
  [
    'a missing expected file',
    [FIX, DONE],
    [write('plan.md', 'x'), DONE],
    { 'expect-files': 'plan.md' },
    /No non-empty file.*plan\.md/,
  ],
  [
    'a no-op',
    [DONE],
    [write('plan.md', 'x'), FIX, DONE],
    { 'expect-files': 'plan.md' },
    /first act must be to create plan\.md/,
  ],
])('%s resumes the same thread with the evidence', async (_, first, second, settings, evidence) => {
  const world = await makeWorld(BUGGY, [...first, ...second]);
  const { verdict } = await world.run({ attempts: 3, ...settings });
  const { input } = world.model.requests[first.length].body;
  expect(JSON.stringify(input.at(-1))).toMatch(evidence);
  expect(JSON.stringify(input.slice(0, -1))).toContain('Make sum add.');
  expect(verdict).toMatchObject({
    outcome: 'passed',
    worker: { attempts: 2, history: [{ kept: false }, { kept: true, outcome: 'passed' }] },
  });
  expect(world.applyPatch(verdict).tree).toBe(verdict.patch.tree);
});

test.each([
  ['a fault that will not pass', [DIE]],
  ['giving up with a reason', [says({ status: 'blocked', blocker: 'other' })]],
])('%s is not retried', async (_, steps) => {
  const world = await makeWorld(GREEN, steps);
  expect((await world.run({ attempts: 3 })).verdict).toMatchObject({
    outcome: 'worker-failed',
    worker: { attempts: 1 },
  });
});

test('max-tokens stops a turn under way, and the work is kept', async () => {
  const world = await makeWorld(BUGGY, [FIX, { shell: 'sleep 0.3', repeat: true }]);
  const { verdict } = await world.run({ 'max-tokens': 300, attempts: 2 });
  expect(verdict).toMatchObject({ outcome: 'stranded-passing', worker: { ending: 'over-budget', attempts: 1 } });
  expect(verdict.worker.usage.totalTokens).toBeGreaterThanOrEqual(300);
  expect(world.model.requests.length).toBeLessThan(7);
});
