import { call } from './client.ts';
import { nullIfNotFound } from './failures.ts';
import type { ForgeAccess } from './forge.ts';

export const defaultBranch = async (access: ForgeAccess) => (await call(access, 'repos.get', {})).default_branch;

export const compare = (access: ForgeAccess, base: string, head: string) =>
  call(access, 'repos.compareCommitsWithBasehead', { basehead: `${base}...${head}`, per_page: 1 });

/** Whether `commit` is in the history of `tip`, which a shallow checkout cannot tell. `unknown`: never pushed. */
export async function ancestry(access: ForgeAccess, commit: string, tip: string) {
  if (commit === tip) return 'contained';
  const comparison = await compare(access, tip, commit).catch(nullIfNotFound);
  if (!comparison) return 'unknown';
  return comparison.total_commits === 0 ? 'contained' : 'diverged';
}

export async function commitMessage(access: ForgeAccess, sha: string): Promise<string> {
  const data = await call(access, 'git.getCommit', { commit_sha: sha });
  // Gitea nests it.
  return data.message ?? (data as unknown as { commit: { message: string } }).commit.message;
}

/** The commit that a branch or id names. `author` is its author's account, where the forge knows one. */
export async function newestCommit(access: ForgeAccess, ref: string): Promise<{ sha: string; author?: string }> {
  const [newest] = await call(access, 'repos.listCommits', { sha: ref, per_page: 1 });
  if (!newest) throw new Error(`${ref} has no commit`);
  return { sha: newest.sha, author: newest.author?.login };
}
