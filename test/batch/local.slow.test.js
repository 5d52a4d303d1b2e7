import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { DONE, FIX, HANG, QUOTA } from '../support/moves.js';
import { git, processesOf, readJson, treesOf, until, writeFiles } from '../support/scratch.js';
import { codexTask, FIXES, makeBatch, task } from './night.js';

test("a folder of the user's that shares a task's name stays where it is", async () => {
  const night = await makeBatch();
  writeFiles(night.out, { 'docs/mine.md': 'mine' });
  expect((await night.run([task('docs')])).outcomes).toEqual(['passed']);
  expect(fs.readFileSync(path.join(night.out, 'docs/mine.md'), 'utf8')).toBe('mine');
});

test('clean frees a batch in the state folder, but not while it is live or holds an abandoned run', async () => {
  const night = await makeBatch();
  const batchesAfterClean = async (age = '0') => {
    await night.cli(['clean', '--older-than', age]).done;
    return fs.readdirSync(path.join(night.state, 'batches')).length;
  };
  const run = night.start([task('slow', `${FIXES}; echo yes > "$SCRATCH/fixed"; sleep 600`)], { out: [] });
  await until(() => night.linesOf('fixed').length > 0);
  expect(await batchesAfterClean()).toBe(1);
  run.child.kill('SIGKILL');
  await run.done;
  expect(await batchesAfterClean()).toBe(1);
  await night.cli(['recover']).done;
  expect([await batchesAfterClean('1h'), await batchesAfterClean()]).toEqual([1, 0]);
  expect(fs.readdirSync(path.join(night.state, 'settings'))).toEqual([]);
});

test('an empty plan is green', async () => {
  const { code, batch } = await (await makeBatch()).run([]);
  expect([code, batch.final, batch.tasks]).toEqual([0, true, []]);
});

test('a bad file spends nothing and replaces the last result, whose work is kept', async () => {
  const night = await makeBatch();
  await night.run([task('a')]);
  const { code, stderr, batch } = await night.run([task('a'), task('b', FIXES, { verfy: 'x' })]);
  expect([code, batch.mustAct, batch.tasks]).toEqual([2, true, []]);
  expect(stderr).toMatch(/tasks.yml:\d+: verfy is not a setting. Did you mean verify\?/);
  expect((await night.run([task('a')])).outcomes).toEqual(['passed']);
  expect(night.linesOf('worked')).toEqual(['a']);
});

describe('the limits', () => {
  test('stops at a spent quota, and lets go when the batch is run again', async () => {
    const night = await makeBatch([FIX, DONE, { ...QUOTA, repeat: false }, FIX, DONE, FIX, DONE]);
    const tasks = ['a', 'b', 'c'].map(codexTask);
    const first = await night.run(tasks, { 'max-parallel': 1 });
    expect([first.outcomes, first.codes[2]]).toEqual([['passed', 'worker-failed', 'skipped'], 'quota-exhausted']);
    expect(readJson(night.out, 'c/verdict.json')).toMatchObject({ final: true, outcome: 'skipped' });
    const second = await night.run(tasks, { 'max-parallel': 1 });
    expect([second.code, second.outcomes]).toEqual([0, ['passed', 'passed', 'passed']]);
  });

  test('stops at max-total-tokens, which is no cause for red', async () => {
    const night = await makeBatch([FIX, DONE]);
    const { code, outcomes, codes, batch } = await night.run(['a', 'b'].map(codexTask), {
      'max-parallel': 1,
      'max-total-tokens': 200,
    });
    expect([code, outcomes, codes[1], batch.totals.tokens]).toEqual([
      0,
      ['passed', 'skipped'],
      'budget-exhausted',
      240,
    ]);
  });
});

describe('running again', () => {
  test('keeps the base and what is finished, and redoes a changed task without losing its patch', async () => {
    const night = await makeBatch();
    const first = await night.run([task('a'), task('b'), task('c')], { only: 'a,b', 'max-parallel': 1 });
    expect(first.outcomes).toEqual(['passed', 'passed']);
    git(night.repo, 'commit', '--allow-empty', '-qm', 'later');
    const changed = [task('a'), task('b', 'true', { prompt: 'Something else' }), task('c')];
    const second = await night.run(changed, { only: 'b,c', 'max-parallel': 1 });
    expect(second.outcomes).toEqual(['passed', 'no-changes', 'passed']);
    expect(night.linesOf('worked')).toEqual(['a', 'b', 'b', 'c']);
    expect(readJson(night.out, 'c/verdict.json').base).toEqual(first.batch.base);
    const [earlier] = second.batch.tasks[1].earlierPatches;
    expect(fs.readFileSync(path.join(night.out, '.earlier', earlier, 'diff.patch'), 'utf8')).toContain('a + b');
    const listed = JSON.parse((await night.cli(['list', '--json']).done).stdout);
    expect(listed.find(({ id }) => id === earlier).out).toBe(path.join(night.out, '.earlier', earlier));
  });

  test('after a kill, which leaves a true result, recovers the work instead of redoing it', async () => {
    const night = await makeBatch([FIX, HANG]);
    const tasks = [codexTask('a'), task('b')];
    const run = night.start(tasks, { 'max-parallel': 1 });
    await until(() => night.model.requests.length === 2);
    const rival = await night.start(tasks).done;
    expect([rival.code, rival.stderr]).toEqual([2, expect.stringContaining('Another batch is running')]);
    run.child.kill('SIGKILL');
    const killed = await night.result(run);
    expect([killed.batch.final, killed.outcomes]).toEqual([false, ['unfinished', 'waiting']]);
    expect((await night.run(tasks)).outcomes).toEqual(['stranded-passing', 'passed']);
    expect(night.model.requests).toHaveLength(2);
    await until(() => treesOf(night).length + processesOf(night).length === 0);
  });

  test('after Ctrl-C, which saves the running patch and starts no more, finishes the rest', async () => {
    const night = await makeBatch();
    const tasks = [
      task('a', `${FIXES}; [ -e "$SCRATCH/fixed" ] || { echo yes > "$SCRATCH/fixed"; sleep 60; }`),
      task('b'),
    ];
    const run = night.start(tasks, { 'max-parallel': 1 });
    await until(() => night.linesOf('fixed').length > 0);
    run.child.kill('SIGINT');
    const { code, outcomes, batch } = await night.result(run);
    expect([code, batch.final, outcomes, batch.tasks[0].changedFiles]).toEqual([
      1,
      false,
      ['unverified', 'waiting'],
      1,
    ]);
    expect((await night.run(tasks)).outcomes).toEqual(['passed', 'passed']);
  });
});

describe('publishing', () => {
  test('is refused before any spend when there is nowhere to publish', async () => {
    const night = await makeBatch();
    const { code, stderr } = await night.run([task('a')], { publish: 'pr' });
    expect([code, stderr, night.linesOf('worked')]).toEqual([2, expect.stringContaining('GITHUB_TOKEN'), []]);
  });

  test('never passes max-open-prs, remembers the last night, and keeps one page', async () => {
    const night = await makeBatch();
    const github = await night.useGitHub();
    const settings = { publish: 'pr', 'max-open-prs': 2, 'comment-on': github.addIssue().number };
    const tasks = [task('idle', 'true', { 'allow-no-changes': true }), task('a'), task('b'), task('c')];
    const first = await night.run(tasks, settings);
    expect([first.code, first.outcomes]).toEqual([0, ['no-changes', 'passed', 'passed', 'skipped']]);
    expect(github.pulls).toHaveLength(2);

    github.pulls.find(({ head }) => head.ref.endsWith('/b')).state = 'closed';
    fs.rmSync(night.out, { recursive: true });
    const second = await night.run(tasks.slice(1), settings);
    expect([second.codes.slice(0, 2), second.outcomes[2]]).toEqual([['pr-open', 'pr-declined'], 'passed']);
    expect(github.comments.map(({ body }) => body)).toEqual([expect.stringContaining('3 tasks: 1 ready')]);
  });

  test('is tried again, without the worker, after it failed', async () => {
    const night = await makeBatch();
    const github = await night.useGitHub();
    github.rules.actionsMayOpenPulls = false;
    const first = await night.run([task('a')], { publish: 'pr' });
    expect([first.code, first.outcomes, github.pulls]).toEqual([1, ['passed'], []]);
    github.rules.actionsMayOpenPulls = true;
    const second = await night.run([task('a')], { publish: 'pr' });
    expect([second.code, github.pulls.length, night.linesOf('worked')]).toEqual([0, 1, ['a']]);
  });
});
