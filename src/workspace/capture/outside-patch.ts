// Work that diff.patch cannot hold, and where it is kept instead.
import { existsSync, lstatSync } from 'node:fs';
import { copyFile, link, mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import type { Redactor } from '../../system/redactor.ts';
import type { Capture } from '../../verdict/capture.ts';
import { onDisk, type RawPath, shownPath } from '../changes.ts';
import { storePatch } from '../patch-file.ts';
import type { Tree } from '../tree.ts';
import { takeSnapshot } from './snapshot.ts';
import { EVERYTHING, ignoredMatches, type StartingPoint } from './starting-point.ts';

const SAVED = 'saved';
const LARGEST_SAVED_BYTES = 100 * 2 ** 20;

export interface Keeping {
  out: string;
  /** A folder that outlives the run, for what is too large for the run folder. */
  keptDir: string;
  redactor: Redactor;
  start: StartingPoint;
}

export const holdsText = (content: Buffer, pattern: string | undefined): boolean =>
  pattern === undefined || new RegExp(pattern, 'm').test(new TextDecoder().decode(content));

export async function saveIgnoredExpected(
  tree: Tree,
  { expectFiles, expectText }: { expectFiles: string[]; expectText?: string },
  { out, redactor, start }: Keeping,
): Promise<Pick<Capture, 'ignoredExpected' | 'saved' | 'incomplete'>> {
  const result: Pick<Capture, 'ignoredExpected' | 'saved' | 'incomplete'> = {
    ignoredExpected: [],
    saved: [],
    incomplete: [],
  };
  let room = LARGEST_SAVED_BYTES;
  for (const [raw, changedAt] of Object.entries(await ignoredMatches(tree, expectFiles))) {
    const stats = lstatSync(onDisk(tree.dir, raw));
    if (start.expected[raw] === changedAt || !stats.isFile() || stats.size === 0) continue;
    if (stats.size > room) {
      result.incomplete.push(`${shownPath(raw)} is ignored by git and too large to save`);
      continue;
    }
    room -= stats.size;
    const content = await readFile(onDisk(tree.dir, raw));
    const name = path.join(SAVED, redactor.text(shownPath(raw)));
    await mkdir(path.dirname(path.join(out, name)), { recursive: true });
    await writeFile(path.join(out, name), redactor.bytes(content));
    result.saved.push(name);
    result.ignoredExpected.push({ path: shownPath(raw), holdsText: holdsText(content, expectText) });
  }
  return result;
}

export async function keepOversize(tree: Tree, paths: RawPath[], { keptDir }: Keeping): Promise<string[]> {
  for (const raw of paths) {
    const [from, to] = [onDisk(tree.dir, raw), onDisk(keptDir, raw)];
    await mkdir(onDisk(keptDir, path.dirname(raw)), { recursive: true });
    await rm(to, { force: true });
    await link(from, to).catch(() => copyFile(from, to));
  }
  return paths.map((raw) => `${shownPath(raw)} is over the patch limit of 200 MiB and is kept in ${keptDir}`);
}

export interface SubmoduleWork {
  saved: string[];
  incomplete: string[];
  /** Submodules that point at a commit which exists only in the worktree. */
  dangling: RawPath[];
}

/** Saves edits inside submodules as patches of their own. `base` is the commit that `tree` began at. */
export async function saveSubmoduleWork(
  tree: Tree,
  base: string,
  keeping: Keeping,
  prefix = '',
): Promise<SubmoduleWork> {
  const work: SubmoduleWork = { saved: [], incomplete: [], dangling: [] };
  for (const { path: raw, commit, tree: inner } of await tree.submodules()) {
    if (!existsSync(inner.dir)) continue;
    const name = shownPath(prefix + raw);
    const pinned = await tree.store.text(['rev-parse', '-q', '--verify', `${base}:${shownPath(raw)}`], {
      allowExit: [1],
    });
    const known = await inner.store.has(commit);
    if (!known && commit !== pinned) work.dangling.push(raw);

    const populated = existsSync(path.join(inner.dir, '.git'));
    const at = known ? commit : pinned;
    const usable = populated && at !== '' && (await inner.store.has(at));
    const committed = usable ? await inner.store.treeOf(at) : await inner.store.emptyTree();
    const before = (at === pinned && keeping.start.submodules[prefix + raw]) || committed;
    if (!existsSync(inner.index)) await inner.git(['read-tree', before]);
    const after = (await takeSnapshot(inner, EVERYTHING)).tree;
    if (after !== before) {
      const saved = path.join(SAVED, `${name}.patch`);
      const file = path.join(keeping.out, saved);
      await storePatch(inner.store, { base: before, tree: after, file, redactor: keeping.redactor });
      work.saved.push(saved);
      work.incomplete.push(`changes inside the submodule ${name} are in ${saved}`);
    } else if (work.dangling.includes(raw)) work.incomplete.push(`the submodule ${name} has commits of its own`);

    const nested = await saveSubmoduleWork(inner, committed, keeping, `${prefix}${raw}/`);
    work.saved.push(...nested.saved);
    work.incomplete.push(...nested.incomplete);
  }
  return work;
}
