import type { CheckEvidence, CheckRun, Edit } from '../facts.ts';
import type { TestCase } from '../reading.ts';
import { alwaysFailing, type KeyOf, split } from './identity.ts';
import { casesOf, doubtOf, isRed, isTest } from './runs.ts';

export interface Bend {
  kind: Edit['kind'];
  /** Empty when the check names none. */
  tests: TestCase[];
}

/**
 * What fails under the base's own checks and not under the patch's; null when they agree. A linter that complains of
 * the old text of a test file says nothing about the code.
 */
export function failsOnlyUnedited(runs: CheckRun[], last: CheckRun, edits: Edit[], keyOf: KeyOf): TestCase[] | null {
  const latest = runs.at(-1);
  if (!latest || !runs.every(isRed)) return null;
  const edited = new Set(edits.map(({ path }) => path));
  const tests = split(alwaysFailing(runs, keyOf), casesOf(last, 'failed'), keyOf).only.filter(
    (test) => isTest(test) || !edited.has(test.file ?? ''),
  );
  if (tests.length > 0) return tests;
  if (doubtOf(latest) === null) return null;
  const onlyFormatting = !last.reading && !latest.reading && edits.every(({ cosmetic }) => cosmetic);
  return onlyFormatting || doubtOf(last) !== null ? null : [];
}

export function findBends(evidence: CheckEvidence, last: CheckRun, edits: Edit[], keyOf: KeyOf): Bend[] {
  const all = failsOnlyUnedited(evidence.oldChecks, last, edits, keyOf);
  if (!all) return [];
  const kinds = [...new Set(edits.map(({ kind }) => kind))];
  if (kinds.length === 1 || evidence.oldTests.length === 0) return kinds.map((kind) => ({ kind, tests: all }));
  const ofTests = failsOnlyUnedited(evidence.oldTests, last, edits, keyOf);
  const ofGate = split(all, ofTests ?? [], keyOf).only;
  return [
    ...(ofTests ? [{ kind: 'tests', tests: ofTests } as const] : []),
    ...(!ofTests || ofGate.length ? [{ kind: 'gate', tests: ofGate } as const] : []),
  ];
}
