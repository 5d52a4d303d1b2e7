import fs from 'node:fs';
import { expect, test } from 'vitest';
import { recoverFolder } from '../../src/run/flows/recover.ts';
import { BUGGY, DONE, FIX, QUOTA } from '../support/moves.js';
import { processesOf, treesOf, until } from '../support/scratch.js';
import { makeWorld } from '../support/world.js';
import { COUNT, makeFlows, oneEach } from './direct.js';

test('the smaller of equally good patches wins, equal ones are measured once, and every patch is kept', async () => {
  const flows = makeFlows();
  const verify = 'cat count.txt >> "$SCRATCH/seen"; grep -q 1 count.txt';
  const workers = oneEach('exit 1', `${COUNT}; echo more >> notes.md`, COUNT, COUNT, 'exit 127');
  const { verdict, paths } = await flows.run({ ...workers, verify, baseline: 'never' });
  expect([verdict.outcome, paths, flows.read('../seen')]).toEqual(['passed', ['count.txt'], '1\n1\n']);
  expect(verdict.choice.candidates.map(({ outcome, chosen }) => (chosen ? 'chosen' : outcome))).toEqual([
    ...['worker-failed', 'passed', 'chosen', 'passed', 'worker-failed'],
  ]);
  expect(flows.read(verdict.choice.candidates[1].patch)).toContain('+more');
  expect(flows.read('summary.md')).toContain('Candidate 3 of 5 was chosen');
});

test("one worker's quota costs the other nothing, and the usage is that of both", async () => {
  const isFirst = ({ body }) => JSON.stringify(body.input).includes('/worker/tree</cwd>');
  const hasEdited = ({ body }) => body.input.some(({ type }) => type === 'custom_tool_call_output');
  const world = await makeWorld(BUGGY, (request) => (hasEdited(request) ? (isFirst(request) ? QUOTA : DONE) : FIX));
  const { verdict } = await world.run({ candidates: 2 });
  expect(verdict.choice.candidates).toMatchObject([
    { outcome: 'stranded-passing' },
    { outcome: 'passed', chosen: true },
  ]);
  expect(verdict.worker.usage.totalTokens).toBe(360);
});

test('max-tokens bounds the workers together', async () => {
  const world = await makeWorld(BUGGY, [{ shell: 'sleep 0.3', repeat: true }]);
  const { verdict } = await world.run({ candidates: 2, 'max-tokens': 1200, verify: [] });
  expect(verdict.worker.ending).toBe('over-budget');
  // Each alone would need ten answers to get there.
  expect(world.model.requests.length).toBeLessThan(18);
});

test('recover finishes every candidate of a killed run', async () => {
  const world = await makeWorld({ 'count.txt': '0\n' });
  const wait = 'touch "$SCRATCH/ready$VERDICT_CANDIDATE"; sleep 300';
  const run = world.start({
    ...oneEach(`echo 2 > count.txt; ${wait}`, `${COUNT}; ${wait}`),
    verify: 'grep -q 1 count.txt',
  });
  await until(() => ['ready1', 'ready2'].every((name) => fs.existsSync(`${world.dir}/${name}`)));
  run.child.kill('SIGKILL');
  await run.done;
  const progress = { step() {}, info() {}, warn() {} };
  const { verdict } = await recoverFolder(world.out, {
    env: world.env,
    progress,
    signal: new AbortController().signal,
  });
  expect(verdict.choice.candidates).toMatchObject([
    { chosen: false, patch: 'attempts/1-1.patch' },
    { outcome: 'stranded-passing', chosen: true },
  ]);
  expect([world.applyPatch(verdict).tree, processesOf(world), treesOf(world)]).toEqual([verdict.patch.tree, [], []]);
});
