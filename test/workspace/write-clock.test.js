import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { checkOut } from '../../src/workspace/checkout.ts';
import { openSource } from '../../src/workspace/source.ts';
import { Store } from '../../src/workspace/store.ts';
import { Tree } from '../../src/workspace/tree.ts';
import { sparingUnwritten } from '../../src/workspace/write-clock.ts';
import { git, makeScratch, writeFiles } from '../support/scratch.js';

// Long names make the index large with few files, so that a whole test fits in the second of its checkout.
const NAMES = Array.from({ length: 900 }, (_, n) => `src/${'x'.repeat(240)}${n}`);
let scratch, store, commit;

beforeAll(async () => {
  scratch = makeScratch(Object.fromEntries([...NAMES, 'a.js', 'b.js', 'é.js'].map((name) => [name, 'old'])));
  store = await Store.create(await openSource(scratch.repo), `${scratch.dir}/store`);
  commit = git(scratch.repo, 'rev-parse', 'HEAD');
});
afterAll(() => scratch.remove());

async function freshTree(name) {
  const tree = new Tree(store, `${scratch.dir}/${name}`, name);
  await sleep(1020 - (Date.now() % 1000));
  await checkOut(tree, { commit });
  return tree;
}
const edit = (tree, ...names) => writeFiles(tree.dir, Object.fromEntries(names.map((name) => [name, 'new'])));
const pending = (tree) => sparingUnwritten(tree, (trusted) => trusted.pending());

test('an untouched tree is known as such', async () => {
  expect(await sparingUnwritten(await freshTree('untouched'), async (_, untouched) => untouched)).toBe(commit);
});

test.each([
  ['one file', ['a.js']],
  ['a file whose name is not ASCII', ['é.js']],
  ['more files than are listed', NAMES.slice(0, 100)],
])('an edit of the same size in the same second is seen, in %s', async (name, files) => {
  const tree = await freshTree(name);
  edit(tree, ...files);
  expect(await pending(tree)).toHaveLength(files.length);
  edit(tree, 'b.js');
  expect(await pending(tree)).toHaveLength(files.length + 1);
});

test('such an edit is undone by the next checkout', async () => {
  const tree = await freshTree('reset');
  for (const name of ['a.js', 'b.js']) {
    edit(tree, name, 'litter');
    await checkOut(tree, { commit });
    expect([fs.readFileSync(`${tree.dir}/${name}`, 'utf8'), fs.existsSync(`${tree.dir}/litter`)]).toEqual([
      'old',
      false,
    ]);
  }
});
