import { counted, hasReason as has, shortened, weightOf } from './reasons.ts';
import { describeEnding } from './rules/worker.ts';
import type { Verdict } from './schema.ts';

type Draft = Omit<Verdict, 'summary'>;

const lowerFirst = (text: string): string => text.replace(/^[A-Z](?=[a-z ])/, (letter) => letter.toLowerCase());
export const upperFirst = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
const oneLine = (text: string): string => shortened(text.replace(/\s+/g, ' ').trim(), 500);

/** Without its full stop. */
export function firstSentence({ message }: { message: string }): string {
  const [sentence = ''] = message.replace(/\s+/g, ' ').split(/\.(?: (?=[A-Z])|$)/);
  return shortened(sentence, 300);
}

/** The worker stopped to ask something, and nothing else went wrong with the run. */
export const isQuestion = (verdict: Pick<Verdict, 'outcome' | 'reasons'>): boolean =>
  has(verdict, 'needs-answer') && verdict.outcome !== 'error' && verdict.outcome !== 'skipped';

/** What it asked, in its own words. Empty when the verdict is no question. */
export const questionOf = (verdict: Draft): string =>
  isQuestion(verdict) ? (verdict.claims?.summary?.trim() ?? '') : '';

const requirementsShown = ({ requirements = [] }: Draft): number =>
  requirements.filter(({ status }) => status === 'shown').length;

/** The patch was measured, and no test or check is red on the base and green with it. */
export const isUnproven = (verdict: Draft): boolean =>
  verdict.verification !== null && verdict.verification.proof !== 'fix-shown' && requirementsShown(verdict) === 0;

/** Hidden checks never run on the base, so nothing is known of them. */
export const unprovenClause = ({ hidden }: Draft): string =>
  `no ${hidden ? 'visible ' : ''}test tells the patch from the base`;

/** How the worker's turn ended, unless it simply finished. */
function derailment({ worker, patch, claims }: Draft): string | null {
  const ending =
    (worker && describeEnding(worker.ending)) ??
    (worker?.ending === 'cancelled' ? 'The worker was stopped' : null) ??
    (worker && claims?.status === 'blocked' ? 'The worker said it was blocked' : null);
  if (!ending) return null;
  return patch ? `${ending} after changing ${counted(patch.files.length, 'file')}` : `${ending} with nothing changed`;
}

function oldFailuresLeft({ verification }: Draft): string {
  const count = verification?.tests.preexisting.length ?? 0;
  return count ? ` (${counted(count, 'old failure')} ${count > 1 ? 'remain' : 'remains'})` : '';
}

/** What tells the patch from the base, as clauses. */
function proofs(verdict: Draft): string[] {
  const { checks = [], tests } = verdict.verification ?? {};
  const { fixed = [], added = [] } = tests ?? {};
  const mended = fixed.filter((id) => !added.includes(id));
  const areWholeChecks = (ids: string[]) => ids.every((id) => checks.some(({ command }) => command === id));
  const wereTests = checks.some(({ base }) => base && base.exitCode !== 0 && base.counts);
  const mendedNoun = areWholeChecks(mended) ? 'failing check' : wereTests ? 'failing test' : 'error';
  const newTests = added.length > 1 ? `${added.length} new tests prove` : 'a new test proves';
  const shown = requirementsShown(verdict);
  return [
    mended.length > 0 && `the patch fixes ${counted(mended.length, mendedNoun)}`,
    added.length > 0 && `${areWholeChecks(added) ? 'new tests prove' : newTests} the change`,
    shown > 0 && `the examiner's tests show ${shown} of ${counted(verdict.requirements?.length ?? 0, 'requirement')}`,
  ].filter((clause) => clause !== false);
}

function stateOfChecks(verdict: Draft): string {
  const { checks = [], notRun = [] } = verdict.verification ?? {};
  if (checks.length === 0) {
    if (verdict.hidden) return 'the hidden checks pass';
    return notRun.length ? 'no check covers the changed files' : 'the expected files are there';
  }
  const left = oldFailuresLeft(verdict);
  const byExitCode = checks.every(({ counts }) => !counts) ? ' (by exit code alone)' : '';
  return left ? `nothing new fails${left}` : `the checks pass in a clean clone${byExitCode}`;
}

function whatWasShown(verdict: Draft): string {
  const shown = proofs(verdict);
  const state = stateOfChecks(verdict);
  return shown.length > 0 ? `${shown.join(', ')}, and ${state}.` : `${state}, but ${unprovenClause(verdict)}.`;
}

function nextStepWithoutPatch(verdict: Draft): string {
  if (has(verdict, 'worker-quota')) return 'restore the quota and run it again';
  if (has(verdict, 'worker-unauthorized')) return 'check the key or login and run it again';
  if (has(verdict, 'worker-over-budget')) return 'raise max-tokens or narrow the task';
  if (has(verdict, 'worker-timed-out')) return 'raise the time limit or narrow the task';
  if (has(verdict, 'no-commands')) return 'it ran no command, so do not trust its answer';
  return 'read the reasons, then run it again';
}

function whyItStopped({ outcome, reasons, patch }: Draft): string {
  const [first] = reasons;
  const more = reasons.filter(({ code }) => code === first?.code).length - 1;
  return [
    outcome === 'skipped' ? 'Skipped:' : 'The run could not be completed:',
    oneLine(first?.message ?? ''),
    more > 0 && `(${counted(more, 'more problem')} below.)`,
    patch && 'The work so far is in diff.patch.',
  ]
    .filter(Boolean)
    .join(' ');
}

function withoutPatch(verdict: Draft): string {
  const { outcome, worker, saved } = verdict;
  if (!worker && !saved.length) return 'Nothing differs from the base.';
  const happened = derailment(verdict) ?? (worker ? 'The worker finished with no patch' : 'There is no patch');
  if (outcome === 'worker-failed') return `${happened}; ${nextStepWithoutPatch(verdict)}.`;
  if (saved.length) return `${happened}; what git cannot carry is in the run folder: ${saved[0]}.`;
  if (has(verdict, 'no-changes-allowed')) return `${happened}, which this task allows; there is nothing to merge.`;
  return `${happened}; make the task more specific, or set allow-no-changes if that is a good answer.`;
}

/** The reason that decided. A reason for review is named too where a heavier one would hide it. */
function whatIsWrong(verdict: Draft): string {
  const deciding = verdict.reasons.find((reason) => weightOf(reason) !== 'note') ?? { message: '' };
  const toReview = verdict.reasons.find((reason) => weightOf(reason) === 'needs-review');
  const also = toReview && toReview !== deciding ? ` Also, ${lowerFirst(firstSentence(toReview))}.` : '';
  return `${firstSentence(deciding)}${oldFailuresLeft(verdict)}.${also}`;
}

/** What happened and what was shown, in a sentence or two. What to do about it is `todoOf` in `render/`. */
export function summarize(verdict: Draft): string {
  const { outcome } = verdict;
  if (outcome === 'skipped' || outcome === 'error') return whyItStopped(verdict);
  if (isQuestion(verdict)) return `The worker asks: ${oneLine(questionOf(verdict)) || 'how should it go on?'}`;
  if (outcome === 'worker-failed' || outcome === 'no-changes') return withoutPatch(verdict);

  const found =
    outcome === 'passed' || outcome === 'stranded-passing' ? upperFirst(whatWasShown(verdict)) : whatIsWrong(verdict);
  const derailed = derailment(verdict);
  const halfDone = has(verdict, 'completion-unknown') ? ', so the work may be half done' : '';
  return derailed ? `${derailed}${halfDone}. ${found}` : found;
}
