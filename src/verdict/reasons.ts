import * as z from 'zod/mini';
import type { Settings } from '../settings/table.ts';
import type { Outcome } from './outcomes.ts';

/** The outcome that a reason forces, or `note` when it only informs. */
export type Weight = Extract<Outcome, 'skipped' | 'error' | 'failed' | 'unverified' | 'needs-review'> | 'note';

export interface Meaning {
  weight: Weight;
  /** The worker is told of it, and gets another turn while `attempts` last. */
  repairable?: true;
  /** The patch is not pushed, whatever `publish-on` says. */
  blocksPush?: true;
  /**
   * How long it counts against later work on the same pull request. By default, until that work is measured with the
   * settings that found it.
   */
  carriesOver?: 'until-finished' | 'never';
  /** The values of those settings. By default `verify`. */
  foundBy?(settings: Settings): string[];
  /** It says why the worker stopped. */
  ofWorker?: true;
}

/** All that a reason means for the outcome, for repair, for pushing and for follow-ups. */
export const REASONS = {
  'pr-open': { weight: 'skipped' },
  'pr-declined': { weight: 'skipped' },
  'pr-closed': { weight: 'skipped' },
  'quota-exhausted': { weight: 'skipped' },
  'budget-exhausted': { weight: 'skipped' },
  'not-requested': { weight: 'skipped' },
  'nothing-to-do': { weight: 'skipped' },
  'ci-fix-limit': { weight: 'skipped' },

  'invalid-settings': { weight: 'error' },
  'actor-not-allowed': { weight: 'error' },
  'pr-from-fork': { weight: 'error' },
  'already-running': { weight: 'error' },
  'sandbox-dead': { weight: 'error' },
  'check-not-found': { weight: 'error' },
  'launch-failed': { weight: 'error' },
  interrupted: { weight: 'error' },
  'artifact-rejected': { weight: 'error', blocksPush: true },
  internal: { weight: 'error' },

  'checks-failed': { weight: 'failed', repairable: true, foundBy: ({ verify, mustPass }) => [...verify, ...mustPass] },
  /** On the base it stops the run, and so is an error. */
  'setup-failed': { weight: 'failed', repairable: true },
  'expected-file-missing': {
    weight: 'failed',
    repairable: true,
    foundBy: ({ expectFiles, expectText }) => [...expectFiles, expectText ?? ''],
  },
  'out-of-scope': { weight: 'failed', repairable: true, foundBy: ({ scope }) => [scope.join()] },
  'secret-in-patch': { weight: 'failed', blocksPush: true },
  'conflicts-remain': { weight: 'failed', repairable: true, blocksPush: true },
  /** A digest of a short command could be guessed, so the hidden checks are only counted. */
  'hidden-checks-failed': { weight: 'failed', foundBy: ({ hiddenVerify }) => Object.keys(hiddenVerify) },

  'no-checks': { weight: 'unverified', carriesOver: 'never' },
  'no-tests-ran': { weight: 'unverified', carriesOver: 'never' },
  'base-red-unreadable': { weight: 'unverified' },
  'must-pass-unseen': { weight: 'unverified', foundBy: ({ mustPass }) => mustPass },
  'checks-blind': { weight: 'unverified' },
  'environment-changed': { weight: 'unverified' },
  'test-report-unreadable': { weight: 'unverified' },
  'expect-text-too-slow': { weight: 'unverified' },
  cancelled: { weight: 'unverified', blocksPush: true },

  'tests-removed': { weight: 'needs-review' },
  'tests-edited': { weight: 'needs-review' },
  'tests-weakened': { weight: 'needs-review' },
  'gate-edited': { weight: 'needs-review' },
  'errors-silenced': { weight: 'needs-review' },
  'nothing-fixed': { weight: 'needs-review' },
  'protected-path': { weight: 'needs-review', foundBy: ({ protectedPaths }) => protectedPaths },
  'claimed-file-missing': { weight: 'needs-review', carriesOver: 'until-finished' },
  'patch-incomplete': { weight: 'needs-review', carriesOver: 'until-finished' },
  'worker-incomplete': { weight: 'needs-review', carriesOver: 'until-finished', ofWorker: true },
  'earlier-doubt': { weight: 'needs-review', carriesOver: 'never' },
  'code-elided': { weight: 'needs-review', repairable: true },
  'generated-stale': { weight: 'needs-review', repairable: true },
  /** The worker is told of each requirement apart, and may dispute it. */
  'requirement-unmet': { weight: 'needs-review', foundBy: ({ secondOpinion }) => secondOpinion },
  'review-objects': { weight: 'needs-review', repairable: true, foundBy: ({ secondOpinion }) => secondOpinion },

  'worker-died': { weight: 'note', ofWorker: true },
  'worker-timed-out': { weight: 'note', ofWorker: true },
  'worker-quota': { weight: 'note', ofWorker: true },
  'worker-unauthorized': { weight: 'note', ofWorker: true },
  'worker-over-budget': { weight: 'note', ofWorker: true },
  'worker-blocked': { weight: 'note', ofWorker: true },
  'commit-blocked': { weight: 'note' },
  'no-commands': { weight: 'note' },
  'no-changes-allowed': { weight: 'note' },
  'preexisting-failures': { weight: 'note' },
  flaky: { weight: 'note' },
  'new-tests-not-run': { weight: 'note' },
  'claim-contradicted': { weight: 'note' },
  'report-unreadable': { weight: 'note' },
  'checks-changed-files': { weight: 'note' },
  'checkout-modified': { weight: 'note' },
  'sandbox-inconclusive': { weight: 'note' },
  'network-restricted': { weight: 'note' },
  'install-left-behind': { weight: 'note' },
  'hidden-checks-exposed': { weight: 'note' },
  'started-afresh': { weight: 'note' },
  'todo-added': { weight: 'note' },
  'completion-unknown': { weight: 'note' },
  'new-tests-prove-nothing': { weight: 'note' },
  'old-failure-changed': { weight: 'note' },
  'second-opinion-missing': { weight: 'note' },
  'needs-answer': { weight: 'note', ofWorker: true },
} as const satisfies Record<string, Meaning>;

export type ReasonCode = keyof typeof REASONS;

/** A code of a later version only informs. */
export const meaningOf = ({ code }: { code: string }): Meaning => REASONS[code as ReasonCode] ?? { weight: 'note' };

export const weightOf = (reason: { code: string }): Weight => meaningOf(reason).weight;

/** A file, and a line of it in the patched tree. */
export const placeSchema = z.object({ path: z.string(), line: z.optional(z.int()) });
export type Place = z.infer<typeof placeSchema>;

export interface Reason {
  code: ReasonCode;
  message: string;
  at?: Place[];
}

/** For a list of reasons: this one, or none. */
export const reasonIf = (applies: unknown, code: ReasonCode, message: string, at?: Place[]): Reason[] =>
  applies ? [{ code, message, ...(at && { at }) }] : [];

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

export const invalidSettings = (...problems: string[]): Refusal => new Refusal('invalid-settings', ...problems);
