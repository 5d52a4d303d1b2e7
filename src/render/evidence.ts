// What was measured and what was claimed, as blocks of Markdown. An empty string is a block with nothing to say.
import { counted } from '../verdict/reasons.ts';
import type { Check, Claims, FileChange, Patch, Verdict, Verification } from '../verdict/schema.ts';
import { isQuestion } from '../verdict/summary.ts';
import { formatDuration } from './figures.ts';
import { fileLink, runFolderLink, type SummaryLinks } from './links.ts';
import { bullets, code, fence, folded, foldedList, prose, some, table, text } from './markdown.ts';
import { quoted } from './quote.ts';

/** Rows that stay in view. Further ones are folded. */
const IN_VIEW = 6;
const MOST_ROWS = 60;

function rowsInView(head: string[], rows: string[][], total: number, noun: string): string[] {
  if (rows.length === 0) return [];
  const unlisted = total > rows.length ? `\n\nand ${total - rows.length} more` : '';
  const rest = rows.slice(IN_VIEW);
  return [
    table(head, rows.slice(0, IN_VIEW)),
    rest.length ? folded(counted(total - IN_VIEW, `more ${noun}`), table(head, rest) + unlisted) : '',
  ];
}

function measured({ exitCode, timedOut, counts }: NonNullable<Check['base']>): string {
  if (timedOut) return 'timed out';
  const tally = (['failed', 'passed', 'skipped'] as const).flatMap((kind) =>
    counts?.[kind] ? [`${counts[kind]} ${kind}`] : [],
  );
  if (exitCode === 0) return tally.join(', ') || (counts ? 'no tests ran' : 'passed');
  const ending = exitCode === null ? 'killed' : `exit ${exitCode}`;
  return (counts?.failed ? tally : [ending, ...tally]).join(', ');
}

const RESULTS: Record<Check['result'], { icon: string; remark: string }> = {
  passed: { icon: '✅', remark: '' },
  flaky: { icon: '⚠️', remark: ' (flaky)' },
  'old-failures': { icon: '⚠️', remark: ' (nothing new)' },
  unreadable: { icon: '❔', remark: ' (cause unknown)' },
  failed: { icon: '❌', remark: '' },
};

function checkTables(checks: Check[]): string[] {
  // A red check must never be the one that is folded away.
  const ordered =
    checks.length > IN_VIEW
      ? checks.toSorted((a, b) => Number(a.result === 'passed') - Number(b.result === 'passed'))
      : checks;
  const rows = ordered.slice(0, MOST_ROWS).map((check) => {
    const { base, result } = check;
    return [
      code(check.command, 80),
      base ? `${base.exitCode === 0 && !base.timedOut ? '✅' : '❌'} ${measured(base)}` : 'not run',
      `${RESULTS[result].icon} ${measured(check)}${RESULTS[result].remark}`,
      formatDuration(check.durationMs),
    ];
  });
  return rowsInView(['Check', 'Before', 'With the patch', 'Time'], rows, checks.length, 'check');
}

function groupsOf({ added = [], ...tests }: Verification['tests']): [title: string, ids: string[]][] {
  const isAdded = new Set(added);
  return [
    ['Broken', tests.broken],
    ['No longer run', tests.missing],
    ['Fixed', tests.fixed.filter((id) => !isAdded.has(id))],
    ['New tests that need the change', added],
    ['Flaky', tests.flaky],
    ['Already failing', tests.preexisting],
  ];
}

const TESTS_IN_VIEW = 3;

/** The table of checks, and below it a line for each kind of test, for checks not run and for files kept. */
export function checksAndTests({ checks, tests, notRun = [], keptFiles = [] }: Verification, links: SummaryLinks) {
  const line = (title: string, items: string[], render = (item: string) => code(item, 100)) =>
    items.length ? [`**${title}:** ${some(items, render, TESTS_IN_VIEW)}`] : [];
  const linkFile = (path: string) => fileLink(path, links);
  const lines = [
    ...groupsOf(tests).flatMap(([title, ids]) => line(title, ids)),
    ...line('Not run, as the patch touches none of their paths', notRun),
    ...line('Kept from the checks', keptFiles, linkFile),
  ];
  const kept = `In ${runFolderLink(links)}:\n\n${bullets(keptFiles, linkFile, 30)}`;
  const allKept = keptFiles.length > TESTS_IN_VIEW && folded(`${keptFiles.length} files kept from the checks`, kept);
  return [...checkTables(checks), lines.join('<br>'), allKept];
}

export function newDependencies({ newDependencies: added = [] }: Verdict): string {
  const list = some(added, ({ name, path }) => `${code(name, 100)} in ${code(path, 100)}`, 10);
  return list && `📦 **New ${added.length > 1 ? 'dependencies' : 'dependency'}:** ${list}`;
}

export function longTestLists(tests: Verification['tests']): string[] {
  return groupsOf(tests)
    .filter(([, ids]) => ids.length > TESTS_IN_VIEW)
    .map(([title, ids]) => foldedList(`${title}: ${counted(ids.length, 'test')}`, ids, (id) => code(id)));
}

/** A claim that holds tells a reader nothing that the measurements do not. */
export function contradictedClaims(claims: Claims | null): string {
  const items = claims?.items.filter(({ finding }) => finding === 'contradicted') ?? [];
  const rows = items.slice(0, MOST_ROWS).map(({ claim, measured }) => [text(claim, 160), `❌ ${text(measured, 160)}`]);
  return rowsInView(['The worker claimed', 'We measured'], rows, items.length, 'claim').filter(Boolean).join('\n\n');
}

export function failureOutput(checks: Check[]): string[] {
  const longest = 3000;
  return checks
    .filter((check) => check.tail)
    .slice(0, IN_VIEW)
    .map(({ command, tail, log }, index, all) =>
      folded(
        all.length > 1 ? `Output of red check ${index + 1}` : 'Output of the red check',
        `${code(command)}, from the end of ${code(log)}:\n\n${fence((tail ?? '').slice(-longest), 'text', 2 * longest)}`,
      ),
    );
}

export function editsToReview(edits: Verification['edits']): string {
  const shown = edits.slice(0, IN_VIEW).map(({ path, diff }) => `${code(path)}\n\n${fence(diff, 'diff', 2000)}`);
  const rest = edits.length > IN_VIEW ? [`and ${edits.length - IN_VIEW} more`] : [];
  return folded(`${counted(edits.length, 'edit')} to tests or to what runs them`, [...shown, ...rest].join('\n\n'));
}

function fileLine({ path, from, status, additions, deletions }: FileChange): string {
  const name = from ? `${code(from)} → ${code(path)}` : code(path);
  return `${name} ${status}, ${additions === null ? 'binary' : `+${additions} −${deletions}`}`;
}

export function changedFiles({ files, additions, deletions }: Patch): string {
  return foldedList(`${counted(files.length, 'file')} changed, +${additions} −${deletions}`, files, fileLine, 100);
}

export function filesOutsidePatch({ excluded, saved }: Verdict): string[] {
  const list = (title: string, paths: string[]) =>
    foldedList(`${counted(paths.length, 'path')} ${title}`, paths, (path) => code(path), 30);
  return [list('left out of the patch', excluded), list('saved in the run folder', saved)];
}

/** What the worker said beside its description of the change. */
export function workerAccount(verdict: Verdict): string {
  const { claims, worker } = verdict;
  const list = (title: string, items: string[] = []) =>
    items.length ? `**${title}**\n\n${bullets(items, (item) => prose(item, 300), 20)}` : '';
  const whyBlocked = claims?.status === 'blocked' && !isQuestion(verdict) && quoted(claims.summary ?? '');
  const lastWords = claims?.summary ? whyBlocked : worker?.finalMessage && fence(worker.finalMessage);
  const parts = [lastWords, list('Not done', claims?.notDone), list('Assumed', claims?.assumptions)].filter(Boolean);
  return folded("The worker's notes", parts.join('\n\n'));
}
