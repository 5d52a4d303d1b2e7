// Checks that the worker never hears of. Their tree and logs lie apart from the run's, and only a count comes back.
import { cpSync, lstatSync, mkdirSync, readdirSync, realpathSync, rmSync } from 'node:fs';
import path from 'node:path';
import type { RunContext } from '../commands/context.ts';
import { isInside } from '../system/files.ts';
import { remoteEnv } from '../system/git.ts';
import type { Evidence } from '../verdict/candidate.ts';
import { isRed, ranNoTests } from '../verdict/evidence/runs.ts';
import { checkOut } from '../workspace/checkout.ts';
import { Store } from '../workspace/store.ts';
import { Tree } from '../workspace/tree.ts';
import type { CheckTree } from './check-tree.ts';
import { hiddenBranchOf, hiddenFolderOf, type Origin, remoteFor } from './hidden-files.ts';
import { runAllChecks } from './round.ts';

const SILENT = { step() {}, info() {}, warn() {} };

/** The run's context with the hidden checks as its checks, and `dir` for all that they leave. */
export function hiddenContext(context: RunContext, dir: string): RunContext {
  const scratch = path.join(dir, 'trees');
  mkdirSync(scratch, { recursive: true, mode: 0o700 });
  return {
    ...context,
    settings: { ...context.settings, verify: context.settings.hiddenVerify, testReport: [] },
    out: dir,
    scratch: realpathSync(scratch),
    unreadable: context.unreadable.filter((denied) => !isInside(denied, dir)),
    progress: SILENT,
  };
}

export interface HiddenFiles {
  dir: string | undefined;
  /** The caller's checkout holds the branch, so the worker's git could read it. */
  inCheckout: boolean;
}

/** A branch is fetched into a store of its own, since the workers read the run's. */
export async function fetchHiddenFiles(
  { settings, scratch, mark, store }: RunContext,
  origin: Origin,
): Promise<HiddenFiles> {
  const branch = hiddenBranchOf(settings);
  if (!branch) return { dir: hiddenFolderOf(settings, origin.source), inCheckout: false };
  const own = await Store.create(origin.source, path.join(scratch, 'files.git'), mark);
  const remote = await remoteFor(origin);
  await own.git(['fetch', '--no-tags', '--depth=1', '--', remote.url, `refs/heads/${branch}`], {
    env: remoteEnv(remote),
    signal: origin.signal,
  });
  const commit = await own.text(['rev-parse', 'FETCH_HEAD^{commit}']);
  const tree = new Tree(own, path.join(scratch, 'files'), 'files');
  await checkOut(tree, { commit, signal: origin.signal });
  return { dir: tree.dir, inCheckout: await store.has(commit) };
}

/** Whatever the patch has put in a hidden file's place gives way, and no link is followed. */
function layOver(from: string, to: string): void {
  for (const entry of readdirSync(from, { withFileTypes: true }).filter(({ name }) => name !== '.git')) {
    const [source, target] = [path.join(from, entry.name), path.join(to, entry.name)];
    if (entry.isDirectory() && lstatSync(target, { throwIfNoEntry: false })?.isDirectory()) layOver(source, target);
    else {
      rmSync(target, { recursive: true, force: true });
      cpSync(source, target, { recursive: true, verbatimSymlinks: true });
    }
  }
}

/** A check counts as failed when it is red, or runs no test, in every try. */
export async function runHiddenChecks(
  context: RunContext,
  checkTree: CheckTree,
  tree: string,
  files: HiddenFiles,
): Promise<Evidence['hidden']> {
  const { verify, flakyRetries } = context.settings;
  const afterSetup = async () => void (files.dir && layOver(files.dir, checkTree.tree.dir));
  let failing = [...verify.keys()];
  for (let tries = 0; tries <= flakyRetries && failing.length > 0; tries++) {
    const { runs } = await runAllChecks(context, checkTree, { tree, name: 'hidden', afterSetup });
    failing = failing.filter((index) => !runs[index] || isRed(runs[index]) || ranNoTests(runs[index]));
  }
  return { total: verify.length, failed: failing.length };
}
