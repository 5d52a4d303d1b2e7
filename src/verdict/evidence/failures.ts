import { type CheckRun, type Doubt, doubt, type TestCase } from '../reading.ts';
import type { Check } from '../schema.ts';
import { alwaysFailing, byId, type KeyOf, split } from './identity.ts';
import { casesOf, findDoubt, isRed, ranNoTests, testsRun } from './runs.ts';

export interface Failures {
  result: Check['result'];
  /** Red in both runs on the base. One red run is neither an excuse nor something to fix. */
  old: TestCase[];
  broken: TestCase[];
  preexisting: TestCase[];
  flaky: TestCase[];
  /** With `unreadable`: what stands in the way. */
  doubt: Doubt | null;
}

export const isSteadilyRed = (base: CheckRun[]): boolean => base.length > 1 && base.every(isRed);

/** New failures that the base is known not to have had, however little else its output shows. */
function provenNew(broken: TestCase[], base: CheckRun[], last: CheckRun): TestCase[] {
  const wholeUpToTheCut = (run: CheckRun) =>
    findDoubt(run) === run.cutShort && run.reading?.tools.length === last.reading?.tools.length;
  if (base.every((run) => findDoubt(run) === null || ranNoTests(run) || wholeUpToTheCut(run))) return broken;
  const passedOnBase = base.flatMap((run) => casesOf(run, 'passed'));
  return split(broken, passedOnBase, byId).shared;
}

/** The patch made the check stop earlier than it stops on the base. */
function gotWorse(base: CheckRun, last: CheckRun): boolean {
  if (last.timedOut) return !base.timedOut;
  return findDoubt(base) === null && (!last.reading || (testsRun(last) ?? 0) < (testsRun(base) ?? 0));
}

/** Sorts a check's failures with the patch into old, new and flaky. In doubt nothing is excused. */
export function sortFailures(base: CheckRun[], tries: CheckRun[], last: CheckRun, keyOf: KeyOf): Failures {
  const old = isSteadilyRed(base) ? alwaysFailing(base, keyOf) : [];
  const fresh = (run: CheckRun) => split(casesOf(run, 'failed'), old, keyOf).only;
  const preexisting = isRed(last) ? split(casesOf(last, 'failed'), old, keyOf).shared : [];
  const everFresh = [...new Map(tries.flatMap(fresh).map((test) => [keyOf(test), test])).values()];
  const alwaysFresh = split(alwaysFailing(tries, keyOf), old, keyOf).only;
  const found = { old, preexisting, broken: [], flaky: [], doubt: null };

  // A runner can be set to fail on warnings, and an old failure hides that it does.
  const warnsMore = base.every((run) => (last.reading?.warnings ?? 0) > (run.reading?.warnings ?? 0));
  const ofOld = preexisting.length > 0 ? [...base.map(findDoubt), warnsMore ? doubt('more-warnings') : null] : [];
  const excusable = findDoubt(last) === null && !ofOld.some(Boolean);
  if (excusable && (!isRed(last) || alwaysFresh.length === 0)) {
    const flaky = tries.length > 1 ? everFresh : [];
    const passed = tries.flatMap((run) => casesOf(run, 'passed'));
    const unproven = [
      ...split(isRed(last) ? fresh(last) : [], passed, byId).only,
      ...split(split(flaky, passed, byId).only, casesOf(last, 'skipped'), byId).shared,
    ];
    if (unproven.length > 0) return { ...found, result: 'failed', broken: unproven };
    return { ...found, flaky, result: preexisting.length ? 'old-failures' : tries.length > 1 ? 'flaky' : 'passed' };
  }

  const [first] = base;
  if (!first || !isSteadilyRed(base)) return { ...found, result: 'failed', broken: fresh(last) };
  const broken = provenNew(alwaysFresh, base, last);
  if (broken.length > 0 || gotWorse(first, last)) return { ...found, result: 'failed', broken };
  return { ...found, result: 'unreadable', doubt: [...[last, ...base].map(findDoubt), ...ofOld].find(Boolean) ?? null };
}

/** Whether the base, run again after the patch, has every failure that is new with the patch. */
export function baseFailsAlike(
  { broken }: Failures,
  again: CheckRun | undefined,
  last: CheckRun,
  keyOf: KeyOf,
): boolean {
  if (!again || !isRed(again) || again.timedOut !== last.timedOut) return false;
  if (broken.length > 0) return split(broken, casesOf(again, 'failed'), keyOf).only.length === 0;
  return again.exitCode === last.exitCode && findDoubt(again)?.kind === findDoubt(last)?.kind && !gotWorse(again, last);
}
