// Candidates that pass their own tests are told apart by one another's.
import type { RunContext } from '../commands/context.ts';
import type { Evidence } from '../verdict/candidate.ts';
import type { Judged } from '../verdict/choose.ts';
import { casesOf, isTest } from '../verdict/evidence/runs.ts';
import type { CheckRun } from '../verdict/reading.ts';
import { isTestFile, isTestSupport } from '../verdict/test-files.ts';
import { ABSENT, changesBetween, shownPath, withEntries } from '../workspace/changes.ts';
import type { CheckTree } from './check-tree.ts';
import { runAllChecks } from './round.ts';

const passedIn = (runs: (CheckRun | undefined)[]): Set<string> =>
  new Set(runs.flatMap((run) => casesOf(run, 'passed').filter(isTest)).map(({ id }) => id));

/** The tests that a candidate passes and the base does not have. */
function newTestsOf({ evidence }: Judged): string[] {
  const checks = evidence?.measurements?.checks ?? [];
  const old = new Set(checks.flatMap(({ base }) => base[0]?.reading?.cases ?? []).map(({ id }) => id));
  return [...passedIn(checks.map(({ tries }) => tries.at(-1)))].filter((id) => !old.has(id));
}

/** Runs each peer's new tests on the code of `tree`. One peer at a time, since they may have written the same files. */
export async function runPeerTests(
  context: RunContext,
  checkTree: CheckTree,
  tree: string,
  peers: Judged[],
): Promise<Evidence['peerTests']> {
  const { store, base } = context;
  const result = { total: 0, passed: 0 };
  const rounds = new Map<string, Set<string>>();
  for (const peer of peers) {
    const [tests, theirs] = [newTestsOf(peer), peer.verdict.patch?.tree];
    if (!theirs || tests.length === 0) continue;
    const files = (await changesBetween(store, base, theirs, false)).filter(
      ({ path, after }) => after.mode !== ABSENT && (isTestFile(shownPath(path)) || isTestSupport(shownPath(path))),
    );
    // Tests that live in the source files cannot be lent without the code.
    if (files.length === 0) continue;
    const mixed = await withEntries(
      store,
      tree,
      files.map(({ path, after }) => [path, after]),
    );
    if (mixed === theirs) rounds.set(mixed, new Set(tests));
    const passed =
      rounds.get(mixed) ?? passedIn((await runAllChecks(context, checkTree, { tree: mixed, name: 'peer-tests' })).runs);
    rounds.set(mixed, passed);
    result.total += tests.length;
    result.passed += tests.filter((id) => passed.has(id)).length;
  }
  return result;
}
