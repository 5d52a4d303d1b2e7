import { existsSync, type Stats } from 'node:fs';
import path from 'node:path';
import { matchGlobs } from '../../settings/globs.ts';
import type { Settings } from '../../settings/table.ts';
import { readSmallFile } from '../../system/files.ts';
import { type Capture, NOTHING_CAPTURED } from '../../verdict/capture.ts';
import { changesBetween, type Entry, type RawPath, shownPath, withEntries } from '../changes.ts';
import { storePatch } from '../patch-file.ts';
import type { Tree } from '../tree.ts';
import { type Keeping, keepOversize, saveIgnoredExpected, saveSubmoduleWork } from './outside-patch.ts';
import { LARGEST_PATCH_BYTES, takeSnapshot } from './snapshot.ts';
import type { StartingPoint } from './starting-point.ts';
import { withoutSetup } from './without-setup.ts';
import { findWorkerCommits } from './worker-commits.ts';

export const REPORT_FILE = 'worker-report.json';
const STRAY_PATCH = 'saved/left-behind.patch';
const MOST_EXCLUDED_LISTED = 1000;

export interface CaptureRequest extends Keeping {
  tree: Tree;
  base: string;
  settings: Pick<Settings, 'excludePaths' | 'expectFiles' | 'expectText'>;
  patchFile: string;
  /** The worker's private repository, if the tree has one. */
  repository?: string;
  /** Taken even if git ignores them. */
  forced?: RawPath[];
  /** Paths that are no part of the work, and are not listed either. */
  unrelated?(path: RawPath, stats: Stats | undefined): boolean;
}

export interface Captured {
  capture: Capture;
  /** The content of a new `worker-report.json`. */
  reportFile: string | null;
}

function madeBySetup({ ignored, timeMs }: StartingPoint): (raw: RawPath, stats: Stats | undefined) => boolean {
  return (raw, stats) =>
    stats !== undefined &&
    stats.ctimeMs <= timeMs &&
    ignored.some((entry) => (entry.endsWith('/') ? raw.startsWith(entry) : raw === entry));
}

/** `changed` with the chosen paths as they are in the base. */
async function reverting(
  { tree: { store }, base }: CaptureRequest,
  changed: string,
  chosen: (raw: RawPath) => boolean,
) {
  const changes = (await changesBetween(store, base, changed, false)).filter((change) => chosen(change.path));
  return withEntries(
    store,
    changed,
    changes.map((change): [RawPath, Entry] => [change.path, change.before]),
  );
}

/** Takes the tree's changes as a patch, whatever state the worker left it in. A git error is thrown, never "no changes". */
export async function captureWork(request: CaptureRequest): Promise<Captured> {
  const { tree, base, start, settings, repository } = request;
  const { store } = tree;
  const [baseTree, reportIsTracked, commits] = await Promise.all([
    store.treeOf(base),
    existsSync(path.join(tree.dir, REPORT_FILE)) && store.has(`${base}:${REPORT_FILE}`),
    repository ? findWorkerCommits(store, repository, base) : null,
  ]);
  const matchesExcluded = matchGlobs(settings.excludePaths);
  const excluded = (raw: RawPath) => matchesExcluded(shownPath(raw)) || (raw === REPORT_FILE && !reportIsTracked);
  const bySetup = madeBySetup(start);
  const capture: Capture = { ...NOTHING_CAPTURED };
  let result = baseTree;

  if (existsSync(tree.dir)) {
    const snapshot = await takeSnapshot(tree, {
      leaveOut: (raw, stats) => excluded(raw) || bySetup(raw, stats) || Boolean(request.unrelated?.(raw, stats)),
      forced: commits?.added ?? request.forced,
      largestBytes: LARGEST_PATCH_BYTES,
    });
    const submodules = await saveSubmoduleWork(tree, base, request);
    const ignored = await saveIgnoredExpected(tree, settings, request);
    result = await withoutSetup(store, baseTree, start.tree, snapshot.tree);
    if (submodules.dangling.length)
      result = await reverting(request, result, (raw) => submodules.dangling.includes(raw));
    capture.excluded = snapshot.leftOut.filter(excluded).slice(0, MOST_EXCLUDED_LISTED).map(shownPath);
    capture.saved = [...submodules.saved, ...ignored.saved];
    capture.ignoredExpected = ignored.ignoredExpected;
    capture.incomplete = [
      ...snapshot.troubles.map(({ path, why }) => `${shownPath(path)} ${why}`),
      ...(await keepOversize(tree, snapshot.oversize, request)),
      ...submodules.incomplete,
      ...ignored.incomplete,
    ];
  } else if (commits?.headTree || commits?.strayTree) {
    capture.incomplete = ['the worktree was deleted, so only what the worker had committed is there'];
    result = await reverting(request, commits.headTree ?? baseTree, excluded);
  } else {
    throw new Error('The worktree was deleted before its changes could be captured.');
  }

  // The worker may have committed on a branch or stashed, and then left that behind.
  const stray = commits?.strayTree && (await reverting(request, commits.strayTree, excluded));
  if (stray && result === baseTree) result = stray;
  else if (stray && stray !== result && stray !== baseTree) {
    await storePatch(store, {
      base,
      tree: stray,
      file: path.join(request.out, STRAY_PATCH),
      redactor: request.redactor,
    });
    capture.saved = [...capture.saved, STRAY_PATCH];
    capture.incomplete = [...capture.incomplete, `work left in a stash or on another branch is in ${STRAY_PATCH}`];
  }
  if (result !== baseTree) {
    const { patchFile: file, redactor } = request;
    Object.assign(capture, await storePatch(store, { base, tree: result, file, redactor }));
  }
  return { capture, reportFile: reportIsTracked ? null : await readSmallFile(path.join(tree.dir, REPORT_FILE)) };
}
