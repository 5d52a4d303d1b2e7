import type { Outcome } from '../verdict/outcomes.ts';
import { type Reason, WEIGHTS, type Weight } from '../verdict/reasons.ts';
import type { Verdict } from '../verdict/schema.ts';

/** Best first. An outcome that is not here is as low as it can be, short of an error. */
const RANKS: Outcome[] = ['passed', 'stranded-passing', 'needs-review', 'unverified'];

const OPENINGS: Partial<Record<Outcome, string>> = {
  'stranded-passing': 'Stranded, with passing checks',
  'needs-review': 'Needs review',
  unverified: 'Unverified',
  failed: 'Failed',
  'stranded-failing': 'Stranded and failing',
  error: 'Error',
};

function floorOf(code: string, stranded: boolean): Outcome | null {
  const weight = (WEIGHTS as Record<string, Weight | undefined>)[code];
  if (weight === 'failed') return stranded ? 'stranded-failing' : 'failed';
  return weight === 'error' || weight === 'unverified' || weight === 'needs-review' ? weight : null;
}

function isLower(outcome: Outcome, than: Outcome): boolean {
  if (outcome === 'error') return than !== 'error';
  const rank = (name: Outcome) => (RANKS.includes(name) ? RANKS.indexOf(name) : RANKS.length);
  return rank(outcome) > rank(than);
}

/** Adds the reasons that the verdict lacks, and brings its outcome down to what all its reasons allow. Never up. */
export function lower(verdict: Verdict, found: Reason[]): Verdict {
  const added = found.filter(({ code }) => !verdict.reasons.some((reason) => reason.code === code));
  let result = { ...verdict, reasons: [...added, ...verdict.reasons] };
  const lowerTo = (outcome: Outcome | null, why: string) => {
    if (outcome && isLower(outcome, result.outcome))
      result = { ...result, outcome, summary: `${OPENINGS[outcome]}: ${why}` };
  };
  if (verdict.stranded) lowerTo('stranded-passing', 'The worker did not finish its turn. Review the patch.');
  if (!verdict.final) lowerTo('error', 'The run ended before it reached a verdict. Run the task again.');
  for (const { code, message } of result.reasons) lowerTo(floorOf(code, verdict.stranded), message);
  return result;
}
