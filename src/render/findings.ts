// What a reader sees first, on a page and in a terminal alike: the checklist and the findings, as values.
import { rankOf } from '../verdict/ranking.ts';
import type { Reasons, Requirement, Verdict } from '../verdict/schema.ts';
import { firstSentence, isUnproven, questionOf, unprovenClause, upperFirst } from '../verdict/summary.ts';
import { conflictOf } from './advice.ts';

const WORST_FIRST: Requirement['status'][] = ['unmet', 'unknown', 'met', 'shown'];

export const checklistOf = ({ requirements = [] }: Verdict): Requirement[] =>
  WORST_FIRST.flatMap((status) => requirements.filter((requirement) => requirement.status === status));

/** The sentence below the headline. */
export function leadOf(verdict: Verdict): string {
  if (questionOf(verdict)) return 'The worker stopped to ask:';
  const lead = conflictOf(verdict)?.message ?? verdict.summary;
  const clause = unprovenClause(verdict);
  const isGreen = rankOf(verdict.outcome) <= rankOf('needs-review');
  return isGreen && isUnproven(verdict) && !lead.includes(clause) ? `${lead} ${upperFirst(clause)}.` : lead;
}

/** The reasons, without the words that a reader has just seen. A message that was told in full is empty. */
export function findingsOf(verdict: Verdict): Reasons {
  const { reasons, requirements = [] } = verdict;
  const lead = leadOf(verdict);
  const toldElsewhere = [
    ...(questionOf(verdict) ? ['needs-answer', 'worker-blocked', 'completion-unknown'] : []),
    ...(requirements.some(({ status }) => status === 'unmet') ? ['requirement-unmet'] : []),
  ];
  const untold = (message: string, followsLead: boolean) => {
    if (lead.includes(message) && !requirements.length) return '';
    const first = `${firstSentence({ message })}.`;
    return followsLead && lead.includes(first) && message.startsWith(first)
      ? message.slice(first.length).trim()
      : message;
  };
  return reasons
    .filter(({ code, at }) => at?.length || !toldElsewhere.includes(code))
    .map((reason, index) => ({ ...reason, message: untold(reason.message, index === 0 && !requirements.length) }));
}
