import { createClient } from './client.ts';
import { nullIfNotFound } from './failures.ts';
import { type ForgeAccess, repoOf } from './forge.ts';
import { repeatable } from './retrying.ts';

export async function defaultBranch(access: ForgeAccess): Promise<string> {
  return (await createClient(access).rest.repos.get(repoOf(access))).data.default_branch;
}

/** Whether `commit` is in the history of `tip`, which a shallow checkout cannot tell. `unknown`: never pushed. */
export async function ancestry(
  access: ForgeAccess,
  commit: string,
  tip: string,
): Promise<'contained' | 'diverged' | 'unknown'> {
  if (commit === tip) return 'contained';
  const comparison = await createClient(access)
    .rest.repos.compareCommitsWithBasehead({ ...repoOf(access), basehead: `${tip}...${commit}`, per_page: 1 })
    .catch(nullIfNotFound);
  if (!comparison) return 'unknown';
  return comparison.data.total_commits === 0 ? 'contained' : 'diverged';
}

export async function commitMessage(access: ForgeAccess, sha: string): Promise<string> {
  const { data } = await createClient(access).rest.git.getCommit({ ...repoOf(access), commit_sha: sha });
  // Gitea nests it.
  return data.message ?? (data as unknown as { commit: { message: string } }).commit.message;
}

/** One path of a tree. It holds an object that the forge has (`sha`), nothing (`sha: null`) or new text. */
export type TreeEntry = { path: string; mode: string } & ({ sha: string | null } | { content: string });

export async function createBlob(access: ForgeAccess, bytes: Buffer): Promise<string> {
  const request = { ...repoOf(access), content: bytes.toString('base64'), encoding: 'base64' };
  return (await repeatable(access, () => createClient(access).rest.git.createBlob(request))).data.sha;
}

export async function createTree(access: ForgeAccess, baseTree: string, entries: TreeEntry[]): Promise<string> {
  const tree = entries.map((entry) => ({
    ...entry,
    mode: entry.mode as '100644',
    type: entry.mode === '160000' ? ('commit' as const) : ('blob' as const),
  }));
  const request = { ...repoOf(access), base_tree: baseTree, tree };
  return (await repeatable(access, () => createClient(access).rest.git.createTree(request))).data.sha;
}

/** GitHub signs a bot's commit only when the request names no author. */
export async function createCommit(
  access: ForgeAccess,
  commit: { message: string; tree: string; parents: string[] },
): Promise<{ sha: string; signed: boolean }> {
  const { git } = createClient(access).rest;
  const { data } = await repeatable(access, () => git.createCommit({ ...repoOf(access), ...commit }));
  return { sha: data.sha, signed: data.verification.verified };
}

/** The commit that a branch or id names. `author` is its author's account, where the forge knows one. */
export async function newestCommit(access: ForgeAccess, ref: string): Promise<{ sha: string; author?: string }> {
  const { data } = await createClient(access).rest.repos.listCommits({ ...repoOf(access), sha: ref, per_page: 1 });
  if (!data[0]) throw new Error(`${ref} has no commit`);
  return { sha: data[0].sha, author: data[0].author?.login };
}
