import type { Comparison } from '../evidence/compare.ts';
import { matchTests } from '../evidence/identity.ts';
import { isTest } from '../evidence/runs.ts';
import type { Policy } from '../facts.ts';
import type { TestCase } from '../reading.ts';
import { counted, listed, type Reason } from '../reasons.ts';
import type { FileChange } from '../schema.ts';
import { namedAfter } from '../test-files.ts';

const MOST_LINES_TO_PASTE = 20;

/** In a file that the patch changes, or named after one. A JUnit class name stands in for a missing file. */
export function isEvidentTarget({ id, file }: TestCase, files: FileChange[]): boolean {
  const names = file ? [file] : id.split(/ > |::|\./);
  return files.some(({ path }) => {
    const extension = file ? '' : path.slice(path.lastIndexOf('.'));
    return path === file || names.some((name) => namedAfter(name + extension, path));
  });
}

/** Old failures that nothing excuses. */
export function unexcused(comparisons: Comparison[], files: FileChange[], policy: Policy): TestCase[] {
  const known = policy.knownFailures.map(matchTests);
  const fixShown = comparisons.some(({ fixed }) => fixed.length > 0);
  return comparisons.flatMap(({ result, preexisting, fixed, last, evidence }) => {
    // A check that exits 0 over its failures, before and after, has excused them itself.
    if (result === 'unreadable' || (last.exitCode === 0 && evidence.base[0]?.exitCode === 0)) return [];
    // Touching a file does not make its old lint errors the task, unless the patch is mending such errors.
    const mayBeTarget = (test: TestCase) => isTest(test) || fixed.some((other) => !isTest(other));
    return preexisting.filter(
      (test) =>
        !known.some((matches) => matches(test)) && (!fixShown || (mayBeTarget(test) && isEvidentTarget(test, files))),
    );
  });
}

export function oldFailureReasons(comparisons: Comparison[], remaining: TestCase[]): Reason[] {
  const ids = [...new Set(remaining.map(({ id }) => id))];
  const blocking = new Set(remaining);
  const excused = comparisons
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
