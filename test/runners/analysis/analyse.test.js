// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are shell scripts
import { readdirSync } from 'node:fs';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { analyseCommand } from '../../../src/runners/analysis/analyse.ts';
import { checkProperty } from '../../support/property.js';
import { runIn, tree, withScripts } from './tree.js';

const PROJECT = {
  ...withScripts({
    pretest: 'tsc',
    test: 'npm run unit -- --coverage',
    posttest: 'eslint .',
    unit: 'cross-env CI=1 vitest run',
    'lint:js': 'eslint .',
    'lint:types': 'tsc',
    all: 'run-s lint:* unit',
    both: 'concurrently "npm:lint:js" "node --test"',
    loop: 'npm run loop',
  }),
  'web/package.json': { scripts: { test: 'jest -c jest.ci.js' } },
  'ci/check.sh': [
    '#!/usr/bin/env bash',
    'set -euo pipefail',
    'ROOT="$(cd "$(dirname "$0")/.." && pwd)"',
    'cd "$ROOT"',
    'cat <<EOF',
    "isn't a command",
    'EOF',
    'source ci/lib.sh # shared',
    'if [ -n "$CI" ]; then',
    '  python3 -m pytest \\',
    '    "$@" > log 2>&1',
    'fi',
  ].join('\n'),
  'ci/lib.sh': 'node tools/prepare.js',
  Makefile:
    'include vars.mk\n.PHONY: check\ncheck: lint\n\t@$(GO) test ./...\n\t$(MAKE) -C api\nlint:\n\t$(GO) vet ./...\n',
  'all.mk': [
    'NODE = $(shell echo node; echo noise >&2)',
    '$(info hello)',
    'all: $(addprefix run-,unit smoke)',
    'ifdef NEVER',
    '\tjest',
    'endif',
    '\t$(MAKE) -f all.mk vet && touch ran',
    '\t+mocha \\',
    '\t  >ran',
    'run-unit: ; @$(NODE) --test',
    'run-%: ; node $*.js',
    'vet: ; go vet $(TO)',
  ].join('\n'),
  'zsh.sh': 'for f (a b) node tools/check.js src/cli.js',
  'vars.mk': 'GO ?= go\n',
  'api/Makefile': 'test: ; uv run pytest\n',
};

const analysis = (command, directory = '.') => analyseCommand(command, directory, tree(PROJECT), runIn(PROJECT));

it.each([
  ['npm test', ['tsc', 'vitest run --coverage', 'eslint .']],
  ['pnpm unit sum', ['vitest run sum']],
  ['yarn run -s unit', ['vitest run']],
  ['pnpm exec mocha -R dot', ['mocha -R dot']],
  ['yarn mocha', ['mocha']],
  ['node --run unit', ['vitest run']],
  ['npm run all', ['eslint .', 'tsc', 'vitest run']],
  ['npm run both', ['eslint .', 'node --test']],
  ['cd web && npm t', ['jest -c jest.ci.js']],
  ['npm --prefix web test', ['jest -c jest.ci.js']],
  ['(cd web; npm test) && pnpm -C . unit', ['jest -c jest.ci.js', 'vitest run']],
  ['bash -ec "npm run unit"', ['vitest run']],
  ['./ci/check.sh -q', ['node tools/prepare.js', 'pytest -q']],
  ['cd ci && sh check.sh', ['node tools/prepare.js', 'pytest']],
  ['make', ['go vet ./...', 'go test ./...', 'pytest']],
  ['make -f all.mk -j"$(nproc)" TO=x', ['node --test', 'node smoke.js', 'go vet x', 'mocha']],
  ['RUN="npx vitest"; run() { $RUN "$@"; }; run a && eval "run b"', ['vitest a', 'vitest b']],
  ['jest() { command jest -i; }; if command -v a; then jest; fi', ['jest -i']],
  ['for p in a b; do pytest $p; done', ['pytest a', 'pytest b']],
  ['v=$(git describe | tr a b); out=$(node gate.js)', ['node gate.js']],
  ['make lint GO=go1', ['go1 vet ./...']],
  ['. .venv/bin/activate && timeout 60 npx -y c8 node --test | tee log; echo done', ['node --test']],
])('expands %s', async (command, steps) => {
  expect((await analysis(command)).steps.map(({ words }) => words.join(' '))).toEqual(steps);
});

it.each([
  ['bash ci/check.sh', ['ci/check.sh', 'ci/lib.sh', 'tools/prepare.js']],
  ['make', ['Makefile', 'vars.mk', 'api/Makefile']],
  ['npm test --prefix web', ['web/jest.ci.js']],
  ['python tools/check.py src/a.py', ['tools/check.py']],
  ['eslint --config=strict.js sum.js', ['strict.js']],
  ['out=$(node run.js)', ['run.js']],
  ['out=`node run.js`; [ -n "$CI" ] && echo "$out"', ['run.js']],
  ['test "$(node gate.js)" = ok', ['gate.js']],
  ['out=$(node cli.js); test "$out" = 3 && node cli.js | grep 3 && diff <(node cli.js) a', []],
  ['$NODE a.js sum.js; ${PYTHON:-python3} b.py', ['a.js', 'b.py']],
  ['last() { node a.js; }; trap "node b.js" EXIT', ['b.js', 'a.js']],
  ['for s in checks/*.sh examples/*.sh; do sh "$s"; done', ['checks/*.sh']],
  ['zsh zsh.sh', ['zsh.sh', 'tools/check.js']],
  ['./missing.sh', ['missing.sh']],
  ['node --test sum.js && node sum.test.js && grep -c x notes.txt && node src/cli.js --help', []],
  ['bash ../outside.sh /etc/x.sh', []],
])('lists the script files of %s, and not what it merely checks', async (command, files) => {
  expect((await analysis(command)).files).toEqual(files);
});

it('lists the scripts it runs, from the nearest package.json', async () => {
  expect((await analysis('npm test', 'web/src')).scripts).toEqual([{ file: 'web/package.json', name: 'test' }]);
  expect((await analysis('npm test')).scripts.map(({ name }) => name)).toEqual(['pretest', 'test', 'unit', 'posttest']);
});

it.each([
  ['pnpm -r --no-bail test', 'pnpm', ['test']],
  ['pnpm --filter web run lint', 'pnpm', ['lint']],
  ['npm test --workspaces', 'npm', ['test']],
  ['npm run lint -w web', 'npm', ['lint']],
  ['yarn workspaces foreach -A run test', 'yarn', ['test']],
  ['npx turbo run lint web#test --filter web', 'turbo', ['lint', 'test']],
  ['nx run-many -t lint,test', 'nx', ['lint', 'test']],
  ['lerna run test', 'lerna', ['test']],
])('notes that %s fans out', async (command, runner, scripts) => {
  expect((await analysis(command)).steps).toMatchObject([{ fanOut: { runner, scripts } }]);
});

it('runs no line of a recipe while it asks make', async () => {
  const listings = [];
  const run = runIn(PROJECT, (folder) => listings.push(readdirSync(folder)));
  await analyseCommand('make -f all.mk', '.', tree(PROJECT), run);
  expect(listings).toHaveLength(2);
  expect(listings.flat()).not.toContain('ran');
});

it('follows a long chain of scripts to its end', async () => {
  const chain = Object.fromEntries(Array.from({ length: 50 }, (_, index) => [`s${index}`, `npm run s${index + 1}`]));
  const read = tree(withScripts({ ...chain, s50: 'node last.js' }));
  expect(await analyseCommand('npm run s0', '.', read)).toMatchObject({ files: ['last.js'], unsure: null });
});

it('gives up on a cycle', async () => {
  expect((await analysis('npm run loop')).unsure.kind).toBe('too-deep');
});

it('ends on scripts that multiply', async () => {
  const scripts = Array.from({ length: 19 }, (_, index) => [`s${index}`, `npm run s${index + 1};`.repeat(9)]);
  const { unsure } = await analyseCommand('npm run s0', '.', tree(withScripts(Object.fromEntries(scripts))));
  expect(unsure.kind).toBe('too-deep');
});

it('never throws, whatever the command and the scripts', async () => {
  const word = fc.constantFrom(
    ...'npm run test make bash -c x.sh cd .. ( ) && || | ; " \' $ ${ $( ` \\ \n < <<E run-s * [ = env : \t'.split(' '),
  );
  const text = fc.array(fc.oneof(word, word, fc.string()), { maxLength: 12 }).map((words) => words.join(' '));
  const property = fc.asyncProperty(text, text, async (command, script) => {
    const read = tree({ ...withScripts({ test: script }), 'x.sh': script, Makefile: `test:\n\t${script}\n${script}` });
    const { files } = await analyseCommand(`${command}\nnpm test; make; bash x.sh; run-s ${command}`, '.', read);
    for (const file of files) expect(file).not.toMatch(/^(?:\/|\.\.\/)/);
  });
  await checkProperty(property, 1000);
});
