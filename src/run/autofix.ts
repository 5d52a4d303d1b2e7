// The repository's own fixers, such as a formatter, run on a worker's patch. They run in the clean clone, so they are
// sandboxed whenever the checks are, and the work is already stored whatever they do.
import { existsSync } from 'node:fs';
import path from 'node:path';
import { runCommand, type Shell } from '../commands/command.ts';
import type { RunContext } from '../commands/context.ts';
import { messageOf } from '../system/errors.ts';
import type { Candidate } from '../verdict/candidate.ts';
import type { Lab } from '../verify/lab.ts';
import { workerLayout } from '../worker/layout.ts';
import { takeSnapshot } from '../workspace/capture/snapshot.ts';
import { withoutSetup } from '../workspace/capture/without-setup.ts';
import { changedPaths, changesBetween, joinRecords, type RawPath } from '../workspace/changes.ts';
import { storePatch } from '../workspace/patch-file.ts';
import { Tree } from '../workspace/tree.ts';
import type { Run } from './lifecycle.ts';

const writeFromIndex = (tree: Tree, files: RawPath[]) =>
  tree.git(['checkout-index', '--force', '-z', '--stdin'], { input: joinRecords(files) });

/** Gives `patched` with what the commands did to `files`. They cannot delete one, or turn it into a link. */
async function runFixers(context: RunContext, tree: Tree, shell: Shell, patched: string, files: RawPath[]) {
  const own = new Set(files);
  const snapshot = async () =>
    (await takeSnapshot(tree, { leaveOut: (raw, stats) => !own.has(raw) || !stats?.isFile() })).tree;
  const start = await snapshot();
  let end = start;
  for (const command of context.settings.autofix) {
    context.progress.step('autofix', command);
    const { code, stoppedBy, log } = await runCommand(context, shell, command, { logName: 'autofix', env: {} });
    if (code === 0 && !stoppedBy) end = await snapshot();
    else {
      context.progress.warn(`autofix "${command}" failed, so its changes are not kept. See ${log}.`);
      await writeFromIndex(tree, files);
    }
  }
  return withoutSetup(context.store, patched, start, end);
}

/** So that the next turn sees the lines that the checks name. */
async function updateWorktree(context: RunContext, { workerNumber: worker }: Candidate, from: string, to: string) {
  const layout = workerLayout({ ...context, worker });
  const tree = new Tree(context.store, path.join(layout.aside, path.basename(layout.tree)), `autofix-${worker}`);
  if (!existsSync(tree.dir)) return;
  await tree.git(['read-tree', to]);
  const changed = await changedPaths(context.store, from, to);
  await writeFromIndex(tree, changed);
}

async function fixedTree({ context, checkTree }: Lab, patched: string): Promise<string> {
  const { store, base } = context;
  const changes = await changesBetween(store, base, patched, false);
  const files = changes.filter(({ after }) => after.mode.startsWith('100')).map((change) => change.path);
  if (files.length === 0) return patched;
  const { shell, failure } = await checkTree.switchTo(await store.commit(patched, [base], 'The work'), 'autofix');
  if (failure) throw new Error(failure.message);
  const fixed = await runFixers(context, checkTree.tree, shell, patched, files);
  // Fixers that undo all of the work would leave nothing to judge.
  return fixed === (await store.treeOf(base)) ? patched : fixed;
}

/** Stores a worker's candidate again after `autofix`, and gives it. Call it once the worktree is set aside. */
export async function autofix({ folder }: Run, lab: Lab, stored: Candidate): Promise<Candidate> {
  const { context } = lab;
  const { store, base, out, redactor, keptDir, settings, progress, signal } = context;
  const { patchFile, capture, worker } = stored;
  if (settings.autofix.length === 0 || !patchFile || !capture.patch || capture.holdsSecret) return stored;
  if (!worker || folder.task.run.judgedFrom) return stored;
  const patched = capture.patch.tree;
  const tree = await lab
    .use(() => fixedTree(lab, patched))
    .catch((error) => {
      signal.throwIfAborted();
      progress.warn(`autofix was left out: ${messageOf(error)}`);
      return patched;
    });
  if (tree === patched) return stored;

  const patch = await storePatch(store, { base, tree, file: path.join(out, patchFile), redactor, keptDir });
  const candidate = { ...stored, capture: { ...capture, ...patch } };
  folder.put(candidate);
  // A worktree that has no further turn is being removed.
  if (worker.attempts < settings.attempts) await updateWorktree(context, candidate, patched, tree).catch(() => {});
  return candidate;
}
