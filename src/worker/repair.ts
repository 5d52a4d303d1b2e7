import type { Settings } from '../settings/table.ts';
import type { Facts } from '../verdict/facts.ts';
import { hasReason, listed, meaningOf } from '../verdict/reasons.ts';
import { NO_TESTIMONY } from '../verdict/report.ts';
import { remainingTargets } from '../verdict/rules/old-failures.ts';
import type { Verdict } from '../verdict/schema.ts';
import type { Turn } from './agent.ts';
import { paragraphs, quoted } from './brief.ts';

const NEVER_RETRIED = ['quota', 'unauthorized', 'over-budget', 'cancelled'];

function afterNoOp({ expectFiles }: Settings): string {
  const firstAct = expectFiles.length
    ? `Your first act must be to create ${expectFiles.join(', ')}, even as a draft. Then do the rest.`
    : 'Make the change now, or report that you are blocked and why.';
  return `Your last turn changed no file. ${firstAct}`;
}

/** The worker is told what each test saw, and never its source, which it could fit its code to. */
function unmetRequirements(verdict: Verdict): string[] {
  const open = verdict.requirements?.filter(({ status, disputed }) => status === 'unmet' && !disputed) ?? [];
  if (open.length === 0 || !hasReason(verdict, 'requirement-unmet')) return [];
  const points = open.map(({ text, failingTest }) => {
    const seen = failingTest ? `\nA test of it, which you cannot see, printed:\n${quoted(failingTest.output)}` : '';
    return `Somebody who read the task by themselves finds this not done: ${JSON.stringify(text)}${seen}`;
  });
  const dispute =
    'They can be wrong. If the task does not ask for one of these, leave the code as it is, and add to your report "disputed": [{"requirement": "its exact words", "why": "..."}].';
  return [...points, dispute];
}

function faultsOf(verdict: Verdict, facts: Facts): string {
  // A claim that the checks pass makes every old failure a target, yet does not make it the task.
  const targets = remainingTargets({ ...facts, testimony: NO_TESTIMONY }).map(({ id }) => id);
  const failing = verdict.verification?.checks.filter(({ result }) => result === 'failed' || targets.length) ?? [];
  const broken = verdict.verification?.tests.broken ?? [];
  const faults = paragraphs(
    ...verdict.reasons.filter((reason) => meaningOf(reason).repairable).map(({ message }) => message),
    ...unmetRequirements(verdict),
    broken.length > 5 && `All that newly fail: ${listed(broken, 100)}.`,
    targets.length && `Still failing, and part of the task: ${listed(targets, 100)}.`,
  );
  const outputs = failing.map(({ command, tail }) => tail && `The end of the output of "${command}":\n${tail}`);
  return faults && paragraphs(faults, ...outputs);
}

/** What to tell the worker for another turn, or null when one would not help. */
export function writeRepair(verdict: Verdict, facts: Facts, turn: Turn, settings: Settings): string | null {
  if (NEVER_RETRIED.includes(turn.ending) || turn.launchFailed || hasReason(verdict, 'needs-answer')) return null;
  const idle = verdict.outcome === 'no-changes' && !verdict.saved.length && settings.sandbox !== 'read-only';
  const wanted = !settings.allowNoChanges || settings.expectFiles.length > 0;
  const points = paragraphs(
    turn.transient && "Your last turn was cut off by a fault of the model's service. Go on from where you were.",
    idle && wanted && afterNoOp(settings),
    verdict.patch && faultsOf(verdict, facts),
  );
  if (!points) return null;
  const closing =
    'Your changes so far are still in the worktree. The same terms hold, and you end with the same report.';
  return `# The task is not finished\n\n${points}\n\n${closing}\n`;
}
