// A whole verdict for a terminal.
import { quote } from 'shell-quote';
import type { Outcome } from '../verdict/outcomes.ts';
import { isPassing } from '../verdict/ranking.ts';
import { hasReason, listed } from '../verdict/reasons.ts';
import type { Check, Verdict } from '../verdict/schema.ts';
import { CHOICE_HEAD, choiceRows, whyChosen, withoutEmptyColumns } from './choice.ts';
import { inert, oneLine, type Paint } from './terminal.ts';

export function colourOf(outcome: Outcome): 'green' | 'yellow' | 'red' {
  if (isPassing({ outcome })) return 'green';
  return ['needs-review', 'unverified', 'no-changes', 'skipped'].includes(outcome) ? 'yellow' : 'red';
}

export function columns(rows: string[][]): string[] {
  const widths =
    rows[0]?.map((_, column) => rows.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), 0)) ?? [];
  return rows.map((row) =>
    row
      .map((cell, column) => cell.padEnd(widths[column] ?? 0))
      .join('  ')
      .trimEnd(),
  );
}

/** What a person most likely types next for the run in `dir`. Null when there is nothing to take up. */
export function nextCommand(
  verdict: Pick<Verdict, 'outcome' | 'reasons'>,
  hasPatch: boolean,
  dir: string,
): string | null {
  if (!hasPatch) return null;
  const isUnfinished =
    ['failed', 'stranded-failing'].includes(verdict.outcome) ||
    hasReason(verdict, 'completion-unknown', 'worker-incomplete');
  if (isUnfinished && !hasReason(verdict, 'secret-in-patch'))
    return `codex-verdict run --continue-from ${quote([dir])}`;
  if (verdict.outcome === 'error' || hasReason(verdict, 'cancelled'))
    return `codex-verdict judge --from ${quote([dir])}`;
  return `codex-verdict apply ${quote([dir])}`;
}

function describeRun(run: Check['base']): string {
  if (!run) return 'not run';
  const tally = run.counts ? ` (${run.counts.passed} passed, ${run.counts.failed} failed)` : '';
  return run.timedOut ? 'timed out' : `exit ${run.exitCode ?? 'unknown'}${tally}`;
}

export function renderReport(verdict: Verdict, out: string, paint: Paint): string {
  const { outcome, run, base, patch, verification, claims, choice, hidden, delivery } = verdict;
  const section = (title: string, lines: string[]) =>
    lines.length ? ['', paint('bold', title), ...lines.map((line) => `  ${inert(line)}`)] : [];
  const checks = verification?.checks ?? [];
  const checkRows = checks.map((check) => [
    oneLine(check.command, 60),
    describeRun(check.base),
    describeRun(check),
    check.result,
    oneLine(check.log),
  ]);
  // `added` repeats part of `fixed`.
  const tests = Object.entries(verification?.tests ?? {}).filter(([kind, ids]) => kind !== 'added' && ids.length > 0);
  const files = (patch?.files ?? []).map(({ status, path, from, additions, deletions }) => [
    status,
    additions === null ? 'binary' : `+${additions} -${deletions}`,
    oneLine(from ? `${from} -> ${path}` : path, 500),
  ]);
  const remarks = [...verdict.reasons, ...(delivery?.notes ?? []), ...(delivery?.problems ?? [])];
  const next = nextCommand(verdict, patch !== null, out);
  return [
    `${paint(colourOf(outcome), outcome)}  ${oneLine(verdict.summary, 1000)}`,
    oneLine(
      `task ${run.task}, run ${run.id}, base ${base.sha?.slice(0, 12) ?? 'unknown'}${base.ref ? ` on ${base.ref}` : ''}`,
      500,
    ),
    ...section(
      'Reasons',
      remarks.map(({ code, message }) => oneLine(`${code}: ${message}`, 1500)),
    ),
    ...section('Checks', [
      ...(checks.length ? columns([['Check', 'Before', 'With the patch', 'Result', 'Log'], ...checkRows]) : []),
      ...(hidden ? [`Hidden checks: ${hidden.total - hidden.failed} of ${hidden.total} green`] : []),
    ]),
    ...section(
      'Tests',
      tests.map(([group, ids]) => oneLine(`${group}: ${listed(ids, 10)}`, 2000)),
    ),
    ...section(
      'The worker said',
      [claims?.summary ?? [], (claims?.notDone ?? []).map((item) => `Not done: ${item}`)]
        .flat()
        .map((line) => oneLine(line, 2000)),
    ),
    ...section(
      'Claims',
      (claims?.items ?? [])
        .filter(({ finding }) => finding === 'contradicted')
        .map(({ claim, measured }) => oneLine(`${claim}: ${measured}`, 500)),
    ),
    ...section(
      'Candidates',
      choice ? [whyChosen(choice), ...columns(withoutEmptyColumns(CHOICE_HEAD, choiceRows(choice, oneLine)))] : [],
    ),
    ...section('Changed files', columns(files)),
    ...section(
      'Saved beside the patch',
      verdict.saved.map((name) => oneLine(name, 500)),
    ),
    ...section('Next', [delivery?.pullRequest?.url ?? next ?? []].flat()),
    '',
  ].join('\n');
}
