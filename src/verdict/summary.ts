import type { Outcome } from './outcomes.ts';
import { counted, hasReason as has, shortened, weightOf } from './reasons.ts';
import { describeEnding } from './rules/worker.ts';
import type { Verdict } from './schema.ts';

type Draft = Omit<Verdict, 'summary'>;

const lowerFirst = (text: string): string => text.replace(/^[A-Z](?=[a-z ])/, (letter) => letter.toLowerCase());

/** The first sentence of the reason that decided, as a clause. */
function decidingClause({ reasons }: Draft): string {
  const message = reasons.find((reason) => weightOf(reason) !== 'note')?.message ?? '';
  const [sentence = ''] = message.replace(/\s+/g, ' ').split(/\.(?: (?=[A-Z])|$)/);
  return lowerFirst(shortened(sentence, 300));
}

function whatHappened(verdict: Draft): string {
  const { worker, patch, claims } = verdict;
  const files = counted(patch?.files.length ?? 0, 'file');
  if (!worker) return patch ? `The checkout changes ${files}` : 'The checkout holds no changes';
  const ending =
    describeEnding(worker.ending) ??
    (worker.ending === 'cancelled' ? 'The worker was stopped' : null) ??
    (claims?.status === 'blocked' ? 'The worker said it was blocked' : null);
  if (ending) return patch ? `${ending} after changing ${files}` : `${ending} with nothing changed`;
  return patch ? `The worker changed ${files}` : 'The worker finished with no patch';
}

function oldFailuresLeft({ verification }: Draft): string {
  const count = verification?.tests.preexisting.length ?? 0;
  return count ? ` (${counted(count, 'old failure')} ${count > 1 ? 'remain' : 'remains'})` : '';
}

function whatWasShown(verdict: Draft): string {
  const { verification } = verdict;
  if (!verification?.checks.length) return verdict.hidden ? 'the hidden checks pass' : 'the expected files are there';
  const { fixed, added = [] } = verification.tests;
  const commands = verification.checks.map(({ command }) => command);
  const mended = fixed.filter((id) => !added.includes(id));
  const isWhole = (ids: string[]) => ids.every((id) => commands.includes(id));
  const wereRed = verification.checks.filter(({ base }) => base && base.exitCode !== 0);
  const mendedNoun = isWhole(mended)
    ? 'failing check'
    : wereRed.some(({ base }) => base?.counts)
      ? 'failing test'
      : 'error';
  const proofs: string[] = [];
  if (mended.length > 0) proofs.push(`it fixes ${counted(mended.length, mendedNoun)}`);
  if (added.length > 0) {
    const tests = isWhole(added)
      ? 'its new tests fail'
      : `${counted(added.length, 'new test')} ${added.length > 1 ? 'fail' : 'fails'}`;
    proofs.push(`${tests} without the patch`);
  }
  const byExitCode = verification.checks.every(({ counts }) => !counts) ? ', going by exit code alone' : '';
  const left = oldFailuresLeft(verdict);
  const state = left ? `nothing new fails${left}` : `the checks pass in a clean clone${byExitCode}`;
  return proofs.length > 0 ? `${state}: ${proofs.join(', and ')}` : state;
}

function nextStepWithoutPatch(verdict: Draft): string {
  if (has(verdict, 'worker-quota')) return 'restore the quota and run it again';
  if (has(verdict, 'worker-unauthorized')) return 'check the key or login and run it again';
  if (has(verdict, 'worker-over-budget')) return 'raise max-tokens or narrow the task';
  if (has(verdict, 'worker-timed-out')) return 'raise the time limit or narrow the task';
  if (has(verdict, 'no-commands')) return 'it ran no command, so do not trust its answer';
  return 'read the reasons, then run it again';
}

const NEXT_STEPS: Partial<Record<Outcome, string>> = {
  failed: 'do not merge it as it is',
  'stranded-failing': 'finish it from diff.patch, or run it again',
  unverified: 'check the patch yourself',
  'needs-review': 'look at that before merging',
};

/** One sentence: what happened, what was shown, what to do. */
export function summarize(verdict: Draft): string {
  const happened = whatHappened(verdict);
  switch (verdict.outcome) {
    case 'skipped':
    case 'error': {
      const [first] = verdict.reasons;
      const more = verdict.reasons.filter(({ code }) => code === first?.code).length - 1;
      const message = shortened((first?.message ?? '').replace(/\s+/g, ' '), 500);
      return [
        verdict.outcome === 'skipped' ? 'Skipped:' : 'The run could not be completed:',
        message,
        more > 0 ? `(${counted(more, 'more problem')} below.)` : '',
        verdict.patch ? 'The work so far is in diff.patch.' : '',
      ]
        .filter(Boolean)
        .join(' ');
    }
    case 'worker-failed':
      return `${happened}; ${nextStepWithoutPatch(verdict)}.`;
    case 'no-changes':
      if (verdict.saved.length) return `${happened}; what git cannot carry is in the run folder: ${verdict.saved[0]}.`;
      if (has(verdict, 'no-changes-allowed')) return `${happened}, which this task allows; there is nothing to merge.`;
      return `${happened}; make the task more specific, or set allow-no-changes if that is a good answer.`;
    case 'passed':
      return `${happened} and ${whatWasShown(verdict)}; it is ready for review.`;
    case 'stranded-passing':
      return has(verdict, 'completion-unknown')
        ? `${happened}, and ${whatWasShown(verdict)}, but the work may be half done; check that it is complete.`
        : `${happened}, yet ${whatWasShown(verdict)}; review the patch and keep it.`;
    default: {
      const halfDone = has(verdict, 'completion-unknown') ? ', as the work may be half done' : '';
      return `${happened}, but ${decidingClause(verdict)}${oldFailuresLeft(verdict)}; ${NEXT_STEPS[verdict.outcome]}${halfDone}.`;
    }
  }
}
