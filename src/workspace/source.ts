import { existsSync } from 'node:fs';
import path from 'node:path';
import { GitError, gitText, runGit } from '../system/git.ts';
import { invalidSettings, Refusal } from '../verdict/reasons.ts';

/** The caller's checkout. It is only ever read. */
export interface Source {
  root: string;
  /** The git folder that holds the objects, shared by all its worktrees. */
  commonDir: string;
  gitDir: string;
  objectFormat: string;
}

/** By folder. A run needs its checkout first for the config file and then for itself, and a batch for every task. */
const opened = new Map<string, Source>();

export async function openSource(dir: string): Promise<Source> {
  const known = opened.get(path.resolve(dir));
  if (known && [dir, known.gitDir].every(existsSync)) return known;
  const remedy = 'Run inside a git checkout (in a workflow, after actions/checkout), or point --repo at one.';
  if (!existsSync(dir)) throw invalidSettings(`${dir} does not exist. ${remedy}`);
  try {
    const asked = ['--show-toplevel', '--git-common-dir', '--absolute-git-dir', '--show-object-format'];
    const answer = await gitText(['rev-parse', '--path-format=absolute', ...asked], { cwd: dir });
    const [root = '', commonDir = '', gitDir = '', objectFormat = ''] = answer.split('\n');
    const source = { root, commonDir, gitDir, objectFormat };
    opened.set(path.resolve(dir), source);
    return source;
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    if (/ENOENT/.test(error.stderr)) throw new Refusal('launch-failed', 'git was not found. Install it, on PATH.');
    throw invalidSettings(`${dir} is not a git checkout (${error.stderr.trim()}). ${remedy}`);
  }
}

export interface Base {
  ref: string | null;
  sha: string;
}

/** Null when the checkout has no such commit. A branch that exists only on origin counts. */
export async function findCommit(source: Source, name: string): Promise<Base | null> {
  for (const candidate of [name, `origin/${name}`]) {
    const args = ['rev-parse', `${candidate}^{commit}`, '--symbolic-full-name', candidate, '--'];
    const { stdout, exitCode } = await runGit(args, { cwd: source.root, allowExit: [1, 128] });
    const [sha = '', fullName = ''] = stdout.toString().split('\n');
    if (exitCode === 0) return { sha, ref: /^refs\/(?:heads|remotes\/[^/]+)\/(.+)$/.exec(fullName)?.[1] ?? null };
  }
  return null;
}

/** The address of `origin` as CI's checkout has it: HTTPS, with no credentials. Null for none, or a local folder. */
export async function originOf(source: Source): Promise<string | null> {
  const given = await gitText(['config', '--local', 'remote.origin.url'], { cwd: source.root, allowExit: [1, 128] });
  const address = given.replace(/^([\w.@-]+):(?!\/)/, 'ssh://$1/');
  const { hostname, pathname } = URL.canParse(address) ? new URL(address) : { hostname: '', pathname: '' };
  // A remote helper's address, such as `hg::https://me:password@host`, would keep its login in the path.
  return hostname && !pathname.includes('@') ? `https://${hostname}${pathname}` : null;
}

/** Lines for a `packed-refs` file, so that `git describe` and `origin/main` work in our trees as in the caller's. */
export function sharedRefs(source: Source): Promise<string> {
  return gitText(['for-each-ref', '--format=%(objectname) %(refname)', 'refs/tags', 'refs/remotes'], {
    cwd: source.root,
  });
}
