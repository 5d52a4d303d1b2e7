import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { FIXES, makeActionWorld, TASK } from '../support/action-world.js';
import { FAILURES } from '../support/github-stand-in.js';
import { BREAK, BUGGY } from '../support/moves.js';
import { API_KEY } from '../support/scratch.js';

const WORKER = `cat > "$SCRATCH/brief"; ${FIXES}`;
const POLICY = { verify: 'node --test', 'worker-command': WORKER };
const briefFile = (world) => path.join(world.dir, 'brief');
const briefOf = (world) => fs.readFileSync(briefFile(world), 'utf8');
const workerRan = (world) => fs.existsSync(briefFile(world));

describe('access', () => {
  const QUIET = { ...TASK, 'worker-command': WORKER, verify: '', publish: 'none' };

  test.each([
    ['writer', {}, true],
    ['reader', {}, false],
    ['stranger', {}, false],
    ['stranger', { 'allow-users': 'other, Stranger' }, true],
    ['stranger', { 'allow-users': '*' }, true],
    ['writer', { token: '' }, false],
    ['github-actions[bot]', {}, false],
    ['github-actions[bot]', { 'allow-bots': true }, true],
    ['updater[bot]', { 'allow-bots': true, 'allow-users': '*' }, false],
    ['updater[bot]', { 'allow-bot-users': 'updater' }, true],
    ['updater', { 'allow-bot-users': 'updater' }, false],
  ])('%s with %j may start a run: %s', async (actor, inputs, allowed) => {
    const world = await makeActionWorld();
    world.event('workflow_dispatch', {}, actor);
    const { codes } = await world.run({ ...QUIET, ...inputs });
    expect([workerRan(world), !codes.includes('actor-not-allowed')]).toEqual([allowed, allowed]);
  });

  test('a schedule needs none', async () => {
    const world = await makeActionWorld();
    world.event('schedule', {}, 'stranger');
    await world.run(QUIET);
    expect([workerRan(world), world.github.requests]).toEqual([true, []]);
  });

  test('is refused when it cannot be looked up', async () => {
    const world = await makeActionWorld();
    world.github.fail('repos/get-collaborator-permission-level', { reply: FAILURES.expiredToken });
    const { codes, code } = await world.run(QUIET);
    expect([codes, code, workerRan(world)]).toEqual([['actor-not-allowed'], 1, false]);
  });
});

describe('/codex', () => {
  test('on an issue is acknowledged before the work, and answered in the same comment', async () => {
    const world = await makeActionWorld();
    world.comment(
      world.github.addIssue({ title: 'Sum subtracts', body: 'It gives 1 for 2 and 1.' }),
      '/codex fix this',
    );
    let acknowledged;
    world.github.onRequest = (id) => {
      if (id === 'issues/create-comment') acknowledged = workerRan(world) ? 'late' : 'first';
    };
    const step = await world.run(POLICY);

    expect([step.outputs.outcome, acknowledged], step.output).toEqual(['passed', 'first']);
    expect(briefOf(world)).toMatch(/fix this[\s\S]*Sum subtracts[\s\S]*It gives 1/);
    expect(world.answers()).toEqual([expect.stringContaining(step.outputs['pull-request-url'])]);
    expect(world.github.pulls[0].base.ref).toBe('main');
  });

  test('on a pull request works from its head, whatever base says, and stacks on it', async () => {
    const world = await makeActionWorld();
    const pull = world.addPull();
    world.comment(pull, '/codex fix the sum');
    const { verdict } = await world.run({ ...POLICY, base: 'main' });

    expect(verdict).toMatchObject({ outcome: 'passed', base: { ref: 'feature', sha: pull.head.sha } });
    expect(world.github.pulls[1].base.ref).toBe('feature');
  });

  test('on a line gives the worker the place and the thread, and answers in that thread', async () => {
    const world = await makeActionWorld();
    const { github } = world;
    const pull = world.addPull();
    const place = { path: 'sum.js', line: 1, diff_hunk: '@@ -0,0 +1 @@\n+module.exports = (a, b) => a - b;' };
    const first = github.addReviewComment(pull.number, 'reader', 'This subtracts.', place);
    github.addReviewComment(pull.number, 'reader', 'Another thread.', place);
    const comment = github.addReviewComment(pull.number, 'writer', '/codex mend it', {
      ...place,
      in_reply_to_id: first.id,
    });
    world.event('pull_request_review_comment', { action: 'created', comment, pull_request: pull }, 'writer');
    await world.run(POLICY);

    expect(briefOf(world)).toMatch(/mend it[\s\S]*context[\s\S]*sum\.js, line 1[\s\S]*a - b[\s\S]*This subtracts/i);
    expect(briefOf(world)).not.toContain('Another thread');
    expect(github.reviewComments.at(-1)).toMatchObject({
      in_reply_to_id: first.id,
      body: expect.stringContaining('passed'),
    });
    expect(github.comments).toEqual([]);
  });

  test.each([
    ['passed', true, FIXES],
    ['stranded-passing', false, `${FIXES}; exit 1`],
    ['failed', false, BREAK.shell],
  ])('with publish: push, work that is %s moves the branch: %s', async (outcome, moves, worker) => {
    const world = await makeActionWorld();
    const pull = world.addPull();
    world.comment(pull, '/codex fix the sum');
    const { verdict } = await world.run({ ...POLICY, 'worker-command': worker, publish: 'push' });
    expect(verdict.outcome).toBe(outcome);
    expect(world.github.git('rev-parse', 'feature^{tree}') === verdict.patch.tree).toBe(moves);
  });

  test('ask runs read-only and without checks, and its answer is the comment', async () => {
    const script = [{ shell: 'cat sum.js' }, { shell: 'echo changed > sum.js' }, { message: 'It subtracts.' }];
    const world = await makeActionWorld(BUGGY, script);
    world.comment(world.addPull(), '/codex ask what does sum do?');
    const step = await world.run({
      ...{ 'openai-api-key': API_KEY, 'responses-api-endpoint': world.model.endpoint },
      ...{
        network: 'full',
        'expect-files': 'notes.md',
        'expect-text': 'DONE',
        verify: 'no-such-check',
        publish: 'push',
      },
    });

    expect([step.code, step.outputs.outcome], step.output).toEqual([0, 'no-changes']);
    expect(world.answers()).toEqual([expect.stringMatching(/^.{0,200}It subtracts\./s)]);
    expect(world.github.requests).not.toContain('git/push');
  });

  test.each([
    ['a fork', { fromFork: true }, '/codex fix it', 'writer', 'comes from a fork', 'pr-from-fork'],
    ['a closed pull request', { state: 'closed' }, '/codex fix it', 'writer', 'is closed', 'pr-closed'],
    ['a reader', {}, '/codex fix it', 'reader', 'no write access', 'actor-not-allowed'],
    ['an empty request', {}, '/codex', 'writer', 'Say what to do', 'invalid-settings'],
  ])('refuses %s, and says why', async (_, fields, body, author, why, code) => {
    const world = await makeActionWorld();
    world.comment(world.addPull(fields), body, author);
    expect((await world.run(POLICY)).codes).toEqual([code]);
    expect(world.answers()).toEqual([expect.stringContaining(why)]);
    expect(workerRan(world)).toBe(false);
  });

  const OURS = '/codex go\n\n<!-- codex-verdict:comment {"key":"task:a","order":"1","pending":false} -->';
  test.each([
    ['a remark', 'Should we try /codex here?', 'writer', 'created'],
    ['a quote', '> /codex fix it', 'stranger', 'created'],
    ['an edit', '/codex fix it', 'writer', 'edited'],
    ['a bot', '/codex fix it', 'updater[bot]', 'created'],
    ['our own comment under a personal token', OURS, 'writer', 'created'],
  ])('ignores %s in silence', async (_, body, author, action) => {
    const world = await makeActionWorld();
    world.comment(world.addPull(), body, author, action);
    const step = await world.run(POLICY);
    await step.post();
    expect([step.code, step.outputs.outcome, step.codes]).toEqual([0, 'skipped', ['not-requested']]);
    expect([world.github.requests, world.artifacts.names()]).toEqual([[], []]);
  });
});

describe('a pull request event', () => {
  test.each([
    [{}, 'opened', {}, 'feature'],
    [{ fromFork: true }, 'opened', {}, 'refused'],
    [{ fromFork: true }, 'opened', { base: 'main' }, 'main'],
    [{ state: 'closed' }, 'closed', {}, 'main'],
  ])('for %j, %s, with %j starts from: %s', async (fields, action, inputs, start) => {
    const world = await makeActionWorld();
    world.event('pull_request_target', { action, pull_request: world.addPull(fields) });
    const { verdict } = await world.run({ ...TASK, verify: '', publish: 'none', ...inputs });
    expect(verdict.outcome === 'error' ? 'refused' : verdict.base.ref).toBe(start);
  });
});
