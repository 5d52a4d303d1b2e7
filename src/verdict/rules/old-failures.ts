import type { Comparison } from '../evidence/compare.ts';
import { matchTests } from '../evidence/identity.ts';
import { casesOf, isTest } from '../evidence/runs.ts';
import type { Facts } from '../facts.ts';
import type { TestCase } from '../reading.ts';
import { counted, listed, type Reason, reasonIf } from '../reasons.ts';
import { idsOf, placesOf } from './checks.ts';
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

/** Nothing is known of the old failures of a check that cannot be read. */
const oldFailuresOf = ({ result, preexisting }: Comparison) => (result === 'unreadable' ? [] : preexisting);

export function oldFailureReasons(facts: Facts): Reason[] {
  const remaining = remainingTargets(facts);
  const [ids, blocking] = [idsOf(remaining), new Set(remaining)];
  const toPaste = `known-failures: ${JSON.stringify(ids.slice(0, MOST_LINES_TO_PASTE).join('\n'))}`;
  const stillRed = `Red on the base and still red: ${listed(ids)}. If that is not this task's job, add ${toPaste}`;

  const excused = facts.checks.flatMap(oldFailuresOf).filter((test) => !blocking.has(test));
  const notHeld = `${counted(excused.length, 'failure')} also on the base, not held against the patch: ${listed(excused.map(({ id }) => id))}.`;

  const changed = facts.checks.flatMap(failingDifferently).filter(({ test }) => !blocking.has(test));
  const shown = changed.map(({ test, was }) => `${test.id} ("${was}", now "${test.error}")`);
  const differs = `An old failure now fails in another way: ${listed(shown, 3)}.`;
  return [
    ...reasonIf(ids.length, 'nothing-fixed', stillRed, placesOf(remaining)),
    ...reasonIf(excused.length, 'preexisting-failures', notHeld),
    ...reasonIf(changed.length, 'old-failure-changed', differs, placesOf(changed.map(({ test }) => test))),
  ];
}

/** Old failures whose error was the same in both runs on the base, and is another now. */
function failingDifferently(check: Comparison) {
  const { base, keyOf } = check;
  const errors = base.map((run) => new Map(casesOf(run, 'failed').map((test) => [keyOf(test), test.error])));
  return oldFailuresOf(check).flatMap((test) => {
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
