import { randomUUID } from 'node:crypto';
import path from 'node:path';
import { changesBetween, type RawPath, reverting } from '../changes.ts';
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
}

export async function findStrays(
  store: Store,
  base: string,
  commits: WorkerCommits,
  excluded: (raw: RawPath) => boolean,
) {
  const strays: Stray[] = [];
  for (const { dir, head } of commits.worktrees) {
    const other = new Tree(store, dir, `other-${randomUUID()}`);
    await other.git(['read-tree', head]);
    const { tree } = await takeSnapshot(other, { leaveOut: excluded, largestBytes: LARGEST_PATCH_BYTES });
    const uncommitted = tree !== (await store.treeOf(head));
    // A worktree at an older commit or another branch holds no work of its own until it is edited.
    const fork = await store.text(['merge-base', base, head], { allowExit: [1] });
    const from = fork === base ? fork : head;
    strays.push({ base: await store.treeOf(from), tree, dir, uncommitted });
  }
  if (commits.strayTree) {
    strays.push({ base: await store.treeOf(base), tree: await reverting(store, base, commits.strayTree, excluded) });
  }
  return strays.filter((stray) => stray.base !== stray.tree);
}

/** Saves the strays that `result` lacks. Where the worktree itself holds nothing, the first becomes the result. */
export async function saveStrays(
  store: Store,
  strays: Stray[],
  { baseTree, result }: { baseTree: string; result: string },
  outside: OutsidePatch,
) {
  const adopted = result === baseTree ? strays.find((stray) => stray.base === baseTree) : undefined;
  const final = adopted?.tree ?? result;
  for (const [index, stray] of strays.entries()) {
    const differing = new Set((await changesBetween(store, final, stray.tree, false)).map((change) => change.path));
    const lacking = (await changesBetween(store, stray.base, stray.tree, false)).some(({ path }) =>
      differing.has(path),
    );
    // Uncommitted work that becomes the patch is reported all the same: the worker never handed it in.
    if (!lacking && !(stray === adopted && stray.uncommitted)) continue;
    const saved = await outside.savePatch(store, stray, stray.dir ? `worktree-${index + 1}` : 'left-behind');
    const kind = stray.dir ? 'other-worktree' : 'stash-or-branch';
    outside.omissions.push({ kind, path: path.basename(stray.dir ?? ''), ...saved });
  }
  return final;
}
