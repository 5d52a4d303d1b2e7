import type { Comparison } from '../evidence/compare.ts';
import { isRed } from '../evidence/runs.ts';
import type { Facts } from '../facts.ts';
import type { CheckRun } from '../reading.ts';
import { counted, type Reason, weightOf } from '../reasons.ts';
import { NO_TESTIMONY } from '../report.ts';
import type { Check, Verification } from '../schema.ts';
import { flakyIds, idsOf } from './checks.ts';
import { remainingTargets } from './old-failures.ts';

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

/** What the checks showed. `findings` are those of the experiments. */
export function describeVerification(facts: Facts, findings: Reason[]): Verification {
  const { checks: comparisons, edits, measurements } = facts;
  const notRun = measurements?.checks.filter((check) => check.notRun).map(({ command }) => command) ?? [];
  // The worker's words can lower the outcome, but are no part of what was measured.
  const unmet = remainingTargets({ ...facts, testimony: NO_TESTIMONY });
  const isClean = unmet.length === 0 && findings.every((reason) => weightOf(reason) === 'note');
  const all = (pick: (comparison: Comparison) => string[]) =>
    [...new Set(comparisons.flatMap(pick))].slice(0, MOST_TESTS_LISTED);
  const ofEdits = findings.filter(({ code }) => ['tests-edited', 'gate-edited', 'tests-weakened'].includes(code));
  const blamed = new Set(ofEdits.flatMap(({ at = [] }) => at.map(({ path }) => path)));
  return {
    proof: proofOf(comparisons, isClean),
    checks: comparisons.map(describeCheck),
    tests: {
      fixed: all(({ fixed }) => idsOf(fixed)),
      added: all(({ added }) => idsOf(added)),
      broken: all(({ broken, notThePatch }) => (notThePatch ? [] : idsOf(broken))),
      preexisting: all(({ preexisting }) => idsOf(preexisting)),
      flaky: all(flakyIds),
      missing: all(({ missing, evidence }) => [
        ...idsOf(missing.tests),
        ...(missing.unnamed ? [`${counted(missing.unnamed, 'unnamed test')} of ${evidence.command}`] : []),
      ]),
    },
    ...(notRun.length > 0 && { notRun }),
    ...(measurements?.keptFiles?.length && { keptFiles: measurements.keptFiles }),
    edits: edits.filter(({ path }) => blamed.has(path)).map(({ kind, path, diff }) => ({ kind, path, diff })),
  };
}
