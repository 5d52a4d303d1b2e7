import { copyFileSync, existsSync, statSync, utimesSync } from 'node:fs';
import path from 'node:path';
import type { GitOptions, GitResult } from '../system/git.ts';
import { GITLINK, joinRecords, type RawPath, shownPath, splitRecords } from './changes.ts';
import type { Store } from './store.ts';

const LISTING_TIMEOUT_MS = 120_000;

export interface Submodule {
  path: RawPath;
  commit: string;
  tree: Tree;
}

export function copyIndex(from: string, to: string): void {
  const { atime, mtime } = statSync(from);
  copyFileSync(from, to);
  // Git compares this time with each file's to know when it must look at the content.
  utimesSync(to, atime, mtime);
}

/** A folder of files as the store sees it, through an index of our own. Whatever `.git` it holds is never consulted. */
export class Tree {
  readonly index: string;

  constructor(
    readonly store: Store,
    readonly dir: string,
    readonly name: string,
  ) {
    this.index = path.join(store.dir, `${name}.index`);
  }

  git(args: string[], options: Partial<GitOptions> = {}): Promise<GitResult> {
    const env = { GIT_WORK_TREE: this.dir, GIT_INDEX_FILE: this.index, ...options.env };
    return this.store.git(args, { cwd: this.dir, ...options, env });
  }

  /** `git ls-files`, which unlike `status` and `add` never starts git inside a nested repository. */
  list(...args: string[]): Promise<RawPath[]> {
    return this.listFiles(args);
  }

  private async listFiles(args: string[], onWarnings?: (text: string) => void): Promise<RawPath[]> {
    // A pipe named .gitignore would make it wait for ever.
    const { stdout, stderr } = await this.git(['ls-files', '-z', ...args], {
      signal: AbortSignal.timeout(LISTING_TIMEOUT_MS),
    });
    onWarnings?.(stderr);
    return [...new Set(splitRecords(stdout))];
  }

  /** Paths that differ from the index, less the new ones that are ignored. A nested repository ends in a slash. */
  pending(onWarnings?: (text: string) => void): Promise<RawPath[]> {
    return this.listFiles(['--modified', '--others', '--exclude-standard'], onWarnings);
  }

  /** `git update-index`, with `records` for the last of `args` to read. */
  update(args: string[], records: string[], options?: Partial<GitOptions>): Promise<GitResult> {
    return this.git(['update-index', '-z', ...args], { ...options, input: joinRecords(records) });
  }

  /** The index's entries as `[mode, id, path]`. */
  async entries(...pathspecs: string[]): Promise<[string, string, RawPath][]> {
    return (await this.list('--stage', '--', ...pathspecs)).map((record) => {
      const [mode = '', id = ''] = record.split(' ', 2);
      return [mode, id, record.slice(record.indexOf('\t') + 1)];
    });
  }

  async submodules(): Promise<Submodule[]> {
    if (!existsSync(path.join(this.dir, '.gitmodules'))) return [];
    const submodules: Submodule[] = [];
    for (const [mode, commit, raw] of await this.entries()) {
      if (mode !== GITLINK) continue;
      const folder = shownPath(raw);
      const store = await this.store.ofSubmodule(folder, commit);
      submodules.push({ path: raw, commit, tree: new Tree(store, path.join(this.dir, folder), this.name) });
    }
    return submodules;
  }
}
