import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { stringify } from 'yaml';
import { FIXES, jobsOf, makeActionWorld } from '../support/action-world.js';
import { BREAK, BUGGY, DONE, FIX, QUOTA } from '../support/moves.js';
import { API_KEY, readJson } from '../support/scratch.js';

const task = (id, more) => ({ id, prompt: `Do ${id}.`, ...more });

async function night(tasks, { inputs = {}, script } = {}) {
  const defaults = { verify: 'node --test', ...(!script && { 'worker-command': FIXES }) };
  const world = await makeActionWorld({ ...BUGGY, 'tasks.yml': stringify({ defaults, tasks }) }, script);
  world.event('schedule');
  const batch = jobsOf(
    world,
    { 'tasks-file': 'tasks.yml', 'responses-api-endpoint': world.model.endpoint, ...inputs },
    'batch.yml',
  );
  const plan = await batch.run('plan');
  return {
    world,
    plan,
    batch,
    /** One task's jobs, as task.yml runs them. Gives the last. */
    async runTask(id) {
      const jobs = jobsOf(world, { batch: plan.outputs.handover, 'task-id': id });
      const planned = await jobs.run('plan');
      if (planned.outputs.proceed === 'false') return planned;
      await jobs.run('work', { 'openai-api-key': API_KEY });
      return jobs.through('verify', 'publish');
    },
    async report() {
      const step = await batch.run('report');
      const { tasks: rows } = readJson(world.artifacts.unpack(step.outputs['artifact-name']), 'batch.json');
      return { ...step, rows: rows.map(({ id, outcome, state }) => `${id} ${state === 'finished' ? outcome : state}`) };
    },
  };
}

describe('the plan', () => {
  test('splits the most tasks there may be into waves whose outputs fit, and shares no secret', async () => {
    const ids = Array.from({ length: 2000 }, (_, index) => String(index).padStart(100, 't'));
    const { world, plan } = await night(ids.map((id) => task(id)));

    const waves = JSON.parse(plan.outputs.waves);
    expect(waves.map(({ length }) => length)).toEqual([...Array(7).fill(256), 208]);
    expect(waves.flat()).toEqual(ids);
    expect(Object.values(plan.outputs).join('').length * 2).toBeLessThan(1_000_000);
    const [name, ...others] = world.artifacts.names();
    expect(others).toEqual([]);
    expect(fs.readFileSync(path.join(world.artifacts.unpack(name), 'plan.json'), 'utf8')).not.toContain(
      world.github.token,
    );
  });

  test('marks a fault on its line and starts nothing', async () => {
    const { plan } = await night([task('one', { verfy: 'true' })]);
    expect([plan.code, plan.outputs.handover]).toEqual([1, undefined]);
    expect(plan.output).toMatch(/^::error file=tasks\.yml,line=\d+::verfy is not a setting/m);
    expect(plan.summary).toContain('verfy');
  });

  test('checks access once for the batch', async () => {
    const world = await makeActionWorld({ 'tasks.yml': stringify({ tasks: [task('one')] }) });
    world.event('workflow_dispatch', {}, 'reader');
    const plan = await world.run({ stage: 'plan', 'tasks-file': 'tasks.yml' });
    expect([plan.code, plan.outputs.handover, plan.summary]).toEqual([
      1,
      undefined,
      expect.stringContaining('no write access'),
    ]);
  });
});

test("a task's own settings reach every job, and only the report turns red", async () => {
  const tasks = [task('good', { labels: 'own' }), task('narrow', { scope: 'shout.js' })];
  const { world, runTask, report } = await night(tasks, { inputs: { labels: 'shared', assignees: 'writer' } });
  expect((await runTask('good')).code).toBe(0);
  expect(await runTask('narrow')).toMatchObject({ code: 0, codes: expect.arrayContaining(['out-of-scope']) });

  expect(world.github.pulls).toMatchObject([{ labels: [{ name: 'own' }], assignees: [{ login: 'writer' }] }]);
  expect(await report()).toMatchObject({ code: 1, rows: ['good passed', 'narrow failed'] });
});

test("the caller's own dispatch inputs, which GitHub mixes into a called workflow's, change nothing", async () => {
  const dispatched = { branch: 'release', prompt: 'Something else.', stage: 'judge', batch: 'of cookies' };
  const { world, plan } = await night([task('one'), task('two')], { inputs: dispatched });
  expect(plan.outputs['task-count'], plan.output).toBe('2');

  const inputs = { batch: plan.outputs.handover, 'task-id': 'one', 'tasks-file': 'tasks.yml', 'checkout-path': 'x' };
  const { outputs } = await jobsOf(world, inputs).run('plan');
  expect([outputs.proceed, outputs.waves]).toEqual(['true', undefined]);
});

test('the latest attempt gives the row, and the page says which job never answered', async () => {
  const worker = `if [ -e "$SCRATCH/tried" ]; then ${FIXES}; else touch "$SCRATCH/tried"; ${BREAK.shell}; fi`;
  const { world, batch, runTask, report } = await night([task('shaky', { 'worker-command': worker }), task('late')]);
  await runTask('shaky');
  expect(await report()).toMatchObject({ code: 1, rows: ['shaky failed', 'late lost'] });

  world.env.GITHUB_RUN_ATTEMPT = '2';
  await runTask('shaky');
  await runTask('late');
  batch.lose('together');
  expect(await report()).toMatchObject({
    code: 0,
    rows: ['shaky passed', 'late passed'],
    summary: expect.stringMatching(/together did not finish.*The together job failed/s),
  });
});

test("the page is posted as the App, so the job's token need not write", async () => {
  const world = await makeActionWorld({ 'tasks.yml': 'tasks: []\n' });
  const { app } = world.github;
  const batch = jobsOf(world, { 'tasks-file': 'tasks.yml', 'comment-on': world.github.addIssue().number }, 'batch.yml');
  await batch.run('plan');
  const token = world.github.addToken('github-actions[bot]', []);
  const { code, output } = await batch.run('report', { token, 'app-id': app.id, 'app-private-key': app.privateKey });
  expect([code, world.answers()], output).toEqual([0, [expect.stringContaining('no task to run')]]);
});

describe('the limits', () => {
  test('stops the rest once the quota is gone, until the next attempt', async () => {
    const { world, runTask } = await night([task('first'), task('second', { 'worker-command': FIXES })], {
      script: [QUOTA],
    });
    await runTask('first');
    expect((await runTask('second')).codes).toEqual(['quota-exhausted']);
    world.env.GITHUB_RUN_ATTEMPT = '2';
    expect((await runTask('second')).outputs.outcome).toBe('passed');
  });

  test('stops the rest at max-total-tokens, without downloading a verdict', async () => {
    const { world, runTask, report } = await night([task('first'), task('second')], {
      script: [FIX, DONE],
      inputs: { 'max-total-tokens': 200 },
    });
    await runTask('first');
    expect((await runTask('second')).codes).toEqual(['budget-exhausted']);
    expect(world.artifacts.downloads.filter((name) => name.includes('-1-verdict'))).toEqual([]);
    expect(await report()).toMatchObject({ code: 0, rows: ['first passed', 'second skipped'] });
  });

  test('stops the rest at max-open-prs, and a task whose pull request is open is skipped', async () => {
    const { runTask } = await night([task('first'), task('second')], { inputs: { 'max-open-prs': 1 } });
    await runTask('first');
    expect((await runTask('second')).codes).toEqual(['budget-exhausted']);
    expect((await runTask('first')).codes).toEqual(['pr-open']);
  });
});
