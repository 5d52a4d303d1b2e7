import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import markdownIt from 'markdown-it';
import { describe, expect, test } from 'vitest';
import { acknowledge, upsertSticky } from '../../src/publish/sticky.ts';
import { makeDeliveryWorld } from '../support/github-delivery.js';
import { FAILED, workerOf } from '../support/github-verdicts.js';
import { git } from '../support/scratch.js';

const sticky = (body, day = 1, key = 'nightly') => ({ number: 1, key, order: `2025-01-0${day}T00:00:00Z`, body });
const firstLines = (comments) => comments.map(({ body }) => body.split('\n')[0]);
const ISSUE = { number: 1, kind: 'issue' };

async function worldWithIssue() {
  const world = await makeDeliveryWorld();
  world.github.addIssue();
  return world;
}

describe('a sticky comment', () => {
  test.each(['github-actions[bot]', 'verdict-app[bot]', 'maintainer'])('by %s is found on any page', async (login) => {
    const { github, access } = await worldWithIssue();
    const as = { ...access, token: github.addToken(login) };
    const chatter = () => Array.from({ length: 120 }, () => github.addComment(1, 'reader', 'Any news?'));
    chatter();
    const first = await upsertSticky(as, sticky('one'));
    chatter();
    expect(await upsertSticky(as, sticky('two', 2))).toEqual({ url: first.url, operation: 'updated' });
    expect(await upsertSticky(as, sticky('two', 2))).toEqual({ url: first.url, operation: 'none' });
    expect(firstLines(github.comments.filter(({ user }) => user.login === login))).toEqual(['two']);
  });

  test("is never someone else's copy of it, nor another key's", async () => {
    const { github, access } = await worldWithIssue();
    await upsertSticky(access, sticky('ours', 1, 'a --> b'));
    for (const author of ['reader', 'other-app[bot]']) github.addComment(1, author, github.comments[0].body);
    await upsertSticky(access, sticky('new', 2, 'a --> b'));
    await upsertSticky(access, sticky('other', 2, 'a'));
    expect(firstLines(github.comments)).toEqual(['new', 'ours', 'ours', 'other']);
    expect(github.comments[0].body.match(/-->/g)).toHaveLength(1);
  });

  test('is not overwritten by an older run, nor held for ever by a time in the future', async () => {
    const { github, access } = await worldWithIssue();
    await upsertSticky(access, { ...sticky('newer'), order: '9999-01-01T00:00:00Z' });
    expect((await upsertSticky(access, sticky('older'))).operation).toBe('superseded');
    expect(firstLines(github.comments)).toEqual(['newer']);
    await upsertSticky(access, { ...sticky('latest'), order: Date.now() });
    expect(firstLines(github.comments)).toEqual(['latest']);
  });

  test('that is deleted under our hands is written again', async () => {
    const { github, access } = await worldWithIssue();
    await upsertSticky(access, sticky('one'));
    github.onRequest = (id) => id === 'issues/update-comment' && github.comments.pop();
    await upsertSticky(access, sticky('two', 2));
    expect(firstLines(github.comments)).toEqual(['two']);
  });
});

describe('an acknowledgement', () => {
  test("links the run, and gives way to the verdict even under an App's token", async () => {
    const { github, access, makeRun, deliver } = await worldWithIssue();
    const run = makeRun();
    await acknowledge({ ...access, runUrl: `${github.url}/runs/5` }, ISSUE, run.verdict.run);
    expect(github.comments[0].body).toContain('/runs/5');
    await deliver(run, { token: github.addToken('verdict-app[bot]') }, { target: ISSUE });
    await acknowledge(access, ISSUE, run.verdict.run);
    expect(firstLines(github.comments)).toEqual([expect.stringContaining('Passed')]);
  });

  test('does not outlive a run that was cancelled in an earlier job', async () => {
    const { github, access, makeRun, deliver } = await worldWithIssue();
    const run = makeRun({
      outcome: 'unverified',
      summary: 'Cancelled.',
      reasons: [{ code: 'cancelled', message: 'Cancelled.' }],
    });
    await acknowledge(access, ISSUE, run.verdict.run);
    await deliver(run, {}, { target: ISSUE });
    expect([firstLines(github.comments), github.branches()]).toEqual([
      [expect.stringContaining('Cancelled.')],
      ['main'],
    ]);
  });

  test('that fails stops nothing', async () => {
    const { access, makeRun } = await worldWithIssue();
    expect(await acknowledge({ ...access, token: 'expired' }, ISSUE, makeRun().verdict.run)).toBeNull();
  });
});

test('a request on a line is answered in its thread, or in the conversation once that is gone', async () => {
  const { github, access, runOnPull, deliver } = await makeDeliveryWorld();
  const { run, target } = runOnPull(FAILED);
  const first = github.addReviewComment(1, 'writer', 'This looks wrong.');
  const asking = github.addReviewComment(1, 'writer', '/codex fix it', { in_reply_to_id: first.id });
  const onLine = { ...target, reviewCommentId: asking.id };
  await acknowledge(access, onLine, run.verdict.run);
  await deliver(run, {}, { target: onLine });
  expect(github.reviewComments.slice(2)).toMatchObject([
    { in_reply_to_id: first.id, body: expect.stringContaining('Failed') },
  ]);
  expect(github.comments).toEqual([]);

  github.reviewComments.length = 0;
  await deliver(run, {}, { target: onLine });
  expect(github.comments).toHaveLength(1);
});

test("a question's answer is the comment", async () => {
  const { github, makeRun, deliver } = await worldWithIssue();
  const run = makeRun({
    change: null,
    outcome: 'no-changes',
    reasons: [{ code: 'no-changes-allowed', message: 'No change was needed.' }],
    worker: workerOf({ finalMessage: 'It **subtracts**; ask @maintainer.' }),
  });
  await deliver(run, {}, { target: ISSUE });
  expect(github.comments[0].body).toContain('It <strong>subtracts</strong>; ask @\u200bmaintainer.');
});

test('a comment that asked for nothing gets no reply', async () => {
  const { github, makeRun, deliver } = await worldWithIssue();
  const run = makeRun({
    change: null,
    outcome: 'skipped',
    reasons: [{ code: 'not-requested', message: 'No command.' }],
  });
  await deliver(run, {}, { target: ISSUE });
  expect(github.requests).toEqual([]);
});

test.each([
  [
    'the comment',
    { 'notes.md': '```sh\n\tls  \n```\n\n', 'a b.bin': Buffer.from([0, 255]), 'sum.js': 'no newline' },
    true,
  ],
  ['the run folder', { 'crlf.txt': 'one\r\ntwo\r\n', 'latin.txt': Buffer.from([0xe9, 10]) }, false],
])('the printed command and the patch from %s give the verified tree', async (_name, change, inline) => {
  const { github, makeRun, deliver, repo, env } = await worldWithIssue();
  const run = makeRun({ ...FAILED, change });
  await deliver(run, {}, { target: ISSUE });
  const blocks = markdownIt({ html: true }).parse(github.comments[0].body, {});
  const block = (language) => blocks.find(({ type, info }) => type === 'fence' && info === language)?.content;
  expect(block('diff') !== undefined).toBe(inline);

  git(repo, 'commit', '-qm', 'later', '--allow-empty');
  fs.writeFileSync(path.join(repo, 'diff.patch'), block('diff') ?? fs.readFileSync(path.join(run.out, 'diff.patch')));
  execFileSync('sh', ['-c', block('sh')], { cwd: repo, env, stdio: 'pipe' });
  expect([git(repo, 'write-tree'), git(repo, 'rev-parse', 'HEAD')]).toEqual([run.tree, run.base]);
});
