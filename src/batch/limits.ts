import { counted, type Reason } from '../verdict/reasons.ts';
import type { Verdict } from '../verdict/schema.ts';
import type { Limits } from './plan/plan-schema.ts';
import { distinctRuns, sum, tokensOf } from './usage.ts';

export interface Spending {
  /** The runs that have ended since the batch was last started. */
  verdicts: Verdict[];
  /** Runs from before it was started again. Their tokens count; the quota may be back by now. */
  earlier?: Verdict[];
  /** What each run has spent, where that is known without its verdict. Null for an unknown number. */
  tokens?: (number | null)[];
  /** The numbers of the batch's open pull requests. Those that `verdicts` name are added. */
  openPrs?: number[];
  /** False for a task that publishes none, or updates one that is open. */
  mayOpenPr?: boolean;
}

export function accessLimit(verdicts: Verdict[]): Reason | null {
  const refused = verdicts.find(({ worker }) =>
    [worker, ...(worker?.history ?? [])].some((turn) => turn?.ending === 'quota' || turn?.ending === 'unauthorized'),
  );
  if (!refused?.worker) return null;
  const message = [refused.worker, ...refused.worker.history].some(({ ending }) => ending === 'unauthorized')
    ? `The model refused the sign-in of task ${refused.run.task}. Renew the key or the login, then run the batch again.`
    : `The model's quota ran out in task ${refused.run.task}. Run the batch again once it is back.`;
  return { code: 'quota-exhausted', message };
}

/** A run of unknown usage is charged as much as the dearest known one; with none known, nothing more is risked. */
function tokenLimit(limit: number, { verdicts, earlier = [], tokens }: Spending): Reason | null {
  const usages = tokens ?? distinctRuns([...earlier, ...verdicts]).map(tokensOf);
  const unknown = usages.filter((tokens) => tokens === null).length;
  const dearest = usages.reduce<number>((most, tokens) => Math.max(most, tokens ?? 0), 0);
  const known = sum(usages);
  if (known + unknown * dearest < limit && (unknown === 0 || dearest > 0)) return null;
  const message =
    known >= limit
      ? `The batch has used ${known} tokens, and max-total-tokens is ${limit}.`
      : `The batch has used ${known} tokens and an unknown number in ${counted(unknown, 'run')}, so max-total-tokens (${limit}) may be reached.`;
  return { code: 'budget-exhausted', message: `${message} Raise it to run more.` };
}

export function countOpenPrs({ verdicts, openPrs = [] }: Spending): number {
  return new Set([...openPrs, ...verdicts.flatMap(({ delivery }) => delivery?.pullRequest?.number ?? [])]).size;
}

function reviewLimit(limit: number, spending: Spending): Reason | null {
  const open = countOpenPrs(spending);
  if (open < limit || spending.mayOpenPr === false) return null;
  const message = `The batch has ${counted(open, 'open pull request')}, and max-open-prs is ${limit}. Merge or close one to run more.`;
  return { code: 'budget-exhausted', message };
}

/** Why the next task must not start, or null. */
export function limitReached({ maxTotalTokens, maxOpenPrs }: Limits, spending: Spending): Reason | null {
  return (
    accessLimit(spending.verdicts) ??
    (maxTotalTokens ? tokenLimit(maxTotalTokens, spending) : null) ??
    (maxOpenPrs ? reviewLimit(maxOpenPrs, spending) : null)
  );
}
