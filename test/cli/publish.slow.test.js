import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { FIXES, FIXES_THEN_HANGS } from '../support/action-world.js';
import { FAILURES, startGitHub } from '../support/github-stand-in.js';
import { BUGGY, SUM_FIXED } from '../support/moves.js';
import { flags, until } from '../support/scratch.js';
import { makeWorld } from '../support/world.js';

const TASK = { 'task-id': 'sum', 'worker-command': FIXES, publish: 'pr' };

async function hostedWorld() {
  const world = await makeWorld(BUGGY);
  const github = await startGitHub({ from: world.repo });
  onTestFinished(() => github.close());
  Object.assign(world.env, github.env);
  const publish = (settings = {}) => world.result(world.cli(['publish', world.out, ...flags(settings)]));
  return { world, github, publish };
}

describe('run --publish pr', () => {
  test('opens a pull request with the verified tree, which publishing again leaves as it is', async () => {
    const { world, github, publish } = await hostedWorld();
    const { code, verdict, stderr } = await world.run(TASK);
    expect([code, stderr]).toEqual([0, expect.stringContaining(github.pulls[0].html_url)]);
    expect(github.git('rev-parse', 'codex-verdict/sum^{tree}')).toBe(verdict.patch.tree);

    const again = await publish();
    expect(again.verdict.delivery).toMatchObject({
      commit: verdict.delivery.commit,
      pullRequest: { operation: 'none' },
    });
    expect(github.pulls).toMatchObject([{ draft: false, title: 'Make sum add.' }]);
    expect((await world.run({ ...TASK, 'if-pr-open': 'skip' })).codes).toEqual(['pr-open']);
  });

  test('starts no worker when there is nowhere to publish', async () => {
    const world = await makeWorld(BUGGY);
    const { code, codes, verdict } = await world.run(TASK);
    expect([code, codes, verdict.worker.ending]).toEqual([2, ['invalid-settings'], 'not-started']);
  });

  test('keeps the patch of a cancelled run and publishes nothing, then or later', async () => {
    const { world, github, publish } = await hostedWorld();
    const run = world.start({ ...TASK, 'worker-command': FIXES_THEN_HANGS, 'comment-on': github.addIssue().number });
    await until(() => fs.existsSync(path.join(world.dir, 'working')));
    run.child.kill('SIGINT');
    expect(await world.result(run)).toMatchObject({ code: 13, paths: ['sum.js'] });
    expect((await publish()).codes).toContain('cancelled');
    expect([github.branches(), github.comments]).toEqual([['main'], []]);
  });

  test('never pushes or quotes a secret, whatever publish-on says', async () => {
    const { world, github, publish } = await hostedWorld();
    const secret = 'made_up_secret_0123456789';
    world.env.DEPLOY_TOKEN = secret;
    fs.writeFileSync(path.join(world.dir, 'leak'), secret);
    const { codes } = await world.run({
      ...TASK,
      'worker-command': `${FIXES}; cp "$SCRATCH/leak" leak.txt`,
      'publish-on': 'failed',
      'comment-on': github.addIssue().number,
    });
    delete world.env.DEPLOY_TOKEN;
    await publish();

    expect(codes).toContain('secret-in-patch');
    expect(github.requests).not.toContain('git/push');
    expect(github.comments).toMatchObject([{ body: expect.not.stringContaining(secret) }]);
  });
});

describe('publish DIR', () => {
  const OWN = { branch: 'bot/sum', title: 'Add, not subtract', labels: 'bot' };

  test("finishes a failed delivery with the run's own branch, title and labels", async () => {
    const { world, github, publish } = await hostedWorld();
    github.fail('pulls/create', { reply: FAILURES.expiredToken });
    expect(await world.run({ ...TASK, ...OWN })).toMatchObject({ code: 2, outcome: 'passed' });

    expect((await publish()).code).toBe(0);
    expect(github.pulls).toMatchObject([{ head: { ref: 'bot/sum' }, title: OWN.title, labels: [{ name: 'bot' }] }]);
    expect(github.branches()).toEqual(['bot/sum', 'main']);
  });

  test("delivers a run that published nothing, under the run's path rules and its own flags", async () => {
    const { world, github, publish } = await hostedWorld();
    const worker = `${FIXES}; echo notes > AGENTS.md`;
    await world.run({ ...TASK, ...OWN, publish: [], 'worker-command': worker, 'protected-paths': 'deploy/' });
    expect(github.requests).toEqual([]);

    expect((await publish({ labels: 'later' })).outcome).toBe('passed');
    expect(github.pulls).toMatchObject([{ head: { ref: 'bot/sum' }, labels: [{ name: 'later' }] }]);
  });

  test('takes no settings from a folder that was made elsewhere', async () => {
    const { world, github, publish } = await hostedWorld();
    await world.run({ ...TASK, ...OWN, publish: [] });
    fs.rmSync(world.state, { recursive: true, maxRetries: 5 });
    await publish();
    expect(github.git('show', 'codex-verdict/sum:sum.js')).toBe(SUM_FIXED.trim());
    expect(github.pulls).toMatchObject([{ title: OWN.title, labels: [] }]);
  });
});
