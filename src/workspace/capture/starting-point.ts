import { existsSync, lstatSync, type Stats, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { fixedPartOf, matchGlobs } from '../../settings/globs.ts';
import { onDisk, type RawPath, rawPath, shownPath } from '../changes.ts';
import type { Tree } from '../tree.ts';
import { takeSnapshot } from './snapshot.ts';

/** The worktree as the worker found it, so that what setup did is not taken for the worker's. Plain data. */
export interface StartingPoint {
  tree: string;
  /** The file system's time when it was recorded. */
  timeMs: number;
  /** What setup made and git ignored then; the worker may change the ignore rules. */
  ignored: RawPath[];
  /** Folders that setup left unreadable, such as a database's. */
  locked?: RawPath[];
  /** When each ignored file that `expect-files` matches was written. */
  expected: Record<RawPath, number>;
  /** The git tree of each submodule's files. */
  submodules: Record<RawPath, string>;
}

export const untouched = (tree: string): StartingPoint => ({
  tree,
  timeMs: 0,
  ignored: [],
  expected: {},
  submodules: {},
});

/** Unlike the change time, this survives a rename. A copy that keeps its source's time is still newly born. */
export const writtenAt = (stats: Stats): number => Math.max(stats.mtimeMs, stats.birthtimeMs);

const INSTALLED = /(^|\/)(node_modules|context-packages)\//;

/** Ignored files that the globs match, with the times at which they were written. */
export async function ignoredMatches(tree: Tree, globs: string[]): Promise<Record<RawPath, number>> {
  if (globs.length === 0) return {};
  const folders = globs.map((glob) => `:(literal)${fixedPartOf(glob) || '.'}`);
  const matches = matchGlobs(globs);
  const found = (await tree.list('--others', '--ignored', '--exclude-standard', '--', ...folders)).filter(
    (raw) => !raw.endsWith('/') && !INSTALLED.test(raw) && matches(shownPath(raw)),
  );
  return Object.fromEntries(found.map((raw) => [raw, writtenAt(lstatSync(onDisk(tree.dir, raw)))]));
}

async function submoduleTrees(tree: Tree, prefix: RawPath): Promise<Record<RawPath, string>> {
  const trees: Record<RawPath, string> = {};
  for (const { path: raw, tree: inner } of await tree.submodules()) {
    trees[prefix + raw] = (await takeSnapshot(inner)).tree;
    Object.assign(trees, await submoduleTrees(inner, `${prefix}${raw}/`));
  }
  return trees;
}

export async function recordStartingPoint(
  tree: Tree,
  base: string,
  options: { setupRan: boolean; expectFiles: string[]; excludePaths: string[] },
): Promise<StartingPoint> {
  // With attributes, even a fresh checkout can differ from its commit.
  if (!options.setupRan && !existsSync(path.join(tree.dir, '.gitattributes'))) {
    return untouched(await tree.store.treeOf(base));
  }
  const excluded = matchGlobs(options.excludePaths);
  const snapshot = await takeSnapshot(tree, { leaveOut: (raw) => excluded(shownPath(raw)) });
  const stamp = `${tree.index}.started`;
  writeFileSync(stamp, '');
  return {
    tree: snapshot.tree,
    timeMs: statSync(stamp).ctimeMs,
    ignored: await tree.list('--others', '--ignored', '--exclude-standard', '--directory'),
    locked: snapshot.omissions
      .filter(({ kind, path: file }) => kind === 'unreadable' && file.endsWith('/'))
      .map((omission) => rawPath(omission.path)),
    expected: await ignoredMatches(tree, options.expectFiles),
    submodules: await submoduleTrees(tree, ''),
  };
}
