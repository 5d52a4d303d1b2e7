import { lstatSync, type Stats } from 'node:fs';
import { dirname } from 'node:path';
import type { FileChange } from '../verdict/schema.ts';
import type { Store } from './store.ts';

/** A path as git's bytes, one character a byte, since file names need not be UTF-8. */
export type RawPath = string;

export const shownPath = (raw: RawPath): string => Buffer.from(raw, 'latin1').toString();
export const rawPath = (shown: string): RawPath => Buffer.from(shown).toString('latin1');
export const onDisk = (dir: string, raw: RawPath): Buffer => Buffer.from(`${rawPath(dir)}/${raw}`, 'latin1');
export const splitRecords = (output: Buffer): string[] => output.toString('latin1').split('\0').slice(0, -1);
export const joinRecords = (records: string[]): Buffer => Buffer.from(records.map((r) => `${r}\0`).join(''), 'latin1');

/** For a/b/c, a/b and then a. */
export const foldersAbove = (raw: RawPath): RawPath[] =>
  [...raw.matchAll(/\//g)].map(({ index }) => raw.slice(0, index)).reverse();

/** Looks at a path as git does: one that lies behind a link is not there. */
export function statter(dir: string): (raw: RawPath) => Stats | undefined {
  const folders = new Map<RawPath, boolean>([['.', true]]);
  const stat = (raw: RawPath): Stats | undefined => {
    const parent = dirname(raw);
    if (!folders.has(parent)) folders.set(parent, stat(parent)?.isDirectory() ?? false);
    return folders.get(parent) ? lstatSync(onDisk(dir, raw), { throwIfNoEntry: false }) : undefined;
  };
  return stat;
}

export const GITLINK = '160000';
export const ABSENT = '000000';

export interface Entry {
  mode: string;
  id: string;
}

export interface Change {
  path: RawPath;
  /** The same as `path` unless the file was renamed. */
  oldPath: RawPath;
  before: Entry;
  after: Entry;
  additions: number | null;
  deletions: number | null;
}

export const DIFF = ['diff-tree', '-r', '--no-ext-diff', '--no-textconv', '--ignore-submodules=none'];

/** `detailed` finds renames and counts lines, which reads every changed file. */
export async function changesBetween(store: Store, from: string, to: string, detailed = true): Promise<Change[]> {
  const args = [...DIFF, '-z', '--raw', ...(detailed ? ['-M', '--numstat'] : ['--no-renames']), from, to];
  const records = splitRecords(await store.ask(args)).reverse();
  const next = () => records.pop() ?? '';
  const changes: Change[] = [];
  while (records.at(-1)?.startsWith(':')) {
    const [oldMode = '', mode = '', oldId = '', id = '', status = ''] = next().slice(1).split(' ');
    const oldPath = next();
    const path = status.startsWith('R') ? next() : oldPath;
    const sides = { before: { mode: oldMode, id: oldId }, after: { mode, id } };
    changes.push({ path, oldPath, ...sides, additions: null, deletions: null });
  }
  for (const change of detailed ? changes : []) {
    const [added, deleted] = next().split('\t');
    if (change.path !== change.oldPath) records.length -= 2;
    if (added !== '-') Object.assign(change, { additions: Number(added), deletions: Number(deleted) });
  }
  return changes;
}

export const changedPaths = async (store: Store, from: string, to: string): Promise<RawPath[]> =>
  (await changesBetween(store, from, to, false)).map(({ path }) => path);

export function describeChange({ path, oldPath, before, after, additions, deletions }: Change): FileChange {
  if (path !== oldPath)
    return { path: shownPath(path), status: 'renamed', from: shownPath(oldPath), additions, deletions };
  const status = before.mode === ABSENT ? 'added' : after.mode === ABSENT ? 'deleted' : 'modified';
  return { path: shownPath(path), status, additions, deletions };
}

/** `tree` with these paths set, or removed where the entry is absent. */
export async function withEntries(store: Store, tree: string, entries: [RawPath, Entry][]): Promise<string> {
  if (entries.length === 0) return tree;
  const records = entries.map(([path, { mode, id }]) => `${mode} ${id}\t${path}`);
  return store.derive(tree, ['update-index', '--replace', '-z', '--index-info'], joinRecords(records));
}

/** `tree` with the paths of `changes` as they are on one side. */
export function withSide(store: Store, tree: string, changes: Change[], side: 'before' | 'after'): Promise<string> {
  const entries = changes.map((change): [RawPath, Entry] => [change.path, change[side]]);
  return withEntries(store, tree, entries);
}

/** `changed` with the chosen paths as they are in `base`. */
export async function reverting(store: Store, base: string, changed: string, chosen: (raw: RawPath) => boolean) {
  const changes = (await changesBetween(store, base, changed, false)).filter((change) => chosen(change.path));
  return withSide(store, changed, changes, 'before');
}
