import type { Candidate, Evidence } from '../verdict/candidate.ts';
import type { Facts } from '../verdict/facts.ts';
import type { CheckEvidence } from '../verdict/measurements.ts';
import type { Outcome } from '../verdict/outcomes.ts';
import { rankOf } from '../verdict/ranking.ts';
import { type Reason, reasonIf, weightOf } from '../verdict/reasons.ts';
import { claimReasons, weighClaims } from '../verdict/rules/claims.ts';
import { oldFailureReasons } from '../verdict/rules/old-failures.ts';
import { isSeenComplete, weighOpinion } from '../verdict/rules/opinion.ts';
import { captureReasons, pathReasons } from '../verdict/rules/patch.ts';
import { describeVerification } from '../verdict/rules/verification.ts';
import { claimsCompletion, workerReasons } from '../verdict/rules/worker.ts';
import type { Reasons, Verdict } from '../verdict/schema.ts';
import { summarize } from '../verdict/summary.ts';
import type { Task } from '../verdict/task.ts';
import { isProse } from '../verdict/test-files.ts';
import { dependencies } from '../verify/probes/dependencies.ts';
import { exam } from '../verify/probes/exam.ts';
import { hiddenResultOf } from '../verify/probes/hidden-checks.ts';
import { EXPERIMENTS, factsOf, findingsOf, ON_REQUEST, READINGS } from '../verify/probes/index.ts';
import { observed } from '../verify/probes/probe.ts';

/** What the rules make of a candidate and its evidence. A verdict holds them, so it can stand in for lost evidence. */
type Weighing = Pick<
  Verdict,
  'reasons' | 'stranded' | 'claims' | 'verification' | 'hidden' | 'newDependencies' | 'requirements' | 'secondOpinion'
>;

const UNFINISHED = 'It ended before it could finish its verdict. On that machine, "codex-verdict recover" finishes it.';
const UNCOVERED = "No check's paths cover the changed files. Widen them.";
const NO_CHECKS = 'There are no checks to run. Set verify or expect-files.';
const HALF_DONE = 'Nothing says that the worker had finished, so the work may be half done.';
const CANCELLED = 'The run was cancelled before its checks finished. It publishes nothing.';
const UNCHECKED: Reason = { code: 'interrupted', message: 'The patch was never checked. Run it again.' };

const isDerailed = ({ worker, testimony }: Facts): boolean =>
  worker !== null && (worker.ending !== 'completed' || testimony.report?.status === 'blocked');

function weigh(facts: Facts): Weighing {
  const { capture, inspection, policy } = facts;
  const patch = capture?.patch ?? null;
  const measured = findingsOf(EXPERIMENTS, facts);
  const verification = patch && inspection && describeVerification(facts, measured);
  const claims = weighClaims(facts);
  const stranded = patch !== null && isDerailed(facts);

  const reasons: Reasons = [
    ...workerReasons(facts),
    ...measured,
    ...oldFailureReasons(facts),
    ...findingsOf([...READINGS, ...ON_REQUEST], facts),
    ...claimReasons(facts, claims),
  ];
  const hasFailed = reasons.some((reason) => weightOf(reason) === 'failed');
  const { reasons: ofOpinion, ...opinion } = weighOpinion(facts, observed(exam, facts) ?? [], hasFailed);
  reasons.push(...ofOpinion);
  const notRun = verification?.notRun?.length ?? 0;
  // Prose that no check covers is what `paths` are for. Anything else has then not been checked.
  const isExempt = notRun > 0 && patch?.files.every(({ path }) => isProse(path));
  if (patch && policy.verify.length === notRun && !isExempt && !policy.expectFiles.length && !policy.hiddenChecks) {
    reasons.push({ code: 'no-checks', message: notRun ? UNCOVERED : NO_CHECKS });
  }
  const seemsFinished =
    claimsCompletion(facts) || verification?.proof === 'fix-shown' || isSeenComplete(opinion.requirements);
  reasons.push(...reasonIf(stranded && !seemsFinished, 'completion-unknown', HALF_DONE));
  const [hidden, newDependencies] = [hiddenResultOf(facts), observed(dependencies, facts)];
  return { reasons, stranded, claims, verification, hidden, newDependencies, ...opinion };
}

/** A patch whose checks were not all run cannot pass, whatever the cause. */
function lacksEvidence({ capture, inspection, measurements, policy }: Facts): boolean {
  if (!capture?.patch || capture.holdsSecret) return false;
  if (!inspection) return true;
  const isSettled = (check?: CheckEvidence) => check?.notRun || check?.tries.length;
  return !measurements?.setupFailure && policy.verify.some((_, index) => !isSettled(measurements?.checks[index]));
}

const lacksHiddenChecks = ({ capture, policy }: Facts, { reasons, hidden }: Weighing): boolean =>
  Boolean(capture?.patch) &&
  policy.hiddenChecks > 0 &&
  !hidden &&
  reasons.every((reason) => weightOf(reason) === 'note');

/** Why there is nothing to judge. */
function stopsOf({ final, stops, cancelled, capture }: Facts, unchecked: boolean): Reasons {
  if (stops.length > 0) return stops;
  if (!final) return [{ code: 'interrupted', message: UNFINISHED }];
  if (!capture) return [{ code: 'interrupted', message: 'It was stopped before the work began. Run it again.' }];
  return unchecked && !cancelled ? [UNCHECKED] : [];
}

function outcomeOf(facts: Facts, stops: Reasons, { reasons, stranded }: Weighing): Outcome {
  if (stops.length > 0) return stops.some((stop) => weightOf(stop) === 'skipped') ? 'skipped' : 'error';
  if (!facts.capture?.patch) return isDerailed(facts) || facts.answeredBlind ? 'worker-failed' : 'no-changes';
  const weights = new Set(reasons.map(weightOf));
  if (weights.has('error')) return 'error';
  if (weights.has('failed')) return stranded ? 'stranded-failing' : 'failed';
  if (weights.has('unverified')) return 'unverified';
  if (weights.has('needs-review')) return 'needs-review';
  return stranded ? 'stranded-passing' : 'passed';
}

/** Each group adds only the codes that those before it lack, so that judging again repeats nothing. */
function merged(...groups: Reasons[]): Reasons {
  const all: Reasons = [];
  for (const group of groups) all.push(...group.filter(({ code }) => !all.some((known) => known.code === code)));
  return all;
}

const severity = (reason: Reasons[number]): number => {
  const weight = weightOf(reason);
  return weight === 'note' ? 0 : rankOf(weight);
};

/** The one place where facts become a verdict. Pure. `soFar` does not wait for the hidden checks. */
export function judge(
  task: Task,
  candidate: Candidate | null,
  evidence: Evidence | Weighing | null,
  { soFar = false } = {},
): Verdict {
  const isRecorded = evidence !== null && !Array.isArray(evidence);
  const facts = factsOf(task, candidate, isRecorded ? [] : (evidence ?? []));
  const weighed = isRecorded ? evidence : weigh(facts);
  const { capture, policy } = facts;
  const patch = capture?.patch ?? null;

  const cancelled = reasonIf(task.cancelled, 'cancelled', CANCELLED);
  const ofPatch = [
    ...pathReasons(patch?.files ?? [], policy),
    ...(capture ? captureReasons(capture, facts.measurements?.madeByChecks) : []),
  ];
  const findings = { ...weighed, reasons: merged(weighed.reasons, ofPatch, task.notes, cancelled) };
  const unchecked = lacksEvidence(facts) || (!soFar && lacksHiddenChecks(facts, findings));
  const stops = stopsOf(facts, !isRecorded && unchecked);
  const outcome = outcomeOf(facts, stops, findings);
  const isAllowed = outcome === 'no-changes' && policy.allowNoChanges;
  const allowed = reasonIf(isAllowed, 'no-changes-allowed', 'The task allows an empty patch.');
  const reasons = merged(stops, findings.reasons, allowed);
  const others = reasons.slice(stops.length);

  const head = { schemaVersion: 1, final: task.final, outcome, stranded: findings.stranded } as const;
  const details = {
    reasons: [...stops, ...others.sort((a, b) => severity(b) - severity(a))],
    run: task.run,
    base: task.base,
    worker: facts.worker,
    patch,
    excluded: capture?.excluded ?? [],
    saved: capture?.saved ?? [],
    claims: findings.claims,
    verification: findings.verification,
    ...(findings.hidden && { hidden: findings.hidden }),
    ...(findings.requirements && { requirements: findings.requirements }),
    ...(findings.secondOpinion && { secondOpinion: findings.secondOpinion }),
    ...(findings.newDependencies && { newDependencies: findings.newDependencies }),
    delivery: null,
  };
  return { ...head, summary: summarize({ ...head, ...details }), ...details };
}
