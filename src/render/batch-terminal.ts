import type { Batch, Row } from '../verdict/batch.ts';
import { listed } from '../verdict/reasons.ts';
import { batchCost, batchHeadline, labelOf, togetherLines } from './batch.ts';
import { formatCount, formatDuration } from './figures.ts';
import { inert, oneLine, type Paint } from './terminal.ts';

export interface Activity {
  id: string;
  step: string;
  detail: string;
  elapsedMs: number;
}

const COLOURS = { act: 'red', review: 'yellow', merge: 'green', nothing: 'dim' } as const;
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

function rowLine(row: Row, idWidth: number, paint: Paint): string {
  const tokens = row.tokens === null ? '?' : formatCount(row.tokens);
  const time = row.durationMs === null ? '' : formatDuration(row.durationMs);
  const note = row.deliveryProblems.length
    ? 'not delivered'
    : (row.pullRequest?.url ?? row.reasons.map(({ code }) => code).join(', '));
  const outcome = paint(COLOURS[row.next], labelOf(row).padEnd(16));
  return `${row.id.padEnd(idWidth)}  ${outcome}  ${tokens.padStart(10)}  ${time.padStart(7)}  ${oneLine(note)}`.trimEnd();
}

/** The closing table. Those that need a person come last, nearest to the prompt. */
export function renderBatchResult(batch: Batch, paint: Paint): string {
  const { tasks, problems } = batch;
  const idWidth = idWidthOf(['task', ...tasks.map(({ id }) => id)]);
  const rows = Object.keys(COLOURS)
    .toReversed()
    .flatMap((next) => tasks.filter((row) => row.next === next));
  const head = `${'task'.padEnd(idWidth)}  ${'outcome'.padEnd(16)}  ${'tokens'.padStart(10)}  ${'time'.padStart(7)}`;
  return [
    ...(tasks.length ? ['', paint('dim', head), ...rows.map((row) => rowLine(row, idWidth, paint)), ''] : []),
    ...(batch.together ? [...togetherLines(batch.together, listed), batch.together.unfinished ?? ''].map(inert) : []),
    ...problems.map(inert),
    paint('bold', batchHeadline(batch)) + (tasks.length ? ` ${batchCost(batch)}` : ''),
  ].join('\n');
}
