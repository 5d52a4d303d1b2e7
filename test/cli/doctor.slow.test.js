import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { startGitHub } from '../support/github-stand-in.js';
import { BUGGY } from '../support/moves.js';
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

async function runChecks(world, settings) {
  const { code, stdout } = await world.cli(['doctor', '--json', ...flags({ 'run-checks': true, ...settings })]).done;
  const results = JSON.parse(stdout).checks.filter(({ name }) => name === 'checks');
  return { code, said: results.map(({ status, message }) => `${status}: ${message}`) };
}
const matching = (...patterns) => patterns.map((pattern) => expect.stringMatching(pattern));

test('--run-checks only warns of a red base and of a service that the worker cannot reach, and leaves no run', async () => {
  const service = net.createServer((socket) => socket.end()).listen(0, '127.0.0.1');
  await once(service, 'listening');
  onTestFinished(() => service.close());
  const connect = `await require('node:events').once(require('node:net').connect(${service.address().port}, '127.0.0.1').resume(), 'end');`;
  const world = await makeWorld({
    ...BUGGY,
    'db.test.js': `require('node:test')('connects', async () => { ${connect} });`,
  });
  const verify = ['test -f built', 'node --test db.test.js', 'node --test sum.test.js', 'node --test'];
  expect(await runChecks(world, { setup: 'touch built', verify })).toEqual({
    code: 0,
    said: matching(
      /^ok: "test -f built"/,
      /^ok: "node --test db/,
      /^warning: The worker cannot run "node --test db.*network.*ECONNREFUSED/,
      /^warning: .*red on the base\. Failing: .*adds$/,
      /^warning: "node --test" is red on the base\. Failing: .*adds$/,
      /^warning: The worker cannot run "node --test"/,
    ),
  });
  expect(fs.readdirSync(world.state).filter((name) => /runs|active|finished/.test(name))).toEqual([]);
});

test.each([
  [{ verify: 'touch "$HOME/file"' }, /better outside the sandbox.*writable-paths/],
  [{ verify: 'no-such-runner' }, /no-such-runner.*expect-files/],
  [{ verify: 'node --test', install: 'exit 7', 'worker-command': 'my-agent' }, /exit 7/],
])('--run-checks fails on %j, as a run would', async (settings, cause) => {
  const { code, said } = await runChecks(await makeWorld(BUGGY), settings);
  expect([code, said]).toEqual([2, matching(cause)]);
  expect(said[0]).toMatch(/^failed: .* The logs are in /);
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
