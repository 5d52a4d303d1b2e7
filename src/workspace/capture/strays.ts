import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { ABSENT, changedPaths, changesBetween, onDisk, type RawPath, reverting } from '../changes.ts';
import type { Store } from '../store.ts';
import { Tree } from '../tree.ts';
import type { OutsidePatch } from './outside-patch.ts';
import { LARGEST_PATCH_BYTES, takeSnapshot } from './snapshot.ts';
import type { WorkerCommits } from './worker-commits.ts';

/** Work outside the worker's worktree, as a change from the tree `base` to `tree`. */
interface Stray {
  base: string;
  tree: string;
  /** The git worktree that holds it, if it is not in a stash or on a branch. */
  dir?: string;
  uncommitted?: boolean;
  /** The worker threw it away, which may well have been meant. */
  discarded?: boolean;
}

export async function findStrays(
  { store, dir: ownDir }: Tree,
  base: string,
  commits: WorkerCommits,
  excluded: (raw: RawPath) => boolean,
) {
  const strays: Stray[] = [];
  for (const { dir, head } of commits.worktrees) {
    const other = new Tree(store, dir, `other-${randomUUID()}`);
    await other.git(['read-tree', head]);
    const { tree } = await takeSnapshot(other, { leaveOut: excluded, largestBytes: LARGEST_PATCH_BYTES, unlock: true });
    const uncommitted = tree !== (await store.treeOf(head));
    // A worktree at an older commit or another branch holds no work of its own until it is edited.
    const fork = await store.text(['merge-base', base, head], { allowExit: [1] });
    const from = fork === base ? fork : head;
    strays.push({ base: await store.treeOf(from), tree, dir, uncommitted });
  }
  const baseTree = await store.treeOf(base);
  for (const tree of commits.strayTrees)
    strays.push({ base: baseTree, tree: await reverting(store, base, tree, excluded) });
  for (const tree of commits.discardedTrees) {
    // Such as node_modules, committed by mistake and since ignored.
    const changes = await changesBetween(store, base, tree, false);
    const added = new Set(changes.flatMap((change) => (change.before.mode === ABSENT ? change.path : [])));
    const isStillThere = (raw: RawPath) => added.has(raw) && existsSync(onDisk(ownDir, raw));
    const lost = await reverting(store, base, tree, (raw) => excluded(raw) || isStillThere(raw));
    strays.push({ base: baseTree, tree: lost, discarded: true });
  }
  return strays.filter((stray) => stray.base !== stray.tree);
}

/** Saves the strays that `result` lacks. Where the worktree itself holds nothing, the first that was kept becomes the result. */
export async function saveStrays(
  store: Store,
  strays: Stray[],
  { baseTree, result }: { baseTree: string; result: string },
  outside: OutsidePatch,
) {
  const kept = strays.filter(({ discarded }) => !discarded);
  const adopted = result === baseTree ? kept.find((stray) => stray.base === baseTree) : undefined;
  const final = adopted?.tree ?? result;
  const numbered = (name: string, index: number) => (index ? `${name}-${index + 1}` : name);

  for (const [index, stray] of kept.entries()) {
    const differing = new Set(await changedPaths(store, final, stray.tree));
    const lacking = (await changedPaths(store, stray.base, stray.tree)).some((raw) => differing.has(raw));
    // Uncommitted work that becomes the patch is reported all the same: the worker never handed it in.
    if (!lacking && !(stray === adopted && stray.uncommitted)) continue;
    const name = stray.dir ? `worktree-${index + 1}` : numbered('left-behind', index);
    const saved = await outside.savePatch(store, stray, name);
    const kind = stray.dir ? 'other-worktree' : 'stash-or-branch';
    outside.omissions.push({ kind, path: path.basename(stray.dir ?? ''), ...saved });
  }
  for (const [index, stray] of strays.filter(({ discarded }) => discarded).entries()) {
    // An amended commit, or one whose files were all done again, is only an earlier draft.
    const inPatch = new Set(await changedPaths(store, baseTree, final));
    if ((await changedPaths(store, baseTree, stray.tree)).every((raw) => inPatch.has(raw))) continue;
    const saved = await outside.savePatch(store, stray, numbered('discarded', index));
    if (final === baseTree) outside.omissions.push({ kind: 'discarded-commit', path: '', ...saved });
  }
  return final;
}
