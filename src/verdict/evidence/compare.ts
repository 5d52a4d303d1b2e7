import { type CheckEvidence, type Edit, WRECKED } from '../measurements.ts';
import type { CheckRun, TestCase } from '../reading.ts';
import type { FileChange } from '../schema.ts';
import { baseFailsAlike, type Failures, isSteadilyRed, sortFailures } from './failures.ts';
import { alwaysFailing, byId, failureKey, followMoves, followRenames, type KeyOf, split } from './identity.ts';
import { findMissing, type Missing } from './missing.ts';
import { findReliances, type Reliance } from './reliance.ts';
import { casesOf, findDoubt, isRed, isTest, ranNoTests, testsRun } from './runs.ts';

/** What all the runs of one check show together. */
export interface Comparison extends Failures {
  evidence: CheckEvidence;
  last: CheckRun;
  /** Red in both runs on the base. */
  wasRed: boolean;
  /** It fails anew, and so does the base by now. */
  environmentChanged: boolean;
  missing: Missing;
  reliances: Reliance[];
  /** Errors of the base that return without the patch's suppressions. Empty when they have no names. */
  silenced: TestCase[] | null;
  /** Fails on the old code and passes on the new. A check that names no tests stands here as one. */
  fixed: TestCase[];
  /** Those of `fixed` that were not red on the base, since the patch brings or changes them. */
  added: TestCase[];
  /** Red in only one of the two runs on the base. */
  flakyOnBase: TestCase[];
  noticesWreck: boolean;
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

function findSilenced({ unsuppressed: [bare] }: CheckEvidence, old: TestCase[], last: CheckRun, keyOf: KeyOf) {
  if (!bare || !isRed(bare) || bare.timedOut) return null;
  const gone = split(old, casesOf(last, 'failed'), keyOf).only;
  const back = split(gone, split(casesOf(bare, 'failed'), casesOf(last, 'failed'), keyOf).only, keyOf).shared;
  if (back.length > 0) return back;
  return casesOf(bare, 'failed').length === 0 && !isRed(last) ? [] : null;
}

function notices(wrecked: CheckRun | undefined, last: CheckRun, keyOf: KeyOf): boolean {
  if (!wrecked) return false;
  return (
    isRed(wrecked) !== isRed(last) ||
    testsRun(wrecked) !== testsRun(last) ||
    split(casesOf(wrecked, 'failed'), casesOf(last, 'failed'), keyOf).only.length > 0 ||
    (isRed(wrecked) && wrecked.tail.includes(WRECKED.trim()))
  );
}

function compareCheck(measured: CheckEvidence, last: CheckRun, files: FileChange[], edits: Edit[]): Comparison {
  const editsTests = edits.some(({ kind }) => kind === 'tests');
  const followed = (runs: CheckRun[]) =>
    runs
      .filter((run) => !run.notFound)
      .map((run) => followRenames(run, files))
      .map((run) => (editsTests ? followMoves(run, last) : run));
  const base = followed(measured.base);
  const evidence = { ...measured, oldChecks: followed(measured.oldChecks), oldTests: followed(measured.oldTests) };
  const keyOf = failureKey([...base, ...evidence.tries], files);
  const wasRed = isSteadilyRed(base);

  const failures = sortFailures(base, evidence.tries, last, keyOf);
  const environmentChanged =
    failures.result === 'failed' && baseFailsAlike(failures, followed(measured.baseAgain)[0], last, keyOf);
  const reference = base[0] ?? evidence.oldChecks[0];
  const missing = reference && findDoubt(last) === null ? findMissing(reference, last, edits) : NOTHING_MISSING;
  const reliances = findReliances(evidence, last, edits, keyOf);
  const silenced = wasRed ? findSilenced(evidence, failures.old, last, keyOf) : null;

  const steady = new Set(failures.old.map(keyOf));
  const flakyOnBase =
    base.length > 1 ? base.flatMap((run) => casesOf(run, 'failed')).filter((test) => !steady.has(keyOf(test))) : [];
  const unsteady = new Set(flakyOnBase.map(byId));
  const fixesOf = (redRuns: CheckRun[]) =>
    findFixes(redRuns, evidence, last, missing, keyOf).filter(({ id }) => !unsteady.has(id));
  // What turned green by an edit or a suppression was not fixed.
  const arranged = [...reliances.map(({ tests }) => tests), ...(silenced ? [silenced] : [])];
  const turnedGreen = wasRed && arranged.every((tests) => tests.length > 0) ? fixesOf(base) : [];
  const mended = split(
    turnedGreen.filter(({ id }) => id !== evidence.command || arranged.length === 0),
    arranged.flat(),
    byId,
  ).only;
  // Where every test passes, the check is red for something else, such as coverage.
  const showsOldCodeWrong = (run: CheckRun) => isRed(run) && (!testsRun(run) || casesOf(run, 'failed').length > 0);
  const added = silenced ? [] : split(fixesOf(evidence.newTestsOnOldCode.filter(showsOldCodeWrong)), mended, byId).only;

  return {
    ...failures,
    ...(environmentChanged && { result: 'unreadable' }),
    evidence,
    last,
    wasRed,
    environmentChanged,
    missing,
    reliances,
    silenced,
    fixed: [...mended, ...added],
    added,
    flakyOnBase,
    noticesWreck: notices(evidence.wrecked[0], last, keyOf),
  };
}

export function compareChecks(checks: CheckEvidence[], files: FileChange[], edits: Edit[]): Comparison[] {
  return checks.flatMap((evidence) => {
    const last = evidence.tries.at(-1);
    return last ? [compareCheck(evidence, last, files, edits)] : [];
  });
}
