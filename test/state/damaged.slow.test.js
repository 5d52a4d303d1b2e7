import fs from 'node:fs';
import { expect, test } from 'vitest';
import { COUNT, COUNTER } from '../run/direct.js';
import { readJson, until } from '../support/scratch.js';
import { makeWorld } from '../support/world.js';

/** A killed run, with these files of the state folder emptied as by a power cut. */
async function damaged(...files) {
  const world = await makeWorld(COUNTER);
  const run = world.start({
    verify: 'grep -q 1 count.txt',
    'worker-command': `${COUNT}; touch "$SCRATCH/ready"; sleep 300`,
  });
  await until(() => fs.existsSync(`${world.dir}/ready`));
  run.child.kill('SIGKILL');
  await run.done;
  const { id } = readJson(world.out, 'verdict.json').run;
  for (const file of files) fs.writeFileSync(`${world.state}/${file.replace('ID', id)}`, '\0\0');
  return { ...world, id };
}

test.each([
  [['trees/ID/checkpoint.json', 'trees/ID/store.git/source.json', 'active/ID.json'], 'stranded-passing'],
  [['active/ID.json', 'trees/ID/record.json'], 'stranded-passing'],
  [['settings/ID.json'], 'unverified'],
])('the work is recovered without %j', async (files, outcome) => {
  const world = await damaged(...files);
  const { code, stdout } = await world.cli(['recover', '--json']).done;
  const [{ verdict, out }] = JSON.parse(stdout);
  expect([code, verdict.outcome, verdict.run.id]).toEqual([0, outcome, world.id]);
  expect(fs.readFileSync(`${out}/diff.patch`, 'utf8')).toContain('+1');
});

test('a run of which too much is lost keeps its worktree, and recover says where', async () => {
  const world = await damaged('trees/ID/checkpoint.json');
  fs.rmSync(world.out, { recursive: true });
  expect(await world.cli(['recover']).done).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(`Its work is in ${world.state}/trees/${world.id}`),
  });
  expect(fs.readFileSync(`${world.state}/trees/${world.id}/worker/tree/count.txt`, 'utf8')).toBe('1\n');
});
