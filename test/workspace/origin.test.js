import { expect, test } from 'vitest';
import { makeBench } from './open.js';

async function inTree(origin, script) {
  const bench = makeBench({ a: 'a\n' });
  bench.sh(`git remote add origin '${origin}'`);
  const { tree } = await bench.worktree(await bench.open());
  return bench.sh(script, tree.dir);
}

test.each([
  'https://forge.invalid/acme/app.git',
  'https://me:hunter2@forge.invalid/acme/app.git?token=hunter2',
  'git@forge.invalid:acme/app.git',
  'ssh://git@forge.invalid:2222/acme/app.git',
])('a tree knows where %s is hosted, without its credentials', async (origin) => {
  expect(await inTree(origin, 'git remote get-url origin')).toBe('https://forge.invalid/acme/app.git\n');
});

test.each(['/srv/git/app.git', '../app', 'file:///srv/git/app.git', 'hg::https://me:hunter2@forge.invalid/app'])(
  '%s is no remote of a tree',
  async (origin) => {
    expect(await inTree(origin, 'git remote')).toBe('');
  },
);

test('nothing is pushed from a tree', async () => {
  const pushing = inTree('https://forge.invalid/acme/app.git', 'git push origin HEAD:refs/heads/x');
  await expect(pushing).rejects.toThrow(/\/dev\/null/);
});
