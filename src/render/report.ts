// A whole verdict for a terminal.
import path from 'node:path';
import { listed } from '../verdict/reasons.ts';
import type { Check, Requirement, Verdict } from '../verdict/schema.ts';
import { questionOf } from '../verdict/summary.ts';
import { adviceOf, conflictOf, labelOf, nextCommand } from './advice.ts';
import { choiceTable, whyChosen } from './choice.ts';
import { titleOf } from './commit-message.ts';
import { formatCount } from './figures.ts';
import { checklistOf, findingsOf, leadOf } from './findings.ts';
import { placeInWords } from './links.ts';
import { inert, oneLine, type Paint } from './terminal.ts';

export function columns(rows: string[][]): string[] {
  const widthOf = (column: number) => rows.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), 0);
  const widths = rows[0]?.map((_, column) => widthOf(column)) ?? [];
  const padded = (row: string[]) => row.map((cell, column) => cell.padEnd(widths[column] ?? 0));
  return rows.map((row) => padded(row).join('  ').trimEnd());
}

const linesOf = (words: string): string[] => (words.trim() ? inert(words).trimEnd().split('\n') : []);
const indented = (lines: string[]): string[] => lines.map((line) => `  ${line}`.trimEnd());

const STATUS_COLOURS = { shown: 'green', met: 'green', unmet: 'red', unknown: 'yellow' } as const;

function requirementLine({ text, stated, status, disputed }: Requirement, paint: Paint): string {
  const remarks = `${stated ? '' : ' (only implied)'}${disputed ? ' (the worker disputes it)' : ''}`;
  return `${paint(STATUS_COLOURS[status], status.padEnd(7))}  ${oneLine(text, 300)}${remarks}`;
}

/** What to do, the checklist and the findings. */
export function openingLines(verdict: Verdict, paint: Paint): string[] {
  const { words, colour } = adviceOf(verdict);
  const { delivery, verification, newDependencies = [] } = verdict;
  const title = oneLine(titleOf(verdict), 120);
  const notices = [...(delivery?.notes ?? []), ...(delivery?.problems ?? [])];
  const findings = [...findingsOf(verdict), ...notices.filter((notice) => notice !== conflictOf(verdict))];
  const named = (name: string, what: string) => `${paint('bold', oneLine(name))}${what && `: ${oneLine(what, 1500)}`}`;
  return [
    `${paint(colour, labelOf(verdict))}  ${paint('bold', `${words}${title && `: ${title}`}`)}`,
    ...linesOf(oneLine(leadOf(verdict), 1000)),
    ...indented([
      ...linesOf(questionOf(verdict)),
      ...checklistOf(verdict).map((requirement) => requirementLine(requirement, paint)),
      ...findings.flatMap(({ code, message, at }) => [
        named(code, message),
        ...(at?.length ? [`  at ${oneLine(listed(at.map(placeInWords)), 1500)}`] : []),
      ]),
      ...newDependencies.map(({ name, path }) => named('new dependency', `${name} in ${path}`)),
      ...(verification?.notRun ?? []).map((command) => named('not run', `${command} (none of its paths changed)`)),
    ]),
  ];
}

function failingTestLines({ text, failingTest, disputed }: Requirement): string[] {
  if (!failingTest) return [];
  return [
    oneLine(text, 300),
    ...indented([
      ...(disputed ? ['The worker disputes this test:', ...indented(linesOf(disputed))] : []),
      ...failingTest.files.flatMap((file) => [`${oneLine(file.path)}:`, ...indented(linesOf(file.text))]),
      `$ ${oneLine(failingTest.command, 500)}`,
      ...indented(linesOf(failingTest.output)),
    ]),
  ];
}

function usageRows({ worker, secondOpinion }: Verdict): string[][] {
  const roles = Object.entries({ worker, examiner: secondOpinion?.examiner, reviewer: secondOpinion?.reviewer });
  return roles.flatMap(([name, role]) => (role?.usage ? [[name, formatCount(role.usage.totalTokens)]] : []));
}

function describeRun(run: Check['base']): string {
  if (!run) return 'not run';
  const tally = run.counts ? ` (${run.counts.passed} passed, ${run.counts.failed} failed)` : '';
  return run.timedOut ? 'timed out' : `exit ${run.exitCode ?? 'unknown'}${tally}`;
}

export function renderReport(verdict: Verdict, out: string, paint: Paint): string {
  const { run, base, patch, verification, claims, choice, hidden, delivery, secondOpinion } = verdict;
  const inFolder = (name: string) => oneLine(path.join(out, name), 1000);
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
  const next = nextCommand(verdict, patch !== null, out);
  const { testsPatch, remarks = [] } = secondOpinion ?? {};
  const contradicted = claims?.items.filter(({ finding }) => finding === 'contradicted') ?? [];
  const sections = {
    Checks: [
      ...(checks.length ? columns([['Check', 'Before', 'With the patch', 'Result', 'Log'], ...checkRows]) : []),
      ...(hidden ? [`Hidden checks: ${hidden.total - hidden.failed} of ${hidden.total} green`] : []),
    ],
    Tests: tests.map(([group, ids]) => oneLine(`${group}: ${listed(ids, 10)}`, 2000)),
    'Kept from the checks': verification?.keptFiles?.map(inFolder),
    "The examiner's failing tests": verdict.requirements?.flatMap(failingTestLines),
    "The examiner's passing tests, to adopt with git apply": testsPatch ? [inFolder(testsPatch)] : [],
    "The reviewer's remarks": remarks.map((remark) => oneLine(`${placeInWords(remark)}: ${remark.message}`, 1500)),
    'The worker said': [
      ...linesOf(questionOf(verdict) ? '' : (claims?.summary ?? '')),
      ...(claims?.notDone ?? []).map((item) => oneLine(`Not done: ${item}`, 2000)),
    ],
    Claims: contradicted.map(({ claim, measured }) => oneLine(`${claim}: ${measured}`, 500)),
    Candidates: choice && [whyChosen(choice), ...columns(choiceTable(choice, oneLine))],
    'Changed files': columns(files),
    'Saved beside the patch': verdict.saved.map((name) => oneLine(name, 500)),
    Tokens: columns(usageRows(verdict)),
    Next: [delivery?.pullRequest?.url ?? next ?? []].flat(),
  };
  const where = `${base.sha?.slice(0, 12) ?? 'unknown'}${base.ref ? ` on ${base.ref}` : ''}`;
  const detail = Object.entries(sections).flatMap(([title, lines]) =>
    lines?.length ? ['', paint('bold', title), ...indented(lines.map(inert))] : [],
  );
  const names = oneLine(`task ${run.task}, run ${run.id}, base ${where}`, 500);
  return [...openingLines(verdict, paint), '', names, ...detail, ''].join('\n');
}
