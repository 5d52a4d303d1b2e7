import { describe, expect, test } from 'vitest';
import { findCommand } from '../../src/github/conversation/command.ts';
import { getPull } from '../../src/github/pulls.ts';
import { objectionTo } from '../../src/publish/auto-merge.ts';
import { acceptedBy } from '../../src/publish/status.ts';
import { BRANCH, codes, makeDeliveryWorld, settingsOf } from '../support/github-delivery.js';
import { STRANDED, verdictOf } from '../support/github-verdicts.js';
import { BUGGY } from '../support/moves.js';

const EDITED = {
  outcome: 'needs-review',
  reasons: [{ code: 'tests-edited', message: 'A test was changed.', at: [{ path: 'sum.test.js', line: 3 }] }],
};

describe('the status', () => {
  test('is red for work that did not pass, whose findings go on their lines', async () => {
    const { github, deliver, makeRun } = await makeDeliveryWorld();
    await deliver(makeRun(EDITED), { 'status-name': 'verdict' });
    expect(github.statusOf(BRANCH, 'verdict').state).toBe('failure');
    const annotations = [{ path: 'sum.test.js', start_line: 3, annotation_level: 'warning' }];
    expect(github.checkRuns).toMatchObject([
      { name: 'verdict findings', head_sha: github.resolve(BRANCH), conclusion: 'neutral', output: { annotations } },
    ]);
  });

  test('is not posted under status-name: none', async () => {
    const { github, deliver, makeRun } = await makeDeliveryWorld();
    await deliver(makeRun(EDITED), { 'status-name': 'None' });
    expect([github.pulls.length, github.statuses, github.checkRuns]).toEqual([1, [], []]);
  });

  test('costs a caller without the permissions one note each, and nothing else', async () => {
    const { github, deliver, makeRun } = await makeDeliveryWorld();
    const token = github.addToken('github-actions[bot]', ['contents', 'pull-requests']);
    const { delivery } = await deliver(makeRun(EDITED), { token });
    expect([delivery.problems, github.pulls.length]).toEqual([[], 1]);
    expect(codes(delivery.notes)).toEqual(['ci-needs-approval', 'no-status', 'no-annotations']);
  });

  test.each([
    ['passed', 'success'],
    ['needs-review', 'failure'],
  ])('of a commit pushed on top of one that was %s is %s', async (outcome, state) => {
    const { github, deliver, runOnPull } = await makeDeliveryWorld();
    const { run, target } = runOnPull();
    const target_url = `${github.url}#outcome=${outcome}`;
    github.statuses.push({ id: 1, sha: run.base, context: 'codex-verdict', state: 'success', target_url });
    await deliver(run, { publish: 'push' }, { target });
    expect([github.resolve('feature^'), github.statusOf('feature').state]).toEqual([run.base, state]);
  });
});

test.each([
  ['a writer', [['writer', 'APPROVED']], 'writer'],
  [
    'a writer who then comments',
    [
      ['writer', 'APPROVED'],
      ['writer', 'COMMENTED'],
    ],
    'writer',
  ],
  [
    'a writer who then asks for changes',
    [
      ['writer', 'APPROVED'],
      ['writer', 'CHANGES_REQUESTED'],
    ],
    undefined,
  ],
  ['a reader', [['reader', 'APPROVED']], undefined],
  ['a bot', [['helper[bot]', 'APPROVED']], undefined],
  ["the pull request's author", [['maintainer', 'APPROVED']], undefined],
  ["the head's author", [['pusher', 'APPROVED']], undefined],
])('an approval by %s', async (_, reviews, expected) => {
  const { github, access } = await makeDeliveryWorld();
  Object.assign(github.collaborators, { pusher: 'write', 'helper[bot]': 'write' });
  github.authors[github.commit('feature', { 'a.js': '' })] = 'pusher';
  github.addPull({ head: 'feature' });
  for (const [login, state] of reviews) github.addReview(1, login, '', state);
  expect(await acceptedBy(access, await getPull(access, 1))).toBe(expected);
});

describe('auto-merge', () => {
  const reviewed = (ending) => ({ secondOpinion: { reviewer: { ending }, remarks: [] } });
  test.each([
    [{}, {}, /^null$/],
    [STRANDED, {}, /stranded-passing/],
    [{ patch: { files: [{ path: 'docs/a.md', from: 'src/a.md' }] } }, {}, /src\/a\.md, outside/],
    [{ newDependencies: [{ name: 'left-pad', path: 'docs/package.json' }] }, {}, /left-pad/],
    [{}, { 'second-opinion': 'review' }, /opinion is missing/],
    [reviewed('died'), { 'second-opinion': 'review' }, /opinion is missing/],
    [reviewed('completed'), { 'second-opinion': 'tests, review' }, /opinion is missing/],
    [reviewed('completed'), { 'second-opinion': 'review' }, /^null$/],
    [{ reasons: [{ code: 'second-opinion-missing', message: '' }] }, {}, /opinion is missing/],
  ])('weighs %j under %j', (fields, layer, objection) => {
    const verdict = verdictOf({ patch: { files: [{ path: 'docs/a.md' }] }, ...fields });
    expect(String(objectionTo(verdict, settingsOf({ 'auto-merge': 'docs/', ...layer })))).toMatch(objection);
  });

  /** `arrange` is called once the commit is there, before CI is looked at. */
  async function merging(arrange = () => {}) {
    const world = await makeDeliveryWorld();
    const { github } = world;
    const token = github.addToken('github-actions[bot]', ['contents', 'pull-requests', 'statuses', 'actions']);
    github.onRequest = (id) => id === 'repos/create-commit-status' && arrange(github);
    const deliver = (fields) => world.deliver(world.makeRun(fields), { token, 'auto-merge': '*.js' });
    const { delivery } = await deliver();
    github.onRequest = null;
    return { github, deliver, delivery, pull: github.pulls[0], last: delivery.notes.at(-1) };
  }
  const otherStatus = (github, state) =>
    github.statuses.push({ id: 99, sha: github.resolve(BRANCH), context: 'preview', state });

  test('merges the verified commit once CI that was still running is green', async () => {
    const { github, delivery, last } = await merging((github) => {
      const run = github.addRun(BRANCH, {}, { conclusion: null });
      let looks = 0;
      github.onRequest = (id) => {
        if (id === 'actions/list-workflow-runs-for-repo' && ++looks === 6) run.conclusion = 'success';
        if (id === 'graphql' && !run.conclusion) github.violations.push('asked to merge beside pending CI');
      };
    });
    expect([last.code, github.resolve('main')]).toEqual(['merged', delivery.commit]);
  });

  test.each([
    ['a red workflow', (github) => github.addRun(BRANCH, { lint: 'no' }), /CI is red: CI/],
    ['a red status', (github) => otherStatus(github, 'failure'), /CI is red: preview/],
    ['a status that stays pending', (github) => otherStatus(github, 'pending'), /still running: preview/],
    [
      'a red check run',
      (github) => github.checkRuns.push({ name: 'scan', head_sha: github.resolve(BRANCH), conclusion: 'failure' }),
      /CI is red: scan/,
    ],
    [
      'CI that waits for approval',
      (github) => github.addRun(BRANCH, {}, { conclusion: 'action_required' }),
      /waits for approval/,
    ],
    ['a head that has moved', (github) => github.commit(BRANCH, { 'late.js': '' }), /head is no longer/],
    ['a repository that forbids it', ({ rules }) => (rules.autoMergeAllowed = false), /Allow auto-merge/],
    ["a merge queue under the job's token", ({ rules }) => (rules.mergeQueue = true), /merge queue/],
  ])('is refused beside %s, and says so', async (_, arrange, why) => {
    const { github, delivery, pull, last } = await merging(arrange);
    expect([last.code, delivery.problems, pull.state, pull.auto_merge]).toEqual([
      'auto-merge-refused',
      [],
      'open',
      null,
    ]);
    expect(github.comments.map(({ body }) => body)).toEqual([expect.stringMatching(why)]);
  });

  test('finds a new dependency that the run folder does not mention', async () => {
    const { github, deliver, makeRun } = await makeDeliveryWorld();
    const run = makeRun({ change: { 'package.json': '{ "dependencies": { "left-pad": "1" } }' } });
    const { delivery } = await deliver(run, { 'auto-merge': '**' });
    expect([delivery.notes.at(-1).message, github.pulls[0].state]).toEqual([
      expect.stringContaining('left-pad'),
      'open',
    ]);
  });

  test('is switched off before other work is pushed', async () => {
    const { github, deliver, pull, last } = await merging(({ rules }) => (rules.requiredApprovals = 1));
    expect([last.code, Boolean(pull.auto_merge)]).toEqual(['auto-merge', true]);
    const atPush = [];
    github.onRequest = (id) => id === 'git/push' && atPush.push(pull.auto_merge);
    await deliver({ change: { 'notes.md': 'Outside the globs.\n' } });
    expect([new Set(atPush), pull.auto_merge]).toEqual([new Set([null]), null]);
  });
});

test("a new pull request takes the base's template in any letter case, and its commit credits who asked", async () => {
  const template = {
    'docs/pull_request_template.md': 'Second.\n',
    '.github/PULL_REQUEST_TEMPLATE.md': '- [ ] Changelog\n',
  };
  const { github, deliver, makeRun } = await makeDeliveryWorld({ ...BUGGY, ...template });
  await deliver(
    makeRun(),
    {},
    { target: { coAuthor: { name: 'writer', email: '7+writer@users.noreply.github.com' } } },
  );
  expect(github.pulls[0].body).toContain('- [ ] Changelog');
  expect(github.git('log', '-1', '--format=%B', BRANCH)).toMatch(/^Co-authored-by: writer <7\+writer@/im);
});

test.each([
  ['/codex judge', 'judge'],
  ['/Codex Judge again.\r\nThanks!', 'judge'],
  ['/codex judge whether this is needed', 'task'],
  ['/codex judgement day', 'task'],
])('%j is the command %s', (comment, kind) => expect(findCommand(comment).kind).toBe(kind));
