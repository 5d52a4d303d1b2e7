import { expect, test } from 'vitest';
import { jobsOf, makeActionWorld } from '../support/action-world.js';
import { GREEN } from '../support/moves.js';

test('a batch goes on from its half-done draft, and starts afresh when that no longer applies', async () => {
  const task = { prompt: 'Write two notes.', verify: 'node --test' };
  const tasks = [{ id: 'notes', ...task, 'worker-command': 'test -f one.md && echo Two. > two.md; exit 1' }];
  const world = await makeActionWorld({ ...GREEN, 'tasks.yml': JSON.stringify({ tasks }) });
  const { github } = world;
  const files = ({ verdict }) => verdict.patch.files.map((file) => file.path);
  world.event('schedule');
  await world.run({ ...task, 'task-id': 'notes', 'worker-command': 'echo One. > one.md; exit 1' });

  const plan = await jobsOf(world, { 'tasks-file': 'tasks.yml' }, 'batch.yml').run('plan');
  const jobs = jobsOf(world, { batch: plan.outputs.handover, 'task-id': 'notes' });
  const second = await jobs.through('plan', 'work', 'verify', 'publish');
  expect(files(second), second.output).toEqual(['one.md', 'two.md']);
  expect(github.git('rev-parse', 'codex-verdict/notes^{tree}')).toBe(second.verdict.patch.tree);

  const base = github.commit('main', { 'one.md': 'Another.\n' });
  const third = await world.run({ ...task, 'task-id': 'notes', base, 'worker-command': 'echo Three. > three.md' });
  expect([files(third), third.codes], third.output).toEqual([['three.md'], expect.arrayContaining(['started-afresh'])]);
  expect([github.git('rev-parse', 'codex-verdict/notes^{tree}'), github.pulls.length]).toEqual([
    third.verdict.patch.tree,
    1,
  ]);
});
