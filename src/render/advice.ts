// What a person should do about a verdict.
import { quote } from 'shell-quote';
import { isAllowedNoChange, type Outcome } from '../verdict/outcomes.ts';
import { hasReason, meaningOf, weightOf } from '../verdict/reasons.ts';
import type { Verdict } from '../verdict/schema.ts';
import { isQuestion, isUnproven } from '../verdict/summary.ts';
import type { SummaryLinks } from './links.ts';
import { singleLine } from './markdown.ts';

/** The four things to do with work, a question to answer, or nothing. The most pressing come first. */
export const TODOS = {
  'mend-setup': { words: 'Mend the setup', icon: '🔧', colour: 'red' },
  answer: { words: 'Answer the question', icon: '❓', colour: 'yellow' },
  'send-back': { words: 'Send it back', icon: '❌', colour: 'red' },
  look: { words: 'Look at this', icon: '👀', colour: 'yellow' },
  merge: { words: 'Ready to merge', icon: '✅', colour: 'green' },
  nothing: { words: 'Nothing to do', icon: '⚪', colour: 'dim' },
} as const;

export type Todo = keyof typeof TODOS;

/** A verdict, or a batch's row for one. */
type Judged = Pick<Verdict, 'outcome' | 'reasons'> & Partial<Pick<Verdict, 'delivery' | 'worker'>>;

const USUAL: Record<Outcome, Todo> = {
  passed: 'merge',
  'stranded-passing': 'look',
  'needs-review': 'look',
  unverified: 'mend-setup',
  failed: 'send-back',
  'stranded-failing': 'send-back',
  'no-changes': 'send-back',
  'worker-failed': 'send-back',
  error: 'mend-setup',
  skipped: 'nothing',
};

export const reviewReasons = ({ reasons }: Judged): Verdict['reasons'] =>
  reasons.filter((reason) => weightOf(reason) === 'needs-review');

/** A person's approval can stand in for the closer look that a verdict asks for. It never stands in for the checks. */
export const isAcceptable = (outcome: string | null): boolean =>
  outcome === 'needs-review' || outcome === 'stranded-passing';

/** The note that passed work conflicts with its target branch. */
export const conflictOf = ({ outcome, delivery }: Judged) =>
  outcome === 'passed' ? delivery?.notes.find(({ code }) => code === 'conflicts') : undefined;

export function todoOf(verdict: Judged): Todo {
  const { outcome, worker } = verdict;
  if (conflictOf(verdict)) return 'send-back';
  if (isQuestion(verdict)) return 'answer';
  if (isAllowedNoChange(verdict) || (outcome === 'no-changes' && worker === null)) return 'nothing';
  if (outcome === 'unverified' && (reviewReasons(verdict).length || hasReason(verdict, 'cancelled'))) return 'look';
  const couldNotWork = hasReason(verdict, 'worker-quota', 'worker-unauthorized', 'no-commands');
  if (hasReason(verdict, 'quota-exhausted') || (outcome === 'worker-failed' && couldNotWork)) return 'mend-setup';
  return USUAL[outcome];
}

/** How a verdict's first line puts it. */
export function adviceOf(verdict: Verdict, acceptedBy?: string) {
  if (acceptedBy) return { ...TODOS.merge, words: `Accepted by ${acceptedBy}` };
  const todo = todoOf(verdict);
  return todo === 'merge' && isUnproven(verdict) ? { ...TODOS.merge, words: 'Read it, then merge' } : TODOS[todo];
}

/** The outcome's name. A question is not called a failure. */
export const labelOf = (verdict: Judged): string => (isQuestion(verdict) ? 'needs-answer' : verdict.outcome);

/** What to do and why, as plain text. The default length is what a commit status takes. */
export function statusLine(verdict: Verdict, acceptedBy?: string, longest = 140): string {
  const { words } = adviceOf(verdict, acceptedBy);
  return singleLine(`${words}. ${conflictOf(verdict)?.message ?? verdict.summary}`, longest);
}

/** What would take a patch further: another turn of the worker, or only another run of the checks. */
function remedyOf(verdict: Judged): 'continue' | 'judge' | null {
  if (hasReason(verdict, 'secret-in-patch')) return null;
  const isUnfinished =
    ['failed', 'stranded-failing'].includes(verdict.outcome) ||
    hasReason(verdict, 'completion-unknown', 'worker-incomplete', 'requirement-unmet') ||
    reviewReasons(verdict).some((reason) => meaningOf(reason).repairable);
  if (isUnfinished) return 'continue';
  return verdict.outcome === 'error' || hasReason(verdict, 'cancelled') ? 'judge' : null;
}

/** What a person most likely types next for the run in `dir`. Null when there is nothing to take up. */
export function nextCommand(verdict: Judged, hasPatch: boolean, dir: string): string | null {
  const folder = quote([dir]);
  if (isQuestion(verdict)) return `codex-verdict run --continue-from ${folder} --prompt 'YOUR ANSWER'`;
  if (!hasPatch) return null;
  const commands = { continue: 'run --continue-from', judge: 'judge --from', apply: 'apply' };
  return `codex-verdict ${commands[remedyOf(verdict) ?? 'apply']} ${folder}`;
}

/** The same for a page, as Markdown. */
export function nextStep(verdict: Verdict, { commentPrefix, mayAccept, acceptedBy, head, artifact }: SummaryLinks) {
  if (acceptedBy) return '';
  const isOnPull = Boolean(head ?? verdict.delivery?.pullRequest);
  const comment = (words: string) => `comment \`${commentPrefix} ${words}\``;
  if (isQuestion(verdict)) {
    return commentPrefix
      ? `**Next:** ${comment(isOnPull ? 'continue YOUR ANSWER' : 'YOUR ANSWER')}.`
      : '**Next:** start a run with `continue-from` set to this one, and your answer as its `prompt`.';
  }
  if (!isOnPull) {
    const canGoOn = commentPrefix && artifact && verdict.patch && !verdict.delivery?.commit && remedyOf(verdict);
    return canGoOn ? `**Next:** ${comment('continue')} to have the worker go on from this patch.` : '';
  }
  const remedy = commentPrefix && remedyOf(verdict);
  const ways = [
    remedy === 'continue' && `${comment('continue')} to have the worker finish it`,
    remedy === 'judge' && `${comment('judge')} to run the checks again`,
    mayAccept && isAcceptable(verdict.outcome) && 'approve the pull request if it is right as it is',
  ].filter(Boolean);
  return ways.length ? `**Next:** ${ways.join(', or ')}.` : '';
}
