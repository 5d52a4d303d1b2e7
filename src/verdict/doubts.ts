// The kinds of doubt and of missing check, in words and each with its remedy. No decision reads the words.
import type { Doubt, NotFound } from './reading.ts';

const SPLIT = 'give each command its own line in `verify`';

const WORDS = {
  // The process.
  'timed-out': () => 'It ran out of time. Raise verify-timeout.',
  killed: () => 'It was killed by a signal.',
  'unread-output': () =>
    'Its output names no failing test. Have it write JUnit XML and set test-report, or make it green.',
  'too-many-results': () => 'There are more results than can be kept: split the check into several.',
  // A tool's output.
  'no-summary': (tool) =>
    `${tool} started but printed no summary, so it may have crashed: fix that, or set \`test-report\`.`,
  crashed: (tool) => `${tool} crashed or was interrupted, so some tests may not have run: fix the cause.`,
  'stray-error': (tool) => `${tool} met an error outside any test, which may hide failures: fix that error.`,
  blocked: (tool) => `${tool} stopped at a blocking error and checked no further: fix that error.`,
  miscounted: (tool, option) =>
    `The results that ${tool} names do not add up to its own count: ${option ? `add \`${option}\`, or ` : ''}set \`test-report\`.`,
  'unnamed-failure': (part) =>
    `${part} failed without naming a failure: fix it, or give it its own line in \`verify\`.`,
  // A limit that fails a check although no test does.
  'coverage-threshold': () => 'Coverage is below its threshold: check it in a command of its own.',
  'warning-limit': (tool) => `${tool} failed on its number of warnings: fix them, or make them errors.`,
  'more-warnings': () => 'It has more warnings than on the base, and may be set to fail on them: fix the new ones.',
  // The files of `test-report`.
  'unread-report': (file) =>
    `${file} is in a format that cannot be read: have the check write JUnit XML, or narrow \`test-report\`.`,
  'malformed-report': (file) => `${file} is not whole, well-formed XML: make sure that the runner finishes writing it.`,
  'miscounted-report': (file) => `${file} counts more failures than it names: look for a failing hook or a crash.`,
  'unreported-failures': () =>
    'Its output counts more failures than its reports name. Have test-report match them all.',
  // The command.
  'fail-fast': (tool, option) => `${tool} stops at a failure and leaves tests unrun: drop \`${option}\`.`,
  'stops-by-default': (tool, option) =>
    `${tool} stops at the first part that fails: ${option ? `add \`${option}\`` : SPLIT}.`,
  'step-unreached': (step) => `The check may have stopped before ${step}, or failed there unread: ${SPLIT}.`,
  'step-unread': (step) => `A failure of ${step} would go unread: ${SPLIT}.`,
  'several-steps': (step) => `${step} may run several commands, or in a loop, and stop at the first failure: ${SPLIT}.`,
  'unread-script': (script) => `What ${script || 'the check'} runs cannot be told: list its commands in \`verify\`.`,
  'too-deep': () => 'The scripts call each other too deeply to follow: list the commands in `verify`.',
} satisfies Record<string, (subject: string, option?: string) => string>;

export const DOUBT_KINDS = Object.keys(WORDS) as (keyof typeof WORDS)[];

export const describeDoubt = ({ kind, subject, option }: Doubt): string => WORDS[kind](subject, option);

export function describeLack({ kind, subject }: NotFound): string {
  if (kind === 'permission') return 'a program in it is not executable';
  if (kind === 'program') return `${subject ? `\`${subject}\`` : 'a program in it'} was not found`;
  return `there is no ${kind} \`${subject}\``;
}

export const describeNotFound = (command: string, lack: NotFound): string =>
  `\`${command}\` cannot run: ${describeLack(lack)}. Correct \`verify\`, or provide it in \`setup\`.`;
