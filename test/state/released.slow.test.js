// What a released build stored, as test/fixtures/released/record.mjs recorded it.
import fs from 'node:fs';
import { describe, expect, onTestFinished, test } from 'vitest';
import { FIXES, recommit, TASKS, VERIFY } from '../fixtures/released/project.js';
import { startGitHub } from '../support/github-stand-in.js';
import { flags, readJson, writeFiles } from '../support/scratch.js';
import { recording, unpack } from './recordings.js';

async function restore({ files, pull }) {
  const world = await unpack(files);
  recommit(world.repo);
  // Its owner is out of sight, so only a long silence shows that it is dead.
  for (const name of fs.readdirSync(`${world.state}/active`)) fs.utimesSync(`${world.state}/active/${name}`, 0, 0);

  const github = await startGitHub({ from: world.repo });
  onTestFinished(() => github.close());
  Object.assign(world.env, github.env);
  const { patch, base } = readJson(world.dir, 'runs/published/verdict.json');
  github.commit(pull.head, { 'count.txt': '1\n' });
  github.git('update-ref', `refs/heads/${pull.head}`, github.writeCommit(patch.tree, [base.sha], pull.message));
  github.addPull({ ...pull, author: 'github-actions[bot]' });
  const cli = async (...args) => JSON.parse((await world.cli([...args, '--json']).done).stdout);
  return { ...world, github, cli, folder: (name) => `${world.dir}/runs/${name}` };
}

describe.each([
  ['18881c3', 'work.json'],
  ['a70c86b', 'run.json'],
])('%s', (commit, taskFile) => {
  const recorded = recording(commit);
  const { files, pull } = recorded;

  test('list shows its runs, and recover weighs the open attempt against the stored one', async () => {
    const { cli, folder } = await restore(recorded);
    const runs = Object.fromEntries((await cli('list')).map(({ task, state, outcome }) => [task, outcome ?? state]));
    expect(runs).toMatchObject({
      published: 'stranded-passing',
      repaired: 'passed',
      good: 'passed',
      bad: 'failed',
      killed: 'abandoned',
    });
    expect(Object.keys(runs)).toHaveLength(Object.keys(files).filter((name) => name.endsWith('/verdict.json')).length);
    const [{ verdict }] = await cli('recover');
    expect(verdict.worker.history).toMatchObject([
      { outcome: 'failed', kept: false },
      { outcome: 'stranded-passing', kept: true },
    ]);
    expect(fs.readFileSync(`${folder('killed')}/diff.patch`, 'utf8')).toContain('+1');
  });

  test('publish keeps its verdict whole, goes by its saved settings and knows its pull request', async () => {
    const { cli, folder, github } = await restore(recorded);
    const stored = readJson(folder('repaired'), 'verdict.json');
    expect({ ...(await cli('publish', folder('repaired'))), delivery: null }).toEqual(stored);
    expect((await cli('publish', folder('published'))).delivery.pullRequest).toMatchObject({
      number: 1,
      operation: 'none',
    });
    expect(github.pulls.map(({ title }) => title)).toEqual([pull.title, 'An old title']);
  });

  test('a re-run in the same folder updates its pull request and keeps its patch', async () => {
    const { cli, folder, github, state } = await restore(recorded);
    const earlier = readJson(folder('published'), 'verdict.json').run.id;
    const settings = {
      out: folder('published'),
      'task-id': 'published',
      prompt: 'Count.',
      verify: VERIFY,
      publish: 'pr',
    };
    const verdict = await cli('run', ...flags({ ...settings, 'worker-command': `${FIXES}; echo two > notes.md` }));
    expect(verdict.delivery.pullRequest).toMatchObject({ number: 1, operation: 'updated', draft: false });
    expect(github.git('rev-parse', `${pull.head}^{tree}`)).toBe(verdict.patch.tree);
    expect(fs.readdirSync(`${state}/runs/${earlier}`)).toEqual(
      expect.arrayContaining(['diff.patch', taskFile, 'summary.md']),
    );
  });

  test('its batch is continued without a worker, even for a task that failed', async () => {
    const { cli, dir, folder } = await restore(recorded);
    writeFiles(dir, { 'tasks.yml': TASKS });
    const { tasks } = await cli('batch', `${dir}/tasks.yml`, '--out', folder('night'));
    expect(tasks.map(({ runId }) => runId)).toEqual(
      JSON.parse(files['runs/night/batch.json']).tasks.map(({ runId }) => runId),
    );
    expect(fs.existsSync(`${dir}/worked`)).toBe(false);
  });

  test('its run is judged again and continued, under its own task', async () => {
    const { cli, folder } = await restore(recorded);
    expect(await cli('judge', '--from', folder('repaired'), '--verify', VERIFY)).toMatchObject({
      outcome: 'passed',
      run: { task: 'repaired' },
    });
    const continued = await cli(
      'run',
      ...flags({
        'continue-from': folder('repaired'),
        verify: VERIFY,
        'worker-command': 'grep -q Count. && echo two > notes.md',
      }),
    );
    expect(continued.patch.files).toHaveLength(2);
  });
});
