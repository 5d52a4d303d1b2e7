import { randomUUID } from 'node:crypto';
import { rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { type Change, changesBetween, type Entry, type RawPath, withEntries } from '../changes.ts';
import type { Store } from '../store.ts';

const isFile = ({ mode }: Entry): boolean => mode.startsWith('100');
/** `git merge-file` exits with the number of conflicts, and with 255 for a binary file. */
const MERGE_FAILURES = [...Array.from({ length: 127 }, (_, index) => index + 1), 255];

/** The worker's edit carried over to the base's version of a file that setup changed too; else the file as it is. */
async function carryOver(store: Store, inBase: Entry, { before, after }: Change): Promise<Entry> {
  if (![inBase, before, after].every(isFile)) return after;
  const files = ['base', 'start', 'end'].map((name) => path.join(store.dir, `merge-${name}-${randomUUID()}`));
  try {
    for (const [index, { id }] of [inBase, before, after].entries()) {
      await writeFile(files[index] ?? '', (await store.git(['cat-file', 'blob', id])).stdout);
    }
    const merged = await store.git(['merge-file', '--stdout', ...files], { allowExit: MERGE_FAILURES });
    const mode = before.mode === after.mode ? inBase.mode : after.mode;
    return merged.exitCode === 0 ? { mode, id: await store.writeBlob(merged.stdout) } : after;
  } finally {
    await Promise.all(files.map((file) => rm(file, { force: true })));
  }
}

/** The base plus what changed between `start` and `end`. */
export async function withoutSetup(store: Store, base: string, start: string, end: string): Promise<string> {
  if (start === base) return end;
  const bySetup = new Map((await changesBetween(store, base, start, false)).map((change) => [change.path, change]));
  const entries: [RawPath, Entry][] = [];
  for (const change of await changesBetween(store, start, end, false)) {
    const inBase = bySetup.get(change.path)?.before;
    entries.push([change.path, inBase ? await carryOver(store, inBase, change) : change.after]);
  }
  return withEntries(store, base, entries);
}
