import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { BRANCH, codes, makeDeliveryWorld } from '../support/github-delivery.js';
import { FAILURES } from '../support/github-stand-in.js';
import { STRANDED } from '../support/github-verdicts.js';
import { BUGGY } from '../support/moves.js';
import { writeFiles } from '../support/scratch.js';

const problem = (code, remedy) => [{ code, message: expect.stringContaining(remedy) }];

describe('a refusal has a fallback and a remedy', () => {
  test('Actions may not open pull requests', async () => {
    const { github, makeRun, deliver, treeOf } = await makeDeliveryWorld();
    github.rules.actionsMayOpenPulls = false;
    const run = makeRun();
    const { outcome, delivery } = await deliver(run, { 'comment-on': github.addIssue().number });
    expect([outcome, treeOf(BRANCH)]).toEqual(['passed', run.tree]);
    expect(delivery.problems).toEqual(problem('pull-requests-forbidden', 'Allow GitHub Actions to create and approve'));
    expect(github.comments[0].body).toContain(`${github.url}/acme/app/compare/main...${BRANCH}?expand=1`);

    github.addPull({ head: BRANCH, body: 'Opened by hand.' });
    expect((await deliver(run)).delivery).toMatchObject({ pullRequest: { number: 2 }, problems: [] });
    expect(github.pulls[0].body).toMatch(/Passed.*Opened by hand\.$/s);
  });

  test.each([false, true])('workflow files (sign-commits: %s)', async (sign) => {
    const { github, makeRun, deliver } = await makeDeliveryWorld();
    const run = makeRun({ change: { '.github/workflows/ci.yml': 'on: push\n' } });
    const { delivery } = await deliver(run, { 'comment-on': github.addIssue().number, 'sign-commits': sign });
    expect(delivery.problems).toEqual(problem('workflow-files-refused', 'workflows permission'));
    expect(github.branches()).toEqual(['main']);
    expect(github.comments[0].body).toContain('+on: push');
  });

  test('the workflows have moved on under a patch that changes none', async () => {
    const { github, makeRun, deliver } = await makeDeliveryWorld({
      ...BUGGY,
      '.github/workflows/ci.yml': 'on: push\n',
    });
    const run = makeRun();
    github.commit('main', { '.github/workflows/ci.yml': 'on: pull_request\n' });
    expect((await deliver(run)).delivery.problems).toEqual(problem('workflows-moved', run.base.slice(0, 7)));
    github.git('branch', 'any', run.base);
    expect((await deliver(run)).delivery).toMatchObject({ pullRequest: { number: 1 }, problems: [] });
  });

  test("GitHub's look at the workflow files times out", async () => {
    const { github, makeRun, deliver } = await makeDeliveryWorld();
    const run = makeRun();
    github.rules.workflowCheckTimeouts = 5;
    expect((await deliver(run)).delivery.problems).toEqual(problem('forge-unavailable', 'due to timeout'));
    expect((await deliver(run)).delivery).toMatchObject({ pullRequest: { number: 1 }, problems: [] });
  });

  test("a team is out of the job's sight, and a label cannot be created", async () => {
    const { github, makeRun, deliver } = await makeDeliveryWorld();
    github.labels.push('bot');
    const { delivery } = await deliver(makeRun(), {
      token: github.addToken('github-actions[bot]', ['contents', 'pull-requests']),
      reviewers: 'acme/core, writer',
      labels: 'new, bot',
    });
    expect(delivery.problems).toEqual([
      ...problem('label-missing', 'issues: write'),
      ...problem('team-not-visible', 'app-id'),
    ]);
    expect(github.pulls).toMatchObject([{ labels: [{ name: 'bot' }], requested_reviewers: [{ login: 'writer' }] }]);
  });

  test('drafts are unavailable', async () => {
    const { github, makeRun, deliver } = await makeDeliveryWorld();
    github.rules.drafts = false;
    const titles = [];
    for (const fields of [STRANDED, {}, STRANDED]) {
      const { delivery } = await deliver(makeRun(fields));
      expect([delivery.problems, codes(delivery.notes).includes('drafts-unavailable')]).toEqual([
        [],
        fields === STRANDED,
      ]);
      titles.push(...github.pulls.map(({ title }) => title));
    }
    expect(titles).toEqual(['WIP: Make sum add', 'Make sum add', 'WIP: Make sum add']);
  });

  test('the branch is protected', async () => {
    const { github, makeRun, deliver } = await makeDeliveryWorld();
    const run = makeRun();
    github.rules.protectedBranches = ['codex-verdict/*'];
    expect((await deliver(run)).delivery).toMatchObject({
      problems: problem('branch-protected', 'set branch'),
    });
    github.rules.protectedBranches = [BRANCH];
    expect((await deliver(run)).delivery).toMatchObject({ branch: `${BRANCH}--side`, pullRequest: { number: 1 } });
  });

  test('the token has expired', async () => {
    const { github, makeRun, deliver } = await makeDeliveryWorld();
    const run = makeRun();
    github.onRequest = (id) => id === 'git/refs' && github.tokens.clear();
    expect((await deliver(run)).delivery.problems).toEqual(problem('token-rejected', 'codex-verdict publish'));
    github.onRequest = null;
    expect((await deliver(run)).delivery.problems).toEqual(problem('token-rejected', 'expired'));
    expect((await deliver(run, { token: github.addToken('maintainer') })).delivery.problems).toEqual([]);
  });

  test('the token may only comment', async () => {
    const { github, makeRun, deliver } = await makeDeliveryWorld();
    const settings = {
      token: github.addToken('github-actions[bot]', ['issues']),
      'comment-on': github.addIssue().number,
    };
    expect((await deliver(makeRun(), settings)).delivery.problems).toEqual(
      problem('permission-denied', 'contents: write'),
    );
    expect((await deliver(makeRun(), { ...settings, publish: 'comment' })).delivery.problems).toEqual([]);
    expect(github.comments).toHaveLength(1);
  });

  test('a short rate limit is waited out, and a long one is reported at once', async () => {
    const { github, makeRun, deliver } = await makeDeliveryWorld();
    const run = makeRun();
    github.fail('pulls/list', { reply: FAILURES.hourlyLimit });
    expect((await deliver(run)).delivery.problems).toEqual(problem('rate-limited', 'It resets at 20'));
    github.fail('pulls/create', { reply: FAILURES.secondaryLimit });
    expect((await deliver(run)).delivery).toMatchObject({ pullRequest: { number: 1 }, problems: [] });
  });

  test('a reviewer or assignee has no access', async () => {
    const { github, makeRun, deliver } = await makeDeliveryWorld();
    const { delivery } = await deliver(makeRun(), {
      reviewers: 'outsider',
      assignees: 'outsider, writer',
      labels: 'bot',
    });
    expect(codes(delivery.problems)).toEqual(['not-a-reviewer', 'not-assignable']);
    expect(github.pulls).toMatchObject([{ labels: [{ name: 'bot' }], assignees: [{ login: 'writer' }] }]);
  });

  test('there is no forge, or nothing to comment on', async () => {
    const { makeRun, deliver } = await makeDeliveryWorld();
    const withoutToken = await deliver(makeRun(), {}, { env: { GITHUB_TOKEN: '' } });
    expect(withoutToken.delivery.problems).toEqual(problem('no-forge', 'GITHUB_TOKEN'));
    expect((await deliver(makeRun(), { publish: 'comment' })).delivery.problems).toEqual(
      problem('no-target', 'comment-on'),
    );
  });

  test('the server has no artifacts', async () => {
    const { github, makeRun, deliver } = await makeDeliveryWorld();
    const settings = { publish: 'comment', 'comment-on': github.addIssue().number };
    const inWorkflow = { env: { GITHUB_RUN_ID: '5' } };
    await deliver(makeRun(), settings, inWorkflow);
    expect(github.comments[0].body).toContain('+module.exports = (a, b) => a + b;');
    await deliver(makeRun({ change: { 'big.txt': 'line\n'.repeat(9000) } }), settings, inWorkflow);
    expect(github.comments[0].body).toContain('patch-file');
  });
});

describe('a GitHub App', () => {
  test('publishes under its own name, and its token does not outlive the delivery', async () => {
    const { github, makeRun, deliver } = await makeDeliveryWorld();
    const app = { 'app-id': github.app.id, 'app-private-key': github.app.privateKey };
    const run = makeRun({ change: { '.github/workflows/ci.yml': 'on: push\n' } });
    const { delivery } = await deliver(run, app, { env: { GITHUB_TOKEN: '' } });
    expect(delivery).toMatchObject({ problems: [], notes: [] });
    expect(github.pulls[0].user.login).toBe('verdict-app[bot]');
    expect([...github.tokens.keys()]).toEqual([github.token]);
  });

  test.each([
    ['is not installed', false, (app) => app.privateKey],
    ['has a broken key', true, () => 'not the key of any App'],
  ])("that %s leaves the work to the job's token", async (_name, installed, keyOf) => {
    const { github, makeRun, deliver } = await makeDeliveryWorld();
    github.rules.appInstalled = installed;
    const { delivery } = await deliver(makeRun(), { 'app-id': github.app.id, 'app-private-key': keyOf(github.app) });
    expect(delivery).toMatchObject({
      pullRequest: { number: 1 },
      problems: problem('app-token-failed', 'app-private-key'),
    });
  });
});

describe('sign-commits', () => {
  const SIGN = { 'sign-commits': true };

  test('gives a signed commit of the verified tree, whatever its files are', async () => {
    const { github, makeRun, deliver, treeOf } = await makeDeliveryWorld();
    const change = (tree) => {
      fs.rmSync(path.join(tree, 'shout.js'));
      fs.chmodSync(path.join(tree, 'sum.js'), 0o755);
      fs.symlinkSync('sum.js', path.join(tree, 'link'));
      writeFiles(tree, { 'shout.js/é.txt': '\ufeffé\r\n', empty: '', 'image.bin': Buffer.from([0, 255, 1]) });
    };
    for (const run of [makeRun(), makeRun({ change })]) {
      expect((await deliver(run, SIGN)).delivery.problems).toEqual([]);
      expect([treeOf(BRANCH), github.resolve(`${BRANCH}^`)]).toEqual([run.tree, run.base]);
      expect(github.signed).toContain(github.resolve(BRANCH));
    }
  });

  test.runIf(process.platform === 'linux')('never publishes another tree: an unsigned commit comes first', async () => {
    const { makeRun, deliver, treeOf } = await makeDeliveryWorld();
    const run = makeRun({ change: (tree) => fs.writeFileSync(Buffer.from(`${tree}/caf\xe9`, 'latin1'), 'x') });
    expect((await deliver(run, SIGN)).delivery.problems).toEqual(problem('commit-unsigned', 'not the verified'));
    expect(treeOf(BRANCH)).toBe(run.tree);
  });

  test("says so when GitHub does not sign for a person's token", async () => {
    const { github, makeRun, deliver } = await makeDeliveryWorld();
    const { delivery } = await deliver(makeRun(), { ...SIGN, token: github.addToken('maintainer') });
    expect(delivery).toMatchObject({ pullRequest: { number: 1 }, problems: problem('commit-unsigned', 'Apps') });
  });
});
