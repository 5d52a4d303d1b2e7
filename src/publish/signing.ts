import { isUtf8 } from 'node:buffer';
import { createBlob, createCommit, createTree, type TreeEntry } from '../github/commits.ts';
import type { ForgeAccess } from '../github/forge.ts';
import { isGitea } from '../github/forge.ts';
import { ABSENT, type Change, changesBetween, GITLINK, shownPath } from '../workspace/changes.ts';
import type { Work } from './job.ts';

const ENTRIES_A_REQUEST = 100;
/** Small text travels inside the tree's request; GitHub allows only about one write a second. */
const LARGEST_INLINE_BYTES = 50_000;

async function entryOf(access: ForgeAccess, { store }: Work, { path, before, after }: Change): Promise<TreeEntry> {
  if (after.mode === ABSENT) return { path: shownPath(path), mode: before.mode, sha: null };
  const place = { path: shownPath(path), mode: after.mode };
  if (after.mode === GITLINK || after.id === before.id) return { ...place, sha: after.id };
  const { stdout: bytes } = await store.git(['cat-file', 'blob', after.id]);
  const inline = bytes.length > 0 && bytes.length <= LARGEST_INLINE_BYTES && isUtf8(bytes) && !bytes.includes(0);
  return inline ? { ...place, content: bytes.toString() } : { ...place, sha: await createBlob(access, bytes) };
}

/** Rebuilds the tree through the API and commits it there. Throws unless that gives the very tree that was verified. */
export async function signedCommit(access: ForgeAccess, work: Work, commit: { message: string; parents: string[] }) {
  if (isGitea(access)) throw new Error('this server cannot make commits through its API');
  // Removals go first, since a file may give way to a folder of its name.
  const changes = (await changesBetween(work.store, work.base, work.tree, false)).sort(
    (a, b) => Number(b.after.mode === ABSENT) - Number(a.after.mode === ABSENT),
  );
  let tree = await work.store.text(['rev-parse', `${work.base}^{tree}`]);
  for (let start = 0; start < changes.length; start += ENTRIES_A_REQUEST) {
    const entries: TreeEntry[] = [];
    for (const change of changes.slice(start, start + ENTRIES_A_REQUEST)) {
      entries.push(await entryOf(access, work, change));
    }
    tree = await createTree(access, tree, entries);
  }
  if (tree !== work.tree) throw new Error(`the API built tree ${tree}, not the verified ${work.tree}`);
  const { sha, signed } = await createCommit(access, { ...commit, tree });
  const made = await work.remote.commit(sha);
  if (made.tree !== tree || made.parents.join() !== commit.parents.join())
    throw new Error('the API made another commit');
  const why = "GitHub did not sign the commit. It signs only for the job's own token and for Apps: use one of those.";
  return { sha, unsigned: signed ? undefined : why };
}
