import type { Facts } from '../facts.ts';
import { listed, type Reason, type ReasonCode, shortened } from '../reasons.ts';
import type { Ending } from '../schema.ts';

const ENDINGS: Partial<Record<Ending, [ReasonCode, string]>> = {
  died: ['worker-died', 'The worker died'],
  'timed-out': ['worker-timed-out', 'The worker ran out of time'],
  quota: ['worker-quota', "The model's quota ran out"],
  unauthorized: ['worker-unauthorized', "The model's service refused the key or login"],
  'over-budget': ['worker-over-budget', 'The worker reached max-tokens'],
};

export const describeEnding = (ending: Ending): string | undefined => ENDINGS[ending]?.[1];

const withDetail = (text: string, detail: string | null | undefined): string =>
  detail ? `${text}: ${shortened(detail, 500).replace(/[.\s]+$/, '')}.` : `${text}.`;

export function workerReasons({ worker, workerFault, answeredBlind, testimony, policy, capture }: Facts): Reason[] {
  const { report } = testimony;
  const reasons: Reason[] = [];
  const add = (code: ReasonCode, message: string) => reasons.push({ code, message });

  const ending = worker && ENDINGS[worker.ending];
  if (ending) add(ending[0], withDetail(ending[1], workerFault));
  if (answeredBlind) add('no-commands', 'The worker answered without running a command, so it read nothing.');
  if (testimony.unreadable) add('report-unreadable', 'What the worker gave as its report could not be read as one.');

  if (report?.blocker === 'question') add('needs-answer', `The worker asks: ${shortened(report.summary, 1000)}`);
  else if (report?.status === 'blocked') {
    if (report.blocker === 'commit') add('commit-blocked', 'The worker could not commit, which it never needed to do.');
    add('worker-blocked', withDetail(`The worker says it is blocked (${report.blocker ?? 'other'})`, report.summary));
  }
  const stoppedEarly =
    report?.blocker === 'question'
      ? Boolean(capture?.patch)
      : report?.status === 'blocked' && (report.blocker ?? 'other') === 'other';
  const onlyExpectsFiles = policy.verify.length === 0 && policy.expectFiles.length > 0;
  if (report && (stoppedEarly || report.status === 'partial' || report.notDone.length > 0)) {
    add('worker-incomplete', withDetail('The worker says it did not finish', listed(report.notDone) || report.summary));
  } else if (worker && capture?.patch && onlyExpectsFiles && report?.status !== 'done') {
    add('worker-incomplete', 'The expected files are the only evidence, and the worker did not report them done.');
  }
  return reasons;
}

/** Blocked by the commit or by old failures means that the work itself is said to be finished. */
export function claimsCompletion({ testimony: { report } }: Facts): boolean {
  if (report?.status === 'blocked') return report.blocker === 'commit' || report.blocker === 'existing-failures';
  return report?.status === 'done';
}
