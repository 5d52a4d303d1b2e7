import type { Comparison } from '../evidence/compare.ts';
import { isRed } from '../evidence/runs.ts';
import type { Facts } from '../facts.ts';
import type { Measurements } from '../measurements.ts';
import type { CheckRun } from '../reading.ts';
import { counted, listed, type Reason, WEIGHTS } from '../reasons.ts';
import type { Check, Verification } from '../schema.ts';
import { checkReasons, flakyIds, idsOf, mustPassReasons } from './checks.ts';
import { oldFailureReasons, unexcused } from './old-failures.ts';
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

function proofOf(comparisons: Comparison[], reasons: Reason[]): Verification['proof'] {
  if (comparisons.some(({ fixed }) => fixed.length > 0)) return 'fix-shown';
  const passedAnyway = ({ evidence: { base }, result }: Comparison) =>
    result === 'old-failures' || base.some((run) => !isRed(run));
  const clean = reasons.every(({ code }) => WEIGHTS[code] === 'note');
  return clean && comparisons.length > 0 && comparisons.every(passedAnyway) ? 'no-regressions' : 'none';
}

/** What the checks showed, and the reasons that follow. */
export function weighMeasurements(
  facts: Facts,
  { setupFailure, edits, changedByChecks }: Measurements,
  comparisons: Comparison[],
): { verification: Verification; reasons: Reason[] } {
  const files = facts.capture?.patch?.files ?? [];
  const reasons: Reason[] = [
    ...comparisons.flatMap((comparison) => checkReasons(comparison, edits)),
    ...mustPassReasons(comparisons, setupFailure ? [] : facts.policy.mustPass),
    ...removedTestReasons(comparisons, facts),
    ...oldFailureReasons(comparisons, unexcused(comparisons, files, facts.policy)),
  ];
  if (setupFailure) reasons.unshift({ code: 'setup-failed', message: `With the patch, ${setupFailure}` });
  if (changedByChecks.length > 0) {
    const message = `The checks themselves changed ${listed(changedByChecks)}. Those changes are not in the patch.`;
    reasons.push({ code: 'checks-changed-files', message });
  }

  const all = (pick: (comparison: Comparison) => string[]) =>
    [...new Set(comparisons.flatMap(pick))].slice(0, MOST_TESTS_LISTED);
  const bent = new Set(comparisons.flatMap(({ bends }) => bends.map(({ kind }) => kind)));
  const verification: Verification = {
    proof: proofOf(comparisons, reasons),
    checks: comparisons.map(describeCheck),
    tests: {
      fixed: all(({ fixed }) => idsOf(fixed)),
      broken: all(({ broken }) => idsOf(broken)),
      preexisting: all(({ preexisting }) => idsOf(preexisting)),
      flaky: all(flakyIds),
      missing: all(({ missing, evidence }) => [
        ...idsOf(missing.tests),
        ...(missing.unnamed ? [`${counted(missing.unnamed, 'unnamed test')} of ${evidence.command}`] : []),
      ]),
    },
    edits: edits.filter(({ kind }) => bent.has(kind)).map(({ kind, path, diff }) => ({ kind, path, diff })),
  };
  return { verification, reasons };
}
