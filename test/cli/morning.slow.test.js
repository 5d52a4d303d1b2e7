import fs from 'node:fs';
import { expect, test } from 'vitest';
import { COUNTER } from '../run/direct.js';
import { git, readJson, writeFiles } from '../support/scratch.js';
import { makeWorld } from '../support/world.js';

const TASKS = `defaults: { verify: 'test ! -e a.md -o ! -e b.md', scope: '*.md' }
tasks:
  - { id: first, prompt: Write a., worker-command: echo a > a.md }
  - { id: clashing, prompt: Write b., worker-command: echo b > b.md }
  - { id: astray, prompt: Count., worker-command: echo 1 > count.txt }
  - { id: last, prompt: Write c., worker-command: echo c > c.md }
`;

test('a batch is shown, judged again and committed, whole or by task', async () => {
  const world = await makeWorld(COUNTER);
  const cli = (...args) => world.cli(args).done;
  writeFiles(world.dir, { 'tasks.yml': TASKS, 'home/.gitconfig': '[user]\nname = Me\nemail = me@example.invalid\n' });
  await cli('batch', '../tasks.yml', '--out', '../night');
  const batch = readJson(world.dir, 'night/batch.json');
  expect(JSON.parse((await cli('show', '../night', '--json')).stdout)).toEqual(batch);
  expect((await cli('show', 'astray')).stdout).toContain('outside scope');

  const judged = await cli('judge', '--from', '../night', '--only', 'astray,last', '--scope', '*', '--json');
  expect([judged.code, JSON.parse(judged.stdout).map(({ run }) => run.task)]).toEqual([0, ['astray', 'last']]);
  expect(readJson(world.dir, 'night/batch.json')).toEqual(batch);

  const applied = await cli('apply', '../night', '--commit');
  expect(applied).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('Left out: clashing (passed, but clashes), astray (failed)'),
  });
  await cli('judge', '--from', 'astray', '--timeout', 'soon');
  expect((await cli('apply', 'astray', '--commit')).stderr, 'a refused run hides no work').toContain(
    'the passed patch of astray',
  );
  expect(git(world.repo, 'log', '--reverse', '--format=%s')).toBe('base\nWrite a.\nWrite c.\nCount.');
  expect(git(world.repo, 'status', '--short')).toBe('');

  fs.cpSync(`${world.dir}/night/clashing`, `${world.dir}/night/last`, { recursive: true });
  expect((await cli('apply', '../night')).stderr).toContain('no longer holds the run that the batch checked');
});

test('--help explains the usual flags and names the rest, which --help-all explains', async () => {
  const world = await makeWorld(COUNTER);
  const [short, long] = await Promise.all(['--help', '--help-all'].map((flag) => world.cli(['run', flag]).done));
  const explained = ({ stdout }) => stdout.match(/^ {2}--[\w-]+(?= [<[])/gm).map((flag) => flag.trim());
  expect([short.code, long.code, explained(short).length]).toEqual([0, 0, 14]);
  expect(short.stdout.split(/\s+/)).toEqual(expect.arrayContaining(explained(long)));
  expect(explained(long)).toContain('--hidden-verify');
});
