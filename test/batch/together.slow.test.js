import fs from 'node:fs';
import { expect, test } from 'vitest';
import { GREEN } from '../support/moves.js';
import { processesOf, treesOf } from '../support/scratch.js';
import { makeBatch, task } from './night.js';

const TOGETHER = { 'verify-together': true };
const note = (id, file = `${id}.md`) => task(id, `echo ${id} > ${file}`);

test('at its time limit the page still comes, and says so', async () => {
  const night = await makeBatch([], GREEN);
  const defaults = { ...TOGETHER, 'together-timeout': '1s', verify: 'if [ -e a.md -a -e b.md ]; then sleep 300; fi' };
  const { batch } = await night.run([note('a'), note('b')], {}, defaults);
  expect(batch).toMatchObject({ final: true, together: { safe: [], unfinished: 'It reached together-timeout.' } });
  expect(fs.readFileSync(`${night.out}/summary.md`, 'utf8')).toContain('did not finish');
  expect([processesOf(night), treesOf(night)]).toEqual([[], []]);
});
