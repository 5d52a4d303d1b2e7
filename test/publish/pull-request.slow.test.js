import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { BRANCH, codes, makeDeliveryWorld } from '../support/github-delivery.js';
import { FAILED, STRANDED, workerOf } from '../support/github-verdicts.js';
import { git, readJson, writeFiles } from '../support/scratch.js';

const OTHER_FIX = { 'sum.js': 'module.exports = (a, b) => b + a;\n' };

describe('a first delivery', () => {
  test('is one commit of the verified tree on the verified base, in a ready pull request', async () => {
    const { github, makeRun, deliver, treeOf, repo } = await makeDeliveryWorld();
    const run = makeRun();
    const verdict = await deliver(run);

    expect(verdict.delivery).toMatchObject({
      pullRequest: { number: 1, operation: 'created', draft: false },
      branch: BRANCH,
      commit: github.resolve(BRANCH),
      problems: [],
    });
    expect([treeOf(BRANCH), github.resolve(`${BRANCH}^`)]).toEqual([run.tree, run.base]);
    expect(github.pulls).toMatchObject([{ title: 'Make sum add', base: { ref: 'main' } }]);
    expect(github.pulls[0].body.split('\n')[0]).toContain(verdict.summary);
    expect(readJson(run.out, 'verdict.json')).toEqual(verdict);
    expect(fs.readFileSync(path.join(run.out, 'summary.md'), 'utf8')).toContain(github.pulls[0].html_url);
    expect([git(repo, 'status', '--porcelain'), git(repo, 'branch', '--all')]).toEqual(['', '* main']);
  });

  test.each([
    ['stranded work', STRANDED, {}],
    ['passed work under draft: true', {}, { draft: true }],
  ])('of %s is a draft', async (_name, fields, settings) => {
    const { github, makeRun, deliver } = await makeDeliveryWorld();
    await deliver(makeRun(fields), settings);
    expect(github.pulls).toMatchObject([{ draft: true }]);
  });

  test('takes its branch, title, message, labels, reviewers and assignees from the settings', async () => {
    const { github, makeRun, deliver } = await makeDeliveryWorld();
    const { delivery } = await deliver(makeRun(), {
      branch: 'fix/$(sum)#1',
      title: 'Fixes #3',
      'commit-message': 'fix: sum\n\nSigned-off-by: test <test@example.invalid>',
      labels: 'bot, needs triage',
      reviewers: 'writer, acme/core',
      assignees: 'maintainer',
      token: github.addToken('maintainer'),
    });
    expect(delivery.problems).toEqual([]);
    expect(github.pulls[0]).toMatchObject({
      title: 'Fixes #3',
      labels: [{ name: 'bot' }, { name: 'needs triage' }],
      requested_reviewers: [{ login: 'writer' }],
      requested_teams: [{ slug: 'core' }],
      assignees: [{ login: 'maintainer' }],
    });
    expect(github.git('log', '-1', '--format=%s %(trailers:keyonly,separator=+)', 'fix/$(sum)#1')).toBe(
      'fix: sum Signed-off-by+Codex-Verdict',
    );
  });

  test("lets the run's own words close no issue, mention nobody and skip no CI", async () => {
    const { github, makeRun, deliver } = await makeDeliveryWorld();
    const words = 'Fixes #1, closes acme/app#2 and GH-3 for @maintainer [skip ci]';
    await deliver(makeRun({ summary: words, run: { title: words } }));
    for (const shown of [github.pulls[0].title, github.git('log', '-1', '--format=%B', BRANCH)]) {
      expect(shown).not.toMatch(/#\d|GH-\d|@\w|\[skip ci/);
      expect(shown.replaceAll('\u200b', '')).toContain(words);
    }
  });

  test("says that CI waits for approval only under the job's own token", async () => {
    const { github, makeRun, deliver } = await makeDeliveryWorld();
    await deliver(makeRun());
    await deliver(makeRun({ run: { task: 'other' } }), { token: github.addToken('maintainer') });
    expect(github.pulls.map(({ body }) => body.includes('waits for approval'))).toEqual([true, false]);
  });

  test.each([
    ['a shallow checkout', ['--depth=1']],
    ['a checkout that lacks the base', ['--depth=1', '--branch=old']],
    ['no checkout', null],
  ])('works from %s, after the base branch has moved on', async (_name, cloneFlags) => {
    const { github, makeRun, deliver, treeOf, repo, dir } = await makeDeliveryWorld();
    git(repo, 'branch', 'old');
    writeFiles(repo, { 'second.txt': 'two\n' });
    git(repo, 'add', '-A');
    git(repo, 'commit', '-qm', 'second');
    github.git('fetch', '-q', repo, 'main:main');
    github.commit('main', { 'third.txt': 'three\n' });
    const checkout = path.join(dir, 'checkout');
    if (cloneFlags) git(dir, 'clone', '-q', ...cloneFlags, `file://${repo}`, checkout);

    const run = makeRun();
    const { delivery } = await deliver(run, {}, { repo: checkout });
    expect(delivery.problems).toEqual([]);
    expect([treeOf(BRANCH), github.resolve(`${BRANCH}^`)]).toEqual([run.tree, run.base]);
    expect(codes(delivery.notes)).toContain('base-moved');
    expect(github.pulls[0].body).toContain('the two together are untested');
  });

  test.each([null, 'only-local'])('goes to the default branch when the base ref is %s', async (ref) => {
    const { github, makeRun, deliver } = await makeDeliveryWorld();
    await deliver(makeRun({ base: { ref, sha: github.resolve('main') } }));
    expect(github.pulls).toMatchObject([{ base: { ref: 'main' } }]);
  });

  test('never publishes a local commit along with the patch', async () => {
    const { github, makeRun, deliver, repo } = await makeDeliveryWorld();
    git(repo, 'commit', '-qm', 'private', '--allow-empty');
    const run = makeRun();
    expect(codes((await deliver(run)).delivery.problems)).toEqual(['base-not-pushed']);
    expect(github.branches()).toEqual(['main']);

    github.git('fetch', '-q', repo, 'main:main');
    expect((await deliver(run)).delivery).toMatchObject({ pullRequest: { number: 1 }, problems: [] });
  });

  test.each([
    ['failed', FAILED, {}],
    ['not final', { final: false }, { 'publish-on': 'passed, error' }],
    [
      'holding a secret',
      { ...FAILED, reasons: [{ code: 'secret-in-patch', message: 'A key.' }] },
      { 'publish-on': 'failed' },
    ],
    ['under publish: comment', {}, { publish: 'comment' }],
  ])('pushes nothing when %s, and still comments', async (_name, fields, settings) => {
    const { github, makeRun, deliver } = await makeDeliveryWorld();
    await deliver(makeRun(fields), { ...settings, 'comment-on': github.addIssue().number });
    expect([github.branches(), github.comments.length]).toEqual([['main'], 1]);
  });

  test('of a cancelled run publishes nothing', async () => {
    const { github, makeRun, deliver } = await makeDeliveryWorld();
    const settings = { 'comment-on': github.addIssue().number };
    await deliver(makeRun(), settings, { signal: AbortSignal.abort() });
    await deliver(makeRun(), { ...settings, publish: 'none' });
    expect(github.requests).toEqual([]);
    await deliver(makeRun({ outcome: 'unverified', worker: workerOf({ ending: 'cancelled' }) }), settings);
    expect([github.branches(), github.comments]).toEqual([['main'], []]);
  });
});

describe('a later delivery', () => {
  test('of the same tree pushes nothing', async () => {
    const { github, makeRun, deliver } = await makeDeliveryWorld();
    const first = await deliver(makeRun());
    github.requests.length = 0;
    const { delivery } = await deliver(makeRun());
    expect(delivery).toMatchObject({ pullRequest: { number: 1, operation: 'none' }, commit: first.delivery.commit });
    expect(github.requests).not.toContain('git/push');
  });

  test("updates the one pull request, and keeps a person's title and notes", async () => {
    const { github, makeRun, deliver, treeOf } = await makeDeliveryWorld();
    await deliver(makeRun());
    Object.assign(github.pulls[0], { title: 'A better title', body: `${github.pulls[0].body}\r\n\r\nMy notes.` });
    const run = makeRun({ change: OTHER_FIX, summary: 'The second try.' });
    expect((await deliver(run)).delivery.pullRequest).toMatchObject({ number: 1, operation: 'updated' });
    expect(treeOf(BRANCH)).toBe(run.tree);
    expect(github.pulls).toMatchObject([
      { title: 'A better title', body: expect.stringMatching(/second try.*My notes\.$/s) },
    ]);
  });

  test('returns a ready pull request to draft before unproven work reaches it, and lifts that once work passes', async () => {
    const { github, makeRun, deliver } = await makeDeliveryWorld();
    await deliver(makeRun());
    const draftAtPush = [];
    github.onRequest = (id) => id === 'git/push' && draftAtPush.push(github.pulls[0].draft);
    await deliver(makeRun({ ...STRANDED, change: OTHER_FIX }));
    expect(draftAtPush).toEqual([true]);
    await deliver(makeRun());
    expect(github.pulls).toMatchObject([{ draft: false }]);
  });

  test("leaves a person's choice of draft or ready alone while the verdict is the same", async () => {
    const { github, makeRun, deliver } = await makeDeliveryWorld();
    const stranded = makeRun(STRANDED);
    await deliver(stranded);
    github.pulls[0].draft = false;
    await deliver(stranded);
    expect(github.pulls[0].draft).toBe(false);

    await deliver(makeRun());
    github.pulls[0].draft = true;
    await deliver(makeRun({ change: OTHER_FIX }));
    expect(github.pulls[0].draft).toBe(true);
  });

  test('under draft: always-true returns passed work to draft', async () => {
    const { github, makeRun, deliver } = await makeDeliveryWorld();
    await deliver(makeRun());
    await deliver(makeRun({ change: OTHER_FIX }), { draft: 'always-true' });
    expect(github.pulls).toMatchObject([{ draft: true }]);
  });

  test.each([
    ['added', (github) => github.commit(BRANCH, { 'mine.txt': 'mine\n' })],
    [
      'amended',
      (github) => {
        const tree = github.writeTree(BRANCH, [{ path: 'mine.txt', content: 'mine\n' }]);
        const sha = github.writeCommit(tree, [github.resolve('main')], github.git('log', '-1', '--format=%B', BRANCH));
        github.git('update-ref', `refs/heads/${BRANCH}`, sha);
        return sha;
      },
    ],
  ])(
    'never overwrites a commit that a person %s, and offers a side branch on the pull request',
    async (_name, edit) => {
      const { github, makeRun, deliver, treeOf } = await makeDeliveryWorld();
      await deliver(makeRun());
      const theirs = edit(github);
      const run = makeRun({ change: OTHER_FIX });
      const { delivery } = await deliver(run);
      expect(github.resolve(BRANCH)).toBe(theirs);
      expect(treeOf(delivery.branch)).toBe(run.tree);
      expect([codes(delivery.notes), delivery.problems, github.pulls.length]).toEqual([['branch-taken'], [], 1]);
      expect(github.comments).toMatchObject([{ number: 1, body: expect.stringContaining(delivery.compareUrl) }]);
    },
  );

  test('never overwrites a commit that lands while it pushes', async () => {
    const { github, makeRun, deliver, treeOf } = await makeDeliveryWorld();
    await deliver(makeRun());
    let theirs;
    github.onRequest = (id) => {
      if (id === 'git/push') theirs ??= github.commit(BRANCH, { 'mine.txt': 'mine\n' });
    };
    const run = makeRun({ change: OTHER_FIX });
    const { delivery } = await deliver(run);
    expect([github.resolve(BRANCH), treeOf(delivery.branch)]).toEqual([theirs, run.tree]);
  });

  test("keeps to one pull request from the side branch when the task's own name is taken", async () => {
    const { github, makeRun, deliver } = await makeDeliveryWorld();
    github.commit(BRANCH, { 'mine.txt': 'mine\n' });
    await deliver(makeRun());
    github.git('branch', '-D', BRANCH);
    await deliver(makeRun({ change: OTHER_FIX }));
    expect(github.pulls).toMatchObject([{ head: { ref: `${BRANCH}--side` } }]);
  });

  test('never replaces the work of another task, or the base branch, that the branch setting names', async () => {
    const { github, makeRun, deliver, treeOf } = await makeDeliveryWorld();
    const first = makeRun();
    await deliver(first, { branch: 'shared' });
    await deliver(makeRun({ change: OTHER_FIX, run: { task: 'other' } }), { branch: 'shared' });
    await deliver(makeRun({ run: { task: 'third' } }), { branch: 'main' });
    expect([treeOf('shared'), github.resolve('main')]).toEqual([first.tree, first.base]);
    expect(github.pulls.map(({ head }) => head.ref)).toEqual(['shared', 'shared--side', 'main--side']);
  });

  test('of an older run leaves the newer work in place', async () => {
    const { makeRun, deliver, treeOf } = await makeDeliveryWorld();
    const [older, newer] = [makeRun(), makeRun({ change: OTHER_FIX })];
    await deliver(newer);
    expect(codes((await deliver(older)).delivery.notes)).toEqual(['superseded']);
    expect(treeOf(BRANCH)).toBe(newer.tree);
  });

  test('does not bring back its own closed pull request, while a new run opens another', async () => {
    const { github, makeRun, deliver } = await makeDeliveryWorld();
    const run = makeRun();
    await deliver(run);
    github.pulls[0].state = 'closed';
    expect(codes((await deliver(run)).delivery.notes)).toEqual(['already-delivered']);
    await deliver(makeRun({ change: OTHER_FIX }));
    expect(github.pulls.map(({ state }) => state)).toEqual(['closed', 'open']);
  });
});

describe("on a person's pull request", () => {
  const PUSH = { publish: 'push' };

  test('auto stacks a pull request on it and comments with the link', async () => {
    const { github, runOnPull, deliver } = await makeDeliveryWorld();
    const { run, target } = runOnPull();
    await deliver(run, {}, { target });
    expect(github.pulls[1]).toMatchObject({ base: { ref: 'feature' }, head: { ref: BRANCH } });
    expect(github.comments).toMatchObject([{ number: 1, body: expect.stringContaining(github.pulls[1].html_url) }]);
  });

  test('comment-on alone finds the branch to stack on', async () => {
    const { github, runOnPull, deliver } = await makeDeliveryWorld();
    const { run } = runOnPull();
    run.save({ ...run.verdict, base: { ref: null, sha: run.base } });
    await deliver(run, { 'comment-on': 1 });
    expect(github.pulls[1].base.ref).toBe('feature');
  });

  test('push adds passed work to its branch, once', async () => {
    const { github, runOnPull, deliver, treeOf } = await makeDeliveryWorld();
    const { run, target } = runOnPull();
    const first = await deliver(run, PUSH, { target });
    expect((await deliver(run, PUSH, { target })).delivery).toEqual(first.delivery);
    expect([treeOf('feature'), github.resolve('feature^')]).toEqual([run.tree, run.base]);
    expect([github.branches(), github.pulls.length]).toEqual([['feature', 'main'], 1]);
  });

  test.each([
    ['the work did not pass', STRANDED, () => {}, 'not-pushed'],
    ['the head has moved', {}, (github) => github.commit('feature', { 'more.js': 'more\n' }), 'head-moved'],
    ['the branch is protected', {}, (github) => github.rules.protectedBranches.push('feature'), 'branch-protected'],
    ['it has been closed', {}, (github) => Object.assign(github.pulls[0], { state: 'closed' }), 'not-pushed'],
    ['it is from a fork', {}, (github) => Object.assign(github.pulls[0].head, { repo: { id: 2 } }), 'not-pushed'],
  ])('push offers a pull request instead when %s', async (_name, fields, arrange, note) => {
    const { github, runOnPull, deliver, treeOf } = await makeDeliveryWorld();
    const { run, target } = runOnPull(fields);
    arrange(github);
    const head = github.resolve('feature');
    const { delivery } = await deliver(run, PUSH, { target });
    expect([github.resolve('feature'), treeOf(BRANCH)]).toEqual([head, run.tree]);
    expect(delivery).toMatchObject({ pullRequest: { number: 2 }, problems: [] });
    expect(codes(delivery.notes)).toContain(note);
  });

  test('a rewritten head gets a branch and no pull request, which would bring the dropped commits back', async () => {
    const { github, runOnPull, deliver, treeOf, dir, repo } = await makeDeliveryWorld();
    const { run, target } = runOnPull();
    git(dir, 'clone', '-q', '--depth=1', '--branch=feature', `file://${repo}`, 'shallow');
    github.commit('feature', { 'feature.js': 'rewritten\n' }, github.resolve('main'));
    const { delivery } = await deliver(run, PUSH, { target, repo: path.join(dir, 'shallow') });
    expect([codes(delivery.problems), treeOf(delivery.branch), github.pulls.length]).toEqual([
      ['base-diverged'],
      run.tree,
      1,
    ]);
  });
});
