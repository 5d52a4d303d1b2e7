import fs from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { GitError, runGit } from '../../src/system/git.ts';
import { makeScratch } from '../support/scratch.js';

const CONTENT = 'a line\n'.repeat(100_000);

function show(revision, into) {
  const scratch = makeScratch({ 'large.txt': CONTENT });
  onTestFinished(() => scratch.remove());
  const file = into ?? `${scratch.dir}/shown`;
  return runGit(['show', revision], { cwd: scratch.repo, into: file }).then(() => fs.readFileSync(file, 'utf8'));
}

test('output goes whole into a file', async () => {
  expect(await show('HEAD:large.txt')).toBe(CONTENT);
});

test('a failing git is an error there too', async () => {
  await expect(show('HEAD:missing.txt')).rejects.toThrow(GitError);
});

test.runIf(fs.existsSync('/dev/full'))('a full disk is an error, and never a short patch', async () => {
  await expect(show('HEAD:large.txt', '/dev/full')).rejects.toMatchObject({ code: 'ENOSPC' });
});
