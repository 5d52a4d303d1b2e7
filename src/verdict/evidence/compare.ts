import type { CheckEvidence, Edit } from '../measurements.ts';
import type { CheckRun, TestCase } from '../reading.ts';
import type { FileChange } from '../schema.ts';
import { type Failures, isSteadilyRed, sortFailures } from './failures.ts';
import { alwaysFailing, byId, failureKey, followRenames, type KeyOf, split } from './identity.ts';
import { findMissing, type Missing } from './missing.ts';
import { casesOf, doubtOf, isRed, isTest, ranNoTests, testsRun } from './runs.ts';
import { type Bend, findBends } from './weakened.ts';

/** What all the runs of one check show together. */
export interface Comparison extends Failures {
  evidence: CheckEvidence;
  last: CheckRun;
  missing: Missing;
  bends: Bend[];
  /** Fails on the old code and passes on the new. A check that names no tests stands here as one. */
  fixed: TestCase[];
  /** Red in only one of the two runs on the base. */
  flakyOnBase: TestCase[];
}

const NOTHING_MISSING: Missing = { tests: [], unnamed: 0 };

/** Those of `failures`, seen in `before`, that `last` shows to pass. */
function nowPassing(failures: TestCase[], before: CheckRun, last: CheckRun, missing: Missing): TestCase[] {
  if (doubtOf(last) !== null || ranNoTests(last)) return [];
  const newlyPassed = split(casesOf(last, 'passed'), casesOf(before, 'passed'), byId).only;
  const seenToPass = new Set(split(failures, newlyPassed, byId).shared);
  const nothingVanished = last.reading !== null && missing.tests.length === 0 && missing.unnamed === 0;
  const morePass = (last.reading?.counts?.passed ?? Infinity) > (before.reading?.counts?.passed ?? 0);
  return failures.filter((test) => {
    if (!isTest(test) || seenToPass.has(test)) return true;
    return nothingVanished && morePass && (test.placeholder || !last.reading?.namesPasses);
  });
}

function findFixes(redRuns: CheckRun[], evidence: CheckEvidence, last: CheckRun, missing: Missing, keyOf: KeyOf) {
  const [before] = redRuns;
  if (!before || ranNoTests(before)) return [];
  const stillSeen = evidence.tries.flatMap((run) => casesOf(run, 'failed'));
  const named = nowPassing(split(alwaysFailing(redRuns, keyOf), stillSeen, keyOf).only, before, last, missing);
  const wholeCheck =
    redRuns.every((run) => casesOf(run, 'failed').length === 0 || run.reading?.doubt) &&
    !evidence.tries.some(isRed) &&
    testsRun(last) !== 0 &&
    missing.tests.length + missing.unnamed === 0;
  return named.length || !wholeCheck ? named : [{ id: evidence.command, status: 'failed', kind: 'test' } as const];
}

export function compareCheck(measured: CheckEvidence, last: CheckRun, files: FileChange[], edits: Edit[]): Comparison {
  const renamed = (runs: CheckRun[]) => runs.filter((run) => !run.notFound).map((run) => followRenames(run, files));
  const base = renamed(measured.base);
  const evidence = { ...measured, oldChecks: renamed(measured.oldChecks), oldTests: renamed(measured.oldTests) };
  const keyOf = failureKey([...base, ...evidence.tries], files);

  const failures = sortFailures(base, evidence.tries, last, keyOf);
  const reference = base[0] ?? evidence.oldChecks[0];
  const missing = reference && doubtOf(last) === null ? findMissing(reference, last, edits) : NOTHING_MISSING;
  const bends = findBends(evidence, last, edits, keyOf);

  const failedOnBase = base.flatMap((run) => casesOf(run, 'failed'));
  const steady = new Set(failures.old.map(keyOf));
  const flakyOnBase = base.length > 1 ? failedOnBase.filter((test) => !steady.has(keyOf(test))) : [];
  const unsteady = new Set(flakyOnBase.map(byId));
  const fixes = [isSteadilyRed(base) ? base : [], evidence.newTestsOnOldCode.filter(isRed)]
    .flatMap((redRuns) => findFixes(redRuns, evidence, last, missing, keyOf))
    .filter(({ id }) => !unsteady.has(id));
  const bentTests = bends.flatMap(({ tests }) => tests);
  const fixed = bends.some(({ tests }) => tests.length === 0) ? [] : split(fixes, bentTests, byId).only;

  return { ...failures, evidence, last, missing, bends, fixed, flakyOnBase };
}

export function compareChecks(checks: CheckEvidence[], files: FileChange[], edits: Edit[]): Comparison[] {
  return checks.flatMap((evidence) => {
    const last = evidence.tries.at(-1);
    return last ? [compareCheck(evidence, last, files, edits)] : [];
  });
}
