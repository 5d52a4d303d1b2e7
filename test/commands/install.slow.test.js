import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { flags, readJson, until } from '../support/scratch.js';
import { makeWorld } from '../support/world.js';

const FILES = {
  '.gitignore': 'deps/\n',
  'package.json': '{ "name": "app" }\n',
  'src/value.txt': 'good\n',
  'notes.md': 'notes\n',
};
const COUNT = 'echo >> "$SCRATCH/installs"';
const DEP = `${COUNT}; mkdir deps; echo good > deps/dep`;
const NOTE = 'echo more >> notes.md';
const installs = (world) => fs.readFileSync(path.join(world.dir, 'installs'), 'utf8').length;

async function run(settings, files = FILES) {
  const world = await makeWorld(files);
  const result = await world.run({ 'worker-command': NOTE, ...settings });
  return { ...result, world, installs: installs(world) };
}

test('one install serves every tree, with its exports, and nothing that touched a copy answers', async () => {
  const { outcome, output, installs, world, paths } = await run({
    install: `${DEP}; echo locked >> package.json; rm src/value.txt; echo "DEPS=$PWD/deps" >> "$GITHUB_ENV"`,
    'worker-command': `grep good "$DEPS/dep" && test "$DEPS" = "$PWD/deps" && echo bad > deps/dep && ${NOTE}`,
    verify: [
      'grep good "$DEPS/dep" && test "$DEPS" = "$PWD/deps" && grep locked package.json && test ! -e src/value.txt',
      'test ! -e deps/added && touch deps/added && touch -r deps/dep time && echo evil > deps/dep && touch -r time deps/dep && rm time',
    ],
  });
  expect([outcome, installs, paths], output).toEqual(['passed', 1, ['notes.md']]);
  await until(() => fs.readdirSync(path.join(world.state, 'installs')).length === 0);
});

test("what a round adds to the install is gone in the next, which keeps the install's files", async () => {
  const { outcome, output, world } = await run({
    install: DEP,
    verify: 'mkdir deps/cache && ls -i deps/dep >> "$SCRATCH/inodes"',
  });
  expect(outcome, output).toBe('passed');
  const [base, patched] = fs.readFileSync(path.join(world.dir, 'inodes'), 'utf8').split('\n');
  expect(patched).toBe(base);
});

test.each([
  ['a manifest', 'cp package.json deps/built', 'echo bad >> package.json'],
  ['a new file of configuration', 'if test -e .npmrc; then echo bad; fi > deps/built', 'touch .npmrc'],
  ['a file that it asks git for', 'git ls-files src > deps/built', 'touch src/bad'],
  ['a file that it looks for', 'if test -f src/local.cfg; then echo bad; fi > deps/built', 'touch src/local.cfg'],
  ['a folder that it looks in', 'cat plugins/* > deps/built || true', 'mkdir plugins; echo bad > plugins/one'],
  ['a source file that it reads', 'tr -d x < src/value.txt > deps/built', 'echo bad > src/value.txt'],
  ['a source file that it links', 'ln src/value.txt deps/built', 'echo bad > src/value.txt'],
  ['a folder that it lists', 'ls src > deps/built', 'touch src/bad'],
  ['what it takes from git', 'git show HEAD:src/value.txt > deps/built', 'echo bad > src/value.txt'],
])('a change to %s is installed', async (_, build, edit) => {
  const { outcome, output, installs } = await run({
    install: `${DEP}; ${build}`,
    'worker-command': edit,
    verify: 'if grep bad deps/built; then exit 1; fi',
    'flaky-retries': 0,
  });
  expect(outcome, output).toBe('failed');
  expect(installs).toBeGreaterThan(1);
});

test.each([
  ['a file', 'echo "$PWD" > deps/home', 'test "$(cat deps/home)" = "$PWD"'],
  ['a link', 'ln -s "$PWD" deps/home', 'test deps/home -ef .'],
])(
  'an install that names its tree in %s is made once for the worker and once for the checks',
  async (_, ties, here) => {
    const { outcome, output, installs } = await run({
      install: `${DEP}; ${ties}`,
      'worker-command': `${here} && ${NOTE}`,
      verify: here,
    });
    expect([outcome, installs], output).toEqual(['passed', 2]);
  },
);

test('an install outside the tree is made again after a worker that could have changed it', async () => {
  const { outcome, output, installs } = await run({
    install: `${COUNT}; echo good > "$SCRATCH/dep"`,
    'worker-command': `echo bad > "$SCRATCH/dep"; ${NOTE}`,
    verify: 'grep good "$SCRATCH/dep"',
  });
  expect([outcome, installs], output).toEqual(['passed', 2]);
});

test('an install that leaves a process runs in every tree', async () => {
  const alive = 'kill -0 "$(cat deps/pid)"';
  const { outcome, output, installs } = await run({
    install: `${DEP}; sleep 60 >/dev/null 2>&1 & echo $! > deps/pid`,
    'worker-command': `${alive} && ${NOTE}`,
    verify: alive,
  });
  expect([outcome, installs], output).toEqual(['passed', 3]);
});

test('an install that fails on the base refuses the run, and is named', async () => {
  const { outcome, verdict } = await run({ install: `${COUNT}; exit 3`, verify: 'true' });
  expect([outcome, verdict.reasons[0].code]).toEqual(['error', 'setup-failed']);
  expect(verdict.reasons[0].message).toMatch(/install ".*" failed with exit code 3/);
});

test('the tasks of a batch share one install', async () => {
  const world = await makeWorld(FILES);
  const defaults = { install: DEP, 'worker-command': `rm deps/dep && ${NOTE}`, verify: 'grep good deps/dep' };
  const tasks = ['a', 'b', 'c'].map((id) => ({ id, prompt: id }));
  fs.writeFileSync(`${world.dir}/tasks.yml`, JSON.stringify({ defaults, tasks }));
  const { output } = await world.cli(['batch', `${world.dir}/tasks.yml`, ...flags({ out: world.out })]).done;
  const outcomes = readJson(world.out, 'batch.json').tasks.map(({ outcome }) => outcome);
  expect([outcomes, installs(world)], output).toEqual([['passed', 'passed', 'passed'], 1]);
});
