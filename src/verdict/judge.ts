import { compareChecks } from './evidence/compare.ts';
import type { Facts } from './facts.ts';
import type { Outcome } from './outcomes.ts';
import { type Reason, type ReasonCode, WEIGHTS, type Weight } from './reasons.ts';
import { claimReasons, weighClaims } from './rules/claims.ts';
import { captureReasons, expectedFileReasons, pathReasons } from './rules/patch.ts';
import { weighMeasurements } from './rules/verification.ts';
import { claimsCompletion, workerReasons } from './rules/worker.ts';
import type { Verdict } from './schema.ts';
import { summarize } from './summary.ts';

const ORDER: Weight[] = ['skipped', 'error', 'failed', 'unverified', 'needs-review', 'note'];
const UNFINISHED = 'It ended before it could finish its verdict. On that machine, "codex-verdict recover" finishes it.';

const weightOf = ({ code }: { code: string }): Weight => WEIGHTS[code as ReasonCode] ?? 'note';

/** Why there is nothing to judge. A patch whose checks were never measured cannot pass, whatever the cause. */
function stopsOf(facts: Facts): Reason[] {
  const { final, stops, cancelled, capture, measurements, inspection, policy } = facts;
  if (stops.length > 0) return stops;
  if (!final) return [{ code: 'interrupted', message: UNFINISHED }];
  if (!capture) return [{ code: 'interrupted', message: 'It was stopped before the work began. Run it again.' }];
  const measured =
    Boolean(measurements?.setupFailure) || policy.verify.every((_, index) => measurements?.checks[index]?.tries.length);
  if (!capture.patch || cancelled || capture.holdsSecret || (measured && inspection)) return [];
  return [{ code: 'interrupted', message: 'The patch was never checked. Run it again.' }];
}

function outcomeOf(facts: Facts, stops: Reason[], reasons: Verdict['reasons'], derailed: boolean): Outcome {
  if (stops.length > 0) return stops.some((stop) => weightOf(stop) === 'skipped') ? 'skipped' : 'error';
  if (!facts.capture?.patch) return derailed || facts.answeredBlind ? 'worker-failed' : 'no-changes';
  const weights = new Set(reasons.map(weightOf));
  if (weights.has('failed')) return derailed ? 'stranded-failing' : 'failed';
  if (weights.has('unverified')) return 'unverified';
  if (weights.has('needs-review')) return 'needs-review';
  return derailed ? 'stranded-passing' : 'passed';
}

/** The one place where facts become a verdict. Pure. */
export function judge(facts: Facts): Verdict {
  const { worker, capture, inspection, measurements, policy } = facts;
  const patch = capture?.patch ?? null;
  const derailed = worker !== null && (worker.ending !== 'completed' || facts.testimony.report?.status === 'blocked');
  const stranded = patch !== null && derailed;

  const comparisons = compareChecks(measurements?.checks ?? [], patch?.files ?? [], measurements?.edits ?? []);
  const measured = measurements && weighMeasurements(facts, measurements, comparisons);
  const claims = weighClaims(facts, comparisons);
  const stops = stopsOf(facts);

  const reasons: Verdict['reasons'] = [
    ...workerReasons(facts),
    ...(measured?.reasons ?? []),
    ...(inspection ? expectedFileReasons(inspection, policy) : []),
    ...pathReasons(patch?.files ?? [], policy),
    ...(capture ? captureReasons(capture) : []),
    ...claimReasons(facts, claims),
    ...facts.notes.filter((note) => weightOf(note) === 'note'),
  ];
  const add = (code: ReasonCode, message: string) => reasons.push({ code, message });
  if (facts.cancelled) add('cancelled', 'The run was cancelled before its checks finished. It publishes nothing.');
  if (patch && !policy.verify.length && !policy.expectFiles.length) {
    add('no-checks', 'There are no checks to run. Set verify or expect-files.');
  }
  if (stranded && !claimsCompletion(facts) && measured?.verification.proof !== 'fix-shown') {
    add('completion-unknown', 'Nothing says that the worker had finished, so the work may be half done.');
  }

  const outcome = outcomeOf(facts, stops, reasons, derailed);
  if (outcome === 'no-changes' && policy.allowNoChanges) add('no-changes-allowed', 'The task allows an empty patch.');
  reasons.sort((a, b) => ORDER.indexOf(weightOf(a)) - ORDER.indexOf(weightOf(b)));

  const details = {
    reasons: [...stops, ...reasons],
    run: facts.run,
    base: facts.base,
    worker,
    patch,
    excluded: capture?.excluded ?? [],
    saved: capture?.saved ?? [],
    claims,
    verification: measured?.verification ?? null,
    delivery: null,
  };
  const head = { schemaVersion: 1, final: facts.final, outcome, stranded } as const;
  return { ...head, summary: summarize({ ...head, ...details }), ...details };
}
