// What a batch has spent, and the limits that this may reach.
import { counted, type Reason } from '../verdict/reasons.ts';
import type { Verdict } from '../verdict/schema.ts';
import type { Limits } from './plan/plan-schema.ts';

/** Of one run's verdicts, each stage's knows more than the last. */
const progressOf = ({ final, worker, delivery }: Verdict): number =>
  Number(worker !== null) + Number(final) * 2 + Number(delivery !== null) * 4;

/** One verdict for each run, oldest run first. Between equals, the one given later wins. */
export function distinctRuns(verdicts: Verdict[]): Verdict[] {
  const runs = new Map<string, Verdict>();
  for (const verdict of verdicts) {
    const other = runs.get(verdict.run.id);
    if (!other || progressOf(verdict) >= progressOf(other)) runs.set(verdict.run.id, verdict);
  }
  return [...runs.values()].sort((a, b) => Date.parse(a.run.startedAt) - Date.parse(b.run.startedAt));
}

/** Zero only when it is certain that no worker started; null when nobody knows. */
export function tokensOf({ worker, outcome, run, secondOpinion }: Verdict): number | null {
  const ofRoles = sum(
    [secondOpinion?.examiner, secondOpinion?.reviewer].map((role) => role?.usage?.totalTokens ?? null),
  );
  if (run.judgedFrom) return ofRoles;
  if (worker?.usage) return worker.usage.totalTokens + ofRoles;
  return worker?.ending === 'not-started' || outcome === 'skipped' ? 0 : null;
}

export function durationOf({ run }: Verdict): number | null {
  const duration = Date.parse(run.finishedAt ?? '') - Date.parse(run.startedAt);
  return duration >= 0 ? duration : null;
}

export const sum = (numbers: (number | null)[]): number => numbers.reduce<number>((total, n) => total + (n ?? 0), 0);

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
