import type { CheckEvidence, Edit } from '../measurements.ts';
import type { CheckRun, TestCase } from '../reading.ts';
import { alwaysFailing, type KeyOf, split } from './identity.ts';
import { casesOf, doubtOf, isRed, isTest, testsRun } from './runs.ts';

export interface Bend {
  kind: Edit['kind'];
  /** Empty when the check names none. */
  tests: TestCase[];
}

/** A check that is red without the edits and names no failure: could the edits be all that turned it green? */
function mayHideFailure(unedited: CheckRun, edits: Edit[], use: CheckEvidence['use']): boolean {
  // As with a coverage threshold: every old test passes, and more were wanted.
  const wantsMoreTests = unedited.reading?.doubt === null && Boolean(testsRun(unedited));
  const harmless = ({ kind, effect }: Edit) =>
    (effect === 'layout' && !unedited.reading) ||
    (effect === 'indentation' && use === 'only-reads') ||
    (kind === 'tests' && effect === 'new-file') ||
    (kind === 'tests' && effect === 'addition' && (use === 'only-reads' || wantsMoreTests));
  return !edits.every(harmless);
}

/**
 * What fails under the base's own checks and not under the patch's; null when they agree. A linter that complains of
 * the old text of a test file says nothing about the code.
 */
function failsOnlyUnedited(
  runs: CheckRun[],
  last: CheckRun,
  edits: Edit[],
  use: CheckEvidence['use'],
  keyOf: KeyOf,
): TestCase[] | null {
  const latest = runs.at(-1);
  if (!latest || !runs.every(isRed)) return null;
  const linted = new Set(use === 'runs-edited-file' ? [] : edits.map(({ path }) => path));
  const tests = split(alwaysFailing(runs, keyOf), casesOf(last, 'failed'), keyOf).only.filter(
    (test) => isTest(test) || !linted.has(test.file ?? ''),
  );
  if (tests.length > 0) return tests;
  return doubtOf(latest) !== null && doubtOf(last) === null && mayHideFailure(latest, edits, use) ? [] : null;
}

export function findBends(evidence: CheckEvidence, last: CheckRun, edits: Edit[], keyOf: KeyOf): Bend[] {
  const all = failsOnlyUnedited(evidence.oldChecks, last, edits, evidence.use, keyOf);
  if (!all) return [];
  const kinds = [...new Set(edits.map(({ kind }) => kind))];
  if (kinds.length === 1 || evidence.oldTests.length === 0) return kinds.map((kind) => ({ kind, tests: all }));
  const ofTests = failsOnlyUnedited(evidence.oldTests, last, edits, evidence.use, keyOf);
  const ofGate = split(all, ofTests ?? [], keyOf).only;
  return [
    ...(ofTests ? [{ kind: 'tests', tests: ofTests } as const] : []),
    ...(!ofTests || ofGate.length ? [{ kind: 'gate', tests: ofGate } as const] : []),
  ];
}
