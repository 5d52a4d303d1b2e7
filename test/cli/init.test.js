import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { resolveSettings } from '../../src/settings/resolve.ts';
import { ROOT } from '../support/scratch.js';
import { lacks } from '../support/tools.js';
import { makeWorld } from '../support/world.js';

const FILE = '.github/workflows/codex-task.yml';
const manifest = (scripts, more = {}) => ({ 'package.json': JSON.stringify({ scripts, ...more }) });
const PYTEST = 'python -m pytest -rA --continue-on-collection-errors';

async function init(files, ...args) {
  const world = await makeWorld(files);
  const exit = await world.cli(['init', ...args]).done;
  const read = () => fs.readFileSync(path.join(world.repo, FILE), 'utf8');
  return { ...exit, world, read, job: () => parse(read()).jobs.task };
}

test.each([
  [
    'npm',
    { ...manifest({ test: 'jest', lint: 'eslint .' }), 'package-lock.json': '{}' },
    'npm ci',
    ['npm run lint', 'npm test'],
  ],
  [
    'a chain of scripts',
    manifest({ test: 'npm run lint && npm run unit', lint: 'eslint .' }),
    'npm install',
    ['npm run lint', 'npm run unit'],
  ],
  [
    'a linter that writes',
    manifest({ test: 'turbo run test', lint: 'eslint --fix .' }),
    'npm install',
    ['npm test -- --continue'],
  ],
  ['npm workspaces', manifest({}, { workspaces: ['a'] }), 'npm install', ['npm test --workspaces --if-present']],
  [
    'a pnpm monorepo',
    { ...manifest({ test: 'pnpm -r test' }), 'pnpm-lock.yaml': "lockfileVersion: '9.0'\n" },
    'pnpm install --frozen-lockfile',
    ['pnpm --recursive --no-bail test'],
  ],
  ['Yarn 1', { ...manifest({ test: 'jest' }), 'yarn.lock': '' }, 'yarn install --frozen-lockfile', ['yarn test']],
  ['Yarn 4', manifest({ test: 'jest' }, { packageManager: 'yarn@4.1.0' }), 'yarn install --immutable', ['yarn test']],
  ['pip', { 'requirements.txt': '' }, 'pip install -r requirements.txt pytest', [PYTEST]],
  [
    'a package whose pytest stops early',
    { 'pyproject.toml': '[project.optional-dependencies]\ntest = []\n[tool.pytest.ini_options]\naddopts = "-x"\n' },
    "-e '.[test]'",
    [`${PYTEST} --maxfail=0`],
  ],
  ['uv', { 'pyproject.toml': '', 'uv.lock': '' }, 'uv sync --locked', [PYTEST]],
  [
    'Go with Rust',
    { 'go.mod': '', 'Cargo.toml': '' },
    'cargo fetch',
    ['go vet ./...', 'go test -v -count=1 ./...', 'cargo test --workspace --no-fail-fast'],
  ],
])('suggests the setup and checks of %s', async (_name, files, setup, verify) => {
  const { code, job } = await init(files);
  const { settings, problems } = resolveSettings([job().with], 'work');
  expect([code, problems, settings.verify]).toEqual([0, [], verify]);
  expect(job().with.setup).toContain(setup);
  const { inputs, secrets } = parse(fs.readFileSync(path.join(ROOT, '.github/workflows/task.yml'), 'utf8')).on
    .workflow_call;
  expect(Object.keys(inputs)).toEqual(expect.arrayContaining(Object.keys(job().with)));
  expect(Object.keys(secrets)).toEqual(expect.arrayContaining(Object.keys(job().secrets)));
});

test('says what is left to fill in', async () => {
  const { code, stderr, job } = await init(manifest({ test: 'echo "Error: no test specified" && exit 1' }));
  expect([code, job().with.verify]).toEqual([0, undefined]);
  expect(stderr).toMatch(/Replace OWNER.*Fill in verify/s);
});

test('takes the host and the folder from flags', async () => {
  const { job } = await init({ 'api/go.mod': '' }, '--from', 'example/fork@v2', '--working-directory', './api/');
  expect(job()).toMatchObject({
    uses: 'example/fork/.github/workflows/task.yml@v2',
    with: { 'working-directory': 'api', setup: 'go mod download\n' },
  });
});

test('replaces a workflow only when forced', async () => {
  const { code, stderr, world, read } = await init({ [FILE]: 'mine\n' });
  expect([code, stderr]).toEqual([2, expect.stringContaining('--force')]);
  const { stdout } = await world.cli(['init', '--print']).done;
  expect(read()).toBe('mine\n');
  await world.cli(['init', '--force']).done;
  expect(read()).toBe(stdout);
});

test.each([
  [{ 'package.json': '{' }, [], 'package.json cannot be read'],
  [{ a: '' }, ['--from', 'not a name'], 'must be OWNER'],
  [{ a: '' }, ['--working-directory', 'nope'], 'does not exist'],
])('refuses %j with %j, and writes nothing', async (files, args, message) => {
  const { code, stderr, read } = await init(files, ...args);
  expect([code, stderr]).toEqual([2, expect.stringContaining(message)]);
  expect(read).toThrow('ENOENT');
});

test.skipIf(lacks('actionlint'))('passes actionlint', async () => {
  for (const files of [{ a: '' }, { ...manifest({ test: 'jest' }), 'uv.lock': '', 'pyproject.toml': '' }]) {
    const { world } = await init(files);
    const { status, stdout } = spawnSync('actionlint', [FILE], { cwd: world.repo, encoding: 'utf8' });
    expect([status, stdout]).toEqual([0, '']);
  }
});
