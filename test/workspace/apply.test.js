import fs from 'node:fs';
import { expect, test } from 'vitest';
import { applyToCheckout } from '../../src/workspace/apply.ts';
import { openSource } from '../../src/workspace/source.ts';
import { git } from '../support/scratch.js';
import { makeBench } from './open.js';

const FILES = {
  '.gitignore': '*.env\ncache\n',
  'a.txt': 'a\n',
  docs: 'one page\n',
  'config/app.json': '{}\n',
  'logo.bin': 'a\0',
  'z.txt': 'z\n',
};

/** A checkout, and a patch to its base for each script. */
function withPatches(...scripts) {
  const bench = makeBench(FILES);
  const { repo, sh } = bench;
  const base = git(repo, 'rev-parse', 'HEAD');
  const patches = scripts.map((script, index) => {
    const file = bench.at(`${index}.patch`);
    sh(`${script}; git add -Af; git diff --cached --binary > ${file}; git reset -q --hard`);
    return { task: `task-${index}`, file, base, message: `Change ${index}\n\n# Why` };
  });
  sh('git config user.name Me; git config user.email me@example.invalid');
  return {
    ...bench,
    apply: async (options) =>
      applyToCheckout(await openSource(repo), patches, { env: bench.env, newBranch: 'new', ...options }),
    /** Everything that the user could lose. */
    state: () =>
      sh(
        `git rev-parse HEAD; git branch; git ls-files -s; find . -name .git -prune -o -print -type f -exec cat {} + | sort`,
      ),
  };
}

test.each([
  ['a file becomes a folder', 'rm docs; mkdir docs; echo page > docs/index.md', 'D  docs\nA  docs/index.md\n'],
  ['a folder becomes a file', 'rm -r config; echo x > config', 'A  config\nD  config/app.json\n'],
  ['a folder becomes a link', 'rm -r config; ln -s docs config', 'A  config\nD  config/app.json\n'],
])('%s', async (_, script, status) => {
  const { apply, sh } = withPatches(script);
  await apply();
  expect(sh('git status --short --no-renames')).toBe(status);
});

test.each([
  ['a folder that becomes a link', 'rm -r config; ln -s docs config', 'echo mine > config/my.env', 'config/my.env'],
  [
    'a folder that becomes a file',
    'rm -r config; echo x > config',
    'mkdir config/cache; echo mine > config/cache/x',
    'config/cache/x',
  ],
  ['an ignored folder where a file goes', 'echo x > cache', 'mkdir cache; echo mine > cache/x', 'cache/x'],
  ['an ignored file where a folder goes', 'mkdir cache; echo x > cache/x', 'echo mine > cache', 'cache'],
  ['an ignored link where a folder goes', 'mkdir cache; echo x > cache/x', 'ln -s config cache', 'cache'],
  [
    'a file that conflicts and is not rewritten',
    "printf 'b\\0' > logo.bin",
    "printf 'c\\0' > logo.bin; git commit -qam c; echo mine > logo.bin",
    'logo.bin',
  ],
])("the user's file is safe in %s", async (_, script, mine, name) => {
  const { apply, sh, state } = withPatches(`echo 2 > a.txt; ${script}`);
  sh(mine);
  const before = state();
  await expect(apply()).rejects.toThrow(`uncommitted edits in ${name}.`);
  expect(state()).toBe(before);
});

test.each([
  [
    'a filter fails on the last file',
    "echo 'z.txt filter=broken' > .git/info/attributes; git config filter.broken.smudge false; git config filter.broken.clean cat; git config filter.broken.required true",
  ],
  ['the branch cannot be made', 'git branch new/taken; git switch -q --detach'],
  ['the commit cannot be signed', 'git config commit.gpgSign true; git config gpg.program false'],
])('nothing changes when %s', async (_, trouble) => {
  const { apply, sh, state } = withPatches(
    'echo 2 | tee a.txt z.txt; rm -r docs config; mkdir -p docs/deep; touch docs/deep/x config',
  );
  sh(`mkdir -p .git/info; ${trouble}`);
  const before = state();
  await expect(apply({ commit: true })).rejects.toThrow(/git \S+ failed/);
  expect([state(), sh('git status --short')]).toEqual([before, '']);
});

test('conflicts of every kind are left as git merge leaves them', async () => {
  const theirs = "printf 'b\\0' > logo.bin; rm z.txt; echo 2 > a.txt; echo more >> docs; echo clean > new.txt";
  const { apply, sh } = withPatches(theirs);
  sh(`git switch -qc theirs; ${theirs}; git add -A; git commit -qm theirs; git switch -q main`);
  sh("printf 'c\\0' > logo.bin; echo 3 | tee z.txt a.txt; rm docs; git commit -qam ours");
  const byGit = sh('git merge theirs >/dev/null || true; git ls-files -s; git status --short; git merge --abort');
  sh('git branch -D theirs; git reflog expire --expire=now --all; rm -f .git/ORIG_HEAD; git gc -q --prune=now');
  expect(await apply({ commit: true })).toMatchObject({
    conflicts: ['a.txt', 'docs', 'logo.bin', 'z.txt'],
    commits: 0,
  });
  expect(sh('git ls-files -s; git status --short')).toBe(byGit);
  await expect(apply()).rejects.toThrow('unresolved conflicts in a.txt');
  expect(sh('git checkout -q --theirs logo.bin; cat logo.bin')).toBe('b\0');
});

test("each patch gets its own commit, once, without the user's staged work or hooks", async () => {
  const { apply, sh, repo } = withPatches('echo 2 > a.txt', 'echo 2 > z.txt');
  fs.writeFileSync(`${repo}/.git/hooks/pre-commit`, '#!/bin/sh\nexit 1\n', { mode: 0o755 });
  sh('echo mine > docs; git add docs');
  expect(await apply({ commit: true })).toMatchObject({ files: 2, commits: 2, branch: 'main' });
  expect(sh("git log -2 --format='%an: %s: %b' --name-only | grep .; git status --short")).toBe(
    'Me: Change 1: # Why\nz.txt\nMe: Change 0: # Why\na.txt\nM  docs\n',
  );
  expect(await apply({ commit: true })).toMatchObject({ files: 0, commits: 0 });
});

test('of several patches none is applied when one conflicts', async () => {
  const { apply, sh, state } = withPatches('echo 2 > a.txt', 'echo 2 > z.txt');
  sh('echo 3 > z.txt; git commit -qam ours');
  const before = state();
  await expect(apply({ commit: true })).rejects.toThrow('The patch of task-1 conflicts with the checkout in z.txt.');
  expect(state()).toBe(before);
});
