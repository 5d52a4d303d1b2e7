import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { analyseCommand } from '../../src/runners/analysis/analyse.ts';
import { namePasses, withoutFailFast } from '../../src/runners/naming.ts';
import { Tail } from '../../src/runners/output/tail.ts';

const root = mkdtempSync(join(tmpdir(), "naming it's "));
afterAll(() => rmSync(root, { recursive: true }));

// Each of these prints how it was called.
const ECHO = '#!/bin/sh\necho "$(basename "$0")" "$@"\n';
const FILES = {
  ...Object.fromEntries(['go', 'pytest', 'uv', 'rake', 'vitest', 'jest'].map((name) => [`bin/${name}`, ECHO])),
  'venv/pytest': ECHO,
  'package.json': JSON.stringify({ scripts: { test: 'venv/pytest -q', mid: 'go test ./... && echo done' } }),
  'bail/package.json': JSON.stringify({ scripts: { test: 'mocha --bail test/' } }),
  'rc/.mocharc.yml': 'bail: true',
  'check.sh': '[ $# = 0 ] && pytest tests "$@"\n',
  'captures.sh': 'out=$(go test ./...)\necho "$out"\ngo test ./...\n',
  'own/vitest.config.js': "export default { test: { reporters: ['junit'] } };",
};
for (const [name, text] of Object.entries(FILES)) {
  mkdirSync(join(root, name, '..'), { recursive: true });
  writeFileSync(join(root, name), text, { mode: 0o755 });
}
const read = async (file) => (file in FILES ? readFileSync(join(root, file), 'utf8') : null);

async function run(command, more = {}) {
  const env = { PATH: `${root}/bin:${process.env.PATH}`, ...more };
  const named = await namePasses(
    { command, workingDirectory: '.', read, env },
    (await analyseCommand(command, '.', read)).steps,
    root,
  );
  const options = { cwd: root, env: { ...env, ...named.env }, encoding: 'utf8', stdio: ['ignore', 'pipe', 'pipe'] };
  const { stdout } = spawnSync('bash', ['--norc', '-c', `exec 2>&1; ${named.command}`], options);
  return stdout.trim().split('\n');
}

it.each([
  ['pytest -q', ['pytest -q -rpXfE']],
  ['npm test -s -- --maxfail=0', ['pytest -q --maxfail=0 -rpXfE']],
  ['CI=1 venv/pytest', ['pytest -rpXfE']],
  ['npm test -s', ['pytest -q -rpXfE']],
  ['npm run -s mid', ['go test ./... -v', 'done']],
  ['go vet ./... && go test ./... && go build', ['go vet ./...', 'go test ./... -v', 'go build']],
  ['uv sync; uv run pytest; jest', ['uv sync', 'uv run pytest -rpXfE', 'jest --verbose']],
  ['pytest; pytest', ['pytest -rpXfE', 'pytest -rpXfE']],
  ['sh check.sh', ['pytest tests -rpXfE']],
  ['vitest run # all of it', ['vitest run --reporter=verbose']],
  ['rake test', ['rake test TESTOPTS=-v']],
])('has the runners of %s name their passes', async (command, calls) => {
  expect(await run(command)).toEqual(calls);
});

it.each([
  ['go test ./... | cat', 'go test ./...'],
  ['go test ./... 2>&1 | cat', 'go test ./...'],
  ['pytest >log 2>&1; cat log', 'pytest'],
  ['go test . -args x', 'go test . -args x'],
  ['A="-- x"; export B=$A; pytest $B', 'pytest -- x'],
  ['go test -json .', 'go test -json .'],
  ['cd own && vitest run', 'vitest run'],
  ['TESTOPTS=-n/x/ rake test', 'rake test'],
])('leaves %s as it is', async (command, call) => {
  expect(await run(command)).toEqual([call]);
});

it("keeps the user's own variable", async () => {
  expect(await run('rake test', { TESTOPTS: '--seed=1' })).toEqual(['rake test']);
});

it('adds nothing where a script captures the output', async () => {
  expect(await run('sh captures.sh')).toEqual(['go test ./...', 'go test ./... -v']);
});

it('takes its stand-in off the PATH that tests get', async () => {
  writeFileSync(join(root, 'bin/uv'), '#!/bin/sh\necho "$PATH"\n');
  expect(await run('uv run pytest; true')).toEqual([`${root}/bin:${process.env.PATH}`]);
});

it('does not make a missing runner seem installed', async () => {
  expect(await run('command -v minitest || echo missing; minitest; true')).toContain('missing');
});

const stopsOf = async (command) => (await analyseCommand(command, '.', read)).steps.flatMap(({ stops }) => stops ?? []);

it.each([
  ['cargo test', '--no-fail-fast'],
  ['cd bail && npm test', '-- --no-bail'],
  ['cd rc && mocha', '--no-bail'],
  ['pytest -xq', '--maxfail=0'],
  ['pytest --maxfail=2', '--maxfail=0'],
  ['rspec --fail-fast', '--no-fail-fast'],
  ['go test -failfast ./...', '-failfast=false'],
])('has %s go on after a failure', async (command, added) => {
  const whole = await withoutFailFast({ command, workingDirectory: '.', read });
  expect(whole).toBe(`${command} ${added}`);
  expect(await stopsOf(whole)).toEqual([]);
});

it.each(['cargo test -- --nocapture', 'mocha --bail | cat', 'mocha -b; true', 'pytest --sw', 'jest --bail'])(
  'still knows that %s stops at a failure',
  async (command) => {
    expect(await stopsOf(await withoutFailFast({ command, workingDirectory: '.', read }))).toHaveLength(1);
  },
);

it('keeps a failure in the tail, however many passes follow it', () => {
  const tail = new Tail([/^PASSED /]);
  for (const line of ['x'.repeat(20_000), 'assert 0 == 2', ...Array(1000).fill('PASSED test_a.py::test_a')])
    tail.add(line);
  expect(tail.text()).toMatch(/^x{3000,4000}\nassert 0 == 2\n$/);
});
