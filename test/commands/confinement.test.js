import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { privateCaches } from '../../src/commands/caches.ts';
import { fileAccess } from '../../src/commands/file-access.ts';
import { confinesChecks } from '../../src/run/checks.ts';
import { stepVariables } from '../../src/run/context.ts';
import { resolveSettings } from '../../src/settings/resolve.ts';
import { knownSecrets } from '../../src/settings/secrets.ts';
import { isInside } from '../../src/system/files.ts';
import { failsOnlyInside } from '../../src/verify/sandbox-faults.ts';
import { withHarmlessExports } from '../../src/worker/environment.ts';
import { writeFiles } from '../support/scratch.js';

const settingsOf = (layer, purpose = 'judge') => resolveSettings([layer], purpose).settings;
const KEY = { 'openai-api-key': 'sk-made-up' };
const FROM = { stage: 'judge', from: { run: 'earlier' } };
const PULL = { stage: 'judge', earlierWork: { from: 'a', to: 'b' } };

test.each([
  [{ stage: 'all' }, {}, true],
  [{ stage: 'all' }, { 'verify-sandbox': false }, false],
  [{ stage: 'all' }, { 'worker-command': 'agent' }, false],
  [{ stage: 'all' }, { 'worker-command': 'agent', 'verify-sandbox': true }, true],
  [{ stage: 'work' }, { 'verify-sandbox': false }, true],
  [{ stage: 'verify' }, {}, false],
  [{ stage: 'verify' }, KEY, true],
  [{ stage: 'baseline' }, KEY, true],
  [{ stage: 'judge' }, KEY, false],
  [FROM, {}, true],
  [FROM, { sandbox: 'danger-full-access' }, false],
  [{ ...FROM, earlier: { verdict: { worker: null } } }, {}, false],
  [PULL, {}, true],
  [PULL, { needs: '{}' }, false],
  [PULL, { needs: '{}', ...KEY }, true],
])('for %j with %j, checks are sandboxed: %s', (occasion, layer, expected) => {
  expect(confinesChecks(settingsOf(layer), occasion)).toBe(expected);
});

const GREEN = { exitCode: 0, timedOut: false, reading: null, cutShort: null, notFound: null };
const UNREAD = { ...GREEN, exitCode: 1 };
const failing = (...ids) => ({
  ...UNREAD,
  reading: { doubt: null, cases: ids.map((id) => ({ id, kind: 'test', status: 'failed' })) },
});

test.each([
  ['the same failure', [failing('a')], failing('a'), null],
  ['one more', [failing('a', 'b'), failing('a', 'b')], failing('a'), ['b']],
  ['a flake', [failing('a', 'b'), failing('a')], failing('a'), null],
  ['a download that has been made since', [UNREAD, failing('a')], failing('a'), null],
  ['a crash', [UNREAD, UNREAD], GREEN, []],
  ['a crash that hides a failure', [UNREAD, UNREAD], failing('a'), []],
  ['a crash in both', [UNREAD], UNREAD, null],
  ['a hidden program', [{ ...UNREAD, notFound: {} }], UNREAD, []],
  ['a missing program', [{ ...UNREAD, notFound: {} }], { ...UNREAD, notFound: {} }, null],
])("with %s, the sandbox's own failures are found", (_, inside, outside, expected) => {
  expect(failsOnlyInside(inside, outside)).toEqual(expected);
});

test('what sandboxed code exports neither steers the launch nor opens a folder', () => {
  const exported = {
    PATH: '/tree/.venv/bin:/home/u/.ssh:/tree/../home:/usr/bin',
    JAVA_HOME: '/home/u/.aws',
    LD_PRELOAD: '/tree/evil.so',
    URL: 'postgres://localhost/app',
  };
  expect(withHarmlessExports({ PATH: '/usr/bin' }, exported, ['/tree'])).toEqual({
    PATH: '/tree/.venv/bin:/usr/bin',
    URL: 'postgres://localhost/app',
  });
});

function machineWith(files, layer = {}, variables = () => ({})) {
  const dir = fs.realpathSync(fs.mkdtempSync('/var/tmp/verdict-test-'));
  onTestFinished(() => fs.rmSync(dir, { recursive: true }));
  const HOME = path.join(dir, 'home');
  writeFiles(HOME, files);
  const scratch = `${HOME}/.local/state/codex-verdict/trees/own`;
  const store = { dir: `${scratch}/store.git`, source: { root: `${HOME}/app` } };
  const env = { HOME, ...variables(HOME) };
  const context = { settings: settingsOf(layer), store, scratch, env, writable: [], unreadable: [] };
  const { readable, unreadable } = fileAccess(context, { env, readable: [], writable: [scratch], privateFiles: [] });
  const isIn = (roots, file) => roots.some((root) => isInside(root, path.join(HOME, file)));
  return {
    context,
    env,
    canRead: Object.keys(files).filter((file) => isIn(readable, file) && !isIn(unreadable, file)),
  };
}

test.each([
  ['registry=https://mirror.invalid/npm/\n', true],
  ['registry=https://mirror.invalid/\n//mirror.invalid/:_authToken=x\n', false],
  ['registry=https://me:x@mirror.invalid/\n', false],
  ['registry=https://mirror.invalid/k7Gq2mXw9LpZ4tRv/npm/\n', false],
  ['anything else', false],
])('an .npmrc with %j can be read: %s', (text, expected) => {
  expect(machineWith({ '.npmrc': text }).canRead.length > 0).toBe(expected);
});

test("a folder on PATH opens no repository around it, and the checkout's virtualenv opens nothing else there", () => {
  const open = ['dotfiles/bin/tool', 'dotfiles/lib/part', 'app/.venv/bin/python', 'app/.venv/lib/part'];
  const closed = ['dotfiles/.git/config', 'dotfiles/keys', 'app/.env', 'app/.venv/pip.conf'];
  const files = Object.fromEntries([...open, ...closed].map((file) => [file, '']));
  const onPath = (home) => ({ PATH: `${home}/dotfiles/bin:${home}/app/.venv/bin`, PYTHONPATH: `${home}/app` });
  expect(machineWith(files, {}, onPath).canRead).toEqual(open);
});

test("readable-paths opens the home, and still not another run's tree", () => {
  const files = { notes: '', '.local/state/codex-verdict/trees/other/file': '' };
  expect(machineWith(files, { 'readable-paths': '~' }).canRead).toEqual(['notes']);
});

test("Poetry's and Deno's folders stay where install filled them, and npm gets no variable that it does not know", () => {
  const { context, env } = machineWith({ '.cache/pypoetry/virtualenvs/app/x': '', '.cache/deno/x': '' });
  const variables = privateCaches(context, `${context.scratch}/cache`, env, `${context.scratch}/tree`);
  expect(variables).toMatchObject({
    POETRY_VIRTUALENVS_PATH: `${env.HOME}/.cache/pypoetry/virtualenvs`,
    DENO_DIR: `${env.HOME}/.cache/deno`,
  });
  expect(Object.keys(variables).filter((name) => name.startsWith('npm_'))).toEqual(['npm_config_cache']);
});

test.each([
  [{}, 'true'],
  [{ env: 'CI=false' }, 'false'],
  [{ env: 'CI' }, 'mine'],
  [{ 'verify-env': 'CI=' }, ''],
])('with %j, checks get CI=%s', (layer, expected) => {
  expect(stepVariables(settingsOf(layer), { CI: 'mine' }).verifyEnv.CI).toBe(expected);
});

test.each([
  ['pip install -i https://me:MadeUp0123@index.invalid/simple x', ['MadeUp0123']],
  ['pip install -i "https://me:$INDEX_PASSWORD1@index.invalid/simple" x', []],
  ['psql postgres://postgres:postgres@localhost/test', []],
])('the secrets in %s are %j', (install, expected) => {
  expect([...new Set(knownSecrets(settingsOf({ install }), {}).map(({ value }) => value))]).toEqual(expected);
});
