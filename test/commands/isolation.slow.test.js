import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import { expect, test } from 'vitest';
import { CLI, readJson } from '../support/scratch.js';
import { makeWorld } from '../support/world.js';

const NOTES = { 'notes.md': 'notes\n' };
const NOTE = 'echo more >> notes.md';

test('a check that itself runs codex-verdict does not wait for its own slot', async () => {
  const world = await makeWorld(NOTES);
  const inner = `node ${CLI} run --out "$(mktemp -d -p "$SCRATCH")" --prompt inner --worker-command '${NOTE}' --verify true`;
  const { outcome, output } = await world.run({ 'worker-command': NOTE, verify: inner, baseline: 'never' });
  expect(outcome, output).toBe('passed');
});

test("attempt 2 has setup's server again, on the worker's files, and setup never runs on them", async () => {
  const serve = `const fs = require('fs');
fs.writeFileSync('run/server.pid', String(process.pid));
const server = require('http').createServer((_, reply) => reply.end(fs.readFileSync('notes.md')));
server.listen(0, '127.0.0.1', () => fs.writeFileSync('run/port', String(server.address().port)));
`;
  const world = await makeWorld({ ...NOTES, 'serve.js': serve, 'old.md': 'old\n', '.gitignore': 'run\n' });
  const ask = `node -e "fetch(process.env.URL).then((reply) => reply.text()).then(console.log)"`;
  const { outcome, output, paths, verdict } = await world.run({
    attempts: 2,
    'flaky-retries': 0,
    setup: [
      'mkdir run; node serve.js >/dev/null 2>&1 & until test -s run/port; do sleep 0.05; done',
      'echo "URL=http://127.0.0.1:$(cat run/port)" >> "$GITHUB_ENV"',
    ],
    'worker-command': `if ${ask} | grep first; then kill -0 "$(cat run/server.pid)" && echo second > notes.md; else echo first > notes.md; rm old.md; fi`,
    verify: `if ${ask} | grep first; then exit 1; fi`,
  });
  expect([outcome, verdict.worker.attempts, paths], output).toEqual(['passed', 2, ['notes.md', 'old.md']]);
});

test('setup-once is shared only by tasks with the same working directory and environment', async () => {
  const world = await makeWorld({ ...NOTES, 'api/notes.md': 'notes\n' });
  const defaults = { 'setup-once': 'echo "$(basename "$PWD") $X" >> "$SCRATCH/once"', 'worker-command': NOTE };
  const tasks = [{}, {}, { 'working-directory': 'api' }, { env: 'X=1' }, { 'setup-env': 'X=2' }].map((own, index) => ({
    id: `t${index}`,
    prompt: 'Add a note.',
    ...own,
  }));
  const file = { defaults: { ...defaults, verify: 'true', baseline: 'never', 'verify-together': false }, tasks };
  fs.writeFileSync(`${world.dir}/tasks.yml`, JSON.stringify(file));
  await world.cli(['batch', `${world.dir}/tasks.yml`, '--out', world.out]).done;
  expect(readJson(world.out, 'batch.json').tasks).toHaveLength(5);
  const ran = fs.readFileSync(`${world.dir}/once`, 'utf8').trimEnd().split('\n');
  expect(ran.map((line) => line.trim()).sort()).toEqual(['api', 'repo', 'repo 1', 'repo 2']);
});

test.runIf(process.platform === 'linux')(
  "tasks whose setup starts a server on one port never hear each other's",
  async () => {
    const probe = net.createServer().listen(0, '127.0.0.1');
    await once(probe, 'listening');
    const { port } = probe.address();
    await once(probe.close(), 'close');
    const serve = `use IO::Socket::INET; use Cwd; alarm 60;
my $server = IO::Socket::INET->new(LocalAddr => "127.0.0.1:${port}", Listen => 5, ReuseAddr => 1);
open my $ready, ">", "ready";
while (my $client = $server->accept) { print $client getcwd, "\\n" }
`;
    const world = await makeWorld({ ...NOTES, 'serve.pl': serve, '.gitignore': 'ready\n' });
    const hearsOwn = `test "$(head -1 < /dev/tcp/127.0.0.1/${port})" = "$PWD"`;
    const defaults = {
      setup: 'perl serve.pl >/dev/null 2>&1 & until test -e ready; do sleep 0.02; done',
      verify: hearsOwn,
      'verify-together': false,
    };
    const tasks = [0, 1].map((n) => ({
      id: `t${n}`,
      prompt: 'Add a note.',
      'worker-command': `sleep ${n}; ${hearsOwn} && ${NOTE}`,
    }));
    fs.writeFileSync(`${world.dir}/tasks.yml`, JSON.stringify({ defaults, tasks }));
    const { output } = await world.cli(['batch', `${world.dir}/tasks.yml`, '--out', world.out]).done;
    expect(
      readJson(world.out, 'batch.json').tasks.map(({ outcome }) => outcome),
      output,
    ).toEqual(['passed', 'passed']);
  },
);
