// What a reader sees first, on a page and in a terminal alike: the checklist and the findings, as values.
import { hasReason, weightOf } from '../verdict/reasons.ts';
import type { Reasons, Requirement, Verdict } from '../verdict/schema.ts';
import { isQuestion, isShown, NOTHING_SHOWN, questionOf } from '../verdict/summary.ts';
import { overridingNote } from './advice.ts';

const WORST_FIRST: Requirement['status'][] = ['unmet', 'unknown', 'met', 'shown'];

export const checklistOf = ({ requirements = [] }: Verdict): Requirement[] =>
  WORST_FIRST.flatMap((status) => requirements.filter((requirement) => requirement.status === status));

export const decides = (reason: { code: string }): boolean => weightOf(reason) !== 'note';

/** The sentence below the headline. Empty where the findings come next, and would only repeat it. */
export function leadOf(verdict: Verdict): string {
  const { outcome, summary, reasons, requirements = [] } = verdict;
  if (questionOf(verdict)) return 'The worker stopped to ask:';
  const isRepeated = !['error', 'skipped'].includes(outcome) && reasons.some(decides) && requirements.length === 0;
  const unproven = outcome === 'needs-review' && !isShown(verdict) ? NOTHING_SHOWN : '';
  return [overridingNote(verdict)?.message ?? (isRepeated ? '' : summary), unproven].filter(Boolean).join(' ');
}

/** The reasons, less those that the lead, the question or the checklist has told in full. */
export function findingsOf(verdict: Verdict): Reasons {
  const lead = leadOf(verdict);
  const isToldByChecklist = verdict.requirements?.some(({ status }) => status === 'unmet');
  const isToldByQuestion = isQuestion(verdict) && questionOf(verdict);
  return verdict.reasons.filter((reason) => {
    const one = { reasons: [reason] };
    if (reason.at?.length) return true;
    if (isToldByQuestion && hasReason(one, 'needs-answer', 'worker-blocked', 'completion-unknown')) return false;
    return !(isToldByChecklist && hasReason(one, 'requirement-unmet')) && !lead.includes(reason.message);
  });
}
