import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { API_KEY, git, writeFiles } from '../support/scratch.js';
import { COUNT, makeFlows } from './direct.js';

const HALF = { 'worker-command': 'echo half > plan.md; exit 1' };

describe('a run in stages', () => {
  test("takes no evidence from the work stage, and measures only each worker's best attempt", async () => {
    const flows = makeFlows();
    const settings = {
      attempts: 2,
      'worker-command': `mkdir "$SCRATCH/tried" && echo 2 > count.txt || ${COUNT}`,
      verify: 'cat count.txt >> "$SCRATCH/seen"; grep -q 1 count.txt',
      baseline: 'never',
    };
    expect((await flows.run(settings, { stage: 'work' })).verdict).toMatchObject({ final: false, verification: null });
    fs.rmSync(`${flows.dir}/seen`);
    const { verdict } = await flows.run(settings, { stage: 'verify' });
    expect(verdict.worker.history).toMatchObject([
      { outcome: 'failed', kept: false },
      { outcome: 'passed', kept: true },
    ]);
    expect(flows.read('../seen')).toBe('1\n');
  });

  test('rejects a patch that is not the one captured', async () => {
    const flows = makeFlows();
    await flows.run({}, { stage: 'work' });
    fs.appendFileSync(`${flows.out}/diff.patch`, '\n');
    expect((await flows.run({}, { stage: 'verify' })).codes).toEqual(['artifact-rejected']);
  });
});

describe('continue-from', () => {
  test('takes the task, tells the worker why it stopped, and covers the whole work on the new base', async () => {
    const flows = makeFlows();
    const first = await flows.run({ ...HALF, prompt: 'Plan, then count.' });
    const base = flows.commit({ 'later.txt': 'x\n' });
    const { verdict, paths } = await flows.run({
      'continue-from': flows.out,
      'worker-command': `test -e plan.md -a -e later.txt && ${COUNT}`,
    });
    expect([verdict.outcome, paths, verdict.base.sha]).toEqual(['passed', ['count.txt', 'plan.md'], base]);
    expect(verdict.run.task).toBe(first.verdict.run.task);
    expect(flows.read('prompt.md')).toMatch(/Plan, then count\..*changed plan\.md.*The worker died/s);
  });

  test('leaves a conflict to the worker, and fails it while a marker remains', async () => {
    const flows = makeFlows();
    const { verdict } = await flows.run({ 'worker-command': 'echo two > notes.md; exit 1' });
    flows.commit({ 'notes.md': 'three\n' });
    const again = (command) => flows.run({ 'continue-from': verdict.run.id, 'worker-command': command });
    expect((await again(COUNT)).codes).toEqual(['conflicts-remain']);
    expect(flows.read('prompt.md')).toContain('conflicts with newer changes in notes.md');
    expect((await again(`${COUNT}; echo both > notes.md`)).outcome).toBe('passed');
  });

  test('lets the worker mend a setup that the earlier work broke', async () => {
    const flows = makeFlows();
    const setup = 'test ! -e plan.md';
    await flows.run({ ...HALF, setup });
    const mended = await flows.run({ 'continue-from': flows.out, setup, 'worker-command': `rm plan.md && ${COUNT}` });
    expect([mended.outcome, mended.paths]).toEqual(['passed', ['count.txt']]);
  });

  test('refuses a run that does not exist, before the worker starts', async () => {
    const { verdict } = await makeFlows().run({ 'continue-from': 'nowhere' });
    expect(verdict).toMatchObject({ summary: expect.stringContaining('nowhere is neither'), worker: { attempts: 0 } });
  });
});

describe('judge', () => {
  test('--from keeps the worker, the base and the settings, under any flags', async () => {
    const flows = makeFlows();
    const first = await flows.run({
      scope: 'docs/',
      verify: 'grep -q 1 count.txt',
      'worker-command': `${COUNT}; exit 1`,
    });
    flows.commit({ 'count.txt': 'moved on\n' });
    const again = (layer) =>
      flows.run({}, { stage: 'judge', layers: [{ publish: 'none' }, layer], from: { run: flows.out, inherit: true } });
    expect((await again({})).outcome).toBe('stranded-failing');
    const { verdict } = await again({ scope: '*.txt' });
    expect(verdict).toMatchObject({
      outcome: 'stranded-passing',
      base: first.verdict.base,
      patch: first.verdict.patch,
    });
    expect((await again({ base: 'main' })).verdict.summary).toContain('conflicts with this base in count.txt');
  });

  test('gives unrelated work different task ids, and one branch the same id', async () => {
    const flows = makeFlows();
    const idOf = async (changes, base) => {
      writeFiles(flows.repo, changes);
      return (await flows.run({}, { stage: 'judge', layers: [{ publish: 'none', base }] })).verdict.run.task;
    };
    const onMain = [await idOf({ 'notes.md': 'a' }), await idOf({ 'notes.md': 'b' })];
    git(flows.repo, 'switch', '-qc', 'feature');
    const onBranch = [await idOf({ 'notes.md': 'c' }, 'main'), await idOf({ 'notes.md': 'd' }, 'main')];
    expect([new Set([...onMain, ...onBranch]).size, onBranch[0]]).toEqual([3, onBranch[1]]);
  });
});

test.each([
  ['a known secret', 'madeup0123456789secret', { DEPLOY_TOKEN: 'madeup0123456789secret' }],
  ['a key that no setting holds', API_KEY.replace('made-up', 'unknown'), {}],
])('%s in the prompt reaches neither the task id nor the title', async (_, secret, env) => {
  const flows = makeFlows();
  Object.assign(flows.env, env);
  const { verdict } = await flows.run({ prompt: `Use ${secret}` });
  expect(`${verdict.run.task} ${verdict.run.title}`).not.toContain('0123456789');
});

test('a short secret leaves our own ids whole', async () => {
  const flows = makeFlows();
  const { verdict } = await flows.run({ 'task-id': 'postgres', 'verify-secrets': 'PASSWORD=postgres' });
  expect([verdict.outcome, verdict.run.task]).toEqual(['passed', 'postgres']);
});

test('a comment with nowhere to go is refused in a workflow too, and a push is not', async () => {
  const flows = makeFlows();
  Object.assign(flows.env, { GITHUB_REPOSITORY: 'acme/app', GITHUB_TOKEN: 'made-up-token' });
  expect((await flows.run({ publish: 'comment' }, { event: {} })).verdict.summary).toContain('Set comment-on');
  expect((await flows.run({ publish: 'push' }, { event: {} })).outcome).toBe('passed');
});
