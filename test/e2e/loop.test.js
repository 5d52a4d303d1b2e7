import fs from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { byRole, roleOf } from '../../src/demo/scripted-model.ts';
import { ACTION, CHECKOUT, calls, makeHostedWorld } from '../support/act.js';
import { startGitea } from '../support/gitea.js';
import { BUGGY, DONE, FIX, nodeTest, write } from '../support/moves.js';
import { API_KEY, git, writeFiles } from '../support/scratch.js';

let gitea;
beforeAll(async () => {
  gitea = await startGitea();
});
afterAll(() => gitea?.stop());

test('a labelled issue gets a draft from a worker that times out, "continue" makes it ready, and "merge" resolves a conflict', async () => {
  const world = await makeHostedWorld(gitea, BUGGY, [FIX, DONE]);
  const { api, treeOf } = world.forge;
  const { prompt: _prompt, 'task-id': _id, ...settings } = world.task;
  const issue = await api('/issues', { title: 'Sum subtracts', body: 'It needs a note too.' });

  const slow = { 'worker-command': `${write('notes.md', 'Sum adds.\n').shell}; sleep 600`, timeout: '5s' };
  const labelled = await world.run(
    'issues',
    { task: calls('task.yml', { ...settings, ...slow }) },
    { action: 'labeled', issue, label: { name: 'codex' } },
  );
  expect(labelled.code, labelled.log).toBe(0);
  const [draft] = await api('/pulls');
  expect(draft).toMatchObject({ title: 'WIP: Sum subtracts', draft: true });

  async function say(body, task) {
    const comment = await api(`/issues/${draft.number}/comments`, { body });
    return world.run(
      'issue_comment',
      { task },
      { action: 'created', comment, issue: await api(`/issues/${draft.number}`) },
    );
  }
  const verdictOf = (word) =>
    world.verdictIn(world.artifacts.names().findLast((name) => RegExp(`${word}-\\w+-1$`).test(name)));
  const continued = await say('/codex continue', calls('task.yml', settings));
  expect(continued.code, continued.log).toBe(0);
  expect(JSON.stringify(world.model.requests[0].body)).toMatch(/It needs a note too.*ran out of time/);

  const verdict = verdictOf('continue');
  expect([verdict.outcome, verdict.patch.files.map(({ path }) => path)]).toEqual(['passed', ['notes.md', 'sum.js']]);
  expect(await api('/pulls')).toMatchObject([
    { title: 'Sum subtracts', draft: false, body: expect.stringContaining('Closes #1.') },
  ]);
  expect(treeOf(draft.head.ref)).toBe(verdict.patch.tree);
  expect(git(world.repo, 'rev-parse', 'FETCH_HEAD^')).toBe(draft.head.sha);

  writeFiles(world.repo, { 'sum.js': 'module.exports = (a, b = 0) => a - b;\n' });
  git(world.repo, 'commit', '-qam', 'Default the second term');
  git(world.repo, 'push', '-q', world.forge.url, 'main');
  const resolves = { 'worker-command': write('sum.js', 'module.exports = (a, b = 0) => a + b;\n').shell };
  const steps = [CHECKOUT, { uses: ACTION, with: { ...settings, ...resolves } }];
  const merged = await say('/codex merge', { 'runs-on': 'ubuntu-latest', steps });
  expect(merged.code, merged.log).toBe(0);
  expect(treeOf(draft.head.ref)).toBe(verdictOf('merge').patch.tree);
  expect(git(world.repo, 'log', '-1', '--format=%P', 'FETCH_HEAD')).toBe(
    `${verdict.delivery.commit} ${git(world.repo, 'rev-parse', 'main')}`,
  );
});

test('the real Codex plays all three roles through task.yml, and the verify job has no key', async () => {
  const requirements = [{ text: 'sum adds any numbers', stated: true, command: 'node --test exam.test.js' }];
  const examTest = write('exam.test.js', nodeTest('adds', "assert.equal(require('./sum')(5, 6), 11);"));
  const script = byRole({
    worker: [FIX, DONE],
    examiner: [examTest, { message: { requirements } }],
    reviewer: [
      {
        message: {
          requirements: [
            { text: 'It stays short', met: true },
            { ...requirements[0], met: true },
          ],
        },
      },
    ],
  });
  // Each job that runs the repository's code records whether its step was given the key.
  const preload = { run: 'echo "NODE_OPTIONS=--require $PWD/.github/record.cjs" >> "$GITHUB_ENV"', shell: 'bash' };
  const files = {
    ...BUGGY,
    '.github/actions/codex-verdict-setup/action.yml': JSON.stringify({
      name: 'setup',
      description: 'setup',
      runs: { using: 'composite', steps: [preload] },
    }),
    '.github/record.cjs': `const { env } = process;
      delete env.NODE_OPTIONS;
      const hasKey = Object.values(env).some((value) => value.includes('${API_KEY.slice(0, -1)}'));
      require('node:fs').appendFileSync(env.SCRATCH + '/keys', env.GITHUB_JOB + ' ' + hasKey + '\\n');`,
  };
  const world = await makeHostedWorld(gitea, files, script);
  const { prompt: _prompt, 'task-id': _id, ...settings } = world.task;
  const issue = await world.forge.api('/issues', { title: 'Sum subtracts' });
  const inputs = { ...settings, 'second-opinion': 'tests, review' };
  const { code, log, jobs } = await world.run(
    'issues',
    { task: calls('task.yml', inputs) },
    { action: 'labeled', issue, label: { name: 'codex' } },
  );

  expect(code, log).toBe(0);
  expect(jobs).toEqual(expect.arrayContaining(['say-working: success', 'say-checking: success']));
  const verdict = world.verdictIn('codex-verdict-issue-1-1');
  expect([verdict.outcome, verdict.requirements.map(({ status }) => status)]).toEqual(['passed', ['shown', 'met']]);
  expect(new Set(world.model.requests.map(roleOf))).toEqual(new Set(['worker', 'examiner', 'reviewer']));
  for (const { headers } of world.model.requests) expect(headers.authorization).toBe(`Bearer ${API_KEY}`);
  const keys = fs.readFileSync(path.join(world.dir, 'keys'), 'utf8').trim().split('\n');
  expect([...new Set(keys)]).toEqual(['baseline false', 'work true', 'verify false']);
  expect(await world.forge.api('/issues/1/comments')).toMatchObject([
    { body: expect.stringContaining('sum adds any numbers') },
  ]);
});
