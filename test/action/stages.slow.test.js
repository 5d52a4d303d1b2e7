import { execSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { FIXES, jobsOf, makeActionWorld, TASK } from '../support/action-world.js';
import { BREAK, BUGGY, SUM_FIXED } from '../support/moves.js';
import { readJson } from '../support/scratch.js';

const NAME = 'codex-verdict-sum-1';

async function stagedTask(inputs = {}, files = BUGGY) {
  const world = await makeActionWorld(files);
  const { number } = world.github.addIssue();
  return { world, jobs: jobsOf(world, { ...TASK, 'comment-on': number, ...inputs }) };
}

const editVerdict = (changes) => (dir) =>
  fs.writeFileSync(path.join(dir, 'verdict.json'), JSON.stringify({ ...readJson(dir, 'verdict.json'), ...changes }));

const patchIn = (world, name) => fs.readFileSync(path.join(world.artifacts.unpack(name), 'diff.patch'), 'utf8');

describe('a task in separate jobs', () => {
  test('stays on the planned base, needs write access only to publish, and can publish again', async () => {
    const { world, jobs } = await stagedTask(
      { prompt: '', 'prompt-file': 'task.md' },
      { ...BUGGY, 'task.md': 'Make sum add.' },
    );
    const readOnly = { token: world.github.addToken('github-actions[bot]', []) };
    const base = world.github.commit('release', { 'release.txt': 'one\n' });
    await jobs.run('plan', { base: 'release' });
    expect(world.answers()).toEqual([expect.stringContaining('/actions/runs/77')]);
    world.github.commit('release', { 'release.txt': 'two\n' });
    for (const stage of ['work', 'verify']) await jobs.run(stage, { base: 'release', ...readOnly });

    const refused = await jobs.run('publish', readOnly);
    expect([refused.code, refused.outputs.outcome], refused.output).toEqual([1, 'passed']);
    world.env.GITHUB_RUN_ATTEMPT = '2';
    const { code, verdict, outputs } = await jobs.run('publish');
    expect([code, outputs['artifact-name']]).toEqual([0, 'codex-verdict-sum-2']);
    expect(verdict.base).toEqual({ ref: 'release', sha: base });
    expect(world.github.git('rev-parse', 'codex-verdict/sum^{tree}')).toBe(verdict.patch.tree);
    expect(world.answers()).toEqual([expect.stringContaining('<b>passed</b>')]);
    world.artifacts.waitDays(7);
    expect(world.artifacts.names()).toEqual([NAME, 'codex-verdict-sum-2']);
  });

  test('fails only in publish when the checks fail', async () => {
    const { jobs } = await stagedTask({ 'worker-command': BREAK.shell });
    const { outputs } = await jobs.through('plan', 'work', 'verify', 'publish');
    expect(outputs.outcome).toBe('failed');
    expect(Object.values(jobs.needs).map(({ result }) => result)).toEqual(['success', 'success', 'success', 'failure']);
  });

  test('ends in plan when its settings are wrong', async () => {
    const { world, jobs } = await stagedTask({ timeout: '5', 'expect-text': 'DONE' });
    const { code, outputs, codes } = await jobs.run('plan');
    expect([code, outputs.proceed, codes]).toEqual([1, 'false', ['invalid-settings', 'invalid-settings']]);
    expect(world.artifacts.names()).toEqual([NAME]);
    expect(world.answers()).toEqual([expect.stringContaining('with its unit')]);
  });

  test('says what is missing when a job is not told its needs', async () => {
    const world = await makeActionWorld();
    const { code, outputs } = await world.run({ ...TASK, stage: 'work' });
    expect([code, outputs.summary]).toEqual([1, expect.stringContaining('toJSON(needs)')]);
  });
});

describe("GitHub's rules for artifacts", () => {
  test('a full storage stops the run in plan, and says that trying again does not help', async () => {
    const { world, jobs } = await stagedTask();
    world.artifacts.isFull = true;
    const { outputs } = await jobs.run('plan');
    expect([outputs.proceed, outputs.summary]).toEqual(['false', expect.stringContaining('Delete artifacts')]);
    expect(outputs.summary).not.toContain('Run it again');
  });

  test('a job whose hand-over is gone says why', async () => {
    const { world, jobs } = await stagedTask();
    await jobs.run('plan');
    world.artifacts.waitDays(7);
    expect((await jobs.run('publish')).outputs.summary).toContain('expire after 7 days');
  });

  test("a patch that cannot be uploaded is kept in the job's summary", async () => {
    const { world, jobs } = await stagedTask();
    await jobs.run('plan');
    world.artifacts.isFull = true;
    const { summary } = await (await jobs.run('work')).post();
    execSync(/```sh\n(.*)```/s.exec(summary)[1], { cwd: world.dir });
    expect(fs.readFileSync(path.join(world.dir, 'diff.patch'), 'utf8')).toContain(SUM_FIXED);
  });
});

describe('a lost job ends in a verdict and a final comment', () => {
  test.each([
    ['plan', []],
    ['baseline', ['plan']],
    ['work', ['plan']],
    ['verify', ['plan', 'work']],
  ])('%s', async (lost, before) => {
    const { world, jobs } = await stagedTask();
    await jobs.through(...before);
    jobs.lose(lost);
    if (lost === 'work') await jobs.run('verify');
    const { code, verdict, codes, output } = await jobs.run('publish');

    expect([code, verdict.outcome, verdict.final], output).toEqual([1, 'error', true]);
    expect(codes).toContain('interrupted');
    expect(world.answers()).toEqual([expect.stringContaining(`The ${lost} job`)]);
    expect(world.github.pulls).toEqual([]);
    if (lost === 'work') expect(verdict.worker).toBeNull();
    if (lost === 'verify') expect(patchIn(world, NAME)).toContain(SUM_FIXED);
  });

  test.each([
    ['SIGINT', 'timed-out'],
    ['SIGKILL', 'died'],
  ])('work, stopped by %s, whose saved patch is verified and offered', async (signal, ending) => {
    const { world, jobs } = await stagedTask();
    await jobs.run('plan');
    await jobs.record('work', await world.interrupt(jobs.inputsFor('work'), signal)).post();
    const { verdict } = await jobs.through('verify', 'publish');

    expect(verdict).toMatchObject({ outcome: 'stranded-passing', worker: { ending } });
    expect(world.github.pulls).toMatchObject([{ draft: true }]);
    expect(patchIn(world, NAME)).toContain(SUM_FIXED);
    expect(world.answers()).toEqual([expect.not.stringContaining('Working on')]);
  });

  test("work, in a re-run, which does not take the earlier attempt's patch for its own", async () => {
    const { world, jobs } = await stagedTask();
    await jobs.through('plan', 'work');
    world.env.GITHUB_RUN_ATTEMPT = '2';
    jobs.lose('work');
    expect((await jobs.through('verify', 'publish')).verdict).toMatchObject({ outcome: 'error', patch: null });
  });

  test('publish, killed as it pushes, whose post step ends the comment', async () => {
    const { world, jobs } = await stagedTask();
    await jobs.through('plan', 'work', 'verify');
    const { child, done } = world.start(jobs.inputsFor('publish'));
    world.github.onRequest = (id) => id === 'pulls/list' && child.kill('SIGKILL');
    await (await done).post();
    expect([world.answers(), world.github.pulls]).toEqual([[expect.stringContaining('Apply the patch by hand')], []]);
  });

  test('publish, lost with its runner, which can then be re-run', async () => {
    const { world, jobs } = await stagedTask({ 'publish-on': 'passed, error' });
    await jobs.through('plan', 'work', 'verify');
    const { outputs } = await jobs.run('publish', { 'publish-result': 'failure' });
    expect([outputs.outcome, world.github.pulls]).toEqual(['error', []]);
    expect(world.answers()).toEqual([expect.stringContaining('The publish job')]);

    world.env.GITHUB_RUN_ATTEMPT = '2';
    await jobs.run('publish');
    expect(world.answers()).toEqual([expect.stringContaining('<b>passed</b>')]);
  });

  test('a run cancelled during the work, which keeps the patch and pushes nothing', async () => {
    const { world, jobs } = await stagedTask();
    await jobs.run('plan');
    await jobs.record('work', await world.interrupt(jobs.inputsFor('work'), 'SIGINT')).post();
    jobs.needs.verify = { result: 'skipped', outputs: {} };
    const { verdict } = await jobs.run('publish', { 'publish-result': 'skipped' });

    expect(verdict).toMatchObject({ outcome: 'unverified', worker: { ending: 'cancelled' } });
    expect(patchIn(world, NAME)).toContain(SUM_FIXED);
    expect([world.answers(), world.github.branches()]).toEqual([[expect.stringContaining('was cancelled')], ['main']]);
  });

  test("work, whose runner's clock is behind the plan's", async () => {
    const { world, jobs } = await stagedTask();
    await jobs.through('plan', 'work');
    world.artifacts.alter(`${NAME}-work`, (dir) => {
      const work = readJson(dir, 'run.json');
      work.task.run.startedAt = '2020-01-01T00:00:00.000Z';
      fs.writeFileSync(path.join(dir, 'run.json'), JSON.stringify(work));
    });
    await jobs.through('verify', 'publish');
    expect(world.answers()).toEqual([expect.stringContaining('<b>passed</b>')]);
  });

  test('a run cancelled after its checks passed, which pushes nothing', async () => {
    const { world, jobs } = await stagedTask();
    await jobs.through('plan', 'work', 'verify');
    const { outputs } = await jobs.run('publish', { 'publish-result': 'skipped' });
    expect([outputs.outcome, world.github.pulls]).toEqual(['unverified', []]);
    expect(world.answers()).toEqual([expect.stringContaining('was cancelled')]);
  });
});

describe('what an artifact says is not believed', () => {
  test.each([
    ['a verdict that work gave itself', 'work', editVerdict({ final: true, outcome: 'passed', reasons: [] })],
    ['a verdict that is not JSON', 'work', (dir) => fs.writeFileSync(path.join(dir, 'verdict.json'), '{')],
    ['a patch on another base', 'work', editVerdict({ base: { ref: 'main', sha: 'a'.repeat(40) } })],
    ['a verdict raised after verify', 'verify', editVerdict({ outcome: 'passed', reasons: [] })],
  ])('%s', async (_, stage, change) => {
    const { world, jobs } = await stagedTask({ 'worker-command': BREAK.shell });
    for (const job of ['plan', 'work', 'verify']) {
      await jobs.run(job);
      if (job === stage) world.artifacts.alter(`${NAME}-${stage}`, change);
    }
    const { outputs, codes } = await jobs.run('publish');
    expect([outputs.outcome, codes.includes('artifact-rejected')]).toEqual(['error', true]);
    expect(world.github.requests).not.toContain('git/push');
  });

  test('a baseline that was edited excuses nothing', async () => {
    const { world, jobs } = await stagedTask();
    await jobs.through('plan', 'baseline', 'work');
    world.artifacts.alter(`${NAME}-baseline`, (dir) => fs.appendFileSync(path.join(dir, 'baseline.json'), ' '));
    expect((await jobs.run('verify')).codes).toContain('artifact-rejected');
    expect((await jobs.run('publish')).outputs.outcome).toBe('error');
  });

  test('a plan that was edited starts no worker', async () => {
    const { world, jobs } = await stagedTask({ 'worker-command': `touch "$SCRATCH/ran"; ${FIXES}` });
    await jobs.run('plan');
    world.artifacts.alter(`${NAME}-plan`, (dir) => fs.appendFileSync(path.join(dir, 'plan.json'), ' '));
    expect((await jobs.run('work')).codes).toEqual(['artifact-rejected']);
    expect(fs.existsSync(path.join(world.dir, 'ran'))).toBe(false);
  });

  test("the patch that is published is work's, on the planned branch", async () => {
    const { world, jobs } = await stagedTask();
    const base = { ref: 'release', sha: world.env.GITHUB_SHA };
    world.github.git('branch', 'release', 'main');
    await jobs.through('plan', 'work');
    world.artifacts.alter(`${NAME}-work`, (dir) => {
      editVerdict({ base })(dir);
      fs.writeFileSync(
        path.join(dir, 'run.json'),
        JSON.stringify(readJson(dir, 'run.json')).replaceAll('"main"', '"release"'),
      );
    });
    await jobs.run('verify');
    world.artifacts.alter(`${NAME}-verify`, (dir) => fs.writeFileSync(path.join(dir, 'diff.patch'), 'something else'));
    const { outputs } = await jobs.run('publish');
    expect([outputs.outcome, world.github.pulls[0].base.ref]).toEqual(['passed', 'main']);
  });

  test('publish applies its own scope to a patch that verify let through', async () => {
    const { jobs } = await stagedTask();
    await jobs.through('plan', 'work', 'verify');
    const { outputs, codes } = await jobs.run('publish', { scope: 'docs/' });
    expect([outputs.outcome, codes[0]]).toEqual(['failed', 'out-of-scope']);
  });
});
