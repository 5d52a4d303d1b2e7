// The one place that writes to the caller's checkout, and only when asked. It runs git as the user has set it up, but
// without hooks, which could run the patch's code.
import { existsSync } from 'node:fs';
import path from 'node:path';
import { gitText } from '../system/git.ts';
import { invalidSettings, listed } from '../verdict/reasons.ts';
import { changesBetween, GITLINK, joinRecords } from './changes.ts';
import { mergeTrees, type StagedMerge } from './merge.ts';
import { isBadPatch } from './patch-file.ts';
import { findCommit, type Source } from './source.ts';
import { type Store, withTempStore } from './store.ts';
import { switchFiles } from './switch-files.ts';

export interface PatchToApply {
  task: string;
  file: string;
  base: string;
  /** What the base and the file must give. */
  tree?: string;
  /** For its commit. */
  message: string;
}

type AppliedPatch = StagedMerge & { message: string };
type UserGit = (args: string[], input?: string | Buffer) => Promise<string>;

/** The tree after each patch that changes anything. Only a lone patch may conflict. */
async function mergeInOrder(store: Store, head: string, patches: PatchToApply[]): Promise<AppliedPatch[]> {
  const steps: AppliedPatch[] = [];
  for (const { task, file, base, tree, message } of patches) {
    if (!(await store.has(base)))
      throw invalidSettings(`The checkout lacks the patch's base, ${base}. Fetch it first.`);
    const theirs = await store
      .applyPatch(base, file)
      .catch((error) => (isBadPatch(error) ? null : Promise.reject(error)));
    if (!theirs || theirs !== (tree ?? theirs))
      throw invalidSettings(`${file} is missing, or is not the patch of its verdict.`);
    const ours = steps.at(-1)?.tree ?? (await store.treeOf(head));
    const merge = await mergeTrees(store, { ancestor: base, ours, theirs });
    if (merge.conflicts.length > 0 && patches.length > 1) {
      const remedy = 'Take the tasks one at a time, with "codex-verdict apply TASK --commit".';
      throw invalidSettings(
        `The patch of ${task} conflicts with the checkout in ${listed(merge.conflicts)}. ${remedy}`,
      );
    }
    if (merge.tree !== ours || merge.conflicts.length > 0) steps.push({ ...merge, message });
  }
  return steps;
}

/** Gives the last commit. No branch points at it yet. */
async function commitSteps(git: UserGit, head: string, steps: AppliedPatch[]): Promise<string> {
  const signing = (await git(['config', '--type=bool', '--default=false', 'commit.gpgSign'])) === 'true' ? ['-S'] : [];
  let tip = head;
  for (const { tree, message } of steps)
    tip = await git(['commit-tree', ...signing, '-p', tip, tree], `${message.trim()}\n`);
  return tip;
}

/**
 * Merges patches into the files and the index, and with `commit` makes a commit of each, unless there is a conflict.
 * Conflicts are left unmerged, as git leaves them. A detached checkout is put on `newBranch`. `head` is where it was.
 */
export function applyToCheckout(
  source: Source,
  patches: PatchToApply[],
  { env, newBranch, commit }: { env: NodeJS.ProcessEnv; newBranch: string; commit?: boolean },
) {
  const git: UserGit = (args, input) => gitText(args, { cwd: source.root, asUser: env, input });
  return withTempStore(source, env, async (store) => {
    const head = await store.pin('HEAD');
    const branch = head.ref ?? newBranch;
    if (!head.ref && (await findCommit(source, `refs/heads/${branch}`)))
      throw invalidSettings(`The checkout is on no branch, and ${branch} exists already. Switch to a branch first.`);
    if (commit && existsSync(path.join(source.gitDir, 'MERGE_HEAD')))
      throw invalidSettings('The checkout is in the middle of a merge. Finish it first.');
    const steps = await mergeInOrder(store, head.sha, patches);
    const last = steps.at(-1);
    if (!last) return { files: 0, conflicts: [], commits: 0, branch, head: head.sha };

    const { conflicts, stages } = last;
    const wanted = [
      ...steps.map(({ tree }) => tree),
      ...stages.filter(({ mode }) => mode !== GITLINK).map(({ id }) => id),
      `^${await store.treeOf(head.sha)}`,
    ];
    const pack = await store.git(['pack-objects', '--revs', '--stdout', '--quiet'], {
      input: `${wanted.join('\n')}\n`,
    });
    await git(['unpack-objects', '-q'], pack.stdout);
    const committed = commit && conflicts.length === 0 ? steps : [];
    const tip = await commitSteps(git, head.sha, committed);

    const finish = async () => {
      const removals = stages.map(({ id, path: raw }) => `0 ${id}\t${raw}`);
      const unmerged = stages.map(({ mode, id, stage, path: raw }) => `${mode} ${id} ${stage}\t${raw}`);
      if (stages.length > 0) await git(['update-index', '-z', '--index-info'], joinRecords([...removals, ...unmerged]));
      const ref = `refs/heads/${branch}`;
      await git(['update-ref', '-m', 'codex-verdict apply', ref, tip, head.ref ? head.sha : '']);
      if (!head.ref) await git(['symbolic-ref', 'HEAD', ref]);
    };
    const changes = await changesBetween(store, head.sha, last.tree, false);
    await switchFiles(source, env, {
      from: head.sha,
      to: last.tree,
      changes,
      conflicts: stages.map((entry) => entry.path),
      backup: path.join(store.dir, 'backup'),
      finish,
    });
    return { files: changes.length, conflicts, commits: committed.length, branch, head: head.sha };
  });
}
