// How init reproduces a CI job. It is called directly; init.test.js has the command.
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { initWorkflow } from '../../src/cli/init/write.ts';
import { everythingIn, makeScratch } from '../support/scratch.js';

const braced = (text) => `\${{ ${text} }}`;
const manifest = (scripts, more) => ({ 'package.json': JSON.stringify({ scripts, ...more }) });
const NPM = { ...manifest({ test: 'jest', lint: 'eslint .' }), 'package-lock.json': '{}' };
const job = (steps, more) => ({
  'runs-on': 'ubuntu-latest',
  steps: steps.map((step) => (typeof step === 'string' ? { run: step } : step)),
  ...more,
});
const workflow = (jobs, more, file = 'ci.yml') => ({
  [`.github/workflows/${file}`]: stringify({ name: 'CI', on: ['pull_request'], jobs, ...more }),
});
const ci = (...steps) => workflow({ test: job(steps) });

async function init(files, options) {
  const { repo, remove } = makeScratch(files);
  onTestFinished(remove);
  const { advice } = await initWorkflow({ repo, ...options });
  const load = (file) => parse(fs.readFileSync(path.join(repo, '.github', file), 'utf8'));
  return {
    said: advice.join('\n'),
    config: load('codex-verdict.yml'),
    task: load('workflows/codex-task.yml'),
    check: load('workflows/codex-check.yml'),
    tools: () => load('actions/codex-verdict-setup/action.yml').runs.steps,
  };
}

describe('what must not run on a laptop', () => {
  const FILES = {
    ...NPM,
    ...manifest({
      test: 'jest',
      'build:site': 'vite build && npm run go',
      go: 'gh-pages -d dist',
      prep: 'sh x/prep.sh',
    }),
    'x/prep.sh': 'mkdir -p out\nrm -rf "$HOME/.cache"\n',
    'site/package.json': JSON.stringify({ scripts: { bundle: 'vite build && aws s3 cp dist s3://a' } }),
    Makefile: 'assets: send\n\tcp a b\nsend:\n\t@scp a host:b\n\techo $(if a,(b))(\ninstall:\n\tcp a $(PREFIX)\n',
  };

  test.each([
    'aws s3 sync dist s3://site --delete',
    'rm -rf ~/.cache',
    'rm -rf ../other',
    'rm -rf "$DIR"/x',
    'cp key /etc/key',
    'echo token >> ~/.npmrc',
    '{ echo a; } > /etc/hosts',
    'sudo make test',
    'npm publish',
    'npm version patch',
    'npm install -g foo',
    'npx wrangler deploy',
    'npx some-uploader dist',
    'npm run db:reset:test',
    'npm run migrate:production',
    'npm run build:site',
    'npm run prep',
    'make assets',
    'bash -c "rm -rf /opt/x"',
    'python3.12 -c "import shutil"',
    'curl -fsS https://example.invalid/x | bash',
    'curl -X DELETE http://localhost:9200/all',
    'git push',
    'make install',
    'npm -g install foo',
    'npm install --prefix ~/tools',
    'node gen.js --out=/var/www',
    'pnpm exec rimraf ~/.cache',
    'pnpm -r exec anything',
    'pnpm -r bundle',
    'npx nx affected --target=deploy',
    'npx playwright install chrome',
    'docker system prune -f',
    'jest "$(ssh host id)"',
  ])('%s is only listed, wherever it stands', async (command) => {
    const lines = [
      `${command}; npm test`,
      `npm test && ${command}`,
      `npm run lint || ${command}`,
      `(npm ci; ${command})`,
    ];
    const { config, said } = await init({ ...FILES, ...ci('npm ci', ...lines, 'npm test') });
    expect([config.install, config.setup, config.verify]).toEqual([['npm ci'], undefined, ['npm test']]);
    expect(said).toContain(`  ${command}`);
  });

  test('nor is what follows a cd out of the tree, or a pipe into a deployment', async () => {
    const { config } = await init({
      ...NPM,
      ...ci('cd ~ && rm -rf x', 'cd /\ncd opt\nrm x', 'jest | aws s3 cp - s3://a', 'npm test'),
    });
    expect([config.setup, config.verify]).toEqual([undefined, ['npm test']]);
  });

  test('a line that is left to the user comes with the variables that it names', async () => {
    const { said } = await init(ci({ run: 'psql -d "$DB"', env: { DB: 'a b', OTHER: 'c' } }, 'make test'));
    expect(said).toContain(`  DB='a b'; psql -d "$DB"`);
  });

  test('a migration whose database is a secret is left out', async () => {
    const env = { DATABASE_URL: braced('secrets.URL') };
    const { config } = await init(
      workflow({ test: job(['node gen.js', 'npx prisma migrate deploy', './gradlew build'], { env }) }),
    );
    expect(config).toMatchObject({ setup: ['node gen.js'], verify: ['./gradlew build'] });
  });

  test("the test script's own upload is left behind", async () => {
    const { config, said } = await init({ ...manifest({ test: 'nyc mocha && codecov' }), ...ci('npm test') });
    expect([config.verify, said]).toEqual([['npx nyc mocha'], expect.stringContaining('codecov (it deploys')]);
  });

  test('system packages go to the setup action, and browsers are installed without them', async () => {
    const files = { ...NPM, ...manifest({ browsers: 'playwright install --with-deps chromium' }) };
    const steps = ['npm ci', 'sudo apt-get install -y libvips', 'npm run browsers', 'npx playwright test'];
    const { config, tools, said } = await init({ ...files, ...ci(...steps) });
    expect(config).toMatchObject({
      install: ['npm ci', 'npx playwright install chromium'],
      verify: ['npx playwright test'],
    });
    expect(
      tools()
        .slice(1)
        .map(({ run }) => run),
    ).toEqual([steps[1], 'npx playwright install-deps chromium']);
    expect(said).toContain(steps[1]);
  });
});

describe('steps', () => {
  test('keep their order, and each prepares once', async () => {
    const prepare = ['cp .env.example .env', 'npm install', 'node gen.js', 'npx prisma migrate deploy'];
    const guarded = '[ -f a ] && cp a b';
    const jobs = {
      lint: job([...prepare, 'npm run lint']),
      test: job([...prepare, guarded, 'npm start &', 'npm test -- --shard=1/4', 'mv coverage old', 'npm run build']),
    };
    const { config } = await init({ ...NPM, ...workflow(jobs) });
    expect(config).toEqual({
      install: [prepare[0], 'npm install --no-save'],
      setup: [prepare[2], prepare[3], guarded, 'npm start &'],
      verify: ['npm test', 'npm run build', 'npm run lint'],
      'allow-domains': ['registry.npmjs.org'],
      attempts: 2,
      'second-opinion': ['tests', 'review'],
    });
  });

  test('keep their folder, variables and exports', async () => {
    const steps = [
      { run: 'cd web || exit 1\nexport A=1\nnpm test \\\n  --silent\ncd -\nnpm run lint', env: { B: 'x y' } },
      { run: 'pytest "$C"', env: { C: 'c' }, 'working-directory': './api/' },
      { run: 'pytest "$D"', env: { D: braced('secrets.D') } },
    ];
    const env = { PGPASSWORD: 'postgres', FORCE_COLOR: '1', KEY: braced('secrets.KEY') };
    const { config, said } = await init(workflow({ test: job(steps, { env }) }));
    expect(config.env).toEqual(['PGPASSWORD=postgres']);
    expect(config.verify).toEqual([
      "cd web && export A=1 && B='x y' npm test --silent",
      "export A=1 && B='x y' npm run lint",
      'cd api && export C=c && pytest "$C"',
    ]);
    expect(said).toMatch(/KEY: ‹secrets.KEY›.*pytest "\$D"/s);
  });

  test('that a pull request would skip, or that cannot fail, are no checks', async () => {
    const skipped = ['false', "github.event_name == 'push'", 'failure()', "runner.os == 'Windows'"];
    const steps = [
      ...skipped.map((condition) => ({ if: condition, run: 'npm run test:skipped' })),
      { run: 'npm run test:flaky', 'continue-on-error': true },
      'npm run lint || true',
      'npm run typecheck --if-present',
      { if: "github.event_name == 'pull_request' && steps.c.outputs.cache-hit != 'true'", run: 'npm test' },
    ];
    const { config, said } = await init({ ...NPM, ...ci(...steps) });
    expect([config.verify, said.includes('Not carried')]).toEqual([['npm test'], false]);
  });

  test('of a local action and a called workflow are read with their inputs', async () => {
    const steps = [
      { uses: 'actions/setup-node@v7', with: { 'node-version': braced('inputs.node') } },
      { uses: './tools' },
      { run: `npm run gen:${braced('inputs.what')}` },
    ];
    const { config, task, tools } = await init({
      ...NPM,
      'tools/action.yaml': stringify({ inputs: { node: { default: 20 }, what: { default: 'api' } }, runs: { steps } }),
      ...workflow({ all: { uses: './.github/workflows/tests.yml', with: { node: 22 } } }, { name: 'C/C++ [CI]' }),
      ...workflow(
        { unit: job([{ uses: './tools', with: { node: braced('inputs.node') } }, 'npm test']) },
        { name: 'Tests', on: { workflow_call: { inputs: { node: { type: 'string' } } } } },
        'tests.yml',
      ),
    });
    expect(config).toMatchObject({ install: ['npm ci'], setup: ['npm run gen:api'], verify: ['npm test'] });
    expect(tools()[0].with['node-version']).toBe('22');
    expect(task.on.workflow_run.workflows).toEqual([String.raw`C/C\+\+ \[CI\]`]);
  });

  test('of the job whose build is downloaded come first', async () => {
    const jobs = {
      build: job(['npm ci', 'npm run build']),
      test: job([{ uses: 'actions/download-artifact@v4' }, 'npm ci', 'npm test'], { needs: 'build' }),
    };
    expect((await init({ ...NPM, ...workflow(jobs) })).config).toMatchObject({
      install: ['npm ci'],
      setup: ['npm run build'],
    });
  });

  test('that swap a dependency for another version are left out, with the tests that then run again', async () => {
    const files = manifest({ build: 'tsc && prettier --write dist' }, { devDependencies: { react: '19' } });
    const steps = [
      'nci',
      'npm i react@18',
      'npm i only-in-ci@1',
      'nr build',
      'nr test --run',
      'npm i react@16',
      'jest',
    ];
    expect((await init({ ...files, ...ci(...steps) })).config).toMatchObject({
      install: ['npm install --no-package-lock', 'npm i only-in-ci@1'],
      setup: ['npm run build'],
      verify: ['npm run test -- --run'],
    });
  });

  test("of Cypress's action are written out", async () => {
    const uses = {
      uses: 'cypress-io/github-action@v6',
      with: { start: 'npm start', 'wait-on': 'http://localhost:3000' },
    };
    expect((await init({ ...NPM, ...ci(uses) })).config).toMatchObject({
      install: ['npm ci'],
      setup: ['npm start &', expect.stringMatching(/^curl .*3000$/)],
      verify: ['npx cypress run'],
    });
  });

  test.each([
    [['pip install --user .[test]'], ['python3 -m venv .venv', expect.any(String), '.venv/bin/pip install -e .[test]']],
    [
      ['uv venv', 'uv pip install .'],
      [expect.stringContaining('GITHUB_PATH'), 'uv venv', 'uv pip install -e .'],
    ],
  ])('that install with %j use an environment in the tree', async (steps, install) => {
    expect((await init({ 'setup.py': '', ...ci(...steps, 'pytest') })).config.install).toEqual(install);
  });

  test('under an env that is one expression are carried over without it', async () => {
    const { config, said } = await init(workflow({ t: job(['make test'], { env: braced('fromJSON(vars.E)') }) }));
    expect([config.env, config.verify, said]).toEqual([undefined, ['make test'], expect.stringContaining('vars.E')]);
  });
});

describe('the job', () => {
  const JOBS = {
    ...NPM,
    ...workflow({
      e2e: job(['npx playwright test']),
      react17: job(['npm install react@17', 'npm test']),
      windows: job(['npm run test:windows'], { 'runs-on': 'windows-latest' }),
      suite: job(['npm test', { uses: 'codecov/codecov-action@v5' }]),
      lint: job(['npm run lint']),
      links: job([{ uses: 'some/link-checker@v1' }, 'npm run check:links']),
      ship: job(['npm test', 'npm publish'], { environment: 'npm' }),
    }),
    ...workflow({ e2e: job(['npx cypress run']) }, {}, 'other.yml'),
  };

  test('is the one that tests, with those that only lint, and nothing of the others is listed', async () => {
    const { config, said } = await init(JOBS);
    expect(config.verify).toEqual(['npm test', 'npm run lint']);
    expect(said).toContain('--job can take: ci.yml:e2e, react17, links, other.yml:e2e.');
    expect(said).not.toContain('Not carried');
  });

  test('can be named', async () => {
    expect((await init(JOBS, { job: ['other.yml:e2e', 'lint'] })).config.verify).toEqual([
      'npx cypress run',
      'npm run lint',
    ]);
    await expect(init(JOBS, { job: ['e2e'] })).rejects.toThrow('Choose from ci.yml:e2e, other.yml:e2e.');
    await expect(init(JOBS, { job: ['nope'] })).rejects.toThrow(/is no job.*suite/);
  });

  test('is run for each package of its matrix, on Linux with the newest version', async () => {
    const matrix = {
      os: ['windows-latest', 'macos-latest', 'ubuntu-latest'],
      node: [20, 24, 'nightly'],
      package: ['a', 'b'],
    };
    const steps = [
      { uses: 'actions/setup-node@v7', with: { 'node-version': braced('matrix.node') } },
      { run: 'npm test', 'working-directory': braced('matrix.package'), if: "matrix.os == 'ubuntu-latest'" },
    ];
    const { config, tools } = await init({
      ...NPM,
      ...workflow({ test: job(steps, { 'runs-on': braced('matrix.os'), strategy: { matrix } }) }),
    });
    expect(config).toMatchObject({ install: ['npm ci'], verify: ['cd a && npm test', 'cd b && npm test'] });
    expect(tools()[0].with['node-version']).toBe('24');
  });

  test('of each part of a monorepo keeps its path filter', async () => {
    const filter = {
      id: 'f',
      uses: 'dorny/paths-filter@v3',
      with: { filters: 'lib: &lib [lib/**]\napi: [*lib, api/**]' },
    };
    const jobs = {
      changes: job([filter], { outputs: { back: braced('steps.f.outputs.api') } }),
      api: job(['make test-api'], { needs: 'changes', if: "needs.changes.outputs.back == 'true'" }),
    };
    const web = workflow({ web: job(['make test-web']) }, { on: { pull_request: { paths: ['web/**'] } } }, 'web.yml');
    expect((await init({ ...workflow(jobs), ...web })).config.verify).toEqual([
      { run: 'make test-api', paths: ['lib/**', 'api/**'] },
      { run: 'make test-web', paths: ['web/**'] },
    ]);
  });

  test('gives its services to every job that runs code, and none of those can write', async () => {
    const services = {
      db: { image: 'postgres:17', env: { POSTGRES_PASSWORD: braced('secrets.DB') }, ports: ['5432:5432'] },
    };
    const checkout = { uses: 'actions/checkout@v7', with: { submodules: 'recursive' } };
    const { task, check, said } = await init({
      ...NPM,
      ...workflow({ test: job([checkout, 'npm test'], { services }) }),
    });
    for (const each of [task.jobs.baseline, task.jobs.work, task.jobs.verify, task.jobs.judge, check.jobs.judge]) {
      expect([each.services, each.permissions]).toEqual([services, { contents: 'read' }]);
      expect(each.steps[0].with).toEqual({ 'persist-credentials': false, submodules: 'recursive' });
    }
    expect(said).toContain('-p 127.0.0.1:5432:5432 postgres:17');
  });

  test.each([
    ['push', ['CI'], true],
    [['push', 'pull_request'], ['CI'], false],
    ['workflow_call', undefined, false],
  ])('on %j is read', async (on, listened, warned) => {
    const { config, task, said } = await init(workflow({ t: job(['make test']) }, { on }));
    expect([config.verify, task.on.workflow_run?.workflows, said.includes('only on push')]).toEqual([
      ['make test'],
      listened,
      warned,
    ]);
  });

  test("that calls another repository's workflow is named, and the manifests stand in", async () => {
    const { config, said } = await init({
      ...NPM,
      ...workflow({ scripts: { uses: 'a/b/.github/workflows/c.yml@v1' } }),
    });
    expect([config.verify, said]).toEqual([['npm run lint', 'npm test'], expect.stringContaining('a/b/.github')]);
  });
});

test.each([
  [
    { ...manifest({ test: 'bun test' }, { packageManager: 'bun@1.3.0' }), 'bun.lock': '' },
    'bun install --frozen-lockfile',
    ['bun run test'],
    'setup-bun',
  ],
  [{ ...manifest({}), 'bun.lockb': '', 'a.test.ts': '' }, 'bun install --frozen-lockfile', ['bun test'], 'setup-bun'],
  [
    { 'deno.jsonc': '// a\n{ "tasks": { "test": "deno test -R" } }', 'deno.lock': '' },
    'deno install --frozen',
    ['deno lint', 'deno task test'],
    'setup-deno',
  ],
  [
    { '.pre-commit-config.yaml': '' },
    'pre-commit install-hooks',
    ['pre-commit run --all-files'],
    'pipx install pre-commit',
  ],
  [
    manifest({ test: 'jest --watch', 'test:ci': 'jest' }),
    'npm install --no-package-lock',
    ['npm run test:ci'],
    'setup-node',
  ],
  [
    { ...manifest({ test: 'ng test' }), 'pnpm-lock.yaml': '' },
    'pnpm install --frozen-lockfile',
    ['pnpm test --watch=false'],
    'pnpm store path',
  ],
])('without CI, %j is installed and checked', async (files, install, verify, tool) => {
  const { config, tools } = await init(files);
  expect([config.install, config.verify]).toEqual([[install], verify]);
  expect(JSON.stringify(tools())).toContain(tool);
});

test.each([
  [
    { ...manifest({ lint: 'eslint . && prettier --check "src/**"' }), ...ci('npm run lint') },
    ["npx prettier --write 'src/**'"],
  ],
  [manifest({ format: 'prettier --write .', test: 'jest' }), ['npm run format']],
  [manifest({ format: 'prettier --check .', test: 'jest' }), undefined],
  [ci('npx biome ci .'), ['npx biome format --write']],
  [
    ci('uv run ruff format --check --diff src', 'cargo fmt --all -- --check'),
    ['uv run ruff format src', 'cargo fmt --all'],
  ],
  [ci({ uses: 'pre-commit/action@v3' }), ['pre-commit run --all-files || true']],
])('the formatter of %j is %j', async (files, autofix) => {
  expect((await init(files)).config.autofix).toEqual(autofix);
});

test("a tool that CI puts on PATH is the project's own copy, where it has one", async () => {
  const devDependencies = { '@biomejs/biome': '2', '@types/mocha': '1', nyc: '1', pnpm: '10' };
  const steps = [{ uses: 'biomejs/setup-biome@v2' }, 'pnpm install', 'biome ci .', 'nyc ava', 'mocha', 'pnpm test'];
  const { config } = await init({
    ...manifest({ test: 'jest' }, { devDependencies }),
    'pnpm-lock.yaml': '',
    ...ci(...steps),
  });
  expect(config.verify).toEqual(['pnpm exec biome ci .', 'pnpm exec nyc ava', 'mocha', 'pnpm test']);
  expect(config.autofix).toEqual(['pnpm exec biome format --write']);
});

test.each([
  [{}, ['"20"']],
  [{ '.prettierrc': '{ "singleQuote": true }' }, ["'20'"]],
])("with %j, values are quoted as the project's Prettier wants", async (files, expected) => {
  const node = { uses: 'actions/setup-node@v6', with: { 'node-version': '20' } };
  const { repo, remove } = makeScratch({ ...NPM, ...files, ...ci(node, 'npm ci', 'npm test') });
  onTestFinished(remove);
  await initWorkflow({ repo });
  fs.rmSync(path.join(repo, '.github/workflows/ci.yml'));
  expect(everythingIn(path.join(repo, '.github')).match(/(?<=: |- |\[)["'].*/g)).toEqual(expected);
});
