// Candidates that pass their own tests are told apart by one another's.

import type * as z from 'zod/mini';
import { casesOf, isTest } from '../../verdict/evidence/runs.ts';
import type { Facts } from '../../verdict/facts.ts';
import type { CheckRun } from '../../verdict/reading.ts';
import { peerTestsSchema } from '../../verdict/schema.ts';
import { isTestPath } from '../../verdict/test-files.ts';
import { shownPath, withEntries } from '../../workspace/changes.ts';
import { writtenBetween } from '../edits/changed-files.ts';
import type { Probe } from './probe.ts';

const passedIn = (runs: (CheckRun | null)[]): Set<string> =>
  new Set(runs.flatMap((run) => casesOf(run ?? undefined, 'passed').filter(isTest)).map(({ id }) => id));

/** The tests that a candidate passes and the base does not have. */
function newTestsOf({ checks }: Facts): string[] {
  const old = new Set(checks.flatMap(({ base }) => base[0]?.reading?.cases ?? []).map(({ id }) => id));
  return [...passedIn(checks.map(({ last }) => last))].filter((id) => !old.has(id));
}

export const peerTests: Probe<z.infer<typeof peerTestsSchema>, Facts[]> = {
  name: 'peer-tests',
  schema: peerTestsSchema,

  /** One peer at a time, since they may have written the same files. */
  async observe(lab, patch, _, peers) {
    const { store, base } = lab.context;
    const result = { total: 0, passed: 0 };
    const rounds = new Map<string, Set<string>>();
    for (const peer of peers) {
      const [tests, theirs] = [newTestsOf(peer), peer.capture?.patch?.tree];
      if (!theirs || tests.length === 0) continue;
      const files = (await writtenBetween(store, base, theirs)).filter(([path]) => isTestPath(shownPath(path)));
      // Tests that live in the source files cannot be lent without the code.
      if (files.length === 0) continue;
      const tree = await withEntries(store, patch.tree, files);
      if (tree === theirs) rounds.set(tree, new Set(tests));
      const run = () => lab.run({ name: 'peer-tests', on: { tree } }, lab.commands(patch));
      const passed = rounds.get(tree) ?? passedIn((await run()).runs);
      rounds.set(tree, passed);
      result.total += tests.length;
      result.passed += tests.filter((id) => passed.has(id)).length;
    }
    return result;
  },
};
