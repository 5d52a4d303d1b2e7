import fs from 'node:fs';
import { expect, test } from 'vitest';
import { says } from '../support/moves.js';
import { CLI, flags, git, start, writeFiles } from '../support/scratch.js';
import { COUNT, COUNTER, makeFlows } from './direct.js';

const CONFIG = '.github/codex-verdict.yml';
const report = (fields) => `echo '${JSON.stringify(says(fields).message)}' > "$VERDICT_REPORT_FILE"`;

test('conflicts without markers stand, through a second continuation too, until each is dealt with', async () => {
  const flows = makeFlows({ ...COUNTER, 'logo.bin': 'a\0', 'old.txt': '1\n' });
  await flows.run({ 'worker-command': `${COUNT}; printf 'work\\0' > logo.bin; echo 2 > old.txt; echo page > docs` });
  fs.rmSync(`${flows.repo}/old.txt`);
  flows.commit({ 'logo.bin': 'main\0', 'docs/index.md': 'x\n' });
  const again = (command) => flows.run({ 'continue-from': flows.out, 'worker-command': command });
  const unresolved = () => JSON.parse(flows.read('run.json')).candidates[0].capture.unresolved;

  expect((await again(`$(grep -o 'git show [0-9a-f]*') > "$SCRATCH/theirs"`)).codes).toContain('conflicts-remain');
  expect([unresolved(), flows.read('../theirs')]).toEqual([
    [expect.stringMatching(/^docs~/), 'logo.bin', 'old.txt'],
    'work\0',
  ]);
  expect((await again('mv docs~* docs/page.md; cp "$SCRATCH/theirs" logo.bin')).codes).toContain('conflicts-remain');
  expect(unresolved()).toEqual(['old.txt']);
  expect((await again(report({ files: ['old.txt'] }))).outcome).toBe('passed');
});

test('saved work is kept and reported until it is in the patch, and the worker can get at it', async () => {
  const flows = makeFlows({ ...COUNTER, '.gitignore': 'lib/\n' });
  await flows.run({ 'worker-command': `${COUNT}; mkdir lib; echo helper > lib/helper.js` });
  const again = (command) => flows.run({ 'continue-from': flows.out, 'worker-command': command });
  const idle = await again('true');
  expect([idle.codes, idle.verdict.saved]).toEqual([['patch-incomplete'], ['saved/lib/helper.js']]);
  const mended = await again(`mkdir lib; $(grep -o 'git show [0-9a-f]*'):lib/helper.js > lib/helper.js; rm .gitignore`);
  expect(flows.read('diff.patch')).toContain('+helper');
  expect(mended.codes).not.toContain('patch-incomplete');
});

test("new words answer a worker's question, under the same task", async () => {
  const flows = makeFlows();
  const first = await flows.run({
    'worker-command': report({ status: 'blocked', blocker: 'question', summary: 'Up to what?' }),
  });
  const { verdict } = await flows.run({ 'continue-from': flows.out, prompt: 'To one.', 'worker-command': COUNT });
  expect(verdict).toMatchObject({ outcome: 'passed', run: { task: first.verdict.run.task, title: 'Count.' } });
  expect(flows.read('prompt.md')).toMatch(/Count\.\s+You asked: Up to what\?\s+The answer: To one\./);
});

test("judge --from goes by today's config file, committed or not, unless the patch changes it", async () => {
  const flows = makeFlows({ ...COUNTER, [CONFIG]: 'verify: grep -q . count.txt\n' });
  const cli = async (...args) => {
    const { stdout } = await start(process.execPath, [CLI, ...args, '--json'], { cwd: flows.repo, env: flows.env })
      .done;
    return JSON.parse(stdout).verification.checks.map(({ command }) => command);
  };
  const run = (id, command) => cli('run', ...flags({ 'task-id': id, prompt: 'Count.', 'worker-command': command }));
  await run('honest', COUNT);
  await run('weakens', `${COUNT}; echo >> ${CONFIG}`);
  writeFiles(flows.repo, { [CONFIG]: 'verify: grep -q 1 count.txt\n' });
  expect(await cli('judge', '--from', 'honest')).toEqual(['grep -q 1 count.txt']);
  expect(await cli('judge', '--from', 'weakens')).toEqual(['grep -q . count.txt']);
  git(flows.repo, 'rm', '-qf', CONFIG);
  expect(await cli('judge', '--from', 'honest'), 'with no file, its copy serves').toEqual(['grep -q 1 count.txt']);
});
