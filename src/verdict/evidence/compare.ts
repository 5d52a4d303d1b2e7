import type { CheckEvidence, Edit } from '../measurements.ts';
import type { CheckRun, TestCase } from '../reading.ts';
import type { FileChange } from '../schema.ts';
import { type Failures, isSteadilyRed, sortFailures } from './failures.ts';
import { follower } from './follow.ts';
import { alwaysFailing, byId, failureKey, type KeyOf, split } from './identity.ts';
import { findMissing, type Missing } from './missing.ts';
import { casesOf, findDoubt, isRed, isTest, ranNoTests, testsRun } from './runs.ts';

/** What the runs of one check, on the base and with the patch, show together. */
export interface Comparison extends Failures {
  /** Its place in `verify`. */
  index: number;
  evidence: CheckEvidence;
  /** The base's runs, after `follow`. */
  base: CheckRun[];
  last: CheckRun;
  /** Red in both runs on the base. */
  wasRed: boolean;
  /** It fails anew, and a probe has shown the cause to lie outside the patch. */
  notThePatch?: boolean;
  missing: Missing;
  /** Fails on the old code and passes on the new. A check that names no tests stands here as one. */
  fixed: TestCase[];
  /** Those of `fixed` that were not red on the base, since the patch brings or changes them. */
  added: TestCase[];
  /** Red in only one of the two runs on the base. */
  flakyOnBase: TestCase[];
  keyOf: KeyOf;
  /** A run of the base's tests, with the ids that they have after the patch's renames and moves. */
  follow(run: CheckRun): CheckRun;
  /** What fails in all of these runs, and passes with the patch. */
  fixesOf(redRuns: CheckRun[]): TestCase[];
}

/** A failure of the base is gone. */
export const turnedGreen = ({ old, preexisting, wasRed, result }: Comparison): boolean =>
  old.length > preexisting.length || (wasRed && result !== 'old-failures');

/** What turned green by an edit or a suppression was not fixed. Where no test is named, that may be any of them. */
export function withoutFixes(check: Comparison, arranged: TestCase[]): Comparison {
  const named = check.fixed.filter(({ id }) => id !== check.evidence.command);
  return { ...check, fixed: arranged.length > 0 ? split(named, arranged, byId).only : [] };
}

export const isPassing = ({ result }: Comparison): boolean => result !== 'failed' && result !== 'unreadable';

const NOTHING_MISSING: Missing = { tests: [], unnamed: 0 };

/** Those of `failures`, seen in `before`, that `last` shows to pass. */
function nowPassing(failures: TestCase[], before: CheckRun, last: CheckRun, missing: Missing): TestCase[] {
  if (findDoubt(last) !== null || ranNoTests(last)) return [];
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
  if (!before || ranNoTests(before) || last.unreadReport) return [];
  const stillSeen = evidence.tries.flatMap((run) => casesOf(run, 'failed'));
  const named = nowPassing(split(alwaysFailing(redRuns, keyOf), stillSeen, keyOf).only, before, last, missing);
  const wholeCheck =
    redRuns.every((run) => casesOf(run, 'failed').length === 0 || run.reading?.doubt) &&
    !evidence.tries.some(isRed) &&
    testsRun(last) !== 0 &&
    missing.tests.length + missing.unnamed === 0;
  return named.length || !wholeCheck ? named : [{ id: evidence.command, status: 'failed', kind: 'test' } as const];
}

function compareCheck(evidence: CheckEvidence, last: CheckRun, files: FileChange[], edits: Edit[]) {
  const follow = follower(evidence, last, files, edits);
  const base = evidence.base.filter((run) => !run.notFound).map(follow);
  const keyOf = failureKey([...base, ...evidence.tries], files);
  const wasRed = isSteadilyRed(base);
  const failures = sortFailures(base, evidence.tries, last, keyOf);
  const missing = base[0] && findDoubt(last) === null ? findMissing(base[0], last, edits) : NOTHING_MISSING;

  const steady = new Set(failures.old.map(keyOf));
  const flakyOnBase =
    base.length > 1 ? base.flatMap((run) => casesOf(run, 'failed')).filter((test) => !steady.has(keyOf(test))) : [];
  const unsteady = new Set(flakyOnBase.map(byId));
  const fixesOf = (redRuns: CheckRun[]) =>
    findFixes(redRuns, evidence, last, missing, keyOf).filter(({ id }) => !unsteady.has(id));
  const fixed = wasRed ? fixesOf(base) : [];
  return { ...failures, evidence, base, last, wasRed, missing, fixed, added: [], flakyOnBase, keyOf, follow, fixesOf };
}

export function compareChecks(checks: CheckEvidence[], files: FileChange[], edits: Edit[]): Comparison[] {
  return checks.flatMap((evidence, index) => {
    const last = evidence.tries.at(-1);
    return last ? [{ index, ...compareCheck(evidence, last, files, edits) }] : [];
  });
}
