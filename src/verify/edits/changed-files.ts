import type { RunContext } from '../../commands/context.ts';
import { readSource, type SourceCode } from '../../syntax/source.ts';
import type { FileChange } from '../../verdict/schema.ts';
import { isCode, isTestPath } from '../../verdict/test-files.ts';
import {
  ABSENT,
  type Change,
  changesBetween,
  describeChange,
  type Entry,
  type RawPath,
  shownPath,
  splitRecords,
} from '../../workspace/changes.ts';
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

/** A tree of the store, and how it differs from the base. */
export interface Patch {
  tree: string;
  files: FileChange[];
  /** The same files, with their text. */
  changed: ChangedFile[];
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

export async function openPatch({ store, base }: RunContext, tree: string): Promise<Patch> {
  const changes = await changesBetween(store, base, tree);
  // Tests come first, should the limit on bytes be reached.
  const rank = ({ path }: Change) => (isTestPath(path) && isCode(path) ? 0 : isCode(path) ? 1 : 2);
  const sides = changes
    .toSorted((a, b) => rank(a) - rank(b))
    .flatMap(({ before, after, additions }) => (additions === null ? [] : [before, after]));
  const texts = await readBlobs(store, [...new Set(sides.filter(isRegular).map(({ id }) => id))]);
  const changed: ChangedFile[] = [];
  for (const change of changes) {
    const [before, after] = [change.before, change.after].map(({ mode, id }) => (mode === ABSENT ? '' : texts.get(id)));
    const [path, oldPath] = [shownPath(change.path), shownPath(change.oldPath)];
    const text = before === undefined || after === undefined ? null : { before, after };
    const read = (side: string) => readSource(path, side, isTestPath(path) || isTestPath(oldPath));
    const source = text && isCode(path) ? { before: await read(text.before), after: await read(text.after) } : null;
    const [isNew, isDeleted] = [change.before.mode === ABSENT, change.after.mode === ABSENT];
    changed.push({ change, path, oldPath, isNew, isDeleted, text, source });
  }
  return { tree, files: changes.map(describeChange), changed };
}

export async function pathsOnBase({ store, base }: RunContext): Promise<string[]> {
  return splitRecords(await store.ask(['ls-tree', '-r', '-z', '--name-only', base])).map(shownPath);
}

/** The files that `to` adds or changes. */
export async function writtenBetween(store: Store, from: string, to: string): Promise<Entries> {
  const changes = await changesBetween(store, from, to, false);
  return changes.filter(({ after }) => after.mode !== ABSENT).map(({ path, after }) => [path, after]);
}

export const isRegular = ({ mode }: Entry): boolean => mode.startsWith('100');

export const absent = ({ id }: Pick<Entry, 'id'>): Entry => ({ mode: ABSENT, id: '0'.repeat(id.length) });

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

export interface Rewrite {
  path: RawPath;
  like: Entry;
  /** Null removes the file. */
  content: string | null;
}

/** Gives each file its content, with one git process. */
export async function rewritten(store: Store, files: Rewrite[]): Promise<Entries> {
  if (files.length === 0) return [];
  const blobs = files.map(({ content }) => content ?? '');
  const input = blobs.map((blob) => `blob\nmark :1\ndata ${Buffer.byteLength(blob)}\n${blob}\nget-mark :1\n`).join('');
  const ids = (await store.text(['fast-import', '--quiet'], { input })).split('\n');
  const entryOf = ({ like, content }: Rewrite, id = '') => (content === null ? absent(like) : { mode: like.mode, id });
  return files.map((file, index) => [file.path, entryOf(file, ids[index])]);
}
