// Checks that the worker never hears of. Their tree and logs lie apart from the run's, and only a count comes back.
import { existsSync, mkdirSync, realpathSync } from 'node:fs';
import path from 'node:path';
import type { RunContext } from '../commands/context.ts';
import { isInside } from '../system/files.ts';
import { remoteEnv } from '../system/git.ts';
import { ABSENT, changesBetween, withEntries } from '../workspace/changes.ts';
import { checkOut } from '../workspace/checkout.ts';
import { Store } from '../workspace/store.ts';
import { Tree } from '../workspace/tree.ts';
import { hiddenBranchOf, hiddenFolderOf, type Origin, remoteFor } from './hidden-files.ts';

const TIP = 'refs/hidden';
const FIRST_DEPTH = 20;
const SILENT = { step() {}, info() {}, warn() {} };

/** The run's context with the hidden checks as its checks, and `dir` for all that they leave. */
export function hiddenContext(context: RunContext, dir: string): RunContext {
  const scratch = path.join(dir, 'trees');
  mkdirSync(scratch, { recursive: true, mode: 0o700 });
  return {
    ...context,
    settings: { ...context.settings, verify: context.settings.hiddenVerify, verifyPaths: new Map(), testReport: [] },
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

/** Fetches a branch, deeper each time, until the commit is found where it left the base. Null when there is none. */
async function fetchToForkPoint(own: Store, base: string, branch: string, origin: Origin) {
  const remote = await remoteFor(origin);
  const lacksHistory = existsSync(path.join(own.dir, 'shallow'));
  const refs = [`+refs/heads/${branch}:${TIP}`, ...(lacksHistory ? [base] : [])];
  for (let depth = FIRST_DEPTH; ; depth *= 20) {
    const options = { env: remoteEnv(remote), signal: origin.signal };
    await own.git(['fetch', '--no-tags', `--depth=${depth}`, '--', remote.url, ...refs], options);
    const fork = await own.text(['merge-base', base, TIP], { allowExit: [1] });
    const isWhole = async (commit: string) => Number(await own.text(['rev-list', '--count', commit])) < depth;
    if (fork || ((await isWhole(TIP)) && (!lacksHistory || depth > FIRST_DEPTH || (await isWhole(base)))))
      return fork || null;
  }
}

/**
 * A branch gives the files that it adds or changes, since the rest is the code as it was before the patch. It is
 * fetched into a store of its own, because the workers read the run's.
 */
export async function fetchHiddenFiles(
  { settings, scratch, mark, store, base }: RunContext,
  origin: Origin,
): Promise<HiddenFiles> {
  const branch = hiddenBranchOf(settings);
  if (!branch) return { dir: hiddenFolderOf(settings, origin.source), inCheckout: false };
  const own = await Store.create({ ...origin.source, commonDir: store.dir }, path.join(scratch, 'files.git'), mark);
  const [fork, empty] = [await fetchToForkPoint(own, base, branch, origin), await own.emptyTree()];
  const added = (await changesBetween(own, fork ?? empty, TIP, false)).filter(({ after }) => after.mode !== ABSENT);
  const files = await withEntries(
    own,
    empty,
    added.map(({ path, after }) => [path, after]),
  );
  const tree = new Tree(own, path.join(scratch, 'files'), 'files');
  await checkOut(tree, { commit: await own.commit(files, [], 'Hidden files'), signal: origin.signal });
  return { dir: tree.dir, inCheckout: await store.has(await own.text(['rev-parse', TIP])) };
}
