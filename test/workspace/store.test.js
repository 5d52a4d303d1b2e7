import fs from 'node:fs';
import { expect, test, vi } from 'vitest';
import { changesBetween } from '../../src/workspace/changes.ts';
import { openSource } from '../../src/workspace/source.ts';
import { git } from '../support/scratch.js';
import { makeBench } from './open.js';

test('git is asked once how two commits differ, and again only after it has failed', async () => {
  const { open, sh, repo } = makeBench({ 'a.txt': 'a\n' });
  const { store, base } = await open();
  sh('echo b > a.txt; git commit -qam b');
  const next = git(repo, 'rev-parse', 'HEAD');
  const started = vi.spyOn(store, 'git');

  sh('mv .git/objects .git/away');
  await expect(changesBetween(store, base, next)).rejects.toThrow('git diff-tree failed');
  sh('mv .git/away .git/objects');
  (await changesBetween(store, base, next)).pop();
  expect(await changesBetween(store, base, next)).toMatchObject([{ path: 'a.txt', additions: 1, deletions: 1 }]);
  expect(started).toHaveBeenCalledTimes(2);
});

test('a checkout is looked up once, for as long as it is there', async () => {
  const { repo } = makeBench({ 'a.txt': 'a\n' });
  expect(await openSource(repo)).toBe(await openSource(`${repo}/.`));
  fs.rmSync(`${repo}/.git`, { recursive: true });
  await expect(openSource(repo)).rejects.toThrow('is not a git checkout');
});
