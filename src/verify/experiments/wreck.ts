// Do the checks see this tree's code at all? Another tree can answer for it, and some code is never loaded.
import { describeEditable, findEditableInstalls } from '../../commands/editable.ts';
import { type Comparison, isPassing } from '../../verdict/evidence/compare.ts';
import { isTest, ranNoTests } from '../../verdict/evidence/runs.ts';
import { type Measurements, WRECKED } from '../../verdict/measurements.ts';
import { isNearPatch } from '../../verdict/rules/targets.ts';
import type { Entries } from '../edits/changed-files.ts';
import type { Trial } from './trial.ts';

const MOST_PATHS_KEPT = 100;

/** Null when no run is needed, or when setup itself notices. `env` is what the checks run with. */
export async function runWrecked(trial: Trial, env: Record<string, string>): Promise<Measurements['wreck']> {
  const { store, settings } = trial.context;
  const { parts, files } = trial.patch;
  const checks = trial.compare();
  const isSettled = (check: Comparison) => !isPassing(check) || ranNoTests(check.last);
  // A test that fails with or without the code cannot notice, and its failure is the thing to look at.
  const leavesTargetRed = ({ preexisting }: Comparison) =>
    settings.knownFailures.length === 0 && preexisting.some((test) => isTest(test) && isNearPatch(test, files));
  const seesCode = ({ fixed, evidence }: Comparison) => fixed.length > 0 && evidence.use !== 'only-reads';
  if (parts.code.length === 0 || checks.some((check) => isSettled(check) || leavesTargetRed(check) || seesCode(check)))
    return null;

  const hasPython = parts.code.some(({ path }) => path.endsWith('.py'));
  const [editable] = hasPython ? findEditableInstalls(env, store.source.root) : [];
  // A linter reads this tree even while the tests import another.
  const onlyRunning = editable !== undefined && checks.some(({ evidence }) => evidence.use.startsWith('runs'));
  const id = await store.writeBlob(WRECKED);
  const round = await trial.run({
    name: 'wrecked',
    keep: 'wrecked',
    on: 'patch',
    entries: parts.code.map(({ change }): Entries[number] => [change.path, { mode: change.after.mode, id }]),
    wanted: ({ evidence }) => !onlyRunning || evidence.use.startsWith('runs'),
    enough: ({ noticesWreck }) => noticesWreck,
  });
  if (round?.failure) return null;
  const paths = parts.code.slice(0, MOST_PATHS_KEPT).map(({ path }) => path);
  return { paths, likelyCause: editable ? describeEditable(editable) : null };
}
