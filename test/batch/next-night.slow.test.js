import fs from 'node:fs';
import { expect, test } from 'vitest';
import { GREEN } from '../support/moves.js';
import { git, readJson, writeFiles } from '../support/scratch.js';
import { makeBatch, task } from './night.js';

const QUICK = { verify: 'test -e sum.js' };
const IN_TWO_NIGHTS = task(
  'plan',
  'if grep -qs half plan.md; then echo rest >> plan.md; else echo half > plan.md; exit 1; fi',
);

test('a half-done task goes on from its patch in a new folder, and starts afresh once that conflicts', async () => {
  const night = await makeBatch([], GREEN);
  const run = async (out) => {
    await night.start([IN_TWO_NIGHTS], { out }, QUICK).done;
    return readJson(out, 'plan/verdict.json');
  };
  expect((await run(`${night.out}1`)).outcome).toBe('stranded-passing');
  expect(await run(`${night.out}2`)).toMatchObject({ outcome: 'passed', patch: { additions: 2 } });

  // Finished work is not continued, so this leaves a half-done patch again.
  expect((await run(`${night.out}3`)).outcome).toBe('stranded-passing');
  writeFiles(night.repo, { 'plan.md': 'by hand\n' });
  git(night.repo, 'add', '-A');
  git(night.repo, 'commit', '-qm', 'plan');
  expect((await run(`${night.out}4`)).reasons.map(({ code }) => code)).toContain('started-afresh');
});

test('accepting a patch with allow-test-edits pays for no new worker', async () => {
  const night = await makeBatch([], GREEN);
  const removal = task('drop', 'rm shout.js shout.test.js');
  expect((await night.run([removal])).outcomes).toEqual(['needs-review']);
  const { outcomes, batch } = await night.run([{ ...removal, 'allow-test-edits': 'shout.test.js' }]);
  expect([outcomes, night.linesOf('worked'), batch.tasks[0].tokens]).toEqual([['passed'], ['drop'], 0]);
});

test("the user's files outlast every night, even in a folder that is named like a task", async () => {
  const night = await makeBatch([], GREEN);
  const own = { 'summary.md': 'mine', 'docs/guide.md': 'mine', 'docs/prompt.md': 'mine', 'docs/logs/app.log': 'mine' };
  writeFiles(night.out, own);
  for (const prompt of ['One', 'Two']) {
    expect((await night.run([task('docs', 'echo x > notes.md', { prompt })], {}, QUICK)).outcomes).toEqual(['passed']);
  }
  for (const name of Object.keys(own)) expect(fs.readFileSync(`${night.out}/${name}`, 'utf8')).toBe('mine');
  expect(fs.readFileSync(`${night.out}/codex-verdict.summary.md`, 'utf8')).toContain('1 task');
});
