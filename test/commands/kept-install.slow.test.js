import fs from 'node:fs';
import { expect, test } from 'vitest';
import { git, writeFiles } from '../support/scratch.js';
import { makeWorld } from '../support/world.js';

const FILES = { '.gitignore': 'deps/\n.venv/\n', 'package.json': '{}\n', 'notes.md': 'notes\n' };
const COUNT = 'echo >> "$SCRATCH/installs"';

/** Gives a function that makes a run and tells how many installs that took. */
function counting(world, defaults) {
  return async (settings) => {
    const count = () => (fs.existsSync(`${world.dir}/installs`) ? fs.statSync(`${world.dir}/installs`).size : 0);
    const before = count();
    const { outcome, output } = await world.run({
      'worker-command': 'echo more >> notes.md',
      ...defaults,
      ...settings,
    });
    expect(outcome, output).toBe('passed');
    return count() - before;
  };
}

test('an install serves later runs, until something changes that could change it', async () => {
  const world = await makeWorld(FILES);
  const reusable = () => fs.readdirSync(`${world.state}/reusable`).map((name) => `${world.state}/reusable/${name}`);
  const kept = () => reusable().filter((dir) => dir.includes('/reusable/install-'));
  const installsOf = counting(world, {
    install: `${COUNT}; mkdir deps; cp package.json deps/seen`,
    verify: 'cmp package.json deps/seen && grep notes notes.md',
  });
  expect([await installsOf(), await installsOf()]).toEqual([1, 0]);

  fs.writeFileSync(`${kept()[0]}/files/deps/seen`, 'touched');
  expect(await installsOf()).toBe(1);
  writeFiles(world.env.HOME, { '.npmrc': 'omit=dev\n' });
  expect(await installsOf()).toBe(1);
  writeFiles(world.repo, { 'package.json': '{ "name": "new" }\n' });
  git(world.repo, 'commit', '-qam', 'more');
  expect(await installsOf()).toBe(1);

  await installsOf({ 'worker-command': 'echo " " >> package.json' });
  expect(kept().map((dir) => fs.readFileSync(`${dir}/files/deps/seen`, 'utf8'))).toEqual(['{}\n', '{}\n']);
  await world.cli(['clean']).done;
  expect(reusable()).toEqual([]);
});

test("a virtualenv, which names its tree, is moved to the next run's", async () => {
  const here = '. .venv/bin/activate && test "$(command -v python)" = "$PWD/.venv/bin/python" && python -c ""';
  const installsOf = counting(await makeWorld(FILES), {
    install: `${COUNT}; python3 -m venv --without-pip .venv`,
    'worker-command': `${here} && echo more >> notes.md`,
    verify: here,
  });
  expect([await installsOf(), await installsOf()]).toEqual([2, 0]);
});
