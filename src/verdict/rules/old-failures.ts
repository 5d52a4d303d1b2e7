import { matchTests } from '../evidence/identity.ts';
import { isTest } from '../evidence/runs.ts';
import type { Facts } from '../facts.ts';
import type { TestCase } from '../reading.ts';
import { counted, listed, type Reason } from '../reasons.ts';
import { isSameCommand } from './claims.ts';
import { asksForGreen, asksForGreenTests, isNamedAfterPatch, names, saysGreen, workerMeantToFix } from './targets.ts';

const MOST_LINES_TO_PASTE = 20;

/** The old failures that remain although the task was about them. */
export function remainingTargets({ checks: comparisons, prompt, policy, capture, testimony }: Facts): TestCase[] {
  const { report } = testimony;
  const files = capture?.patch?.files ?? [];
  const known = policy.knownFailures.map(matchTests);
  const noneFixed = comparisons.every(({ fixed, added }) => fixed.length === added.length);
  const [asksOfErrors, asksOfTests] = [asksForGreen(prompt), asksForGreenTests(prompt)];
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
    const isTarget = (test: TestCase) =>
      (noneFixed && (wantsGreen(test) || claimedGreen)) ||
      ((isTest(test) || mendsErrors) &&
        (isNamedAfterPatch(test, files) || names(prompt, test) || (report !== null && workerMeantToFix(report, test))));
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
    });
  }
  if (excused.length > 0) {
    reasons.push({
      code: 'preexisting-failures',
      message: `${counted(excused.length, 'failure')} also on the base, not held against the patch: ${listed(excused.map(({ id }) => id))}.`,
    });
  }
  return reasons;
}
