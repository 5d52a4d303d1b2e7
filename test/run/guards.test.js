import fs from 'node:fs';
import { expect, test } from 'vitest';
import { BUGGY, DONE, FIX, GREEN, SUM_FIXED, says, write } from '../support/moves.js';
import { API_KEY, everythingIn, writeFiles } from '../support/scratch.js';
import { makeWorld } from '../support/world.js';

const FIXED = write('sum.js', SUM_FIXED).shell;
const TOKEN = 'made-up-deploy-token-0123456789';

test.each([
  ['a missing prompt file', { prompt: [], 'prompt-file': 'nope.md' }, 'invalid-settings', /nope\.md/],
  ['a mistyped flag', { verfy: 'x' }, 'invalid-settings', /Did you mean verify/],
  ['an unknown base', { base: 'nope' }, 'invalid-settings', /base "nope"/],
  ['a missing working directory', { 'working-directory': 'sum.js' }, 'invalid-settings', /not a folder/],
  ['nowhere to publish', { publish: 'pr' }, 'invalid-settings', /GITHUB_REPOSITORY/],
  ['broken setup', { setup: 'echo no registry; exit 3' }, 'setup-failed', /exit code 3.*no registry/],
  ['a flag without its value', { model: true }, 'invalid-settings', /--model needs a value/],
  [
    'a mistyped check beside expected files',
    { verify: 'nodee sum.js', 'expect-files': '*.js' },
    'check-not-found',
    /nodee/,
  ],
  ['a mistyped check', { verify: 'nod --test' }, 'check-not-found', /nod/],
  ['a missing npm script', { verify: 'npm run tset' }, 'check-not-found', /tset/],
])('%s costs nothing and replaces a stale verdict', async (_, settings, code, message) => {
  const world = await makeWorld(BUGGY, [FIX, DONE]);
  writeFiles(world.out, {
    'verdict.json': '{"outcome":"passed","run":{"id":"earlier"}}',
    'diff.patch': 'earlier work',
  });
  const result = await world.run(settings);
  expect(result).toMatchObject({ code: 2, outcome: 'error', codes: [code] });
  expect(result.verdict.summary).toMatch(message);
  expect(world.model.requests).toEqual([]);
  expect(fs.existsSync(`${world.out}/diff.patch`)).toBe(false);
  expect(fs.readFileSync(`${world.state}/runs/earlier/diff.patch`, 'utf8')).toBe('earlier work');
});

test.each([
  [
    'an ignored file',
    `${write('generated/add.js', SUM_FIXED).shell}; echo "module.exports = require('./generated/add');" > sum.js`,
  ],
  ['a link into its own tree', `${write('generated/add.js', SUM_FIXED).shell}; ln -sf "$PWD/generated/add.js" sum.js`],
  [
    'a file that it planted in the check tree',
    `mkdir ../../check/generated; cp sum.js ../../check/generated/add.js; echo "module.exports = require('./generated/add');" > sum.js`,
  ],
])('work that leans on %s fails in the clean clone', async (_, command) => {
  const world = await makeWorld(GREEN);
  expect(await world.run({ 'worker-command': command })).toMatchObject({ outcome: 'failed', paths: ['sum.js'] });
});

test('setup runs in each tree, and its exports hold there; setup-once runs once', async () => {
  const world = await makeWorld({ 'app/a.txt': 'a', '.gitignore': 'bin\n' });
  world.env.NPM_TOKEN = TOKEN;
  const { outcome, paths } = await world.run({
    'working-directory': 'app',
    'setup-once': 'echo once >> "$SCRATCH/count"; echo DATABASE=up >> "$GITHUB_ENV"',
    setup: [
      'mkdir bin && printf "#!/bin/sh\\npwd" > bin/where && chmod +x bin/where && echo "$PWD/bin" >> "$GITHUB_PATH"',
      'test -n "$NPM_TOKEN" && echo "HERE=$(where)" >> "$GITHUB_ENV"',
    ],
    'setup-env': 'NPM_TOKEN',
    'verify-env': 'ONLY=checks',
    'worker-command': 'test "$HERE:$DATABASE:$ONLY$NPM_TOKEN" = "$(where):up:" && echo b > a.txt',
    verify: 'test "$HERE:$DATABASE:$ONLY$NPM_TOKEN$GITHUB_ENV" = "$PWD:up:checks"',
  });
  expect([outcome, paths]).toEqual(['passed', ['app/a.txt']]);
  expect(fs.readFileSync(`${world.dir}/count`, 'utf8')).toBe('once\n');
});

test('no secret reaches the worker, the checks or the run folder', async () => {
  const world = await makeWorld(BUGGY, [
    { shell: 'env; cat "$SCRATCH/leak"' },
    FIX,
    says({ summary: `I saw ${TOKEN}` }),
  ]);
  world.env.DEPLOY_TOKEN = TOKEN;
  fs.writeFileSync(`${world.dir}/leak`, `${TOKEN}\n`);
  const { outcome, output } = await world.run({
    'verify-sandbox': false,
    'readable-paths': `${world.dir}/leak`,
    verify: ['node --test', 'env | tee "$SCRATCH/check-env"; cat "$SCRATCH/leak"'],
  });
  const seen = [output, everythingIn(world.out), fs.readFileSync(`${world.dir}/check-env`)].join();
  expect(outcome).toBe('passed');
  expect(seen).toContain('[redacted]');
  expect(seen).not.toContain(TOKEN);
  expect(seen + JSON.stringify(world.model.requests.map(({ body }) => body))).not.toContain(API_KEY);
  expect(world.model.requests[0].headers.authorization).toBe(`Bearer ${API_KEY}`);
});

test.each([
  ['text', `echo ${TOKEN} > config.txt`],
  ['binary', `printf '\\0%s' ${TOKEN} > config.txt`],
])('a secret in a %s file fails the run, and the rest of the work is kept', async (_, leak) => {
  const world = await makeWorld(BUGGY);
  world.env.DEPLOY_TOKEN = TOKEN;
  const { verdict, codes } = await world.run({ 'worker-command': `${FIXED}; ${leak}` });
  expect([verdict.outcome, codes]).toEqual(['failed', ['secret-in-patch']]);
  const applied = world.applyPatch(verdict);
  expect(applied.tree).toBe(verdict.patch.tree);
  expect(fs.readFileSync(`${applied.dir}/config.txt`, 'utf8')).toContain('[redacted]');
  expect(everythingIn(world.out)).not.toContain(TOKEN);
});

test('verify-sandbox keeps the checks from writing outside their tree', async () => {
  const world = await makeWorld(BUGGY, [FIX, DONE]);
  const { verdict } = await world.run({
    'verify-sandbox': true,
    verify: ['node --test', '! touch "$SCRATCH/escaped"'],
  });
  expect(verdict).toMatchObject({ outcome: 'passed', verification: { tests: { fixed: ['adds'] } } });
});
