import { constants, existsSync, type Stats } from 'node:fs';
import path from 'node:path';
import { matchGlobs } from '../../settings/globs.ts';
import type { Settings } from '../../settings/table.ts';
import { mayAccess, readSmallFile } from '../../system/files.ts';
import { type Capture, NOTHING_CAPTURED } from '../../verdict/capture.ts';
import { type RawPath, rawPath, reverting, shownPath } from '../changes.ts';
import { storePatch } from '../patch-file.ts';
import type { Tree } from '../tree.ts';
import { openFormerSubmodules } from './former-submodules.ts';
import { claimMatcher, findIgnoredWork } from './ignored-work.ts';
import { readLooseEnds, withLooseEnds } from './loose-ends.ts';
import { type Keeping, OutsidePatch } from './outside-patch.ts';
import { LARGEST_PATCH_BYTES, takeSnapshot, unlockAll } from './snapshot.ts';
import { type StartingPoint, writtenAt } from './starting-point.ts';
import { findStrays, saveStrays } from './strays.ts';
import { withoutSetup } from './without-setup.ts';
import { findWorkerCommits } from './worker-commits.ts';

export const REPORT_FILE = 'worker-report.json';
const MOST_EXCLUDED_LISTED = 1000;

export interface CaptureRequest extends Keeping {
  tree: Tree;
  /** The commit that the tree began at. */
  base: string;
  /** What the patch is against, when the tree began with earlier work in it. */
  patchBase?: string;
  settings: Pick<Settings, 'excludePaths' | 'expectFiles' | 'expectText' | 'workingDirectory'>;
  patchFile: string;
  /** The worker's private repository, if the tree is a worker's. */
  repository?: string;
  /** The files that the worker says it changed, or was seen to edit. */
  claimed?: string[];
  /** Taken even if git ignores them. */
  forced?: RawPath[];
  /** Paths that are no part of the work, and are not listed either. */
  unrelated?(path: RawPath): boolean;
}

export interface Captured {
  capture: Capture;
  /** The content of a new `worker-report.json`. */
  reportFile: string | null;
}

function isBySetup({ ignored, locked = [], timeMs }: StartingPoint, raw: RawPath, stats: Stats | undefined): boolean {
  const holdsIt = (entry: RawPath) => (entry.endsWith('/') ? raw.startsWith(entry) : raw === entry);
  return stats ? writtenAt(stats) <= timeMs && (ignored.some(holdsIt) || locked.some(holdsIt)) : locked.includes(raw);
}

/** Takes the tree's changes as a patch, whatever state the worker left it in. A git error is thrown, never "no changes". */
export async function captureWork(request: CaptureRequest): Promise<Captured> {
  const { tree, base, start, settings, repository } = request;
  const { store } = tree;
  const [baseTree, reportIsTracked, commits, looseEnds] = await Promise.all([
    store.treeOf(base),
    existsSync(path.join(tree.dir, REPORT_FILE)) && store.has(`${base}:${REPORT_FILE}`),
    repository ? findWorkerCommits(store, repository, base) : null,
    readLooseEnds(store),
  ]);
  const matchesExcluded = matchGlobs(settings.excludePaths);
  const excluded = (raw: RawPath) => matchesExcluded(shownPath(raw)) || (raw === REPORT_FILE && !reportIsTracked);
  const worktrees = commits?.worktrees.map(({ dir }) => rawPath(path.relative(tree.dir, dir))) ?? [];
  const strays = commits ? await findStrays(tree, base, commits, excluded) : [];
  const capture: Capture = { ...NOTHING_CAPTURED };
  const outside = new OutsidePatch(request, looseEnds?.saved);
  const isClaimed = claimMatcher(request.claimed ?? [], tree.dir, settings.workingDirectory);
  let result = baseTree;

  if (existsSync(tree.dir)) {
    if (repository && !mayAccess(tree.dir, constants.R_OK | constants.X_OK)) await unlockAll(tree);
    if (repository) await openFormerSubmodules(tree, base);
    const snapshot = await takeSnapshot(tree, {
      leaveOut: (raw, stats) =>
        excluded(raw) || isBySetup(start, raw, stats) || worktrees.includes(raw) || Boolean(request.unrelated?.(raw)),
      forced: commits?.added ?? request.forced,
      largestBytes: LARGEST_PATCH_BYTES,
      unlock: Boolean(repository),
    });
    outside.omissions.push(...snapshot.omissions);
    for (const raw of snapshot.oversize) await outside.keepOversize(tree, raw);
    const dangling = await outside.saveSubmoduleWork(tree, base);
    result = await withoutSetup(store, baseTree, start.tree, snapshot.tree);
    if (dangling.length) result = await reverting(store, base, result, (raw) => dangling.includes(raw));
    capture.excluded = snapshot.leftOut.filter(excluded).slice(0, MOST_EXCLUDED_LISTED).map(shownPath);
    capture.ignoredExpected = await outside.saveIgnoredExpected(tree, settings);

    const expected = matchGlobs(settings.expectFiles);
    const leaveOut = (raw: RawPath) => excluded(raw) || expected(shownPath(raw));
    // A caller's checkout outlives the run, so nothing that is ignored there can be lost.
    const ignored = repository ? await findIgnoredWork({ tree, base, isClaimed, sinceMs: start.timeMs, leaveOut }) : [];
    for (const raw of ignored) await outside.saveIgnoredWork(tree, raw);
  } else if (commits?.headTree || strays.length > 0) {
    outside.omissions.push({ kind: 'deleted-worktree', path: '' });
    result = await reverting(store, base, commits?.headTree ?? baseTree, excluded);
  } else {
    throw new Error('The worktree was deleted before its changes could be captured.');
  }

  result = await saveStrays(store, strays, { baseTree, result }, outside);
  Object.assign(capture, { saved: outside.saved, omissions: outside.omissions });
  const { patchBase = base } = request;
  if (result !== (await store.treeOf(patchBase))) {
    const stored = await storePatch(store, { ...request, base: patchBase, tree: result, file: request.patchFile });
    Object.assign(capture, stored);
  }
  return {
    capture: looseEnds ? await withLooseEnds(store, capture, looseEnds, { start: base, result, isClaimed }) : capture,
    reportFile: reportIsTracked ? null : await readSmallFile(path.join(tree.dir, REPORT_FILE)),
  };
}
