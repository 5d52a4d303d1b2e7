// Which old failures the task was about. Only those are held against a patch.
import { posix } from 'node:path';
import { titleOf } from '../evidence/identity.ts';
import type { TestChanges } from '../measurements.ts';
import type { TestCase } from '../reading.ts';
import type { Report } from '../report.ts';
import type { FileChange } from '../schema.ts';
import { isTestFile, namedAfter } from '../test-files.ts';

const CHECKS = String.raw`(?:tests?|specs?|checks?|suites?|ci|build|lint(?:er|ing)?|type[ -]?check\w*|tsc|main|pipeline|everything)`;
const ERRORS = String.raw`(?:test|ci|build|lint(?:er|ing)?|eslint|ruff|clippy|mypy|tsc|type(?:script)?|compile\w*) (?:errors?|failures?|warnings?)`;
const MEND = '(?:fix|mend|repair|resolve|unbreak|address|clear)(?:e?s|e?d|ing)?';
/** A few words, such as "all the". They do not lead on to another object, as in "fix a typo in the tests". */
const FEW = String.raw`(?:(?!(?:sure|certain|and|in|of|for|with|to|on|when|so|a|an|new|its|your|still)\b)\S+ ){0,3}`;
const ASKS_FOR_GREEN = new RegExp(
  [
    `(?:make|get|turn|bring) ${FEW}${CHECKS} (?:to |back to |go |all )?(?:pass|passing|green|succeed)`,
    `${MEND} (?:all of )?${FEW}(?:(?:failing|broken|red|failed) (?:\\S+ )?${CHECKS}|${ERRORS}|failures)`,
    `${MEND} (?:all |the |our ){0,2}(?:unit )?${CHECKS}(?=[.,;!]|$| so| that| which| again)`,
    `${CHECKS} (?:is|are) (?:now )?(?:red|failing|broken)(?![^.]*(?:ignore|leave|unrelated|already))`,
  ]
    .map((pattern) => `\\b(?:${pattern})\\b`)
    .join('|'),
  'gi',
);
const OF_ERRORS = /lint|type|tsc|ruff|clippy|mypy|compile|warning/i;
const SAYS_GREEN = new RegExp(
  `\\b(?:all (?:\\w+ ){0,2}${CHECKS}|(?:whole|full) (?:test )?suite) (?:now )?(?:pass(?:es|ed)?|(?:is|are) (?:now )?green)`,
  'i',
);
const RED = String.raw`(?:fail\w*|red|broken?|breaks|crash\w*|(?:not|n't|no longer|stopped) (?:pass|work)\w*|exits? (?:with )?(?:code )?[1-9])`;
const SAYS_RED = new RegExp(
  String.raw`\b(?:${CHECKS}|pytest|jest|vitest) (?:\S+ ){0,3}\w*${RED}\b|\b${RED} (?:\S+ ){0,2}${CHECKS}\b`,
  'i',
);
const HYPOTHETICAL = /\b(?:if|when|unless|should|must|would|add|write|sure|without)\b/i;
/** "Print the seed on test failure" names an occasion, and says of no check that it is red. */
const ON_FAILURE = new RegExp(
  String.raw`(?<!\b(?:work|focus|concentrat)\w* )\b(?:on|upon|in case of) ${CHECKS} failure\b`,
  'gi',
);
const SAYS_FIX = new RegExp(`\\b(?:${MEND}|now pass(?:es)?)\\b`, 'i');
const DISOWNS =
  /\b(?:unrelated|pre-?existing|already|before (?:my|this|the)|on the base|out of scope|outside|not part|except|apart from|other than|leave|left|ignore|(?:do|did)(?: not|n't)|no need)\b/i;

const sentencesOf = (text: string): string[] =>
  text.split(/[.;!?]\s+|\n+/).map((sentence) => sentence.replace(/\s+/g, ' ').trim());
const some = (text: string, holds: (sentence: string) => boolean): boolean =>
  sentencesOf(text).some((sentence) => holds(sentence) && !DISOWNS.test(sentence));

/** The phrases that ask for red checks to turn green. "Make sure that they pass" is said of any task, and is not one. */
const requestsIn = (prompt: string): string[] =>
  sentencesOf(prompt).flatMap((sentence) =>
    [...sentence.matchAll(ASKS_FOR_GREEN)].flatMap((asked) =>
      DISOWNS.test(sentence.slice(0, asked.index)) ? [] : asked[0],
    ),
  );

export const asksForGreen = (prompt: string): boolean => requestsIn(prompt).length > 0;

/** A request about lint or types is about no test. */
export const asksForGreenTests = (prompt: string): boolean =>
  requestsIn(prompt).some((request) => /test|spec/i.test(request) || !OF_ERRORS.test(request));

/**
 * A looser reading, for a patch that shows nothing: some sentence says that a check is red, as in "npm test fails".
 * There are too many ways to ask for its repair to list them.
 */
export const speaksOfRedCheck = (prompt: string, command: string): boolean =>
  some(prompt, (sentence) => {
    const words = sentence.replaceAll(command, 'check').replaceAll('`', '').replace(ON_FAILURE, '');
    return SAYS_RED.test(words) && !HYPOTHETICAL.test(words);
  });

export const saysGreen = ({ summary }: Report): boolean => some(summary, (sentence) => SAYS_GREEN.test(sentence));

/** As a whole word, in any letter case. */
function holds(text: string, name: string): boolean {
  if (!text.toLowerCase().includes(name.toLowerCase().split(/\s/, 1)[0] ?? '')) return false;
  const escaped = name.replace(/[^\w\s]/g, (character) => (character < '\x7f' ? `\\${character}` : character));
  return new RegExp(`(?<![\\w-])${escaped.replace(/\s+/g, '\\s+')}(?![\\w-])`, 'i').test(text);
}

/** By its id, its file or its title. A title that is one plain word must be quoted, or be called a test. */
export function names(text: string, test: TestCase): boolean {
  const title = titleOf(test).replace(/(?<=^\w+)[[/].*/, '');
  const isPlain = /^[A-Za-z][a-z]*$/.test(title);
  const titles = isPlain
    ? [`"${title}"`, `'${title}'`, `\`${title}\``, `“${title}”`, `${title} test`, `test ${title}`]
    : [title];
  const modules = test.file
    ? [posix.basename(test.file)]
    : test.id.split(/ > |::|\./).filter((part) => /^test_\w+$|^\w+(?:_test|Tests?)$/.test(part));
  return [...(test.id === title ? [] : [test.id]), ...titles, ...modules].some(
    (name) => name.trim() && name.length < 500 && holds(text, name),
  );
}

export function workerMeantToFix({ summary, notDone }: Report, test: TestCase): boolean {
  return (
    some(summary, (sentence) => SAYS_FIX.test(sentence) && names(sentence, test)) ||
    notDone.some((item) => names(item, test) && !DISOWNS.test(item))
  );
}

/**
 * Named after a file that the patch changes, or in one that is no file of tests. Where the runner gives no file, a
 * class name stands in for it.
 */
export function isNamedAfterPatch({ id, file }: TestCase, files: FileChange[]): boolean {
  const candidates = file ? [file] : id.split(/ > |::|\./);
  return files.some(({ path, additions, deletions }) => {
    const isOnlyMoved = additions === 0 && deletions === 0;
    if (isOnlyMoved || isTestFile(path)) return false;
    return path === file || candidates.some((candidate) => namedAfter(file ?? candidate + posix.extname(path), path));
  });
}

/** The patch changes the test's own text. */
export const isRewritten = (test: TestCase, { changed = [] }: TestChanges): boolean =>
  changed.some(({ path, title }) => titleOf(test) === title && (test.file ?? path) === path);
