import { isPassing } from '../../verdict/ranking.ts';
import { hasReason } from '../../verdict/reasons.ts';
import type { Verdict } from '../../verdict/schema.ts';
import type { PlannedTask } from '../plan/plan-schema.ts';

export type Version = Pick<PlannedTask, 'fingerprint' | 'settingsDigest' | 'workDigest'>;

function isUnfinished(verdict: Verdict): boolean {
  const { final, outcome, worker } = verdict;
  if (!final || outcome === 'skipped' || outcome === 'error') return true;
  if (hasReason(verdict, 'cancelled', 'completion-unknown')) return true;
  return ['worker-failed', 'stranded-failing', 'no-changes'].includes(outcome) && worker?.ending !== 'completed';
}

/**
 * Whether a task's earlier verdict still answers it. A new way of working on the task or of checking it is a reason to
 * try again only when the work did not pass.
 */
export function stillStands(verdict: Verdict, then: Version | undefined, now: Version): boolean {
  if (isUnfinished(verdict) || then?.fingerprint !== now.fingerprint) return false;
  return then.settingsDigest === now.settingsDigest || isPassing(verdict);
}

/** Work that its worker did not get to finish. */
export const isHalfDone = (verdict: Verdict): boolean =>
  verdict.final &&
  verdict.patch !== null &&
  verdict.stranded &&
  isUnfinished(verdict) &&
  !hasReason(verdict, 'secret-in-patch');

/** Finished work needs no new worker when only `allow-test-edits` or `known-failures` has changed. */
export function needsOnlyJudging(verdict: Verdict, then: Version | undefined, now: Version): boolean {
  if (!verdict.patch || isUnfinished(verdict) || hasReason(verdict, 'secret-in-patch')) return false;
  return then?.fingerprint === now.fingerprint && (then.workDigest ?? then.settingsDigest) === now.workDigest;
}
