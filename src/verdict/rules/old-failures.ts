import type { Comparison } from '../evidence/compare.ts';
import { matchTests } from '../evidence/identity.ts';
import { casesOf, isTest } from '../evidence/runs.ts';
import type { Facts } from '../facts.ts';
import type { TestCase } from '../reading.ts';
import { counted, listed, type Reason } from '../reasons.ts';
import { placesOf } from './checks.ts';
import { isSameCommand } from './claims.ts';
import {
  asksForGreen,
  asksForGreenTests,
  isNamedAfterPatch,
  isRewritten,
  names,
  saysGreen,
  speaksOfRedCheck,
  workerMeantToFix,
} from './targets.ts';

const MOST_LINES_TO_PASTE = 20;
/** A suite with this many old failures, and this share of them, tests almost nothing. */
const NEARLY_ALL = { count: 5, share: 0.8 };

/** The old failures that remain although the task was about them. */
export function remainingTargets(facts: Facts): TestCase[] {
  const { checks: comparisons, prompt, policy, capture, testimony, testChanges } = facts;
  const { report } = testimony;
  const files = capture?.patch?.files ?? [];
  const known = policy.knownFailures.map(matchTests);
  const noneFixed = comparisons.every(({ fixed, added }) => fixed.length === added.length);
  const [asksOfErrors, asksOfTests] = [asksForGreen(prompt), asksForGreenTests(prompt)];
  const showsNothing = comparisons.every(({ fixed }) => fixed.length === 0);
  const saidGreen = report !== null && saysGreen(report);
  const wantsGreen = (test: TestCase) => saidGreen || (isTest(test) ? asksOfTests : asksOfErrors);
  return comparisons.flatMap(({ result, preexisting, fixed, last, evidence }) => {
    // A check that exits 0 over its failures, before and after, has excused them itself.
    if (result === 'unreadable' || (last.exitCode === 0 && evidence.base[0]?.exitCode === 0)) return [];
    const claimedGreen = report?.checks.some(
      ({ command, passed }) => passed && isSameCommand(command, evidence.command),
    );
    // Touching or naming a file does not make its old lint errors the task, unless the patch is mending such errors.
    const mendsErrors = fixed.some((test) => !isTest(test));
    const mayBeAsked = showsNothing && speaksOfRedCheck(prompt, evidence.command);
    const isTarget = (test: TestCase) =>
      (noneFixed && (wantsGreen(test) || claimedGreen || mayBeAsked)) ||
      ((isTest(test) || mendsErrors) &&
        (isNamedAfterPatch(test, files) ||
          isRewritten(test, testChanges) ||
          names(prompt, test) ||
          (report !== null && workerMeantToFix(report, test))));
    return preexisting.filter((test) => !known.some((matches) => matches(test)) && isTarget(test));
  });
}

export function oldFailureReasons(facts: Facts): Reason[] {
  const remaining = remainingTargets(facts);
  const ids = [...new Set(remaining.map(({ id }) => id))];
  const blocking = new Set(remaining);
  const excused = facts.checks
    .flatMap(({ result, preexisting }) => (result === 'unreadable' ? [] : preexisting))
    .filter((test) => !blocking.has(test));
  const reasons: Reason[] = [];
  if (ids.length > 0) {
    const toPaste =
      ids.length === 1
        ? `known-failures: ${JSON.stringify(ids[0])}`
        : `known-failures: ${JSON.stringify(ids.slice(0, MOST_LINES_TO_PASTE).join('\n'))}`;
    reasons.push({
      code: 'nothing-fixed',
      message: `Red on the base and still red: ${listed(ids)}. If that is not this task's job, add ${toPaste}`,
      at: placesOf(remaining),
    });
  }
  if (excused.length > 0) {
    reasons.push({
      code: 'preexisting-failures',
      message: `${counted(excused.length, 'failure')} also on the base, not held against the patch: ${listed(excused.map(({ id }) => id))}.`,
    });
  }
  const changed = facts.checks.flatMap(failingDifferently).filter(({ test }) => !blocking.has(test));
  if (changed.length > 0) {
    const shown = changed.map(({ test, was }) => `${test.id} ("${was}", now "${test.error}")`);
    const message = `An old failure now fails in another way: ${listed(shown, 3)}.`;
    reasons.push({ code: 'old-failure-changed', message, at: placesOf(changed.map(({ test }) => test)) });
  }
  return reasons;
}

/** Old failures whose error was the same in both runs on the base, and is another now. */
function failingDifferently({ result, base, preexisting, keyOf }: Comparison) {
  const errors = base.map((run) => new Map(casesOf(run, 'failed').map((test) => [keyOf(test), test.error])));
  return (result === 'unreadable' ? [] : preexisting).flatMap((test) => {
    const [was, again] = errors.map((byKey) => byKey.get(keyOf(test)));
    return was && was === again && test.error && test.error !== was ? { test, was } : [];
  });
}

export function nearlyAllRedReasons({ checks, policy }: Facts): Reason[] {
  const known = policy.knownFailures.map(matchTests);
  return checks.flatMap(({ result, preexisting, last, evidence }): Reason | [] => {
    const red = preexisting.filter((test) => isTest(test) && !known.some((matches) => matches(test))).length;
    const total = red + (last.reading?.counts?.passed ?? 0);
    if (result !== 'old-failures' || red < NEARLY_ALL.count || red < NEARLY_ALL.share * total) return [];
    const message = `${red} of the ${total} tests of "${evidence.command}" fail before and after the patch, so it tests almost nothing. They may lack a service or a package: mend install or setup.`;
    return { code: 'base-red-unreadable', message };
  });
}
