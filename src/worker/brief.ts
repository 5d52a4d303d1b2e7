import type { Settings } from '../settings/table.ts';
import { casesOf, isRed } from '../verdict/evidence/runs.ts';
import type { CheckRun } from '../verdict/reading.ts';
import { listed } from '../verdict/reasons.ts';
import { isSandboxed } from './agent.ts';

const MOST_FAILURES_NAMED = 50;

const REPORT_FORM = [
  '"status": "done", "partial" or "blocked"',
  '"blocker": "commit", "existing-failures", "environment", "other", or null',
  '"summary": a string. Its first line is a title for the change, like a commit\'s subject; then a blank line, and what changed and why',
  '"files": the paths that you changed',
  '"checks": [{"command": "...", "passed": true}] for each that you really ran. It passed only if it exited 0; leave out one that your surroundings kept from running',
  '"notDone" and "assumptions": lists of strings',
];

const bullets = (items: unknown[]): string =>
  items
    .filter(Boolean)
    .map((item) => `- ${item}`)
    .join('\n');
const sublist = (items: string[]): string => items.map((item) => `\n  - ${item}`).join('');

function alreadyFailing(settings: Settings, baseline: CheckRun[]): string[] {
  return baseline.flatMap((run, index) => {
    const names = listed(
      casesOf(run, 'failed').map(({ id }) => id),
      MOST_FAILURES_NAMED,
    );
    return isRed(run) ? [`${settings.verify[index]}: ${names || `exit code ${run.exitCode}`}`] : [];
  });
}

function networkTerms({ network, allowDomains }: Settings): string[] {
  const outside = 'Do not change code or tests to work around this: the checks are run outside the sandbox afterwards.';
  if (network === 'full') return ["You have the network, but not this machine's Unix sockets, such as Docker's."];
  if (network === 'none') {
    const broken =
      "Servers on loopback, Unix sockets, Node's child processes and Python's asyncio threads fail or hang too";
    return [`Your sandbox has no network. ${broken}, so a check may fail here for that reason alone. ${outside}`];
  }
  const reach = allowDomains.length
    ? `Through the proxy in your environment you can reach ${allowDomains.join(', ')}. A request for any other host ends the whole command and loses its output.`
    : 'Nothing outside it can be reached, so you cannot download packages.';
  return [
    `Servers on loopback and child processes work in your sandbox. ${reach}`,
    `Each command has a loopback of its own: start a server and its client in one command. Services that were started for you, such as a database, are out of reach. Unix sockets fail, which breaks Docker, the tsx command (node --import tsx works) and Python's multiprocessing.Manager. A check may fail here for those reasons alone. ${outside}`,
  ];
}

function workingTerms(s: Settings, baseline: CheckRun[]): unknown[] {
  const failing = alreadyFailing(s, baseline);
  const where = s.workingDirectory === '.' ? '' : ` from ${s.workingDirectory}`;
  return [
    s.verify.length
      ? `When you end, your changes are applied to a clean clone and these checks are run${where}:${sublist(s.verify)}`
      : 'You have been given no checks, so take care that your changes are right.',
    failing.length &&
      `These fail before you start. Fix those that the task is about and leave the rest; they are no reason to stop:${sublist(failing)}`,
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
    ...(isSandboxed(s) ? networkTerms(s) : []),
    'Nobody can answer questions. Make a reasonable assumption and report it. If the task cannot be done, stop and say why: giving up with a reason is acceptable, and a false claim is not.',
    s.workerCommand
      ? `When you end, you may write a JSON report to the file named by $VERDICT_REPORT_FILE, with these keys:${sublist(REPORT_FORM)}`
      : `A program reads your final answer. It must be one JSON object and nothing else, with these keys:${sublist(REPORT_FORM)}`,
  ];
}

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
  baseline: CheckRun[],
): string {
  const terms = settings.sandbox === 'read-only' ? READING_TERMS : workingTerms(settings, baseline);
  const background = context
    ? `# Context\n\nThis is background. Act on it only as far as the task says to.\n\n${context}\n\n`
    : '';
  return `# Task\n\n${prompt}\n\n${background}# Terms\n\n${bullets(terms)}\n`;
}
