import { afterAll, beforeAll, expect, test } from 'vitest';
import { calls, makeHostedWorld } from '../support/act.js';
import { startGitea } from '../support/gitea.js';
import { BUGGY, DONE, FIX, write } from '../support/moves.js';
import { git } from '../support/scratch.js';

let gitea;
beforeAll(async () => {
  gitea = await startGitea();
});
afterAll(() => gitea?.stop());

test('a labelled issue gets a draft from a worker that times out, and "/codex continue" makes it ready', async () => {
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

  const comment = await api(`/issues/${draft.number}/comments`, { body: '/codex continue' });
  const continued = await world.run(
    'issue_comment',
    { task: calls('task.yml', settings) },
    { action: 'created', comment, issue: await api(`/issues/${draft.number}`) },
  );
  expect(continued.code, continued.log).toBe(0);
  expect(JSON.stringify(world.model.requests[0].body)).toMatch(/It needs a note too.*ran out of time/);

  const verdict = world.verdictIn(world.artifacts.names().findLast((name) => /continue-\w+-1$/.test(name)));
  expect([verdict.outcome, verdict.patch.files.map(({ path }) => path)]).toEqual(['passed', ['notes.md', 'sum.js']]);
  expect(await api('/pulls')).toMatchObject([
    { title: 'Sum subtracts', draft: false, body: expect.stringContaining('Closes #1.') },
  ]);
  expect(treeOf(draft.head.ref)).toBe(verdict.patch.tree);
  expect(git(world.repo, 'rev-parse', 'FETCH_HEAD^')).toBe(draft.head.sha);
});
