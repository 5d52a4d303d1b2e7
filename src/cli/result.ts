import { whyChosen } from '../render/choice.ts';
import { colourOf } from '../render/report.ts';
import { inert, oneLine } from '../render/terminal.ts';
import { exitCodeOf } from '../verdict/outcomes.ts';
import type { Verdict } from '../verdict/schema.ts';
import { paint, printJson, say } from './console.ts';

export function describeResult(
  { outcome, summary, reasons, patch, delivery, worker, choice }: Verdict,
  out: string,
): string {
  const remarks = [...reasons, ...(delivery?.notes ?? []), ...(delivery?.problems ?? [])];
  const answer = outcome === 'no-changes' && !worker?.finalMessage?.startsWith('{') && worker?.finalMessage;
  return [
    '',
    ...(answer ? [inert(answer), ''] : []),
    `${paint(['bold', colourOf(outcome)], outcome)}  ${oneLine(summary, 1000)}`,
    ...remarks.map(({ code, message }) => `  ${paint('bold', oneLine(code))}: ${oneLine(message, 1500)}`),
    ...(choice ? [whyChosen(choice)] : []),
    ...(delivery?.pullRequest ? [`pull request: ${oneLine(delivery.pullRequest.url)}`] : []),
    ...(delivery?.comment ? [`comment: ${oneLine(delivery.comment.url)}`] : []),
    `verdict: ${out}/verdict.json`,
    ...(patch ? [`patch:   ${out}/diff.patch (+${patch.additions} -${patch.deletions})`] : []),
  ].join('\n');
}

/** Shows a verdict, and gives the exit code. */
export function showResult(verdict: Verdict, out: string, json: boolean | undefined): number {
  say(describeResult(verdict, out));
  if (json) printJson(verdict);
  return exitCodeOf(verdict);
}
