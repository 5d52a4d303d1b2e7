import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { appendFile, copyFile, mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { nullIfMissing, peekJson, writeJson } from '../system/files.ts';
import { GitError, type GitOptions, type GitResult, type Remote, remoteEnv, runGit } from '../system/git.ts';
import { withTempFolder } from '../system/temp-folder.ts';
import { invalidSettings } from '../verdict/reasons.ts';
import { copyCommit, fetchMissing, linkObjects } from './objects.ts';
import { type Base, findCommit, openSource, originOf, type Source, sharedRefs } from './source.ts';

/** No one can register an address under `.invalid`, so no account is ever credited with these commits. */
const IDENTITY = { name: 'codex-verdict', email: 'noreply@codex-verdict.invalid' };

/** In a store: the caller's objects as they were, and what else `reopen` needs. */
const HELD = 'held';
const SOURCE_FILE = 'source.json';
const REFS_FILE = 'shared-refs';

/** Makes the repository at `gitDir` read another's objects, and stop where a shallow one stops. */
export async function borrowObjects(gitDir: string, lender: string): Promise<void> {
  await mkdir(path.join(gitDir, 'objects/info'), { recursive: true });
  await appendFile(path.join(gitDir, 'objects/info/alternates'), `${path.join(lender, 'objects')}\n`);
  await copyFile(path.join(lender, 'shallow'), path.join(gitDir, 'shallow')).catch(nullIfMissing);
}

/**
 * A bare repository of our own that borrows the caller's objects. Every git command that decides what a patch holds
 * runs here, where neither the worker nor the user has configuration, hooks or an index.
 */
export class Store {
  private readonly answers = new Map<string, Promise<GitResult>>();
  private holding = false;
  private refs: Promise<string> | undefined;
  private readonly submodules = new Map<string, Promise<Store>>();

  constructor(
    readonly source: Source,
    readonly dir: string,
    /** Given to each git, so that one which outlives a kill can be found. */
    readonly mark?: string,
  ) {}

  static async create(source: Source, dir: string, mark?: string): Promise<Store> {
    await mkdir(dir, { recursive: true });
    const init = ['init', '--bare', '--template=', `--object-format=${source.objectFormat}`];
    const [origin] = await Promise.all([originOf(source), runGit(init, { cwd: dir })]);
    // The trees copy this file. Their tools may ask where the project is hosted, but nothing is pushed from them.
    const remote = `[remote "origin"]\n\turl = ${JSON.stringify(origin)}\n\tpushurl = /dev/null\n`;
    if (origin) await appendFile(path.join(dir, 'config'), remote);
    await mkdir(path.join(dir, HELD, 'objects'), { recursive: true });
    await borrowObjects(dir, source.commonDir);
    await borrowObjects(dir, path.join(dir, HELD));
    writeJson(path.join(dir, SOURCE_FILE), source);
    return new Store(source, dir, mark);
  }

  /** The store of an earlier process, whatever has become of the checkout at `repo`. */
  static async reopen(dir: string, repo: string, base: string | null, mark?: string): Promise<Store> {
    const stored = peekJson(path.join(dir, SOURCE_FILE));
    // Version 0.1 stored no source, and borrows from the caller alone.
    const unknown = { root: repo, commonDir: dir, gitDir: dir, objectFormat: base?.length === 64 ? 'sha256' : 'sha1' };
    const source: Source = { ...(stored ?? (await openSource(repo).catch(() => unknown))) };
    if (!existsSync(path.join(source.root, '.git'))) {
      source.root = path.join(dir, 'no-checkout');
      await mkdir(source.root, { recursive: true });
    }
    const store = new Store(source, dir, mark);
    store.refs = readFile(path.join(dir, REFS_FILE), 'utf8').catch(() => sharedRefs(source).catch(() => ''));
    if (!existsSync(source.commonDir) && stored) {
      await writeFile(path.join(dir, 'objects/info/alternates'), `${path.join(dir, HELD, 'objects')}\n`);
    }
    if (base && !(await store.has(`${base}^`))) await appendFile(path.join(dir, 'shallow'), `${base}\n`);
    return store;
  }

  /**
   * Keeps `base` readable after the caller prunes it or deletes the checkout: by hard links to all their objects, or
   * else by a copy of that one commit. A run can do without, so this never fails.
   */
  async hold(base: string): Promise<void> {
    this.holding = true;
    const [from, to] = [path.join(this.source.commonDir, 'objects'), path.join(this.dir, HELD, 'objects')];
    await Promise.allSettled([
      this.sharedRefs().then((refs) => writeFile(path.join(this.dir, REFS_FILE), refs)),
      linkObjects(from, to).catch(() => copyCommit(this, base, to)),
    ]);
  }

  /** Completes `commit` when the checkout is a partial clone, or refuses the run. */
  fetchMissing(commit: string, remote?: Remote, signal?: AbortSignal): Promise<void> {
    return fetchMissing(this, commit, remote, signal);
  }

  /** Made once, since two trees are checked out at a time and neither may meet it half made. */
  ofSubmodule(folder: string, commit: string): Promise<Store> {
    const create = async () => {
      const root = path.join(this.source.root, folder);
      const dir = path.join(this.dir, 'modules', encodeURIComponent(folder));
      if (existsSync(path.join(dir, SOURCE_FILE))) return Store.reopen(dir, root, null, this.mark);
      const populated = existsSync(path.join(root, '.git'));
      const store = await Store.create(populated ? await openSource(root) : { ...this.source, root }, dir, this.mark);
      if (populated && this.holding) await store.hold(commit);
      return store;
    };
    const store = this.submodules.get(folder) ?? create();
    this.submodules.set(folder, store);
    return store;
  }

  sharedRefs(): Promise<string> {
    this.refs ??= sharedRefs(this.source);
    return this.refs;
  }

  git(args: string[], options: Partial<GitOptions> = {}): Promise<GitResult> {
    const config = { 'core.compression': '1', ...options.config };
    const env = { GIT_DIR: this.dir, ...(this.mark && { [this.mark]: '1' }), ...options.env };
    return runGit(args, { cwd: this.dir, ...options, config, env });
  }

  async text(args: string[], options?: Partial<GitOptions>): Promise<string> {
    return (await this.git(args, options)).stdout.toString().trimEnd();
  }

  /** The commit that `name` means in the checkout, or else on the remote. */
  async pin(name: string, remote?: Remote, signal?: AbortSignal): Promise<Base> {
    const found = (await findCommit(this.source, name)) ?? (remote && (await this.fetchBase(name, remote, signal)));
    if (found) return found;
    const problem =
      name === 'HEAD'
        ? 'The repository has no commit. Commit something first.'
        : `base "${name}" is not in the checkout. Check its spelling, or fetch it first.`;
    throw invalidSettings(problem);
  }

  private async fetchBase(name: string, remote: Remote, signal?: AbortSignal): Promise<Base> {
    try {
      await this.git(['fetch', '--no-tags', '--depth=1', remote.url, name], { env: remoteEnv(remote), signal });
    } catch (error) {
      if (!(error instanceof GitError)) throw error;
      const problem = `base "${name}" is not in the checkout and could not be fetched (${error.stderr.trim()}).`;
      throw invalidSettings(`${problem} Check its spelling and the token's access.`);
    }
    const fetched = await readFile(path.join(this.dir, 'FETCH_HEAD'), 'utf8');
    const sha = await this.text(['rev-parse', 'FETCH_HEAD^{commit}']);
    return { sha, ref: /\tbranch '(.+)' of /.exec(fetched)?.[1] ?? null };
  }

  async has(commit: string): Promise<boolean> {
    return (await this.git(['cat-file', '-e', commit], { allowExit: [1, 128] })).exitCode === 0;
  }

  emptyTree(): Promise<string> {
    return this.text(['hash-object', '-w', '-t', 'tree', '/dev/null']);
  }

  /** For a question about objects that are named by their ids. The answer cannot change, so git is asked once. */
  async ask(args: string[]): Promise<Buffer> {
    const key = args.join(' ');
    const answer = this.answers.get(key) ?? this.git(args);
    this.answers.set(key, answer);
    // A git that failed or was interrupted has given no answer.
    answer.catch(() => this.answers.delete(key));
    return (await answer).stdout;
  }

  async treeOf(commit: string): Promise<string> {
    return (await this.ask(['rev-parse', `${commit}^{tree}`])).toString().trimEnd();
  }

  /** Null when the tree has no such file. */
  async read(tree: string, file: string): Promise<Buffer | null> {
    const { stdout, exitCode } = await this.git(['cat-file', 'blob', `${tree}:${file}`], { allowExit: [128] });
    return exitCode === 0 ? stdout : null;
  }

  async writeBlob(content: string | Buffer): Promise<string> {
    // simple-git leaves stdin open for empty input.
    const from = content.length ? '--stdin' : '/dev/null';
    return this.text(['hash-object', '-w', '--no-filters', from], { input: content });
  }

  /** The tree that results from running one index-changing git command on `tree`. */
  async derive(tree: string, args: string[], input?: string | Buffer): Promise<string> {
    const env = { GIT_INDEX_FILE: path.join(this.dir, `index-${randomUUID()}`) };
    try {
      await this.git(['read-tree', tree], { env });
      await this.git(args, { env, input });
      return await this.text(['write-tree'], { env });
    } finally {
      await rm(env.GIT_INDEX_FILE, { force: true });
    }
  }

  /** The tree of `base` plus a patch file. Throws a GitError when it does not apply. */
  applyPatch(base: string, patchFile: string): Promise<string> {
    return this.derive(base, ['apply', '--cached', '--whitespace=nowarn', patchFile]);
  }

  commit(tree: string, parents: string[], message: string, who = IDENTITY): Promise<string> {
    return this.text(['commit-tree', tree, ...parents.flatMap((parent) => ['-p', parent])], {
      input: `${message}\n`,
      env: {
        GIT_AUTHOR_NAME: who.name,
        GIT_AUTHOR_EMAIL: who.email,
        GIT_COMMITTER_NAME: who.name,
        GIT_COMMITTER_EMAIL: who.email,
      },
    });
  }
}

/** A store that lasts as long as `use`. */
export function withTempStore<T>(
  source: Source,
  env: NodeJS.ProcessEnv,
  use: (store: Store) => Promise<T>,
): Promise<T> {
  return withTempFolder(env, async (dir, mark) => use(await Store.create(source, path.join(dir, 'store'), mark)));
}
