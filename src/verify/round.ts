import type { Shell } from '../commands/command.ts';
import type { RunContext } from '../commands/context.ts';
import type { CheckRun } from '../verdict/reading.ts';
import type { Round } from './baseline.ts';
import type { CheckTree } from './check-tree.ts';
import { runCheck } from './run-check.ts';

export interface RoundRequest {
  commit: string;
  /** For logs and progress. */
  name: string;
  /** The checks to run, in order. */
  indexes: number[];
  afterSetup?(shell: Shell): Promise<void>;
  /** Returns true to end the round early. */
  afterCheck?(run: CheckRun, index: number): boolean;
}

/** Sets up a fresh tree and runs checks in it. */
export async function runRound(context: RunContext, checkTree: CheckTree, request: RoundRequest): Promise<Round> {
  const { commit, name, indexes } = request;
  const runs: CheckRun[] = [];
  if (indexes.length === 0) return { failure: null, runs };
  const { shell, failure } = await checkTree.switchTo(commit, name);
  if (failure) return { failure, runs };
  await request.afterSetup?.(shell);
  for (const index of indexes) {
    const run = await runCheck(context, { tree: checkTree.tree, shell, commit, index, name });
    runs.push(run);
    if (request.afterCheck?.(run, index)) break;
  }
  return { failure, runs };
}

/** Every check once, on a tree of the store. */
export async function runAllChecks(
  context: RunContext,
  checkTree: CheckTree,
  { tree, ...request }: Pick<RoundRequest, 'name' | 'afterSetup'> & { tree: string },
): Promise<Round> {
  const commit = await context.store.commit(tree, [context.base], 'The work under verification');
  const indexes = [...context.settings.verify.keys()];
  return runRound(context, checkTree, { ...request, commit, indexes }).finally(() => checkTree.leave());
}
