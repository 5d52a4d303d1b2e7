import { readSource, type SourceCode } from '../../syntax/source.ts';
import { isCode, isTestPath } from '../../verdict/test-files.ts';
import { ABSENT, type Change, type Entry, type RawPath, shownPath } from '../../workspace/changes.ts';
import type { Store } from '../../workspace/store.ts';

const LARGEST_FILE = 2 ** 20;
const MOST_BYTES = 16 * 2 ** 20;

/** Paths to set in a tree, or to remove from it. */
export type Entries = [RawPath, Entry][];

export interface ChangedFile {
  change: Change;
  path: string;
  oldPath: string;
  isNew: boolean;
  isDeleted: boolean;
  /** Empty where there is no file. Null for a binary or very large one. */
  text: { before: string; after: string } | null;
  /** Null without `text`, and for what is not source code. Tests are read only where the path suggests some. */
  source: { before: SourceCode; after: SourceCode } | null;
}

async function readBlobs(store: Store, ids: string[]): Promise<Map<string, string>> {
  const texts = new Map<string, string>();
  if (ids.length === 0) return texts;
  const sizes = await store.text(['cat-file', '--batch-check'], { input: `${ids.join('\n')}\n` });
  let total = 0;
  const small = sizes.split('\n').flatMap((line) => {
    const [id = '', , size] = line.split(' ');
    if (!(Number(size) <= LARGEST_FILE)) return [];
    total += Number(size);
    return total <= MOST_BYTES ? [{ id, size: Number(size) }] : [];
  });
  if (small.length === 0) return texts;
  const { stdout } = await store.git(['cat-file', '--batch'], { input: small.map(({ id }) => `${id}\n`).join('') });
  let end = -1;
  for (const { id, size } of small) {
    const start = stdout.indexOf('\n', end + 1) + 1;
    end = start + size;
    texts.set(id, stdout.toString('utf8', start, end));
  }
  return texts;
}

export async function readChangedFiles(store: Store, changes: Change[]): Promise<ChangedFile[]> {
  // Tests come first, should the limit on bytes be reached.
  const rank = ({ path }: Change) => (isTestPath(path) && isCode(path) ? 0 : isCode(path) ? 1 : 2);
  const sides = changes
    .toSorted((a, b) => rank(a) - rank(b))
    .flatMap(({ before, after, additions }) => (additions === null ? [] : [before, after]));
  const texts = await readBlobs(store, [...new Set(sides.filter(isRegular).map(({ id }) => id))]);
  const files: ChangedFile[] = [];
  for (const change of changes) {
    const [before, after] = [change.before, change.after].map(({ mode, id }) => (mode === ABSENT ? '' : texts.get(id)));
    const [path, oldPath] = [shownPath(change.path), shownPath(change.oldPath)];
    const text = before === undefined || after === undefined ? null : { before, after };
    const read = (side: string) => readSource(path, side, isTestPath(path) || isTestPath(oldPath));
    files.push({
      change,
      path,
      oldPath,
      isNew: change.before.mode === ABSENT,
      isDeleted: change.after.mode === ABSENT,
      text,
      source: text && isCode(path) ? { before: await read(text.before), after: await read(text.after) } : null,
    });
  }
  return files;
}

export const isRegular = ({ mode }: Entry): boolean => mode.startsWith('100');

const absent = ({ id }: Entry): Entry => ({ mode: ABSENT, id: '0'.repeat(id.length) });

/** Takes the change out of the patched tree. */
export const undone = ({ change: { path, oldPath, before } }: ChangedFile): Entries => [
  [path, absent(before)],
  [oldPath, before],
];

/** Brings the change to the base. */
export const applied = ({ change: { path, oldPath, after } }: ChangedFile): Entries => [
  [oldPath, absent(after)],
  [path, after],
];

/** Gives the file this content, or with null removes it. */
export async function rewritten(store: Store, path: RawPath, like: Entry, content: string | null): Promise<Entries> {
  return [[path, content === null ? absent(like) : { mode: like.mode, id: await store.writeBlob(content) }]];
}

export interface Rewrite {
  path: RawPath;
  like: Entry;
  content: string;
}

/** The same for many files, with one git process. */
export async function allRewritten(store: Store, files: Rewrite[]): Promise<Entries> {
  if (files.length === 0) return [];
  const blobs = files.map(
    ({ content }) => `blob\nmark :1\ndata ${Buffer.byteLength(content)}\n${content}\nget-mark :1\n`,
  );
  const ids = (await store.text(['fast-import', '--quiet'], { input: blobs.join('') })).split('\n');
  return files.map(({ path, like }, index) => [path, { mode: like.mode, id: ids[index] ?? '' }]);
}
