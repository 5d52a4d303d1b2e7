import { lstatSync } from 'node:fs';
import path from 'node:path';
import { onDisk, type RawPath, shownPath, splitRecords } from '../changes.ts';
import type { Store } from '../store.ts';
import { Tree } from '../tree.ts';

/** Lists through the caller's own index, which is only read. An index that git cannot use from here lists nothing. */
async function listInCheckout(store: Store, ...args: string[]): Promise<RawPath[]> {
  const { root, gitDir } = store.source;
  const env = { GIT_INDEX_FILE: path.join(gitDir, 'index') };
  const { stdout } = await new Tree(store, root, 'caller').git(['ls-files', '-z', ...args], { env, allowExit: [128] });
  return splitRecords(stdout);
}

/** The caller's uncommitted files, each with a stamp that changes when it is written again. */
export async function uncommittedFiles(store: Store): Promise<Map<string, string>> {
  const pending = await listInCheckout(store, '--modified', '--others', '--exclude-standard');
  const stamp = (raw: RawPath) => {
    try {
      return String(lstatSync(onDisk(store.source.root, raw)).ctimeMs);
    } catch {
      return 'absent';
    }
  };
  return new Map(pending.map((raw) => [shownPath(raw), stamp(raw)]));
}

/** Ignored files that were added all the same. */
export const forceAdded = (store: Store): Promise<RawPath[]> =>
  listInCheckout(store, '--cached', '--ignored', '--exclude-standard');

/** Files that a sparse checkout does not hold. They are not deleted. */
export async function outsideSparseCheckout(store: Store): Promise<Set<RawPath>> {
  const tagged = await listInCheckout(store, '-t');
  return new Set(tagged.filter((record) => record.startsWith('S ')).map((record) => record.slice(2)));
}
