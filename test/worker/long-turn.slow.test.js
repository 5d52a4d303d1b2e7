import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { watchIdleness } from '../../src/worker/idle.ts';
import { waitBeforeResume } from '../../src/worker/resume.ts';
import { BUGGY, DONE, FIX, HANG, SUM_FIXED, write } from '../support/moves.js';
import { readJson, until } from '../support/scratch.js';
import { makeWorld } from '../support/world.js';
import { runs } from './servers.js';

const RATE_LIMIT = { http: 429, error: { message: 'Rate limit reached.', code: 'rate_limit_exceeded' } };
const OVERLOADED = { http: 500, error: { message: 'overloaded' } };
const OVERFLOW = { http: 400, error: { message: 'Too long.', code: 'context_length_exceeded' } };
const NO_RETRIES = '-c model_providers.verdict.stream_max_retries=0 -c model_providers.verdict.request_max_retries=0';
const textOf = (request) => JSON.stringify(request.body.input);

test('a rate limit, a fault and an overflow are each resumed, in one attempt, thread and sandbox', async () => {
  const read = runs('cat "$SCRATCH/out/prompt.md"');
  const summary = { message: 'A summary of the thread.' };
  const world = await makeWorld(BUGGY, [RATE_LIMIT, FIX, OVERLOADED, read, OVERFLOW, summary, DONE]);
  const { verdict } = await world.run({ 'codex-args': NO_RETRIES });
  expect(verdict).toMatchObject({ outcome: 'passed', claims: { status: 'done' }, worker: { attempts: 1 } });
  expect(verdict.worker.usage).toMatchObject({ totalTokens: 480, cachedInputTokens: 160 });
  const { requests } = world.model;
  expect(textOf(requests[3])).toMatch(/Make sum add.*Begin Patch.*Go on from where you were/);
  expect(textOf(requests[4])).toContain('prompt.md: No such file or directory');
  expect(textOf(requests.at(-1))).toMatch(/Make sum add.*A summary of the thread/);
  expect(requests.filter(({ body }) => body.text?.format)).toEqual([]);
});

test('a rate limit that outlasts the timeout strands the work, and is named', async () => {
  const world = await makeWorld(BUGGY, [FIX, { ...RATE_LIMIT, repeat: true }]);
  const { verdict } = await world.run({ timeout: '7s' });
  expect(verdict).toMatchObject({ outcome: 'stranded-passing', worker: { ending: 'died' } });
  expect(verdict.reasons[0].message).toContain('429');
});

test('a cancel ends the wait at once', async () => {
  const world = await makeWorld(BUGGY, [FIX, { ...RATE_LIMIT, repeat: true }]);
  const run = world.start();
  run.child.stderr.on('data', (text) => text.includes('Resuming') && run.child.kill('SIGINT'));
  const { verdict, paths } = await world.result(run);
  expect([verdict.worker.ending, paths, world.model.requests.length]).toEqual(['cancelled', ['sum.js'], 2]);
});

test('recover reads the resumed part of a turn, not the fault before it', async () => {
  const world = await makeWorld(BUGGY, [RATE_LIMIT, FIX, HANG]);
  const run = world.start();
  await until(() => world.model.requests.length === 3);
  run.child.kill('SIGKILL');
  await world.cli(['recover']).done;
  const verdict = readJson(world.out, 'verdict.json');
  expect(verdict).toMatchObject({ outcome: 'stranded-passing', worker: { attempts: 1, usage: { totalTokens: 120 } } });
  expect(fs.readFileSync(`${world.out}/events.jsonl`, 'utf8')).toContain('429');
  expect(JSON.stringify(verdict.reasons)).not.toContain('429');
});

test('thinking and waiting for a silent command are not idleness', async () => {
  const world = await makeWorld(BUGGY, [{ ...runs('sleep 4'), thinkMs: 4000 }, FIX, DONE]);
  expect((await world.run({ 'idle-timeout': '3s' })).outcome).toBe('passed');
});

test('another agent is idle only once it has stopped changing files', async () => {
  const world = await makeWorld(BUGGY);
  const quiet = `mkdir generated; for n in 1 2 3 4 5 6; do echo $n > generated/log; sleep 0.5; done`;
  const agent = `${quiet}; ${write('sum.js', SUM_FIXED).shell}; sleep 300`;
  const { verdict } = await world.run({ 'worker-command': agent, 'idle-timeout': '2s' });
  expect([verdict.outcome, verdict.worker.ending]).toEqual(['stranded-passing', 'timed-out']);
});

test('idleness is counted from the last sign, and a time in the future is no excuse for ever', async () => {
  const started = Date.now();
  const signs = [started + 60_000, 0];
  const idle = watchIdleness(50, [async () => signs.shift()]);
  while (!idle.signal.aborted) await sleep(5);
  expect([signs, Date.now() - started >= 100]).toEqual([[], true]);
});

test('waits grow, end, and never pass the deadline', () => {
  const HOUR = 3_600_000;
  expect([0, 1, 2, 99].map((count) => waitBeforeResume('rate-limit', count, HOUR))).toEqual([2000, 5000, 10_000, null]);
  expect([0, 2].map((count) => waitBeforeResume('overflow', count, HOUR))).toEqual([0, null]);
  expect(waitBeforeResume('rate-limit', 1, 5000)).toBeNull();
});
