// The one place that writes to the caller's checkout, and only when asked. It runs git as the user has set it up.
import { lstatSync } from 'node:fs';
import { runGit } from '../system/git.ts';
import { listed, Refusal } from '../verdict/reasons.ts';
import { ABSENT, changesBetween, onDisk, shownPath, splitRecords } from './changes.ts';
import { mergeTrees } from './merge.ts';
import { isBadPatch } from './patch-file.ts';
import { findCommit, type Source } from './source.ts';
import { withTempStore } from './store.ts';

export interface Applied {
  files: number;
  /** Left with markers. */
  conflicts: string[];
  branch: string;
  /** The checkout is no longer at the patch's base. */
  movedOn: boolean;
}

const refusal = (message: string) => new Refusal('invalid-settings', message);

/** Merges a patch into the files and the index. A detached checkout is first put on a branch named after the task. */
export function applyToCheckout(
  source: Source,
  patch: { file: string; base: string; tree?: string },
  { env, task }: { env: NodeJS.ProcessEnv; task: string },
): Promise<Applied> {
  return withTempStore(source, env, async (store) => {
    const head = await findCommit(source, 'HEAD');
    if (!head || !(await store.has(patch.base)))
      throw refusal(`The checkout lacks the patch's base, ${patch.base}. Fetch it first.`);
    const theirs = await store
      .applyPatch(patch.base, patch.file)
      .catch((error) => (isBadPatch(error) ? null : Promise.reject(error)));
    if (!theirs || theirs !== (patch.tree ?? theirs))
      throw refusal(`${patch.file} is missing, or is not the patch of its verdict.`);
    const { tree, conflicts } = await mergeTrees(store, { ancestor: patch.base, ours: head.sha, theirs });
    const changes = await changesBetween(store, head.sha, tree, false);

    const git = (args: string[], input?: Buffer) => runGit(args, { cwd: source.root, asUser: env, input });
    const edited = new Set(
      splitRecords((await git(['status', '--porcelain', '-z', '--no-renames', '--untracked-files=no'])).stdout).map(
        (row) => row.slice(3),
      ),
    );
    // Git would write over an ignored file without a word.
    const isOccupied = (raw: string) =>
      lstatSync(onDisk(source.root, raw), { throwIfNoEntry: false })?.isDirectory() === false;
    const inTheWay = changes.filter(
      ({ path, before }) => edited.has(path) || (before.mode === ABSENT && isOccupied(path)),
    );
    if (inTheWay.length > 0) {
      throw refusal(
        `The patch would overwrite uncommitted edits in ${listed(inTheWay.map(({ path }) => shownPath(path)))}. Commit or stash them first.`,
      );
    }

    const input = Buffer.from(`${tree}\n^${await store.treeOf(head.sha)}\n`);
    await git(
      ['unpack-objects', '-q'],
      (await store.git(['pack-objects', '--revs', '--stdout', '--quiet'], { input })).stdout,
    );
    const branch = head.ref ?? `codex-verdict/${task}`;
    if (!head.ref) await git(['switch', '--create', branch]);
    await git(['update-index', '-q', '--refresh']).catch(() => {});
    await git(['read-tree', '-m', '-u', head.sha, tree]);
    return { files: changes.length, conflicts, branch, movedOn: head.sha !== patch.base };
  });
}
