import { isUtf8 } from 'node:buffer';
import type { Params } from '../github/client.ts';
import { repeatableCall } from '../github/client.ts';
import type { ForgeAccess } from '../github/forge.ts';
import { isGitea } from '../github/forge.ts';
import { ABSENT, type Change, changesBetween, GITLINK, shownPath } from '../workspace/changes.ts';
import type { Work } from './job.ts';

const ENTRIES_A_REQUEST = 100;
/** Small text travels inside the tree's request; GitHub allows only about one write a second. */
const LARGEST_INLINE_BYTES = 50_000;

type TreeEntry = Params<'git.createTree'>['tree'][number];

/** One path of a tree. It holds an object that the forge has (`sha`), nothing (`sha: null`) or new text. */
async function entryOf(access: ForgeAccess, { store }: Work, { path, before, after }: Change): Promise<TreeEntry> {
  const { mode } = after.mode === ABSENT ? before : after;
  const place = { path: shownPath(path), mode, type: mode === GITLINK ? 'commit' : 'blob' } as TreeEntry;
  if (after.mode === ABSENT) return { ...place, sha: null };
  if (after.mode === GITLINK || after.id === before.id) return { ...place, sha: after.id };
  const { stdout: bytes } = await store.git(['cat-file', 'blob', after.id]);
  const inline = bytes.length > 0 && bytes.length <= LARGEST_INLINE_BYTES && isUtf8(bytes) && !bytes.includes(0);
  if (inline) return { ...place, content: bytes.toString() };
  const blob = await repeatableCall(access, 'git.createBlob', {
    content: bytes.toString('base64'),
    encoding: 'base64',
  });
  return { ...place, sha: blob.sha };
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
    tree = (await repeatableCall(access, 'git.createTree', { base_tree: tree, tree: entries })).sha;
  }
  if (tree !== work.tree) throw new Error(`the API built tree ${tree}, not the verified ${work.tree}`);
  // GitHub signs a bot's commit only when the request names no author.
  const { sha, verification } = await repeatableCall(access, 'git.createCommit', { ...commit, tree });
  const made = await work.remote.commit(sha);
  if (made.tree !== tree || made.parents.join() !== commit.parents.join())
    throw new Error('the API made another commit');
  const why = "GitHub did not sign the commit. It signs only for the job's own token and for Apps: use one of those.";
  return { sha, unsigned: verification.verified ? undefined : why };
}
