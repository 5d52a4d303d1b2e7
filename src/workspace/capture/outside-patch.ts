// Work that diff.patch cannot hold, and where it is kept instead.
import { existsSync, lstatSync } from 'node:fs';
import { copyFile, link, mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import type { Redactor } from '../../system/redactor.ts';
import type { Capture, Omission } from '../../verdict/capture.ts';
import { onDisk, type RawPath, shownPath } from '../changes.ts';
import { keepPrivately, storePatch } from '../patch-file.ts';
import type { Store } from '../store.ts';
import { textSearch } from '../text-search.ts';
import type { Tree } from '../tree.ts';
import { takeSnapshot } from './snapshot.ts';
import { ignoredMatches, type StartingPoint } from './starting-point.ts';

const LARGEST_SAVED_BYTES = 100 * 2 ** 20;

type Saved = Pick<Omission, 'keptIn' | 'unredacted'>;

export interface Keeping {
  out: string;
  /** The folder in `out` for work outside the patch. */
  savedDir?: string;
  /** A folder that outlives the run, for what is too large or too secret for the run folder. */
  keptDir: string;
  redactor: Redactor;
  start: StartingPoint;
}

/** Saves what one capture finds outside its patch, and lists it. */
export class OutsidePatch {
  readonly saved: string[] = [];
  readonly omissions: Omission[] = [];
  private room = LARGEST_SAVED_BYTES;

  /** `inherited` are the files that an earlier run saved. */
  constructor(
    private readonly keeping: Keeping,
    private readonly inherited: string[] = [],
  ) {}

  private placeOf(name: string): string {
    return path.join(this.keeping.savedDir ?? 'saved', this.keeping.redactor.text(name));
  }

  async savePatch(store: Store, trees: { base: string; tree: string }, name: string): Promise<Saved> {
    const saved = this.placeOf(`${name}.patch`);
    if (this.inherited.includes(saved)) return this.savePatch(store, trees, `${name}-later`);
    const file = path.join(this.keeping.out, saved);
    const { unredactedPatch } = await storePatch(store, { ...this.keeping, ...trees, file });
    this.saved.push(saved);
    return { keptIn: saved, ...(unredactedPatch && { unredacted: unredactedPatch }) };
  }

  async keepOversize(tree: Tree, raw: RawPath): Promise<void> {
    const { keptDir } = this.keeping;
    const [from, to] = [onDisk(tree.dir, raw), onDisk(keptDir, raw)];
    await mkdir(onDisk(keptDir, path.dirname(raw)), { recursive: true });
    await rm(to, { force: true });
    await link(from, to).catch(() => copyFile(from, to));
    this.omissions.push({ kind: 'oversize', path: shownPath(raw), keptIn: keptDir });
  }

  /** Null when the file is too large for the run folder, and is kept elsewhere. */
  private async saveFile(tree: Tree, raw: RawPath): Promise<{ saved: Saved; content: Buffer } | null> {
    const { out, keptDir, redactor } = this.keeping;
    const file = onDisk(tree.dir, raw);
    if (lstatSync(file).size > this.room) return this.keepOversize(tree, raw).then(() => null);
    const content = await readFile(file);
    const redacted = redactor.bytes(content);
    const original = !redacted.equals(content) && { unredacted: await keepPrivately(file, keptDir, shownPath(raw)) };
    const saved = this.placeOf(shownPath(raw));
    this.saved.push(saved);
    await mkdir(path.dirname(path.join(out, saved)), { recursive: true });
    await writeFile(path.join(out, saved), redacted);
    this.room -= content.length;
    return { saved: { keptIn: saved, ...original }, content };
  }

  async saveIgnoredWork(tree: Tree, raw: RawPath): Promise<void> {
    const file = await this.saveFile(tree, raw);
    if (file) this.omissions.push({ kind: 'ignored', path: shownPath(raw), ...file.saved });
  }

  async saveIgnoredExpected(tree: Tree, { expectFiles, expectText }: { expectFiles: string[]; expectText?: string }) {
    const expected: Capture['ignoredExpected'] = [];
    const search = textSearch(expectText);
    for (const [raw, changedAt] of Object.entries(await ignoredMatches(tree, expectFiles))) {
      const stats = lstatSync(onDisk(tree.dir, raw));
      if (changedAt <= (this.keeping.start.expected[raw] ?? 0) || !stats.isFile() || stats.size === 0) continue;
      const file = await this.saveFile(tree, raw);
      if (file) expected.push({ path: shownPath(raw), ...search(file.content) });
    }
    return expected;
  }

  /**
   * Saves edits inside submodules as patches of their own. `base` is the commit that `tree` began at. Returns the
   * submodules that point at a commit which exists only in the worktree.
   */
  async saveSubmoduleWork(tree: Tree, base: string, prefix = ''): Promise<RawPath[]> {
    const dangling: RawPath[] = [];
    for (const { path: raw, commit, tree: inner } of await tree.submodules()) {
      if (!existsSync(inner.dir)) continue;
      const name = shownPath(prefix + raw);
      const pinned = await tree.store.text(['rev-parse', '-q', '--verify', `${base}:${shownPath(raw)}`], {
        allowExit: [1],
      });
      const known = await inner.store.has(commit);
      if (!known && commit !== pinned) dangling.push(raw);

      const populated = existsSync(path.join(inner.dir, '.git'));
      const at = known ? commit : pinned;
      const usable = populated && at !== '' && (await inner.store.has(at));
      const committed = usable ? await inner.store.treeOf(at) : await inner.store.emptyTree();
      const before = (at === pinned && this.keeping.start.submodules[prefix + raw]) || committed;
      if (!existsSync(inner.index)) await inner.git(['read-tree', before]);
      const after = (await takeSnapshot(inner)).tree;
      if (after !== before) {
        const saved = await this.savePatch(inner.store, { base: before, tree: after }, name);
        this.omissions.push({ kind: 'submodule-edits', path: name, ...saved });
      } else if (dangling.includes(raw)) this.omissions.push({ kind: 'submodule-commits', path: name });
      await this.saveSubmoduleWork(inner, committed, `${prefix}${raw}/`);
    }
    return dangling;
  }
}
