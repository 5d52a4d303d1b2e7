import { quote } from 'shell-quote';
import { nextCommand } from '../render/advice.ts';
import { whyChosen } from '../render/choice.ts';
import { openingLines } from '../render/report.ts';
import { inert } from '../render/terminal.ts';
import { exitCodeOf } from '../verdict/outcomes.ts';
import { listed } from '../verdict/reasons.ts';
import type { Verdict } from '../verdict/schema.ts';
import { paint, printJson, say } from './console.ts';

/** Without `hasNext`, no next command is offered. */
export function describeResult(verdict: Verdict, out: string, hasNext = true): string {
  const { outcome, patch, delivery, worker, choice, verification, secondOpinion } = verdict;
  const answer = outcome === 'no-changes' && !worker?.finalMessage?.startsWith('{') && worker?.finalMessage;
  // Without a worker, the work is in the caller's checkout already.
  const next = hasNext && worker && !delivery?.pullRequest && nextCommand(verdict, patch !== null, out);
  const kept = verification?.keptFiles ?? [];
  const pointers = {
    'pull request': delivery?.pullRequest?.url,
    comment: delivery?.comment?.url,
    verdict: `${out}/verdict.json`,
    patch: patch && `${out}/diff.patch (+${patch.additions} -${patch.deletions})`,
    kept: kept.length > 0 && `${out}/${listed(kept, 1)}`,
    tests: secondOpinion?.testsPatch && `${out}/${secondOpinion.testsPatch} (the examiner's, to adopt with git apply)`,
    details: verdict.requirements?.some(({ failingTest }) => failingTest) && `codex-verdict show ${quote([out])}`,
    next,
  };
  return [
    '',
    ...(answer ? [inert(answer), ''] : []),
    ...openingLines(verdict, paint),
    ...(choice ? [whyChosen(choice)] : []),
    '',
    ...Object.entries(pointers).flatMap(([name, value]) => (value ? [`${`${name}:`.padEnd(8)} ${inert(value)}`] : [])),
  ].join('\n');
}

/** Shows a verdict, and gives the exit code. */
export function showResult(verdict: Verdict, out: string, json: boolean | undefined): number {
  say(describeResult(verdict, out));
  if (json) printJson(verdict);
  return exitCodeOf(verdict);
}
