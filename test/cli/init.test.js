import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { partsOf } from '../../src/cli/init/parts.ts';
import { byRole } from '../../src/demo/scripted-model.ts';
import { resolveSettings } from '../../src/settings/resolve.ts';
import { BUGGY, DONE, FIX } from '../support/moves.js';
import { checkProperty } from '../support/property.js';
import { ROOT } from '../support/scratch.js';
import { lacks } from '../support/tools.js';
import { makeWorld } from '../support/world.js';

const FILE = '.github/workflows/codex-task.yml';
const CHECK = '.github/workflows/codex-check.yml';
const CONFIG = '.github/codex-verdict.yml';
const ACTION = '.github/actions/codex-verdict-setup/action.yml';
const manifest = (scripts, more = {}) => ({ 'package.json': JSON.stringify({ scripts, ...more }) });
const PYTEST = 'python -m pytest -rA --continue-on-collection-errors';

async function init(files, ...args) {
  const world = await makeWorld(files);
  const exit = await world.cli(['init', ...args]).done;
  const read = (file = FILE) => fs.readFileSync(path.join(world.repo, file), 'utf8');
  const [job, config, steps] = [
    () => parse(read()).jobs.task,
    () => parse(read(CONFIG)),
    () => parse(read(ACTION)).runs.steps,
  ];
  return { ...exit, world, read, job, config, steps };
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
  ['a chain of tools', manifest({ test: 'eslint . && node --test' }), 'npm install', ['npx eslint .', 'node --test']],
  ['a chain that builds first', manifest({ test: 'tsc && node --test dist' }), 'npm install', ['npm test']],
  [
    'a linter that writes',
    manifest({ test: 'turbo run test', lint: 'eslint --fix .' }),
    'npm install',
    ['npm test -- --continue'],
  ],
  [
    'npm workspaces',
    { ...manifest({}, { workspaces: ['a'] }), 'a/package.json': '{ "scripts": { "test": "jest" } }' },
    'npm install',
    ['npm test --workspaces --if-present'],
  ],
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
  const { code, config } = await init(files);
  const layer = Object.fromEntries(Object.entries(config()).map(([name, lines]) => [name, [lines].flat().join('\n')]));
  const { settings, problems } = resolveSettings([{ prompt: 'x' }, layer], 'work');
  expect([code, problems, settings.verify]).toEqual([0, [], verify]);
  expect(layer.install).toContain(setup);
});

const CI = `name: Build and test
on: { pull_request: , push: { branches: [main] } }
env: { TZ: UTC, NPM_TOKEN: "\${{ secrets.NPM_TOKEN }}" }
jobs:
  test:
    runs-on: ubuntu-latest
    services: { postgres: { image: postgres } }
    strategy: { matrix: { python: [3.9, 3.10, pypy3.11] } }
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v5
        with: { python-version: "\${{ matrix.python }}" }
      - uses: actions/setup-java@v5
        with: { java-version: 21 }
      - run: npm ci --ignore-scripts && pip install . ruff && npm i -fg corepack
      - run: npm run lint && npx tsc --noEmit # quick
      - run: |
          echo testing
          npm run build &&
            npm test
          ruff check .
      - run: cd web && npm run test:unit -- -t "a && b" && npm run lint
        env: { MODE: a b }
      - run: pytest -q
        working-directory: api
      - run: npm run test:flaky
        continue-on-error: true
      - run: npm test -- --shard=\${{ matrix.shard }}
      - run: |
          if [ -f x ]; then
            npm run test:x
          fi
      - run: npm run deploy:test
      - uses: codecov/codecov-action@v5
  ship: { environment: production, steps: [{ run: make test-and-ship }] }
`;
const WITH_CI = {
  ...manifest({ test: 'jest' }),
  'package-lock.json': '{}',
  'requirements.txt': '',
  '.nvmrc': '22\n',
  '.github/workflows/ci.yml': `\ufeff${CI.replaceAll('\n', '\r\n')}`,
  '.github/workflows/release.yml': 'on: { push: { tags: [v*] } }\njobs: { a: { steps: [{ run: make check }] } }',
  '.github/workflows/broken.yml': 'on: [',
};

test("takes the checks from the repository's CI, and says what it left", async () => {
  const { config, steps, stderr, read } = await init(WITH_CI);
  expect(config()).toMatchObject({
    install: [
      'python3 -m venv .venv',
      expect.stringContaining('.venv/bin" >> "$GITHUB_PATH"'),
      'npm ci --ignore-scripts',
      '.venv/bin/pip install -e . ruff',
    ],
    setup: ['npm run build'],
    verify: [
      'npm run lint',
      'npx tsc --noEmit',
      'npm test',
      'ruff check .',
      `cd web && MODE='a b' npm run test:unit -- -t "a && b"`,
      "cd web && MODE='a b' npm run lint",
      'cd api && pytest -q',
    ],
    env: ['TZ=UTC'],
  });
  expect(steps()).toMatchObject([
    { with: { 'node-version-file': '.nvmrc', cache: 'npm' } },
    { uses: 'actions/setup-python@v5', with: { 'python-version': '3.10', cache: 'pip' } },
    { uses: 'actions/setup-java@v5', with: { 'java-version': '21' } },
  ]);
  expect(parse(read()).on.workflow_run.workflows).toEqual(['Build and test']);
  for (const what of ['broken.yml', 'NPM_TOKEN', 'if [ -f x ]', 'deploy:test']) {
    expect(stderr.split('Not carried over')[1]).toContain(what);
  }
  expect(stderr).toMatch(/docker run -d postgres\n.*doctor --run-checks\n$/s);
});

test('a chain is split at each && outside quotes', () => {
  const part = fc.constantFrom('a', 'b -c', '"x && y"', "z '&&'", String.raw`\&\& q`, 'a | b', 'a 2>&1');
  const rule = fc.property(fc.array(part, { minLength: 1 }), fc.constantFrom('&&', ' && '), (parts, joint) => {
    expect(partsOf(parts.join(joint))).toEqual(parts);
  });
  checkProperty(rule);
  expect(partsOf('a && b || c')).toEqual(['a && b || c']);
});

test.each([
  [manifest({}, { engines: { node: '>=20' } }), { with: { 'node-version-file': 'package.json' } }],
  [{ 'setup.py': '', '.python-version': '3.12' }, { with: { 'python-version-file': '.python-version' } }],
  [{ 'go.mod': 'module a\ngo 1.22\n' }, { with: { 'go-version-file': 'go.mod' } }],
  [{ 'Cargo.toml': '', 'rust-toolchain': '1.80' }, { run: expect.stringContaining('rustup toolchain install') }],
])('the setup action follows the version in %j', async (files, step) => {
  expect((await init(files)).steps()).toMatchObject([step]);
});

test('the workflow has the triggers and permissions of the example, and only what task.yml declares', async () => {
  const { world, read } = await init({ ...WITH_CI, '.github/workflows/ci.yml': CI.replace(/ +services.*\n/, '') });
  fs.rmSync(path.join(world.repo, CONFIG));
  const load = (file) => parse(fs.readFileSync(path.join(ROOT, file), 'utf8'));
  const [ours, example] = [parse(read()), load('docs/examples/comment-command.yml')];
  example.on.workflow_run.workflows = ['Build and test'];
  expect(ours.on).toMatchObject(example.on);
  expect(ours.jobs.task.if.replaceAll('\n', ' ')).toContain(example.jobs.task.if);
  expect(ours.jobs.task.permissions).toEqual(example.jobs.task.permissions);

  const printed = parse((await world.cli(['init', '--print']).done).stdout).jobs.task;
  const { inputs, secrets } = load('.github/workflows/task.yml').on.workflow_call;
  expect(printed.with.verify).toContain('npm test\n');
  expect(Object.keys(inputs)).toEqual(expect.arrayContaining(Object.keys(printed.with)));
  expect(Object.keys(secrets)).toEqual(expect.arrayContaining(Object.keys(printed.secrets)));
});

test('straight after it, doctor and run need no other flag', async () => {
  const examiner = [{ message: { requirements: [{ text: 'sum adds', stated: true, command: null }] } }];
  const reviewer = [{ message: { requirements: [{ text: 'sum adds', met: true }], findings: [] } }];
  const world = await makeWorld(BUGGY, byRole({ worker: [FIX, DONE], examiner, reviewer }));
  await world.cli(['init']).done;
  expect((await world.cli(['doctor']).done).code).toBe(0);
  const verdict = { requirements: [{ text: 'sum adds', status: 'met' }] };
  expect(await world.run({ verify: [] })).toMatchObject({ outcome: 'passed', paths: ['sum.js'], verdict });
});

test('says what is left to fill in', async () => {
  const { code, stderr, config } = await init(manifest({ test: 'echo "Error: no test specified" && exit 1' }));
  expect([code, config().verify]).toEqual([0, undefined]);
  expect(stderr).toMatch(/Replace OWNER.*Fill in verify/s);
});

test('takes the host and the folder from flags', async () => {
  const { job, config } = await init(
    { 'api/go.mod': '' },
    '--from',
    'example/fork@v2',
    '--working-directory',
    './api/',
  );
  expect(job().uses).toBe('example/fork/.github/workflows/task.yml@v2');
  expect(config()).toMatchObject({ 'working-directory': 'api', install: ['go mod download'] });
});

test('keeps a config file and a setup action that exist', async () => {
  const { code, read } = await init({ 'go.mod': '', [CONFIG]: 'mine\n', [ACTION]: 'mine\n' });
  expect([code, read(CONFIG), read(ACTION)]).toEqual([0, 'mine\n', 'mine\n']);
});

test('replaces a workflow only when forced', async () => {
  const { code, stderr, world, read } = await init({ [FILE]: 'mine\n' });
  expect([code, stderr]).toEqual([2, expect.stringContaining('--force')]);
  const { stdout } = await world.cli(['init', '--print']).done;
  expect(read()).toBe('mine\n');
  await world.cli(['init', '--force']).done;
  expect(parse(stdout)).toMatchObject(parse(read()));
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
  for (const files of [{ a: '' }, WITH_CI]) {
    const { world } = await init(files);
    // actionlint does not know cache-mode yet.
    const args = ['-ignore', 'unexpected key "cache-mode"', FILE, CHECK];
    const { status, stdout } = spawnSync('actionlint', args, { cwd: world.repo, encoding: 'utf8' });
    expect([status, stdout]).toEqual([0, '']);
  }
});
