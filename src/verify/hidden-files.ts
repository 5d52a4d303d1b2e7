// Where `hidden-files` come from: a folder outside the checkout, or a branch of the remote.

import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import type { RunContext } from '../commands/context.ts';
import type { Settings } from '../settings/table.ts';
import { messageOf } from '../system/errors.ts';
import { isInside } from '../system/files.ts';
import { gitText, type Remote, remoteEnv } from '../system/git.ts';
import { withEntries } from '../workspace/changes.ts';
import { checkOut } from '../workspace/checkout.ts';
import type { Source } from '../workspace/source.ts';
import { Store } from '../workspace/store.ts';
import { Tree } from '../workspace/tree.ts';
import { writtenBetween } from './edits/changed-files.ts';

const TIP = 'refs/hidden';
const FIRST_DEPTH = 20;

interface Origin {
  source: Source;
  /** By default the checkout's `origin`. */
  remote?: Remote;
  signal: AbortSignal;
}

export const hiddenBranchOf = ({ hiddenFiles }: Settings): string | undefined =>
  /^branch:(.+)/.exec(hiddenFiles ?? '')?.[1];

export function hiddenFolderOf(settings: Settings, { root }: Source): string | undefined {
  if (!settings.hiddenFiles || hiddenBranchOf(settings)) return undefined;
  const folder = path.resolve(root, settings.hiddenFiles.replace(/^~(?=\/|$)/, homedir()));
  return existsSync(folder) ? realpathSync(folder) : folder;
}

async function remoteFor({ source, remote }: Origin): Promise<Remote> {
  return remote ?? { url: await gitText(['remote', 'get-url', 'origin'], { cwd: source.root }) };
}

async function hasBranch(branch: string, origin: Origin): Promise<boolean> {
  const remote = await remoteFor(origin);
  const options = { cwd: origin.source.root, env: remoteEnv(remote), signal: origin.signal };
  return (await gitText(['ls-remote', '--heads', '--', remote.url, `refs/heads/${branch}`], options)) !== '';
}

/** Why the hidden files could not be had, or not be kept from the worker. */
export async function hiddenProblems(settings: Settings, origin: Origin): Promise<string[]> {
  const [branch, folder] = [hiddenBranchOf(settings), hiddenFolderOf(settings, origin.source)];
  if (settings.hiddenFiles && settings.hiddenVerify.length === 0) {
    return ['hidden-files has no check to serve. Set hidden-verify, or remove it.'];
  }
  if (folder && !statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
    return [`hidden-files ${folder} is not a folder. Name a folder outside the checkout, or branch:<name>.`];
  }
  if (folder && readdirSync(folder).length === 0)
    return [`hidden-files ${folder} is empty. Put the files back, or name another folder.`];
  if (folder && (isInside(origin.source.root, folder) || isInside(folder, origin.source.root))) {
    return [`hidden-files ${folder} overlaps the checkout, where a worker could read it. Move it outside.`];
  }
  try {
    const isThere = !branch || (await hasBranch(branch, origin));
    return isThere ? [] : [`hidden-files: the remote has no branch ${branch}. Push it first.`];
  } catch (error) {
    const problem = `the remote could not be asked for ${branch} (${messageOf(error)})`;
    return [`hidden-files: ${problem}. Check the token's access.`];
  }
}

/** Fetches a branch, deeper each time, until the commit is found where it left the base. Null when there is none. */
async function fetchToForkPoint(own: Store, base: string, branch: string, origin: Origin) {
  const remote = await remoteFor(origin);
  const lacksHistory = existsSync(path.join(own.dir, 'shallow'));
  const refs = [`+refs/heads/${branch}:${TIP}`, ...(lacksHistory ? [base] : [])];
  for (let depth = FIRST_DEPTH; ; depth *= 20) {
    const options = { env: remoteEnv(remote), signal: origin.signal };
    await own.git(['fetch', '--no-tags', `--depth=${depth}`, '--', remote.url, ...refs], options);
    const fork = await own.text(['merge-base', base, TIP], { allowExit: [1] });
    const isWhole = async (commit: string) => Number(await own.text(['rev-list', '--count', commit])) < depth;
    if (fork || ((await isWhole(TIP)) && (!lacksHistory || depth > FIRST_DEPTH || (await isWhole(base)))))
      return fork || null;
  }
}

/**
 * A branch gives the files that it adds or changes, since the rest is the code as it was before the patch. It is
 * fetched into a store of its own, because the workers read the run's.
 */
export async function fetchHiddenFiles({ settings, scratch, mark, store, base }: RunContext, origin: Origin) {
  const branch = hiddenBranchOf(settings);
  if (!branch) return { dir: hiddenFolderOf(settings, origin.source), inCheckout: false };
  const own = await Store.create({ ...origin.source, commonDir: store.dir }, path.join(scratch, 'files.git'), mark);
  const [fork, empty] = [await fetchToForkPoint(own, base, branch, origin), await own.emptyTree()];
  const files = await withEntries(own, empty, await writtenBetween(own, fork ?? empty, TIP));
  const tree = new Tree(own, path.join(scratch, 'files'), 'files');
  await checkOut(tree, { commit: await own.commit(files, [], 'Hidden files'), signal: origin.signal });
  // If the caller's checkout holds the branch, the worker's git could read it.
  return { dir: tree.dir, inCheckout: await store.has(await own.text(['rev-parse', TIP])) };
}
