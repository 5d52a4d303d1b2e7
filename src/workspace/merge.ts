import { randomUUID } from 'node:crypto';
import { type Entry, GITLINK, type RawPath, shownPath, splitRecords } from './changes.ts';
import type { Store } from './store.ts';

/** Git labels a conflict's sides with these, which tells our markers from any that a project keeps on purpose. */
export const MERGE_LABEL = 'codex-verdict-merge';

export interface Merge {
  /** With markers in the files that conflict. */
  tree: string;
  conflicts: string[];
}

export interface StagedMerge extends Merge {
  /** The index entries of the conflicts. Stage 1 is the ancestor's, 2 ours and 3 theirs. */
  stages: (Entry & { stage: string; path: RawPath })[];
}

/** Merges the change from `ancestor` to `theirs` into `ours`. Each is a commit or a tree, and no history is needed. */
export async function mergeTrees(
  store: Store,
  sides: { ancestor: string; ours: string; theirs: string },
): Promise<StagedMerge> {
  const [ancestor = '', ours = '', theirs = ''] = await Promise.all(
    [sides.ancestor, sides.ours, sides.theirs].map((side) => store.treeOf(side)),
  );
  if (ancestor === ours) return { tree: theirs, conflicts: [], stages: [] };
  const root = await store.commit(ancestor, [], 'ancestor');
  const prefix = `${MERGE_LABEL}/${randomUUID().slice(0, 8)}`;
  const names = [`${prefix}/target`, `${prefix}/work`];
  for (const [index, tree] of [ours, theirs].entries()) {
    await store.git(['update-ref', `refs/${names[index]}`, await store.commit(tree, [root], 'side')]);
  }
  const args = ['merge-tree', '--write-tree', '-z', '--no-messages', ...names];
  const [tree = '', ...records] = splitRecords((await store.git(args, { allowExit: [1] })).stdout);
  const stages = records.map((record) => {
    const [mode = '', id = '', stage = ''] = record.split(/[ \t]/, 3);
    return { mode, id, stage, path: record.slice(record.indexOf('\t') + 1) };
  });
  return { tree, conflicts: [...new Set(stages.map(({ path }) => shownPath(path)))], stages };
}

/** Where a file and a folder or link want one path, git gives one of them a name such as `docs~<side>`. */
export const isSetAside = (file: string): boolean => file.includes(`~${MERGE_LABEL}_`);

/** The conflicting files that no marker gives away: binaries, submodules, and those deleted on one side or set aside. */
export async function conflictsWithoutMarkers(
  store: Store,
  { tree, conflicts, stages }: StagedMerge,
): Promise<string[]> {
  const hasTwin = (file: string) => conflicts.some((other) => other.startsWith(`${file}~${MERGE_LABEL}_`));
  const unmarked: string[] = [];
  for (const file of conflicts.filter((conflict) => !hasTwin(conflict))) {
    const content = await store.read(tree, file);
    const isSubmodule = stages.some(({ path, mode }) => shownPath(path) === file && mode === GITLINK);
    if (isSubmodule) unmarked.push(file);
    else if (content && (isSetAside(file) || !content.includes(`<<<<<<< ${MERGE_LABEL}/`))) unmarked.push(file);
  }
  return unmarked;
}
