import fs from 'node:fs';
import { expect, test } from 'vitest';
import { Store } from '../../src/workspace/store.ts';
import { makeBench } from './open.js';

const FILES = { '.gitignore': 'ignored\n', a: 'a\n', b: 'b\n', 'dir/c': 'c\n' };
const ENCRYPT = `git config filter.crypt.clean base64; git config filter.crypt.smudge 'base64 -d'; echo '*.env filter=crypt' > .gitattributes
  echo plain > x.env; git add -A; git commit -qm encrypted`;

test.each([
  ['a filter', `${ENCRYPT}; touch x.env`, []],
  [
    'skip-worktree and assume-unchanged',
    'git update-index --skip-worktree b; git update-index --assume-unchanged dir/c .gitignore; echo mine | tee b > dir/c; rm .gitignore',
    [],
  ],
  ['autocrlf', 'git config --global core.autocrlf true; rm -r b dir; git checkout -q .; touch b dir/c', []],
  ['fileMode=false', 'git config core.fileMode false; chmod +x b; git update-index --chmod=+x dir/c', ['dir/c']],
  [
    "the user's own ignores",
    'mkdir -p ~/.config/git; echo x > ~/.config/git/ignore; echo y >> .git/info/exclude; touch x y z',
    ['z'],
  ],
  ['what is staged', 'touch ignored x; git add -f ignored; git add -N x; git rm -q b', ['b', 'ignored', 'x']],
  ['a split index', 'git config core.splitIndex true; git update-index --split-index', []],
  ['a sparse index', 'git sparse-checkout set --sparse-index other', []],
  [
    'an unfinished merge',
    'git switch -qc o; echo 1 > b; git commit -qam 1; git switch -q main; echo 2 > b; git commit -qam 2; git merge o || true',
    ['b'],
  ],
])('judge sees what git status sees: %s', async (_, script, paths) => {
  const bench = makeBench(FILES);
  const state = () => bench.sh('find .git -type f -exec cksum {} + | sort');
  bench.sh(`${script}; echo changed >> a`);
  const before = state();
  expect((await bench.judge()).paths).toEqual(['a', ...paths]);
  expect(state()).toBe(before);
});

test('an edit to a filtered file reaches the patch as git would store it', async () => {
  const bench = makeBench(FILES);
  bench.sh(`${ENCRYPT}; echo edited > x.env`);
  await bench.judge();
  expect(fs.readFileSync(`${bench.out}/diff.patch`, 'utf8').match(/^\+\w.*/gm)).toEqual([`+${btoa('edited\n')}`]);
});

test('staged litter is left out, and a submodule is seen through its own filters', async () => {
  const bench = makeBench(FILES);
  bench.sh(
    `git clone -q . sub; cd sub; ${ENCRYPT}; cd ..; git submodule add -q ./sub sub; git commit -qm sub; touch litter x sub/x.env; git add litter`,
  );
  expect(await bench.judge({ excludePaths: ['litter'] })).toMatchObject({
    paths: ['x'],
    excluded: ['litter'],
    omissions: [],
  });
});

test.each([
  [
    'the base is pruned',
    'repo',
    'git switch -q main; git branch -qD topic; git reflog expire --expire=now --all; git gc -q --prune=now',
  ],
  ['the calling worktree is removed', 'linked', 'git worktree remove ../linked'],
  ['the checkout is deleted', 'repo', 'rm -rf "$PWD"'],
  ['a checkout that borrowed its objects is deleted', 'shared', 'rm -rf "$PWD" ../shared'],
])('a store can be reopened after %s', async (_, caller, damage) => {
  const bench = makeBench(FILES);
  bench.sh('git gc -q; git switch -qc topic; echo topic > a; git commit -qam topic; git clone -qs . ../shared');
  if (caller === 'linked') bench.sh('git worktree add -q ../linked');
  const { store, base } = await bench.open(bench.at(caller));
  await store.hold(base);
  bench.sh(damage);
  const reopened = await Store.reopen(store.dir, bench.at(caller), base);
  expect(await reopened.sharedRefs()).toBe(await store.sharedRefs());
  const capture = await bench.work('git log > /dev/null; cat a dir/c > x; git add x; git commit -qm x', {
    opened: { store: reopened, base },
  });
  expect(capture.patch.files).toMatchObject([{ path: 'x', additions: 2 }]);
});

const partialClone = (filter) => `git config uploadpack.allowFilter true; git config uploadpack.allowAnySHA1InWant true
  git clone -q --sparse --filter=${filter} "file://$PWD" ../partial`;

test.each(['blob:none', 'tree:0'])(
  'a sparse clone with the filter %s is completed in the store alone',
  async (filter) => {
    const bench = makeBench(FILES);
    const state = () => bench.sh('find ../partial -type f -exec cksum {} + | sort');
    bench.sh(`${partialClone(filter)}; echo changed >> ../partial/a`);
    const before = state();
    expect((await bench.judge({ repo: bench.at('partial') })).paths).toEqual(['a']);
    expect(bench.sh('git show "$(git -C ../repo rev-parse HEAD)":dir/c', bench.at('store.git'))).toBe('c\n');
    expect(state()).toBe(before);
  },
);

test("a partial clone whose remote is gone uses the run's remote, or is refused with the remedy", async () => {
  const bench = makeBench(FILES);
  bench.sh(`${partialClone('blob:none')}; git -C ../partial remote set-url origin "$SCRATCH/gone"`);
  const { store, base } = await bench.open(bench.at('partial'));
  await expect(store.fetchMissing(base)).rejects.toThrow(/partial clone .*"git fetch --refetch/);
  await store.fetchMissing(base, { url: `file://${bench.repo}` });
  expect(String(await store.read(base, 'dir/c'))).toBe('c\n');
});
