import { parse } from 'smol-toml';
import { expect, it } from 'vitest';
import { analyseCommand } from '../../src/runners/analysis/analyse.ts';
import { oldGate } from '../../src/verify/edits/gate.ts';
import { tree, withScripts } from '../runners/analysis/tree.js';

/** What goes back, by path, when `changes` are made to `base`. */
async function restored(command, base, changes) {
  const trees = [tree(base), tree({ ...base, ...changes })];
  const analyses = await Promise.all(trees.map((read) => analyseCommand(command, '.', read)));
  const gate = await oldGate(Object.keys(changes), analyses, ...trees);
  return Object.fromEntries(gate.map(({ path, content }) => [path, content]));
}

const BASE = withScripts({ test: 'jest', start: 'node .' }, { jest: { roots: ['test'] } });

it('puts back the reached scripts and runner keys, and keeps the rest of package.json', async () => {
  const patched = withScripts(
    { pretest: 'rm a.test.js', test: 'jest b', start: 'node main' },
    { dependencies: { ms: '2' } },
  );
  expect(JSON.parse((await restored('npm test', BASE, patched))['package.json'])).toEqual({
    scripts: { test: 'jest', start: 'node main' },
    jest: { roots: ['test'] },
    dependencies: { ms: '2' },
  });
});

it('returns nothing for a new dependency, an unrelated script or new formatting', async () => {
  const manifest = { jest: { roots: ['test'] }, scripts: { docs: 'x', test: 'jest' }, dependencies: { ms: '2' } };
  const changes = { 'package.json': JSON.stringify(manifest, null, 4), 'tsconfig.json': '{ "a": 1 }\n', 'sum.js': '' };
  expect(await restored('npm test', { ...BASE, 'tsconfig.json': '{"a":1}' }, changes)).toEqual({});
});

it.each([null, '{ broken'])('puts back a package.json that became %j', async (content) => {
  expect(await restored('npm test', BASE, { 'package.json': content })).toEqual({
    'package.json': JSON.stringify(BASE['package.json']),
  });
});

it('puts back edited and deleted scripts, and removes those only the patch analyses', async () => {
  const base = { 'ci.sh': './a.sh', 'a.sh': 'node --test', 'deploy.sh': 'old' };
  const changes = { 'ci.sh': './b.sh', 'a.sh': null, 'b.sh': 'true', 'deploy.sh': 'new' };
  expect(await restored('bash ci.sh', base, changes)).toEqual({
    'ci.sh': './a.sh',
    'a.sh': 'node --test',
    'b.sh': null,
  });
});

it('puts back every script where one cannot be followed, and no code of the product', async () => {
  const base = {
    ...withScripts({ other: 'a' }),
    'ci.sh': 'if then',
    'b.sh': 'old',
    'verify.js': 'old',
    'sum.js': 'old',
  };
  const changes = { ...withScripts({ other: 'b' }), 'b.sh': 'new', 'verify.js': 'new', 'sum.js': 'new' };
  expect(Object.keys(await restored('sh ci.sh', base, changes))).toEqual(['package.json', 'b.sh', 'verify.js']);
});

it.each([
  ['for s in checks/*.sh; do sh $s; done', 'checks/a.sh'],
  ['deno test', 'deno.jsonc'],
  ['dotnet test', 'global.json'],
  ['dotnet test', 'App.Tests/testconfig.json'],
  ['npx vitest run', 'vite.config.ts'],
  ['npx vitest run', '.npmrc'],
  ['mocha', '.mocharc.yml'],
  ['eslint .', 'src/.eslintrc.json'],
  ['eslint .', '.eslintignore'],
  ['tsc', 'tsconfig.build.json'],
  ['python -m pytest', 'tests/conftest.py'],
  ['ruff check', '.gitignore'],
  ['cargo test', '.cargo/config.toml'],
  ['turbo run test', 'turbo.json'],
  ['node scripts/check.js', 'biome.json'],
])('removes what %s would read in a new %s', async (command, path) => {
  expect(await restored(command, {}, { [path]: '{}' })).toEqual({ [path]: null });
});

it('leaves alone the configuration of tools that do not run, and of fixtures', async () => {
  const changes = { 'eslint.config.js': '', 'pytest.ini': '', Makefile: '', 'test/fixtures/app/vitest.config.js': '' };
  expect(await restored('vitest run', {}, changes)).toEqual({});
});

it("puts back pyproject.toml's tables for the tools that run", async () => {
  const toml = (needs, options) =>
    `[project]\ndependencies = [${needs}]\n[tool.other]\nratio = 1.0\n[tool.pytest.ini_options]\naddopts = "${options}"\n`;
  const base = { 'pyproject.toml': toml('', '-q') };
  const content = (await restored('pytest', base, { 'pyproject.toml': toml('"attrs"', '-k easy') }))['pyproject.toml'];
  expect(parse(content)).toEqual(parse(toml('"attrs"', '-q')));
  expect(content).toContain('ratio = 1.0');
  expect(await restored('pytest', base, { 'pyproject.toml': toml('"attrs"', '-q') })).toEqual({});
});

it("puts back setup.cfg's sections for the tools that run", async () => {
  const changes = { 'setup.cfg': '[tool:pytest]\naddopts = -k easy\n[options]\ninstall_requires = attrs\n' };
  expect(await restored('pytest', { 'setup.cfg': '[options]\n' }, changes)).toEqual({
    'setup.cfg': '[options]\ninstall_requires = attrs\n\n',
  });
});

it("puts back Cargo.toml's test switches", async () => {
  const changes = { 'Cargo.toml': '[package]\nname = "a"\nautotests = false\n[dependencies]\nlog = "1"\n' };
  const gate = await restored('cargo test', { 'Cargo.toml': '[package]\nname = "a"\n' }, changes);
  expect(parse(gate['Cargo.toml'])).toEqual({ package: { name: 'a' }, dependencies: { log: '1' } });
});

it('puts back what an unknown tool reads under its own name', async () => {
  const limited = (limit) => withScripts({ test: 'size-limit' }, { 'size-limit': [{ limit }] });
  const gate = await restored('npm test', limited('1 kB'), limited('9 kB'));
  expect(JSON.parse(gate['package.json'])).toEqual(limited('1 kB')['package.json']);
});

it('follows a fan-out into the workspaces that changed', async () => {
  const base = { 'p/a/package.json': { scripts: { test: 'npm run unit', unit: 'sh t.sh' } }, 'p/a/t.sh': 'jest' };
  const changes = { 'p/a/package.json': { scripts: { test: 'npm run unit', unit: 'true' } }, 'p/a/t.sh': 'true' };
  const gate = await restored('pnpm -r test', base, changes);
  expect(JSON.parse(gate['p/a/package.json'])).toEqual(base['p/a/package.json']);
  expect(gate['p/a/t.sh']).toBe('jest');
});

it('leaves a new workspace its configuration, unless it is inside an old one', async () => {
  const changes = {
    'p/b/package.json': {},
    'p/b/tsconfig.json': {},
    'p/a/src/package.json': {},
    'p/a/src/tsconfig.json': {},
  };
  expect(await restored('pnpm -r test', { 'p/a/package.json': {} }, changes)).toEqual({
    'p/a/src/tsconfig.json': null,
  });
});

it("puts back what deno.json says about tests, and keeps the patch's imports", async () => {
  const changes = { 'deno.json': { test: { exclude: ['sum_test.js'] }, imports: { a: './a.js' } } };
  const { 'deno.json': text } = await restored('deno test', { 'deno.json': {} }, changes);
  expect(JSON.parse(text)).toEqual({ imports: { a: './a.js' } });
});
