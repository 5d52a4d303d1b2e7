// Where `hidden-files` come from: a folder outside the checkout, or a branch of the remote.
import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import type { Settings } from '../settings/table.ts';
import { messageOf } from '../system/errors.ts';
import { isInside } from '../system/files.ts';
import { gitText, type Remote, remoteEnv } from '../system/git.ts';
import type { Source } from '../workspace/source.ts';

export interface Origin {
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

export async function remoteFor({ source, remote }: Origin): Promise<Remote> {
  return remote ?? { url: await gitText(['remote', 'get-url', 'origin'], { cwd: source.root }) };
}

/** The commit at the tip of a branch, without fetching it. Empty when there is no such branch. */
async function tipOf(branch: string, origin: Origin): Promise<string> {
  const remote = await remoteFor(origin);
  const options = { cwd: origin.source.root, env: remoteEnv(remote), signal: origin.signal };
  return (
    (await gitText(['ls-remote', '--heads', '--', remote.url, `refs/heads/${branch}`], options)).split('\t')[0] ?? ''
  );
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
    if (branch && !(await tipOf(branch, origin)))
      return [`hidden-files: the remote has no branch ${branch}. Push it first.`];
  } catch (error) {
    return [
      `hidden-files: the remote could not be asked for ${branch} (${messageOf(error)}). Check the token's access.`,
    ];
  }
  return [];
}
