import type { Comparison } from '../evidence/compare.ts';
import { isRed } from '../evidence/runs.ts';
import type { Facts } from '../facts.ts';
import type { Measurements } from '../measurements.ts';
import type { CheckRun } from '../reading.ts';
import { counted, listed, type Reason, weightOf } from '../reasons.ts';
import { NO_TESTIMONY } from '../report.ts';
import type { Check, Verification } from '../schema.ts';
import { blindReasons, checkReasons, flakyIds, idsOf, mustPassReasons, setupReasons } from './checks.ts';
import { newTestsNotRunReasons, relianceReasons, silencedReasons, weakenedReasons } from './edits.ts';
import { oldFailureReasons, remainingTargets } from './old-failures.ts';
import { removedTestReasons } from './removed-tests.ts';

const MOST_TESTS_LISTED = 5000;

function describeRun({ exitCode, timedOut, durationMs, log, reading }: CheckRun): Check['tries'][number] {
  return { exitCode, timedOut, durationMs, log, counts: reading?.counts ?? null };
}

function describeCheck({ evidence, last, result }: Comparison): Check {
  return {
    command: evidence.command,
    ...describeRun(last),
    result,
    base: evidence.base[0] ? describeRun(evidence.base[0]) : null,
    tries: evidence.tries.map(describeRun),
    tail: isRed(last) ? last.tail : null,
  };
}

function proofOf(comparisons: Comparison[], isClean: boolean): Verification['proof'] {
  if (comparisons.some(({ fixed }) => fixed.length > 0)) return 'fix-shown';
  const passedAnyway = ({ evidence: { base }, result }: Comparison) =>
    result === 'old-failures' || base.some((run) => !isRed(run));
  return isClean && comparisons.length > 0 && comparisons.every(passedAnyway) ? 'no-regressions' : 'none';
}

/** What the checks showed, and the reasons that follow. */
export function weighMeasurements(
  facts: Facts,
  measurements: Measurements,
  comparisons: Comparison[],
): { verification: Verification; reasons: Reason[] } {
  const { setupFailure, edits, changedByChecks } = measurements;
  const measured: Reason[] = [
    ...setupReasons(measurements),
    ...comparisons.flatMap(checkReasons),
    ...blindReasons(comparisons, measurements),
    ...mustPassReasons(comparisons, setupFailure ? [] : facts.policy.mustPass),
    ...comparisons.flatMap(relianceReasons),
    ...silencedReasons(comparisons, measurements.suppressions),
    ...removedTestReasons(comparisons, facts),
    ...weakenedReasons(measurements.testChanges),
    ...newTestsNotRunReasons(comparisons, measurements),
  ];
  const reasons = [...measured, ...oldFailureReasons(comparisons, remainingTargets(comparisons, facts))];
  // The worker's words can lower the outcome, but are no part of what was measured.
  const unmet = remainingTargets(comparisons, { ...facts, testimony: NO_TESTIMONY });
  const isClean = unmet.length === 0 && measured.every((reason) => weightOf(reason) === 'note');
  if (changedByChecks.length > 0) {
    const message = `The checks themselves changed ${listed(changedByChecks)}. Those changes are not in the patch.`;
    reasons.push({ code: 'checks-changed-files', message });
  }

  const all = (pick: (comparison: Comparison) => string[]) =>
    [...new Set(comparisons.flatMap(pick))].slice(0, MOST_TESTS_LISTED);
  const blamed = new Set(comparisons.flatMap(({ reliances }) => reliances.flatMap(({ paths }) => paths)));
  for (const { path } of measurements.testChanges.weakened) blamed.add(path);
  const verification: Verification = {
    proof: proofOf(comparisons, isClean),
    checks: comparisons.map(describeCheck),
    tests: {
      fixed: all(({ fixed }) => idsOf(fixed)),
      added: all(({ added }) => idsOf(added)),
      broken: all(({ broken, environmentChanged }) => (environmentChanged ? [] : idsOf(broken))),
      preexisting: all(({ preexisting }) => idsOf(preexisting)),
      flaky: all(flakyIds),
      missing: all(({ missing, evidence }) => [
        ...idsOf(missing.tests),
        ...(missing.unnamed ? [`${counted(missing.unnamed, 'unnamed test')} of ${evidence.command}`] : []),
      ]),
    },
    edits: edits.filter(({ path }) => blamed.has(path)).map(({ kind, path, diff }) => ({ kind, path, diff })),
  };
  return { verification, reasons };
}
