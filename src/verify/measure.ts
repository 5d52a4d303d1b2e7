import type { RunContext } from '../commands/context.ts';
import type { Candidate, Evidence } from '../verdict/candidate.ts';
import { ignoredWork } from '../verdict/capture.ts';
import type { Measurements } from '../verdict/measurements.ts';
import { type Change, changesBetween } from '../workspace/changes.ts';
import { filesWithConflicts } from '../workspace/merge.ts';
import { inspect } from './inspect.ts';

/** Runs the checks on a tree of the store. */
export type Checks = (tree: string, changes: Change[], ignoredWork: string[]) => Promise<Measurements>;

/** Reads a candidate's tree, which the store must hold, and runs the checks on it. */
export async function measure(
  context: RunContext,
  { capture, testimony }: Candidate,
  checks: Checks,
): Promise<Evidence> {
  const { store, base } = context;
  const tree = capture.patch?.tree;
  const changes = tree ? await changesBetween(store, base, tree) : [];
  const [inspection, conflicts] = await Promise.all([
    inspect(context, changes, capture, testimony),
    tree ? filesWithConflicts(store, base, tree) : [],
  ]);
  return { inspection, conflicts, measurements: tree ? await checks(tree, changes, ignoredWork(capture)) : null };
}
