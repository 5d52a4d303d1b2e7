import type { Batch, Row } from '../verdict/batch.ts';
import { listed } from '../verdict/reasons.ts';
import { reviewReasons } from './advice.ts';
import { batchCost, batchHeadline, groupsOf, rowLabel, togetherLines } from './batch.ts';
import { formatCount, formatDuration } from './figures.ts';
import { inert, oneLine, type Paint } from './terminal.ts';

export interface Activity {
  id: string;
  step: string;
  detail: string;
  elapsedMs: number;
}

const WIDEST_ID = 32;

export const idWidthOf = (ids: string[]): number => Math.min(WIDEST_ID, Math.max(0, ...ids.map((id) => id.length)));

/** The tasks under way, within the terminal's size, and a count of the rest. */
export function renderActivity(
  running: Activity[],
  { total, ended, idWidth }: { total: number; ended: number; idWidth: number },
  { columns, rows }: { columns: number; rows: number },
): string {
  const lines = running.slice(0, Math.max(rows - 3, 1)).map(({ id, step, detail, elapsedMs }) => {
    const time = formatDuration(Math.floor(elapsedMs / 1000) * 1000).replace('.0', '');
    return `${id.padEnd(idWidth)}  ${oneLine(step).padEnd(16)}  ${time.padStart(7)}  ${oneLine(detail)}`;
  });
  const tally = `${ended} of ${total} done, ${running.length} running, ${total - ended - running.length} waiting`;
  return ['', ...lines, tally].map((line) => line.slice(0, columns - 1).trimEnd()).join('\n');
}

function rowLine(row: Row, idWidth: number): string {
  const tokens = row.tokens === null ? '?' : formatCount(row.tokens);
  const time = row.durationMs === null ? '' : formatDuration(row.durationMs);
  const where = row.deliveryProblems.length ? 'not delivered' : row.pullRequest?.url;
  const codes = new Set((where ? reviewReasons(row) : row.reasons).map(({ code }) => code));
  const note = oneLine([where, ...codes].filter(Boolean).join(', '), 500);
  return `  ${row.id.padEnd(idWidth)}  ${rowLabel(row).padEnd(16)}  ${tokens.padStart(10)}  ${time.padStart(7)}  ${note}`.trimEnd();
}

/** The closing table. Those that need a person come last, nearest to the prompt. */
export function renderBatchResult(batch: Batch, paint: Paint): string {
  const { tasks, problems } = batch;
  const idWidth = idWidthOf(['task', ...tasks.map(({ id }) => id)]);
  const rows = groupsOf(batch)
    .toReversed()
    .flatMap(({ words, colour, rows }) => [paint(colour, words), ...rows.map((row) => rowLine(row, idWidth))]);
  const head = `  ${'task'.padEnd(idWidth)}  ${'outcome'.padEnd(16)}  ${'tokens'.padStart(10)}  ${'time'.padStart(7)}`;
  return [
    ...(tasks.length ? ['', paint('dim', head), ...rows, ''] : []),
    ...(batch.together ? [...togetherLines(batch.together, listed), batch.together.unfinished ?? ''].map(inert) : []),
    ...problems.map(inert),
    paint('bold', batchHeadline(batch)) + (tasks.length ? ` ${batchCost(batch)}` : ''),
  ].join('\n');
}
