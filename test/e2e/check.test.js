import { afterAll, beforeAll, expect, test } from 'vitest';
import { calls, makeHostedWorld } from '../support/act.js';
import { startGitea } from '../support/gitea.js';
import { BUGGY, DONE, FIX } from '../support/moves.js';
import { git, writeFiles } from '../support/scratch.js';

let gitea;
beforeAll(async () => {
  gitea = await startGitea();
});
afterAll(() => gitea?.stop());

const PROJECT = { ...BUGGY, '.github/codex-verdict.yml': 'verify: node --test\n' };
/** Whatever a workflow does with its key, only the scripted model hears it. */
const callOf = (world, file) => calls(file, { 'responses-api-endpoint': world.model.endpoint });

async function statusesOf({ forge }, sha) {
  const all = await forge.api(`/commits/${sha}/statuses`);
  return all.sort((a, b) => a.id - b.id);
}
const statesOf = async (world, sha) => (await statusesOf(world, sha)).map(({ status }) => status);

test('a pull request that weakens a test goes red, is approved, goes green, and goes red on the next push', async () => {
  const world = await makeHostedWorld(gitea, PROJECT);
  const { api, url } = world.forge;
  const [agent, reviewer] = [await world.forge.addWriter('agent'), await world.forge.addWriter('reviewer')];
  function push(files) {
    writeFiles(world.repo, files);
    git(world.repo, 'add', '-A');
    git(world.repo, 'commit', '-qm', 'By the agent');
    git(world.repo, 'push', '-q', url, 'HEAD:refs/heads/feature');
    return git(world.repo, 'rev-parse', 'HEAD');
  }
  async function check(event, sha, payload) {
    const pull = await api('/pulls/1');
    const run = await world.run(
      event,
      { check: callOf(world, 'check.yml') },
      { ...payload, pull_request: { ...pull, head: { ...pull.head, sha } } },
    );
    expect(run.code, run.log).toBe(0);
    return run;
  }

  const first = push({ 'sum.test.js': BUGGY['sum.test.js'].replace('3);', '1);') });
  await agent('/pulls', { head: 'feature', base: 'main', title: 'Make the tests pass' });
  const opened = await check('pull_request', first, { action: 'opened' });
  expect(await statesOf(world, first), opened.log).toEqual(['pending', 'failure']);

  const review = await reviewer('/pulls/1/reviews', { event: 'APPROVED', body: 'Meant.', commit_id: first });
  const approved = await check('pull_request_review', first, { action: 'submitted', review });
  expect(approved.jobs.join(), approved.log).not.toMatch(/judge|publish/);
  expect((await statusesOf(world, first)).at(-1)).toMatchObject({
    status: 'success',
    description: expect.stringContaining('reviewer'),
  });

  const second = push({ 'notes.md': 'More.\n' });
  const pushed = await check('pull_request', second, { action: 'synchronize' });
  expect(await statesOf(world, second), pushed.log).toEqual(['pending', 'failure']);
  expect([(await api('/pulls')).length, (await api('/branches')).length]).toEqual([1, 2]);
});

test('our own pull request has the status on its commit, and "/codex judge" judges a later one', async () => {
  const world = await makeHostedWorld(gitea, PROJECT, [FIX, DONE]);
  const { api, url } = world.forge;
  const task = calls('task.yml', world.task);
  const made = await world.run('workflow_dispatch', { task });
  expect(made.code, made.log).toBe(0);
  const [pull] = await api('/pulls');
  expect(await statusesOf(world, pull.head.sha)).toMatchObject([{ context: 'codex-verdict', status: 'success' }]);

  git(world.repo, 'pull', '-q', url, pull.head.ref);
  writeFiles(world.repo, { 'shout.js': 'module.exports = (text) => text;\n' });
  git(world.repo, 'commit', '-qam', 'Stop shouting');
  git(world.repo, 'push', '-q', url, `HEAD:${pull.head.ref}`);
  const broken = git(world.repo, 'rev-parse', 'HEAD');
  await expect.poll(async () => (await api('/pulls/1')).head.sha, { timeout: 60_000 }).toBe(broken);
  const payload = {
    action: 'created',
    comment: await api('/issues/1/comments', { body: '/codex judge' }),
    issue: await api('/issues/1'),
  };
  const judged = await world.run('issue_comment', { task: callOf(world, 'task.yml') }, payload);
  expect(await statesOf(world, broken), judged.log).toEqual(['pending', 'failure']);
  expect(judged.jobs.join()).not.toMatch(/baseline|work|verify/);
  expect(await api('/pulls/1')).toMatchObject({ draft: true, body: expect.stringContaining(broken.slice(0, 7)) });
});
