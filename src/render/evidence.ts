// What was measured and what was claimed, as blocks of Markdown. An empty string is a block with nothing to say.
import { counted } from '../verdict/reasons.ts';
import { CHANGED } from '../verdict/rules/claims.ts';
import type { Check, Claims, FileChange, Patch, Verdict, Verification } from '../verdict/schema.ts';
import { formatDuration } from './figures.ts';
import { bullets, code, fence, folded, table, text } from './markdown.ts';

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

export function checkTables(checks: Check[]): string[] {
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
    ['Failing on the old code', added],
    ['Flaky', tests.flaky],
    ['Already failing', tests.preexisting],
  ];
}

const TESTS_IN_VIEW = 3;

export function testLines(tests: Verification['tests']): string {
  return groupsOf(tests)
    .flatMap(([title, ids]) => {
      const shown = ids.slice(0, TESTS_IN_VIEW).map((id) => code(id, 100));
      const rest = ids.length > TESTS_IN_VIEW ? ` and ${ids.length - TESTS_IN_VIEW} more` : '';
      return ids.length ? [`**${title}:** ${shown.join(', ')}${rest}`] : [];
    })
    .join('<br>');
}

export function longTestLists(tests: Verification['tests']): string[] {
  return groupsOf(tests)
    .filter(([, ids]) => ids.length > TESTS_IN_VIEW)
    .map(([title, ids]) =>
      folded(
        `${title}: ${counted(ids.length, 'test')}`,
        bullets(ids, (id) => code(id)),
      ),
    );
}

const FINDINGS = { contradicted: '❌', confirmed: '✅', unchecked: '❔' };

/** The files that are in the patch as claimed take one row together. */
export function claimTables(claims: Claims): string[] {
  const files = new Set(
    claims.items.filter(({ claim, finding }) => finding === 'confirmed' && claim.startsWith(CHANGED)),
  );
  const together = {
    claim: `${CHANGED}${counted(files.size, 'file')}`,
    finding: 'confirmed',
    measured: 'as listed',
  } as const;
  const items = files.size > 1 ? [...claims.items.filter((item) => !files.has(item)), together] : claims.items;
  const rows = Object.keys(FINDINGS)
    .flatMap((finding) => items.filter((item) => item.finding === finding))
    .slice(0, MOST_ROWS)
    .map((item) => [text(item.claim, 160), `${FINDINGS[item.finding]} ${text(item.measured || item.finding, 160)}`]);
  return rowsInView(['The worker claimed', 'We measured'], rows, items.length, 'claim');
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
  if (edits.length === 0) return '';
  const shown = edits.slice(0, IN_VIEW).map(({ path, diff }) => `${code(path)}\n\n${fence(diff, 'diff', 2000)}`);
  const rest = edits.length > IN_VIEW ? [`and ${edits.length - IN_VIEW} more`] : [];
  return folded(`${counted(edits.length, 'edit')} to tests or to what runs them`, [...shown, ...rest].join('\n\n'));
}

function fileLine({ path, from, status, additions, deletions }: FileChange): string {
  const name = from ? `${code(from)} → ${code(path)}` : code(path);
  return `${name} ${status}, ${additions === null ? 'binary' : `+${additions} −${deletions}`}`;
}

export function changedFiles({ files, additions, deletions }: Patch): string {
  return folded(`${counted(files.length, 'file')} changed, +${additions} −${deletions}`, bullets(files, fileLine, 100));
}

export function filesOutsidePatch({ excluded, saved }: Verdict): string[] {
  const list = (title: string, paths: string[]) =>
    paths.length
      ? folded(
          `${counted(paths.length, 'path')} ${title}`,
          bullets(paths, (path) => code(path), 30),
        )
      : '';
  return [list('left out of the patch', excluded), list('saved in the run folder', saved)];
}

const SUMMARY_IN_VIEW = 400;

export const workerSummary = ({ claims }: Verdict): string =>
  claims?.summary ? `> The worker: ${text(claims.summary, SUMMARY_IN_VIEW)}` : '';

/** The rest of what the worker said. */
export function workerAccount({ claims, worker }: Verdict, summaryShown: boolean): string {
  const list = (title: string, items: string[] = []) =>
    items.length ? `**${title}**\n\n${bullets(items, (item) => text(item, 300), 20)}` : '';
  const summary = claims?.summary ?? '';
  const quote = summaryShown && summary.length <= SUMMARY_IN_VIEW ? '' : `> ${text(summary, 2000)}`;
  const words = summary ? quote : worker?.finalMessage && fence(worker.finalMessage);
  const parts = [words, list('Not done', claims?.notDone), list('Assumed', claims?.assumptions)].filter(Boolean);
  return parts.length ? folded('What the worker said', parts.join('\n\n')) : '';
}
