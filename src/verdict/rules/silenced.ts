// Whether a check is green only because the patch makes it look away. `bare` is its run without what may do that.
import type { Comparison } from '../evidence/compare.ts';
import { byId, split, titleOf } from '../evidence/identity.ts';
import { casesOf, findDoubt, isRed, isTest } from '../evidence/runs.ts';
import type { Facts } from '../facts.ts';
import type { RunsByCheck, Suppression } from '../measurements.ts';
import type { CheckRun, TestCase } from '../reading.ts';
import { listed, type Reason } from '../reasons.ts';
import { idsOf } from './checks.ts';
import { placesOf } from './edits.ts';

export const isInFile = (path: string, { file = path }: TestCase): boolean => `/${path}`.endsWith(`/${file}`);

/** Errors of the base that return in `bare`. Empty when they have no names. */
export function silencedErrors({ wasRed, old, last, keyOf }: Comparison, bare?: CheckRun): TestCase[] | null {
  if (!wasRed || !bare || !isRed(bare) || bare.timedOut) return null;
  const gone = split(old, casesOf(last, 'failed'), keyOf).only;
  const back = split(gone, split(casesOf(bare, 'failed'), casesOf(last, 'failed'), keyOf).only, keyOf).shared;
  if (back.length > 0) return back;
  return casesOf(bare, 'failed').length === 0 && !isRed(last) ? [] : null;
}

/** The suppressions without which this check fails. Those of single lines of new code count only for an old error. */
function guiltyOf(check: Comparison, bare: CheckRun | undefined, { suppressions, testChanges }: Facts): Suppression[] {
  if (!bare || !isRed(bare) || bare.timedOut) return [];
  const [{ last }, silenced] = [check, silencedErrors(check, bare)];
  const hidden = silenced ?? split(casesOf(bare, 'failed'), casesOf(last, 'failed'), byId).only;
  const ofNewCode = suppressions.filter(({ covers }) => covers === 'new-code');
  const broad = suppressions.filter(({ covers }) => covers !== 'new-code');
  const newTitles = new Set(testChanges.added.map(({ title }) => title));
  function holds({ path, covers }: Suppression, error: TestCase): boolean {
    // A new test may need a matcher that the patch adds.
    if (covers === 'assertion') return isTest(error) && !newTitles.has(titleOf(error));
    return covers === 'exit' || isInFile(path, error);
  }
  if (silenced) {
    const near = suppressions.filter((one) => hidden.some((error) => holds(one, error)));
    return [near, broad, suppressions].find((some) => some.length > 0) ?? [];
  }
  if (hidden.length === 0) {
    const canTell = findDoubt(bare) !== null && !isRed(last);
    return broad.filter(({ covers }) => canTell && (covers !== 'old-code' || ofNewCode.length === 0));
  }
  const isOnNewCode = (error: TestCase) =>
    ofNewCode.some((one) => holds(one, error) && Math.abs((error.line ?? one.line) - one.line) <= 2);
  return broad.filter((one) => hidden.some((error) => holds(one, error) && !isOnNewCode(error)));
}

const describe = ({ path, line, text }: Suppression): string => `${path}:${line} (${text})`;

export function silencedReason({ evidence }: Comparison, guilty: Suppression[], errors: TestCase[]): Reason[] {
  if (guilty.length === 0) return [];
  const returning = errors.length > 0 ? ` Without it these return: ${listed(idsOf(errors))}.` : '';
  const message = `"${evidence.command}" is silenced by ${listed(guilty.map(describe), 3)}.${returning}`;
  return [{ code: 'errors-silenced', message, at: placesOf(guilty) }];
}

export function silencedReasons(runs: RunsByCheck, facts: Facts): Reason[] {
  const reasons = facts.checks.flatMap((check) => {
    const bare = runs[check.index]?.[0];
    return silencedReason(check, guiltyOf(check, bare, facts), silencedErrors(check, bare) ?? []);
  });
  const exempt = facts.suppressions.filter(({ covers }) => covers === 'old-file');
  if (reasons.length > 0 || exempt.length === 0) return reasons;
  const message = `A whole file is newly exempt from checking: ${listed(exempt.map(describe), 3)}.`;
  return [{ code: 'errors-silenced', message, at: placesOf(exempt) }];
}
