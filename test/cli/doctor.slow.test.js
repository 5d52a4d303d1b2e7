import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { startGitHub } from '../support/github-stand-in.js';
import { BUGGY, nodeTest } from '../support/moves.js';
import { flags, writeFiles } from '../support/scratch.js';
import { makeWorld } from '../support/world.js';

async function doctor(world, settings = {}) {
  const { code, stdout } = await world.cli(['doctor', '--json', ...flags(settings)]).done;
  const { checks } = JSON.parse(stdout);
  const failures = checks.filter(({ status }) => status === 'failed').map(({ name, message }) => `${name}: ${message}`);
  return { code, failures, statuses: Object.fromEntries(checks.map(({ name, status }) => [name, status])) };
}

test('gives every failure with its remedy', async () => {
  const world = await makeWorld(BUGGY);
  delete world.env.OPENAI_API_KEY;
  const { code, failures } = await doctor(world, {
    base: 'nowhere',
    timeout: 30,
    'prompt-file': 'no.md',
    publish: 'pr',
  });
  expect(code).toBe(2);
  expect(failures).toEqual(
    [
      /^git: .*fetch it first/,
      /^settings: timeout: .*30m/,
      /^settings: prompt-file/,
      /^sign-in: .*codex login/,
      /^github: .*GITHUB_TOKEN/,
    ].map((pattern) => expect.stringMatching(pattern)),
  );
});

test('says once that a folder is no checkout', async () => {
  const world = await makeWorld(BUGGY);
  const { failures } = await doctor(world, { repo: world.dir, 'worker-command': 'my-agent' });
  expect(failures).toEqual([expect.stringMatching(/^git: .*--repo/)]);
});

test.each([
  ['does not run', 'exit 1', /^codex: .*Install it again/],
  [
    'has a dead sandbox',
    '[ "$1" = --version ] && { echo codex-cli 1.0.0; exit; }; echo "bwrap: No permissions"; exit 1',
    /^sandbox: .*user namespaces/,
  ],
])('finds a Codex that %s', async (_name, script, failure) => {
  const world = await makeWorld(BUGGY);
  fs.writeFileSync(path.join(world.dir, 'codex'), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  world.env.PATH = `${world.dir}:${world.env.PATH}`;
  expect((await doctor(world)).failures).toEqual([expect.stringMatching(failure)]);
});

test('checks a task file, and only what its tasks need', async () => {
  const world = await makeWorld({
    'good.yml': 'tasks:\n  - {id: a, prompt: A, worker-command: my-agent}\n',
    'bad.yml': 'tasks:\n  - {id: a, prompt: A, verfy: x}\n',
  });
  expect(await doctor(world, { 'tasks-file': 'good.yml' })).toMatchObject({
    code: 0,
    statuses: { settings: 'ok', codex: 'skipped', sandbox: 'skipped', 'sign-in': 'skipped' },
  });
  expect((await doctor(world, { 'tasks-file': 'bad.yml' })).failures).toEqual([
    expect.stringContaining('bad.yml:2: verfy'),
  ]);
});

test('tries the GitHub token when something is to be published', async () => {
  const world = await makeWorld(BUGGY);
  const github = await startGitHub({ from: world.repo });
  onTestFinished(() => github.close());
  Object.assign(world.env, github.env);
  const settings = { publish: 'pr', 'worker-command': 'my-agent' };
  expect((await doctor(world, settings)).statuses.github).toBe('ok');
  expect((await doctor(world, { ...settings, token: 'made-up' })).statuses.github).toBe('failed');
});

test("--run-checks names the checks that only the worker's sandbox breaks, and leaves no run", async () => {
  const world = await makeWorld({
    ...BUGGY,
    'home.test.js': nodeTest('writes home', "require('node:fs').writeFileSync(process.env.HOME + '/file', '');"),
  });
  const verify = ['test -f built', 'touch "$HOME/file"', 'node --test sum.test.js', 'node --test'];
  const { code, stdout } = await world.cli([
    'doctor',
    '--json',
    ...flags({ 'run-checks': true, setup: 'touch built', verify }),
  ]).done;
  const results = JSON.parse(stdout).checks.filter(({ name }) => name === 'checks');
  expect(results.map(({ status, message }) => `${status}: ${message}`)).toEqual(
    [
      /^ok: .*inside and outside/,
      /^failed: .*writable-paths.*No such file/,
      /^warning: .*red on the base.*Failing: .*adds$/,
      /^failed: .*2 failing tests in the worker's sandbox, and 1 outside/,
    ].map((pattern) => expect.stringMatching(pattern)),
  );
  expect([code, fs.readdirSync(world.state).filter((name) => /runs|active|finished/.test(name))]).toEqual([2, []]);
});

test('warns of an editable install of the checkout', async () => {
  const world = await makeWorld(BUGGY);
  const venv = path.join(world.dir, 'venv');
  writeFiles(venv, {
    'pyvenv.cfg': '',
    'bin/python': '',
    'lib/python3.12/site-packages/__editable__.app.pth': `${world.repo}\n`,
  });
  Object.assign(world.env, { VIRTUAL_ENV: venv, PATH: `${venv}/bin:${world.env.PATH}` });
  expect((await doctor(world, { 'worker-command': 'my-agent' })).statuses.installs).toBe('warning');
});
