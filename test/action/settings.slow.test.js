// Where a step's settings come from, beyond its inputs.
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { stringify } from 'yaml';
import { FIXES, jobsOf, makeActionWorld, TASK } from '../support/action-world.js';
import { BUGGY } from '../support/moves.js';
import { git, readJson } from '../support/scratch.js';

const CONFIG = '.github/codex-verdict.yml';
const withConfig = (config, files) => makeActionWorld({ ...BUGGY, [CONFIG]: stringify(config), ...files });

describe('the config file', () => {
  test.each([
    ['an unset input', '', 0],
    ['an input that says otherwise', false, 1],
  ])('reaches every job, under %s', async (_, given, code) => {
    const world = await withConfig({ 'worker-command': 'true', 'allow-no-changes': true });
    const jobs = jobsOf(world, { prompt: 'Look around.', 'allow-no-changes': given });
    const step = await jobs.through('plan', 'work', 'publish');
    expect([step.outputs.outcome, step.code], step.output).toEqual(['no-changes', code]);
  });

  test("is that of a pull request's target, when the workflow runs on its merge commit", async () => {
    const world = await withConfig({ scope: 'docs/' });
    const sha = world.github.commit('feature', { [CONFIG]: 'scope: "**"\n' });
    git(world.repo, 'fetch', '-q', world.github.git('rev-parse', '--absolute-git-dir'), 'feature');
    git(world.repo, 'checkout', '-q', sha);
    world.event('pull_request', { action: 'opened', pull_request: world.github.addPull({ head: 'feature' }) });
    Object.assign(world.env, { GITHUB_REF: 'refs/pull/1/merge', GITHUB_SHA: sha });
    const { codes, output } = await world.run({ ...TASK, verify: '', publish: 'none' });
    expect(codes, output).toContain('out-of-scope');
  });

  test('with a fault refuses a task and a batch, and no comment that asks for nothing', async () => {
    const world = await withConfig({ verfy: 'true' }, { 'tasks.yml': 'tasks: []\n' });
    expect((await world.run({ ...TASK, stage: 'plan' })).outputs.summary).toContain(`${CONFIG}:1`);
    expect((await world.run({ stage: 'plan', 'tasks-file': 'tasks.yml' })).summary).toContain('verfy');
    world.comment(world.github.addIssue(), 'Thanks!');
    expect(await world.run({ stage: 'plan' })).toMatchObject({ code: 0, codes: ['not-requested'] });
  });

  test("lies under a batch's task file", async () => {
    const tasks = stringify({ tasks: [{ id: 'one', prompt: 'Do it.', labels: 'own' }] });
    const world = await withConfig({ labels: 'shared', attempts: 3 }, { 'tasks.yml': tasks });
    const { outputs } = await jobsOf(world, { 'tasks-file': 'tasks.yml' }, 'batch.yml').run('plan');
    await jobsOf(world, { batch: outputs.handover, 'task-id': 'one' }).run('plan');
    const { layers } = readJson(world.artifacts.unpack('codex-verdict-one-1-plan'), 'plan.json');
    expect(Object.assign({}, ...layers)).toMatchObject({ labels: 'own', attempts: '3' });
  });
});

describe('hidden checks are refused in plan', () => {
  test.each([
    [{ 'hidden-files': 'branch:nowhere' }, 'no branch nowhere'],
    [{ 'hidden-files': '/' }, 'use branch:'],
    [{ 'hidden-files': 'branch:main', 'fetch-depth': 0 }, 'fetch-depth: 0'],
  ])('with %j', async (inputs, why) => {
    const jobs = jobsOf(await makeActionWorld(), { ...TASK, 'hidden-verify': 'node hidden.js', ...inputs });
    const { outputs, verdict } = await jobs.run('plan');
    expect([outputs.proceed, verdict.reasons[0].message]).toEqual(['false', expect.stringContaining(why)]);
  });
});

test('continue-from takes the patch and the task of an earlier workflow run, given the right to read it', async () => {
  const world = await makeActionWorld();
  const common = { verify: '', publish: 'none' };
  const first = await world.run({ ...TASK, ...common, 'worker-command': `${FIXES}; exit 1` });
  Object.assign(world.env, { GITHUB_API_URL: world.artifacts.apiInFrontOf(world.github), GITHUB_RUN_ATTEMPT: '2' });
  const next = { ...common, 'worker-command': 'cat > "$SCRATCH/brief"; echo Adds. > notes.md' };
  const token = world.github.addToken('github-actions[bot]', ['actions']);
  const changed = ({ verdict }) => [verdict.run.task, ...verdict.patch.files.map((file) => file.path)];

  world.artifacts.others = Array.from({ length: 1100 }, (_, index) => ({ id: 5000 + index, name: `other-${index}` }));
  const jobs = jobsOf(world, { ...next, 'continue-from': '77' });
  await jobs.run('plan', { token });
  expect(changed(await jobs.through('work', 'verify'))).toEqual(['sum', 'notes.md', 'sum.js']);
  expect(fs.readFileSync(path.join(world.dir, 'brief'), 'utf8')).toMatch(
    /Make sum add.*An earlier worker changed sum/s,
  );

  const byAddress = { ...next, 'continue-from': first.outputs['artifact-url'] };
  expect(changed(await world.run({ ...byAddress, token }))).toEqual(['sum', 'notes.md', 'sum.js']);
  expect((await world.run(byAddress)).verdict.reasons[0].message).toContain('"actions: read"');
});
