// A verdict on any pull request, told against the stand-in for GitHub.
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { FIXES, jobsOf, makeActionWorld, TASK } from '../support/action-world.js';
import { BUGGY, SUM_FIXED } from '../support/moves.js';
import { until } from '../support/scratch.js';

const CONFIG = '.github/codex-verdict.yml';
const BOT = 'copilot[bot]';
const OURS = 'codex-verdict/sum';
/** It turns the red test green, and leaves the bug. */
const WEAKENED = { 'sum.test.js': BUGGY['sum.test.js'].replace('3);', '1);') };

async function makeCheckWorld(config = 'verify: node --test\n') {
  const world = await makeActionWorld({ ...BUGGY, [CONFIG]: config });
  const { github } = world;
  const readOnly = github.addToken('github-actions[bot]', []);
  const mayReport = github.addToken('github-actions[bot]', ['statuses', 'pull-requests']);

  /** Runs the jobs of check.yml as its conditions say, each with the token that it would have. */
  async function check({ token = mayReport, between } = {}) {
    world.env.CODEX_VERDICT_CHECK = 'true';
    const jobs = jobsOf(world, {});
    try {
      const plan = await jobs.run('plan', { token });
      if (plan.outputs.proceed !== 'true') return { ...plan, plan };
      if (between) await between(jobs);
      else await jobs.run('judge', { token: readOnly });
      return { ...(await jobs.run('publish', { token })), plan };
    } finally {
      delete world.env.CODEX_VERDICT_CHECK;
    }
  }
  function on(name, pull, payload, actor) {
    const head = { ...pull.head, sha: github.resolve(pull.head.ref) };
    world.event(name, { ...payload, pull_request: { ...pull, head } }, actor);
    world.env.GITHUB_REF = `refs/pull/${pull.number}/merge`;
  }
  return Object.assign(world, {
    check,
    readOnly,
    open(files, fields) {
      github.commit('feature', files);
      const pull = github.addPull({ head: 'feature', author: BOT, title: 'Make sum add', ...fields });
      on('pull_request', pull, { action: 'opened' }, pull.user.login);
      return pull;
    },
    push(pull, files, actor = BOT) {
      const sha = files && github.commit(pull.head.ref, files);
      on('pull_request', pull, { action: 'synchronize' }, actor);
      return sha;
    },
    review(pull, author, state = 'APPROVED') {
      const review = github.addReview(pull.number, author, '', state);
      on('pull_request_review', pull, { action: 'submitted', review }, author);
      return review;
    },
    states: (ref) => github.statuses.filter(({ sha }) => sha === github.resolve(ref)).map(({ state }) => state),
  });
}

test("a bot's pull request that weakens a test goes red, is approved, goes green, and goes red on the next push", async () => {
  const world = await makeCheckWorld();
  const { github, check, states } = world;
  const pull = world.open(WEAKENED);
  github.commit('main', { 'later.txt': 'Not part of the pull request.\n' });

  const first = await check();
  expect([first.outputs.outcome, first.outputs['changed-files']], first.output).toEqual([
    'needs-review',
    'sum.test.js',
  ]);
  expect([first.code, states('feature')]).toEqual([0, ['pending', 'failure']]);

  world.review(pull, 'reader');
  await check();
  expect(states('feature')).toEqual(['pending', 'failure']);

  const approval = world.review(pull, 'writer');
  const accepted = await check();
  expect([accepted.code, accepted.outputs.proceed], accepted.output).toEqual([0, 'false']);
  expect(github.statusOf('feature')).toMatchObject({
    state: 'success',
    description: expect.stringContaining('writer'),
  });

  approval.state = 'DISMISSED';
  await check();
  expect(github.statusOf('feature').state).toBe('failure');
  approval.state = 'APPROVED';

  world.push(pull, { 'notes.md': 'More.\n' });
  await check();
  expect(states('feature')).toEqual(['pending', 'failure']);
  expect([github.branches(), github.pulls.length, world.answers().length]).toEqual([['feature', 'main'], 1, 1]);
});

test("the config is the target's at its tip, the task holds the linked issue, and a bot starts no model", async () => {
  const world = await makeCheckWorld('verify: "true"\n');
  const { github } = world;
  github.addIssue({ title: 'Sum subtracts', body: 'Two and three make five.' });
  const marker = { task: 'x', run: 'r', order: '', fingerprint: null, outcome: 'passed', completionUnknown: false };
  const excuses = { ...marker, branch: 'feature', allowances: { 'allow-test-edits': ['**'] } };
  const pull = world.open(WEAKENED, { body: `Fixes #1.\n\n<!-- codex-verdict:pull ${JSON.stringify(excuses)} -->` });
  github.commit('main', { [CONFIG]: 'verify: node --test\nsecond-opinion: review\n' });

  const { verdict, outputs, plan, output } = await world.check();
  expect([verdict.outcome, verdict.verification.checks[0].command], output).toEqual(['needs-review', 'node --test']);
  const run = fs.readFileSync(path.join(path.dirname(outputs['verdict-file']), 'run.json'), 'utf8');
  expect(JSON.parse(run).task.prompt).toMatch(/^Make sum add.*Two and three make five/s);
  expect(plan.outputs['second-opinion']).toBe('false');

  world.push(pull, { 'notes.md': 'More.\n' }, 'writer');
  const byWriter = await world.check({ between: (jobs) => jobs.lose('judge') });
  expect(byWriter.plan.outputs['second-opinion']).toBe('true');
  expect([byWriter.outputs.outcome, world.states('feature')]).toEqual(['error', ['pending', 'error']]);
});

test('a verdict on any tree but the head is rejected', async () => {
  const world = await makeCheckWorld();
  const pull = world.open({ 'sum.js': SUM_FIXED });
  let passed;
  await world.check({ between: async (jobs) => (passed = await jobs.run('judge')) });
  expect(world.states('feature')).toEqual(['pending', 'success']);

  world.push(pull, { 'sum.js': 'module.exports = () => 0;\n' });
  const replayed = await world.check({ between: (jobs) => jobs.record('judge', passed) });
  expect([replayed.codes[0], world.states('feature')]).toEqual(['artifact-rejected', ['pending', 'error']]);
});

test("a fork gets the job's own result and no status, whatever its token may do", async () => {
  const world = await makeCheckWorld();
  const { github } = world;
  const pull = world.open(WEAKENED, { fromFork: true, author: 'outsider' });
  const weakened = await world.check({ token: world.readOnly });
  expect([weakened.code, weakened.outputs.outcome], weakened.output).toEqual([1, 'needs-review']);
  expect([weakened.verdict.delivery.problems, weakened.summary]).toEqual([[], expect.stringContaining('sum.test.js')]);

  world.review(pull, 'writer');
  const approved = await world.check();
  expect(approved.code, approved.output).toBe(0);

  world.event('pull_request_target', { action: 'opened', pull_request: pull }, 'outsider');
  expect((await world.check()).codes).toEqual(['pr-from-fork']);
  expect(github.statuses).toEqual([]);
});

test("a merge queue's commit gets the status, and keeps the approval of its pull request", async () => {
  const world = await makeCheckWorld();
  const { github } = world;
  const pull = world.open(WEAKENED);
  const base_sha = github.commit('ahead', { 'ahead.txt': 'From the entry before.\n' });
  const branch = `gh-readonly-queue/main/pr-${pull.number}-${base_sha}`;
  const head_sha = github.commit(branch, WEAKENED, base_sha);
  const enqueue = () => {
    const merge_group = { head_sha, head_ref: `refs/heads/${branch}`, base_sha, base_ref: 'refs/heads/main' };
    world.event('merge_group', { action: 'checks_requested', merge_group }, 'github-merge-queue[bot]');
    world.env.GITHUB_REF = merge_group.head_ref;
    return world.check();
  };

  const { outputs, output } = await enqueue();
  expect([outputs['changed-files'], github.statusOf(head_sha).state], output).toEqual(['sum.test.js', 'failure']);
  world.review(pull, 'writer');
  await enqueue();
  expect([github.statusOf(head_sha).state, github.statusOf('feature'), github.comments]).toEqual([
    'success',
    undefined,
    [],
  ]);
});

describe('our own pull request', () => {
  test('gets auto-merge, loses it to a later push, and its body and draft state follow that push', async () => {
    const world = await makeCheckWorld();
    const { github } = world;
    github.rules.requiredApprovals = 1;
    const token = github.addToken('github-actions[bot]', ['contents', 'pull-requests', 'statuses', 'actions']);
    const { verdict, output } = await world.run({ ...TASK, token, 'auto-merge': '*.js' });
    const [pull] = github.pulls;
    expect([world.states(OURS), Boolean(pull.auto_merge)], output).toEqual([['success'], true]);
    expect(pull.body).toContain(verdict.delivery.commit.slice(0, 7));

    world.push(pull, null);
    expect([(await world.check()).outputs.outcome, Boolean(pull.auto_merge)]).toEqual(['skipped', true]);

    const broken = world.push(
      pull,
      { 'sum.test.js': `${BUGGY['sum.test.js']}\nthrow new Error('broken');\n` },
      'writer',
    );
    const judged = await world.check({
      between(jobs) {
        expect([pull.auto_merge, world.states(OURS)]).toEqual([null, ['pending']]);
        return jobs.run('judge');
      },
    });
    expect([judged.outputs.outcome, pull.draft, world.states(OURS)]).toEqual(['failed', true, ['pending', 'failure']]);
    expect(pull.body).toContain(broken.slice(0, 7));
    expect(world.answers()).toEqual([expect.stringContaining('Auto-merge is off')]);

    world.review(pull, 'maintainer');
    await world.check();
    expect(github.statusOf(OURS).state).toBe('failure');

    world.push(pull, { 'sum.test.js': BUGGY['sum.test.js'] }, 'writer');
    await world.check();
    expect([pull.draft, github.statusOf(OURS).state, pull.auto_merge]).toEqual([false, 'success', null]);
  });

  test('with unfinished work stays red under "/codex judge", until a person accepts it', async () => {
    const world = await makeCheckWorld();
    const { github } = world;
    await world.run({ ...TASK, 'worker-command': `${FIXES}; exit 1` });
    const [pull] = github.pulls;
    expect([pull.draft, world.states(OURS)]).toEqual([true, ['failure']]);

    world.comment(pull, '/codex judge');
    const jobs = jobsOf(world, {});
    const { codes, output } = await jobs.through('plan', 'judge', 'publish');
    expect([codes, pull.draft, github.statusOf(OURS).state], output).toEqual([['earlier-doubt'], true, 'failure']);
    expect(world.answers()).toEqual([expect.stringContaining('"pending":false')]);

    world.review(pull, 'writer');
    await world.check();
    expect([pull.draft, github.statusOf(OURS).state]).toEqual([false, 'success']);
  });

  test('goes red when a follow-up that changes nothing finds that a later commit fails', async () => {
    const world = await makeCheckWorld();
    const { github } = world;
    await world.run(TASK);
    const [pull] = github.pulls;
    github.commit(OURS, { 'more.test.js': "require('node:test')('more', () => { throw new Error('no'); });\n" });
    world.comment(pull, '/codex tidy up');
    const { outputs, output } = await world.run({ 'worker-command': 'true' });
    expect([outputs.outcome, pull.draft, world.states(OURS)], output).toEqual(['failed', true, ['failure']]);
  });
});

describe('stage: judge as one step', () => {
  test('judges the pull request with no other input, puts findings on their lines, and opens nothing', async () => {
    const world = await makeCheckWorld();
    world.open({ 'sum.js': SUM_FIXED, '.github/CODEOWNERS': '* @copilot\n' });
    const { outputs, output } = await world.run({ stage: 'judge' });
    expect([outputs.outcome, world.states('feature')], output).toEqual(['needs-review', ['pending', 'failure']]);
    expect(output).toMatch(/^::warning title=protected-path,file=\.github\/CODEOWNERS,line=1::/m);
    expect([world.github.pulls.length, world.github.branches()]).toEqual([1, ['feature', 'main']]);
  });

  test('leaves no pending status when it is killed', async () => {
    const world = await makeCheckWorld();
    world.open({ 'sum.js': SUM_FIXED });
    const verify = 'touch "$SCRATCH/working"; sleep 600';
    const { child, done } = world.start({ stage: 'judge', verify, 'verify-sandbox': false });
    await until(() => fs.existsSync(path.join(world.dir, 'working')));
    child.kill('SIGKILL');
    const { output } = await (await done).post();
    expect(world.states('feature'), output).toEqual(['pending', expect.stringMatching(/^(error|failure)$/)]);
  });
});
