import { randomUUID } from 'node:crypto';
import { DIFF, shownPath, splitRecords } from './changes.ts';
import type { Store } from './store.ts';

/** Git labels a conflict's sides with these, which tells our markers from any that a project keeps on purpose. */
const SIDES = 'codex-verdict-merge';

export interface Merge {
  /** With markers in the files that conflict. */
  tree: string;
  conflicts: string[];
}

/** Merges the change from `ancestor` to `theirs` into `ours`. Each is a commit or a tree, and no history is needed. */
export async function mergeTrees(
  store: Store,
  sides: { ancestor: string; ours: string; theirs: string },
): Promise<Merge> {
  const [ancestor = '', ours = '', theirs = ''] = await Promise.all(
    [sides.ancestor, sides.ours, sides.theirs].map((side) => store.treeOf(side)),
  );
  if (ancestor === ours) return { tree: theirs, conflicts: [] };
  const root = await store.commit(ancestor, [], 'ancestor');
  const prefix = `${SIDES}/${randomUUID().slice(0, 8)}`;
  const names = [`${prefix}/target`, `${prefix}/work`];
  for (const [index, tree] of [ours, theirs].entries()) {
    await store.git(['update-ref', `refs/${names[index]}`, await store.commit(tree, [root], 'side')]);
  }
  const args = ['merge-tree', '--write-tree', '-z', '--name-only', '--no-messages', ...names];
  const [tree = '', ...conflicts] = splitRecords((await store.git(args, { allowExit: [1] })).stdout);
  return { tree, conflicts: conflicts.map(shownPath) };
}

/** The changed files in which the markers of `mergeTrees` are left. */
export async function filesWithConflicts(store: Store, base: string, tree: string): Promise<string[]> {
  const args = [...DIFF, '-z', '--name-only', '--diff-filter=d', `-G^(<{7,}|>{7,}) ${SIDES}/`, base, tree];
  return splitRecords((await store.git(args)).stdout).map(shownPath);
}
