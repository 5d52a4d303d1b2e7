import ms from 'ms';
import type { Settings } from '../settings/table.ts';
import { casesOf, isRed } from '../verdict/evidence/runs.ts';
import type { CheckRun } from '../verdict/reading.ts';
import { listed } from '../verdict/reasons.ts';
import { hasThreads } from '../verdict/thread-tags.ts';
import { type Project, sandboxTerms } from './sandbox-terms.ts';

/** The checks on the base, where they have run. */
type Baseline = (CheckRun | null)[];

const MOST_FAILURES_NAMED = 50;

const REPORT_FORM = [
  '"status": "done", "partial" or "blocked"',
  '"blocker": "commit", "existing-failures", "environment", "question", "other", or null',
  '"summary": a string. Its first line is a title for the change, like a commit\'s subject; then a blank line, and what changed and why',
  '"files": the paths that you changed',
  '"checks": [{"command": "...", "passed": true}] for each that you really ran. It passed only if it exited 0; leave out one that your surroundings kept from running',
  '"notDone": the parts of the task that you left undone, and nothing else. Any item sends the work to review',
  '"assumptions": a list of strings, also for what you left alone because it is outside the task',
];

export const bullets = (items: unknown[]): string =>
  items
    .filter(Boolean)
    .map((item) => `- ${item}`)
    .join('\n');
export const paragraphs = (...parts: unknown[]): string => parts.filter(Boolean).join('\n\n');
const sublist = (items: string[]): string => items.map((item) => `\n  - ${item}`).join('');

/** Between fences that the text itself cannot close. */
export function quoted(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}\n${text.trimEnd()}\n${fence}`;
}

function alreadyFailing(settings: Settings, baseline: Baseline): string[] {
  return baseline.flatMap((run, index) => {
    if (!run || !isRed(run)) return [];
    const failed = casesOf(run, 'failed').map(({ id }) => id);
    return `${settings.verify[index]}: ${listed(failed, MOST_FAILURES_NAMED) || `exit code ${run.exitCode}`}`;
  });
}

function describeChecks({ verify, verifyPaths }: Settings, baseline: Baseline): string[] {
  return verify.map((command, index) => {
    const [paths, durationMs] = [verifyPaths.get(command), baseline[index]?.durationMs ?? 0];
    const remarks = [
      paths && `only if you change ${paths.join(', ')}`,
      durationMs >= 1000 && `takes about ${ms(durationMs, { long: true })}`,
    ];
    return [command, ...remarks.filter(Boolean).map((remark) => `(${remark})`)].join(' ');
  });
}

function workingTerms(s: Settings, baseline: Baseline, project: Project): unknown[] {
  const failing = alreadyFailing(s, baseline);
  const where = s.workingDirectory === '.' ? '' : ` from ${s.workingDirectory}`;
  const prepared = [...s.install, ...s.setup];
  return [
    prepared.length && `These have been run in your worktree already:${sublist(prepared)}`,
    `You have ${ms(s.timeout, { long: true })} in all.`,
    s.verify.length
      ? `When you end, your changes are applied to a clean clone and these checks are run${where}:${sublist(describeChecks(s, baseline))}`
      : 'You have been given no checks, so take care that your changes are right.',
    failing.length &&
      `These fail before you start. Fix those that the task is about and leave the rest; they are no reason to stop:${sublist(failing)}`,
    s.autofix.length && `These are run on your changes afterwards, so leave their work to them:${sublist(s.autofix)}`,
    s.mustPass.length && `These tests must pass:${sublist(s.mustPass)}`,
    s.verify.length &&
      'Do not delete, skip or weaken a test, add suppression comments or exemptions, or change how the checks run, to get a check to pass: the originals are run on your code too. When the task removes or changes a behaviour, remove or update the tests of that behaviour too, and say so in your report. New tests are welcome.',
    s.allowTestEdits.length && `You may change or remove these tests:${sublist(s.allowTestEdits)}`,
    s.scope.length && `Change only paths that match these, from the repository's root:${sublist(s.scope)}`,
    s.expectFiles.length &&
      `Each of these must match a non-empty file that you add or change. Create them early, and improve them as you go:${sublist(s.expectFiles)}`,
    s.expectText && `Each of those files must, once finished, hold text that matches: ${s.expectText}`,
    'Do not commit, push or make branches. git restore, mv, rm and diff work. Leave your changes in the working tree; files that git ignores are not kept.',
    `Write only inside this worktree${s.writablePaths.length ? ` and ${s.writablePaths.join(', ')}` : ''}. Use $TMPDIR for scratch files.`,
    ...sandboxTerms(s, project),
    'Where the task is unclear, make a reasonable assumption and report it. Only if the choice changes what you build, and nothing here decides it, stop with the blocker "question" and the question as your summary. The answer comes in a later run, which starts from your changes.',
    'If the task cannot be done, stop and say why: giving up with a reason is acceptable, and a false claim is not.',
    s.workerCommand
      ? `When you end, you may write a JSON report to the file named by $VERDICT_REPORT_FILE, with these keys:${sublist(REPORT_FORM)}`
      : `A program reads your final answer. It must be one JSON object and nothing else, with these keys:${sublist(REPORT_FORM)}`,
  ];
}

const REPLY_TERM =
  'Each review thread under Context has a tag in its heading. Add to your report "replies": [{"thread": "its tag", "reply": "..."}], with one or two sentences for each thread that the task is about: what you changed, or why you did not.';

const READING_TERMS = [
  'You can read the repository and cannot change it. Look at the code before you answer.',
  'Nobody can answer questions. If you cannot tell, say so and say why.',
  'Your final message is the answer, in Markdown.',
];

/** The task, plus our terms. */
export function writeBrief(
  prompt: string,
  context: string | undefined,
  settings: Settings,
  { baseline, project }: { baseline: Baseline; project: Project },
): string {
  const terms =
    settings.sandbox === 'read-only'
      ? READING_TERMS
      : [...workingTerms(settings, baseline, project), hasThreads(context) && REPLY_TERM];
  const background =
    context && `# Context\n\nThis is background. Act on it only as far as the task says to.\n\n${context}`;
  return paragraphs(`# Task\n\n${prompt}`, background, `# Terms\n\n${bullets(terms)}\n`);
}
