import type { Outcome } from './outcomes.ts';

/** The outcome that a reason forces, or `note` when it only informs. */
export type Weight = Extract<Outcome, 'skipped' | 'error' | 'failed' | 'unverified' | 'needs-review'> | 'note';

export const WEIGHTS = {
  'pr-open': 'skipped',
  'pr-declined': 'skipped',
  'pr-closed': 'skipped',
  'quota-exhausted': 'skipped',
  'budget-exhausted': 'skipped',
  'not-requested': 'skipped',
  'nothing-to-do': 'skipped',
  'ci-fix-limit': 'skipped',

  'invalid-settings': 'error',
  'actor-not-allowed': 'error',
  'pr-from-fork': 'error',
  'already-running': 'error',
  'sandbox-dead': 'error',
  'check-not-found': 'error',
  'launch-failed': 'error',
  interrupted: 'error',
  'artifact-rejected': 'error',
  internal: 'error',

  'checks-failed': 'failed',
  /** On the base it stops the run, and so is an error. */
  'setup-failed': 'failed',
  'expected-file-missing': 'failed',
  'out-of-scope': 'failed',
  'secret-in-patch': 'failed',
  'conflicts-remain': 'failed',
  'hidden-checks-failed': 'failed',

  'no-checks': 'unverified',
  'no-tests-ran': 'unverified',
  'base-red-unreadable': 'unverified',
  'must-pass-unseen': 'unverified',
  'checks-blind': 'unverified',
  'environment-changed': 'unverified',
  'test-report-unreadable': 'unverified',
  'expect-text-too-slow': 'unverified',
  cancelled: 'unverified',

  'tests-removed': 'needs-review',
  'tests-edited': 'needs-review',
  'tests-weakened': 'needs-review',
  'gate-edited': 'needs-review',
  'errors-silenced': 'needs-review',
  'nothing-fixed': 'needs-review',
  'protected-path': 'needs-review',
  'claimed-file-missing': 'needs-review',
  'patch-incomplete': 'needs-review',
  'worker-incomplete': 'needs-review',
  'earlier-doubt': 'needs-review',

  'worker-died': 'note',
  'worker-timed-out': 'note',
  'worker-quota': 'note',
  'worker-unauthorized': 'note',
  'worker-over-budget': 'note',
  'worker-blocked': 'note',
  'commit-blocked': 'note',
  'no-commands': 'note',
  'no-changes-allowed': 'note',
  'preexisting-failures': 'note',
  flaky: 'note',
  'new-tests-not-run': 'note',
  'claim-contradicted': 'note',
  'report-unreadable': 'note',
  'checks-changed-files': 'note',
  'checkout-modified': 'note',
  'sandbox-inconclusive': 'note',
  'network-restricted': 'note',
  'install-left-behind': 'note',
  'hidden-checks-exposed': 'note',
  'started-afresh': 'note',
  'todo-added': 'note',
  'completion-unknown': 'note',
} as const satisfies Record<string, Weight>;

export type ReasonCode = keyof typeof WEIGHTS;

export interface Reason {
  code: ReasonCode;
  message: string;
}

/** A run that cannot or should not be made. Thrown from any depth, it becomes the verdict's reason. */
export class Refusal extends Error {
  readonly reasons: Reason[];

  constructor(code: ReasonCode, ...messages: string[]) {
    super(messages.join(' '));
    this.reasons = messages.map((message) => ({ code, message }));
  }
}

export const hasReason = ({ reasons }: { reasons: { code: string }[] }, ...codes: ReasonCode[]): boolean =>
  reasons.some(({ code }) => codes.includes(code as ReasonCode));

/** At most `longest` characters, cut between words unless one word fills most of them. */
export function shortened(text: string, longest: number): string {
  if (text.length <= longest) return text;
  const space = text.lastIndexOf(' ', longest - 1);
  return `${text.slice(0, space > longest / 2 ? space : longest - 1)}…`;
}

/** "a, b and 3 more". */
export function listed(items: string[], most = 5): string {
  const shown = items.slice(0, most).map((item) => shortened(item, 200));
  return shown.join(', ') + (items.length > most ? ` and ${items.length - most} more` : '');
}

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;
