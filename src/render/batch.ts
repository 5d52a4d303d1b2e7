import { quote } from 'shell-quote';
import type { Batch, Row, Together } from '../verdict/batch.ts';
import { counted } from '../verdict/reasons.ts';
import { firstSentence } from '../verdict/summary.ts';
import { labelOf, nextCommand, reviewReasons, TODOS, todoOf } from './advice.ts';
import { formatCount, formatDuration } from './figures.ts';
import { bullets, code, fit, foldedList, LONGEST_BODY, link, prose, some, table, text } from './markdown.ts';

/** A job summary may have 1 MiB, and a UTF-16 unit takes up to three bytes. */
export const LONGEST_JOB_SUMMARY = 340_000;

export interface PageOptions {
  runUrl?: string | null;
  /** In characters. The default fits a comment. */
  longest?: number;
  /** A local batch's folder. The page then links each task's files, and gives the next command. */
  folder?: string;
}

/** A page's sections, the most pressing first. `tally` follows a count. */
const GROUPS = {
  'mend-setup': { ...TODOS['mend-setup'], tally: 'with a setup to mend' },
  answer: { ...TODOS.answer, tally: 'to answer' },
  'send-back': { ...TODOS['send-back'], tally: 'to send back' },
  look: { ...TODOS.look, tally: 'to look at' },
  open: { words: 'Not finished', icon: '⏳', colour: 'yellow', tally: 'not finished' },
  merge: { ...TODOS.merge, tally: 'ready' },
  nothing: { ...TODOS.nothing, tally: 'with nothing to do' },
} as const;

function groupOf(row: Row, final: boolean): keyof typeof GROUPS {
  if (!final && row.state !== 'finished') return 'open';
  if (row.deliveryProblems.length) return 'mend-setup';
  // Of a conflict with the target branch, a row keeps only that its passed work cannot be merged.
  return row.outcome === 'passed' && row.next !== 'merge' ? 'send-back' : todoOf(row);
}

/** The rows by what to do about them. */
export const groupsOf = ({ tasks, final }: Batch) =>
  Object.entries(GROUPS)
    .map(([name, group]) => ({ ...group, name, rows: tasks.filter((row) => groupOf(row, final) === name) }))
    .filter(({ rows }) => rows.length > 0);

const HEAD = ['Task', 'Outcome', 'What happened', 'Tokens', 'Time'];
const ROOM_FOR_A_HEADING = 400;

/** `lost` and `waiting` say more than the `error` that stands for them. */
export const rowLabel = (row: Row): string => (row.state === 'finished' ? labelOf(row) : row.state);

/** One plain sentence about the whole batch. */
export function batchHeadline(batch: Batch): string {
  const { tasks, problems, final } = batch;
  if (problems.length && tasks.length === 0)
    return `No task was started: ${counted(problems.length, 'problem')} to mend first.`;
  if (tasks.length === 0) return final ? 'There was no task to run.' : 'The batch has not been planned yet.';
  const parts = groupsOf(batch).map(({ rows, tally }) => `${rows.length} ${tally}`);
  return `${counted(tasks.length, 'task')}: ${parts.join(', ')}.`;
}

export function batchCost({ totals }: Batch): string {
  const unknown = totals.runsWithUnknownUsage;
  const tokens = `${formatCount(totals.tokens)} tokens${unknown ? `, and unknown usage in ${counted(unknown, 'run')}` : ''}`;
  return `${unknown && !totals.tokens ? 'tokens unknown' : tokens} · ${formatDuration(totals.durationMs)} of task time`;
}

const names = (items: string[], most: number, longest = 100): string =>
  some(items, (item) => code(item, longest), most);

/** Tasks that one cause stopped before they had any work, such as a broken setup or a spent quota, share a line. */
function sharingALine(rows: Row[]): [Row, ...Row[]][] {
  const lines = new Map<string, [Row, ...Row[]]>();
  for (const row of rows) {
    const isBare = ['error', 'skipped'].includes(row.outcome) && !row.changedFiles && !row.tokens;
    const key =
      isBare && !row.earlierPatches.length && !row.deliveryProblems.length ? `${row.state} ${row.summary}` : row.id;
    if (!lines.get(key)?.push(row)) lines.set(key, [row]);
  }
  return [...lines.values()];
}

/** Task ids are safe in an address. */
function localLinks(row: Row, folder: string): string {
  const next = row.pullRequest ? null : nextCommand(row, Boolean(row.changedFiles), `${folder}/${row.id}`);
  const parts = [
    `[summary](${row.id}/summary.md)`,
    row.changedFiles && `[patch](${row.id}/diff.patch)`,
    next && code(next, 1000),
  ];
  return parts.filter(Boolean).join(' · ');
}

/** Every reason for review is on the row, also behind an outcome that weighs more. */
function untoldDoubts(row: Row): string[] {
  const told = row.summary.toLowerCase();
  const untold = reviewReasons(row).filter((reason) => !told.includes(firstSentence(reason).toLowerCase()));
  const firstOfEach = untold.filter(({ code }, at) => untold.findIndex((other) => other.code === code) === at);
  return firstOfEach.map((reason) => `**Also:** ${prose(firstSentence(reason), 200)}.`);
}

function cellsOf(rows: [Row, ...Row[]], folder?: string): string[] {
  const [row] = rows;
  const ids = rows.map(({ id }) => id);
  const isAlone = rows.length === 1;
  const { pullRequest, changedFiles, earlierPatches, tokens, durationMs } = row;
  const story = [
    pullRequest &&
      `**${link(`${pullRequest.draft ? 'Draft' : 'Pull request'} ${pullRequest.number}`, pullRequest.url)}**`,
    prose(row.summary, 700),
    ...untoldDoubts(row),
    ...row.deliveryProblems.slice(0, 2).map(({ message }) => `**Not delivered:** ${text(message, 300)}`),
    !changedFiles && earlierPatches.length && `An earlier run left a patch: ${names(earlierPatches, 2)}.`,
    folder && row.runId && isAlone && localLinks(row, folder),
  ];
  return [
    isAlone ? `${code(row.id, 100)}<br>${text(row.title, 80)}` : names(ids, 50),
    rowLabel(row),
    story.filter(Boolean).join('<br>'),
    tokens === null ? 'unknown' : formatCount(tokens),
    isAlone && durationMs !== null ? formatDuration(durationMs) : '',
  ];
}

function section(title: string, rows: Row[], room: number, folder?: string): string {
  const lines: string[][] = [];
  let [left, hidden] = [room - ROOM_FOR_A_HEADING, rows.length];
  for (const group of sharingALine(rows)) {
    const cells = cellsOf(group, folder);
    left -= cells.join(' | ').length + 5;
    if (left < 0) break;
    lines.push(cells);
    hidden -= group.length;
  }
  const rest = hidden && `And ${hidden} more: \`batch.json\` has every task.`;
  return [`### ${title} (${rows.length})`, lines.length && table(HEAD, lines), rest].filter(Boolean).join('\n\n');
}

/** `show` words a list of names: as code on a page, plainly in a terminal. */
export function togetherLines(
  { safe, clashes, unfinished }: Together,
  show: (items: string[], most: number) => string,
): string[] {
  const describe = ({ task, with: rivals, why, evidence }: Together['clashes'][number]) =>
    why === 'conflict'
      ? `${show([task], 1)} conflicts with ${show(rivals, 5)} in ${show(evidence, 3)}.`
      : `${show([task], 1)} fails together with ${rivals.length > 1 ? 'some of ' : ''}${show(rivals, 5)}: ${show(evidence, 3)}.`;
  return [
    ...(unfinished
      ? [`Checking the patches together did not finish, so those not named here were tested only apart.`]
      : []),
    ...(safe.length > 1 ? [`These merge safely, in this order: ${show(safe, 100)}.`] : []),
    ...clashes.slice(0, 20).map(describe),
    ...(clashes.length > 20 ? [`batch.json has ${clashes.length - 20} more clashes.`] : []),
  ];
}

function togetherSection({ together, tasks }: Batch, folder?: string): string {
  if (!together) return '';
  const why = together.unfinished ? [text(together.unfinished)] : [];
  const isLocal = folder && together.safe.length > 1 && !tasks.some(({ pullRequest }) => pullRequest);
  const apply = isLocal
    ? [`To commit the safe ones: ${code(`codex-verdict apply ${quote([folder])} --commit`, 1000)}`]
    : [];
  return ['### Together', ...togetherLines(together, names), ...why, ...apply].join('\n\n');
}

function sharedFindings({ redBase, flaky, warnings, together, ...batch }: Batch): string[] {
  const tried = [...(together?.safe ?? []), ...(together?.clashes.map(({ task }) => task) ?? [])];
  const overlaps = batch.overlaps.filter(({ tasks }) => !tasks.every((task) => tried.includes(task)));
  const redChecks = redBase.checks.length ? `Red before any patch: ${names(redBase.checks, 5, 200)}.\n\n` : '';
  const redTest = ({ id, fixedBy }: Batch['redBase']['tests'][number]) =>
    `${code(id)}${fixedBy.length ? `, fixed by ${names(fixedBy, 3)}` : ''}`;
  const overlap = ({ tasks, files }: Batch['overlaps'][number]) => `${names(tasks, 8)} change ${names(files, 3)}`;
  const flake = ({ id, tasks }: Batch['flaky'][number]) => `${code(id)} in ${names(tasks, 3)}`;
  const aboutTheFile = `${counted(warnings.length, 'warning')} about the task file`;
  const advice = 'These patches touch the same files. After merging one, run the checks on the others again.';
  return [
    (redChecks || redBase.tests.length) && `### The base is red\n\n${redChecks}${bullets(redBase.tests, redTest, 15)}`,
    overlaps.length && `### Tested only apart\n\n${advice}\n\n${bullets(overlaps, overlap, 10)}`,
    flaky.length && `### Flaky tests\n\n${bullets(flaky, flake, 15)}`,
    warnings.length && foldedList(aboutTheFile, warnings, (line) => text(line, 300), 10),
  ].filter((block) => typeof block === 'string');
}

/** The morning page. Those that need a person come first, and are the last to be left out for length. */
export function renderBatch(batch: Batch, { runUrl, folder, longest = LONGEST_BODY }: PageOptions = {}): string {
  const { file, base, tasks, problems, final } = batch;
  const groups = groupsOf(batch);
  const { icon } = problems.length ? TODOS['mend-setup'] : (groups[0] ?? TODOS.nothing);
  const facts = [
    `codex-verdict batch ${code(file)}`,
    base.sha && `base ${code(base.sha.slice(0, 7))}${base.ref ? ` on ${code(base.ref, 80)}` : ''}`,
    tasks.length && batchCost(batch),
    runUrl && link('run', runUrl),
  ];
  const opening = [
    `## ${icon} ${batchHeadline(batch)}`,
    facts.filter(Boolean).join(' · '),
    final ? '' : 'The batch is still running, or was stopped. Running it again finishes what is left.',
    bullets(problems, (problem) => text(problem, 400), 25),
  ];
  const findings = [togetherSection(batch, folder), ...sharedFindings(batch)];

  const taken = [...opening, ...findings].join('\n\n').length;
  let room = longest - Math.min(taken, longest / 2) - ROOM_FOR_A_HEADING * (groups.length + 1);
  const sections = groups.map(({ icon, words, rows }) => {
    const block = section(`${icon} ${words}`, rows, room, folder);
    room -= block.length;
    return block;
  });
  const idle = groups.at(-1)?.name === 'nothing' && sections.pop();
  return fit([...opening, ...sections, ...findings, idle], longest);
}
