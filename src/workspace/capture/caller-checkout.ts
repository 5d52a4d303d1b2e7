// The caller's checkout as `git status` sees it. Nothing is written there.
import { existsSync, lstatSync } from 'node:fs';
import path from 'node:path';
import { matchGlobs } from '../../settings/globs.ts';
import { isInside } from '../../system/files.ts';
import type { GitOptions, GitResult } from '../../system/git.ts';
import { orElse } from '../../system/or-else.ts';
import { ABSENT, onDisk, type RawPath, shownPath, splitRecords } from '../changes.ts';
import { lfsPaths } from '../lfs.ts';
import { type Base, findCommit } from '../source.ts';
import type { Store } from '../store.ts';
import { copyIndex, type Submodule, Tree } from '../tree.ts';
import { type Captured, type CaptureRequest, captureWork, REPORT_FILE } from './capture.ts';
import { untouched } from './starting-point.ts';

const CONFIG = {
  // A split index would be written beside the caller's.
  'core.splitIndex': 'false',
  'index.sparse': 'false',
  // A pointer in the patch would name content that nobody pushes.
  'filter.lfs.process': '',
  'filter.lfs.clean': '',
  'filter.lfs.required': 'false',
};

/** Uses the caller's configuration, filters and ignore files, with a copy of their index and our objects. */
class CallerTree extends Tree {
  constructor(
    store: Store,
    private readonly user: Pick<GitOptions, 'asUser' | 'signal'>,
  ) {
    super(store, store.source.root, 'checkout');
    const index = path.join(store.source.gitDir, 'index');
    if (existsSync(index)) copyIndex(index, this.index);
  }

  override git(args: string[], options: Partial<GitOptions> = {}): Promise<GitResult> {
    const env = { GIT_DIR: this.store.source.gitDir, GIT_OBJECT_DIRECTORY: path.join(this.store.dir, 'objects') };
    return super.git(args, { ...this.user, ...options, config: CONFIG, env });
  }

  /** Unlike `git status`, `ls-files` reports an assume-unchanged file that is gone. It tags those in lower case. */
  override async pending(): Promise<RawPath[]> {
    const tagged = await this.list('-v', '--modified', '--others', '--exclude-standard');
    return tagged.filter((record) => !/^[a-z]/.test(record)).map((record) => record.slice(2));
  }

  override async submodules(): Promise<Submodule[]> {
    const populated = (await super.submodules()).filter(({ tree }) => existsSync(path.join(tree.dir, '.git')));
    return populated.map((submodule) => ({ ...submodule, tree: new CallerTree(submodule.tree.store, this.user) }));
  }

  /** Unstages, in our copy, the chosen files and those of Git LFS. They are returned, to be looked at on disk. */
  async unstage(head: string, chosen: (raw: RawPath) => boolean): Promise<RawPath[]> {
    const records = splitRecords((await this.git(['diff-index', '--cached', '-z', '--no-renames', head])).stdout);
    const staged = records.flatMap((record, index) => {
      const [oldMode, mode, oldId] = record.slice(1).split(' ');
      return index % 2 ? [] : [{ raw: records[index + 1] ?? '', mode, before: `${oldMode} ${oldId}` }];
    });
    const present = staged.filter(({ mode }) => mode !== ABSENT).map(({ raw }) => raw);
    const inLfs = await lfsPaths(this, present);
    const undone = staged.filter(({ raw }) => chosen(raw) || inLfs.includes(raw));
    const entries = undone.map(({ raw, before }) => `${before}\t${raw}`);
    if (undone.length > 0) await this.update(['--index-info'], entries);
    return undone.map(({ raw }) => raw);
  }
}

/** Where the checkout left the base. What the base has gained since then is not something the work removed. */
export async function forkPoint(store: Store, base: Base): Promise<Base> {
  const head = await findCommit(store.source, 'HEAD');
  const sha = head && (await store.text(['merge-base', base.sha, head.sha], { allowExit: [1] }));
  return { ...base, sha: sha || base.sha };
}

type CheckoutContext = Pick<CaptureRequest, 'base' | 'settings' | 'out' | 'redactor'> & {
  store: Store;
  env: NodeJS.ProcessEnv;
  signal: AbortSignal;
};

/** Takes all that the checkout holds beyond the base, committed or not. `ours` are absolute paths to leave out. */
export async function captureCheckout(
  { store, base, settings, out, redactor, env, signal }: CheckoutContext,
  { ours, ...files }: Pick<CaptureRequest, 'patchFile' | 'keptDir'> & { ours: string[] },
): Promise<Captured> {
  const { root } = store.source;
  const head = (await findCommit(store.source, 'HEAD'))?.sha ?? base;
  await store.fetchMissing(head, undefined, signal);
  const tree = new CallerTree(store, { asUser: env, signal });
  if (!existsSync(tree.index)) await tree.git(['read-tree', head]);
  const inside = ours.filter((own) => isInside(root, own));
  const unrelated = (raw: RawPath) => inside.some((own) => isInside(own, path.join(root, shownPath(raw))));
  const excluded = matchGlobs(settings.excludePaths);
  const forced = await tree.unstage(head, (raw) => unrelated(raw) || excluded(shownPath(raw)) || raw === REPORT_FILE);
  const start = untouched(await store.treeOf(base));
  return captureWork({ ...files, tree, base, settings, out, redactor, start, forced, unrelated });
}

/**
 * The caller's uncommitted files, each with a stamp that changes when it is written again. None of the caller's filters
 * runs for this, and an index that git cannot use from here lists nothing.
 */
export async function uncommittedFiles(store: Store): Promise<Map<string, string>> {
  const { root, gitDir } = store.source;
  const args = ['ls-files', '-z', '--modified', '--others', '--exclude-standard'];
  const options = { env: { GIT_INDEX_FILE: path.join(gitDir, 'index') }, allowExit: [128] };
  const pending = splitRecords((await new Tree(store, root, 'caller').git(args, options)).stdout);
  const stamp = (raw: RawPath) => orElse(() => String(lstatSync(onDisk(root, raw)).ctimeMs), 'absent');
  return new Map(pending.map((raw) => [shownPath(raw), stamp(raw)]));
}
