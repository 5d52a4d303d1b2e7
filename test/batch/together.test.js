import fs from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { searchClashes } from '../../src/batch/clash-search.ts';
import { nodeTest, RED_MAIN, SUM_FIXED, write } from '../support/moves.js';
import { checkProperty } from '../support/property.js';
import { makeBatch, task } from './night.js';

/** Searches `count` patches, of which each pair in `pairs` is red together. */
async function search(count, pairs, { hints = false } = {}) {
  const patches = Array.from({ length: count }, (_, number) => ({ id: `t${number}`, files: [`src/m${number}.js`] }));
  const redPair = (ids) => pairs.find((pair) => pair.every((number) => ids.includes(`t${number}`)));
  const found = { safe: [], clashes: [], rounds: 0, unfinished: null };
  const check = async (some) => {
    const pair = redPair(some.map(({ id }) => id));
    return pair ? { names: ['a test'], output: hints ? `Cannot find module './m${pair[0]}'` : '' } : null;
  };
  await searchClashes(patches, { conflicts: async () => [], check }, found);
  return { ...found, isRed: Boolean(redPair(found.safe)) };
}

describe('the search for clashes', () => {
  const everyPair = Array.from({ length: 20 }, (_, b) => Array.from({ length: b }, (_, a) => [a, b])).flat();

  test('takes one round when all is well', async () => {
    expect(await search(20, [])).toMatchObject({ rounds: 1, clashes: [], safe: { length: 20 } });
  });

  test.each([false, true])('finds any one clash among 20 in at most 8 rounds, with hints: %s', async (hints) => {
    for (const [a, b] of everyPair) {
      const { rounds, safe, clashes } = await search(20, [[a, b]], { hints });
      expect(rounds).toBeLessThanOrEqual(8);
      expect(safe).toHaveLength(19);
      expect(clashes).toMatchObject([{ task: `t${b}`, with: hints ? [`t${a}`] : expect.arrayContaining([`t${a}`]) }]);
    }
  });

  test('never calls a red set safe, and drops only the later of a pair', async () => {
    const property = fc.asyncProperty(fc.array(fc.constantFrom(...everyPair), { maxLength: 6 }), async (pairs) => {
      const { safe, clashes, isRed } = await search(20, pairs);
      expect([isRed, safe.length + clashes.length]).toEqual([false, 20]);
      for (const clash of clashes) {
        expect(
          pairs.some(([a, b]) => clash.task === `t${b}` && clash.with.includes(`t${a}`) && safe.includes(`t${a}`)),
        ).toBe(true);
      }
    });
    await checkProperty(property, 200);
  });
});

const TOGETHER = { 'verify-together': true };
const note = (id, file = `${id}.md`) => task(id, `echo ${id} > ${file}`);

test('the page names a failing test and a conflicting file, and an old failure is no clash', async () => {
  const night = await makeBatch([], { ...RED_MAIN, 'sum.js': SUM_FIXED });
  const rename = task('rename', 'mv sum.js add.js; sed -i "s#./sum#./add#" sum.test.js', {
    'allow-test-edits': 'sum.test.js',
  });
  const double = task(
    'double',
    write('double.test.js', nodeTest('doubles', "assert.equal(require('./sum')(2, 2), 4);")).shell,
  );
  const { batch, outcomes, code } = await night.run(
    [note('notes'), rename, double, note('rival', 'notes.md')],
    {},
    TOGETHER,
  );
  expect([code, outcomes]).toEqual([0, ['passed', 'passed', 'passed', 'passed']]);
  expect(batch.together).toMatchObject({
    safe: ['notes', 'rename'],
    clashes: [
      { task: 'double', with: ['rename'], why: 'checks-failed', evidence: [expect.stringContaining('doubles')] },
      { task: 'rival', with: ['notes'], why: 'conflict', evidence: ['notes.md'] },
    ],
  });
  const page = fs.readFileSync(`${night.out}/summary.md`, 'utf8');
  expect(page).toContain('These merge safely, in this order: `notes`, `rename`.');
  expect(page).toContain(`[patch](notes/diff.patch) · \`codex-verdict apply ${night.out}/notes\``);
  expect((await night.cli(['list']).done).stdout).not.toContain('together');
});
