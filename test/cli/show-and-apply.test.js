import fs from 'node:fs';
import { expect, test } from 'vitest';
import { COUNT, makeFlows } from '../run/direct.js';
import { CLI, git, start, writeFiles } from '../support/scratch.js';

async function afterRun(settings) {
  const flows = makeFlows({ 'count.txt': '0\n', 'notes.md': 'one\n', '.gitignore': '*.local\n' });
  const { verdict } = await flows.run(settings, { out: undefined });
  const cli = (...args) => start(process.execPath, [CLI, ...args], { cwd: flows.repo, env: flows.env }).done;
  return { ...flows, verdict, cli, file: (name) => fs.readFileSync(`${flows.repo}/${name}`, 'utf8') };
}

test("show finds this repository's latest run, and prints no control character of the worker's", async () => {
  const { cli, verdict, dir } = await afterRun({ 'worker-command': `${COUNT}; touch "$(printf 'a\\033[31mb')"` });
  const { stdout } = await cli('show');
  expect(stdout).toMatch(
    /^passed .*grep -q 1 count\.txt +exit 1 +exit 0.*modified +\+1 -1 +count\.txt.*codex-verdict apply /s,
  );
  expect(stdout).not.toContain('\x1b');
  expect(JSON.parse((await cli('show', verdict.run.id, '--json')).stdout).run.id).toBe(verdict.run.id);
  git(dir, 'init', '-q', 'other');
  expect(await cli('show', '--repo', '../other')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('has no run'),
  });
});

test('apply gives the verified tree, beside unrelated edits, and puts a detached checkout on a branch', async () => {
  const { cli, repo, verdict, file } = await afterRun({ 'worker-command': `${COUNT}; printf '\\0\\1' > logo.bin` });
  git(repo, 'switch', '-q', '--detach');
  writeFiles(repo, { 'notes.md': 'mine\n' });
  expect((await cli('apply')).code).toBe(0);
  expect([git(repo, 'write-tree'), file('count.txt'), file('notes.md')]).toEqual([verdict.patch.tree, '1\n', 'mine\n']);
  expect(git(repo, 'branch', '--show-current')).toBe(`codex-verdict/${verdict.run.task}`);
});

test('apply overwrites no edited, untracked or ignored file', async () => {
  const { cli, repo, file } = await afterRun({
    'worker-command': `${COUNT}; echo x | tee new.txt env.local > .gitignore`,
  });
  for (const name of ['count.txt', 'new.txt', 'env.local']) {
    writeFiles(repo, { [name]: 'mine\n' });
    expect(await cli('apply')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(`uncommitted edits in ${name}.`),
    });
    expect([file(name), file('.gitignore')]).toEqual(['mine\n', '*.local\n']);
    git(repo, 'stash', '-qa');
  }
});

test('apply merges three-way with later commits, and names a conflict', async () => {
  const { cli, commit, file } = await afterRun({ 'worker-command': `${COUNT}; echo two > notes.md` });
  commit({ 'notes.md': 'three\n' });
  expect(await cli('apply')).toMatchObject({ code: 1, stderr: expect.stringContaining('conflicts in notes.md') });
  expect([file('count.txt'), file('notes.md')]).toEqual(['1\n', expect.stringMatching(/^<{7}.*three.*two/s)]);
});

test('apply takes a candidate that was not chosen', async () => {
  const { cli, file } = await afterRun({ candidates: 2, 'worker-command': 'echo $VERDICT_CANDIDATE > count.txt' });
  expect((await cli('apply', '--candidate', '3')).stderr).toContain('Choose one of 1, 2');
  await cli('apply', '--candidate', '2');
  expect(file('count.txt')).toBe('2\n');
});
