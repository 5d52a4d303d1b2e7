// The worker's account of its change, as a title and a description.
import type { Verdict } from '../verdict/schema.ts';
import { isQuestion } from '../verdict/summary.ts';
import { cut, defuseCode, GAP, singleLine } from './markdown.ts';

/** GitHub takes 256 characters; this leaves room for a draft's prefix. */
export const LONGEST_TITLE = 240;
const LONGEST_SUBJECT = 100;
const LONGEST_DESCRIPTION = 4000;

const ADDRESS_OR_REFERENCE = /(https?:\/\/\S+)|(?<![\w`])@(?=[\w-])|#(?=\d)|gh-(?=\d)/gi;
const SKIPS_CI = /\[(?=skip |no ci|ci skip|actions skip)/gi;
const BEFORE_A_TRAILER = /^(?=[ \t]*\w+-[\w-]*[ \t]*:)/gm;

/**
 * Anyone who may comment can steer a worker's words. In a commit they must not close an issue, mention anyone, switch
 * CI off or pass for a trailer. Web addresses stay whole.
 */
function harmless(words: string): string {
  return defuseCode(words)
    .replace(ADDRESS_OR_REFERENCE, (found, address) => (address ? found : found + GAP))
    .replace(SKIPS_CI, `[${GAP}`)
    .replace(BEFORE_A_TRAILER, GAP);
}

export const harmlessTitle = (words: string): string =>
  singleLine(harmless(singleLine(words, LONGEST_TITLE)), LONGEST_TITLE);

/** What the worker says it changed. One that was blocked says why instead, or asks its question. */
export const changeOf = (verdict: Verdict): string =>
  verdict.claims?.status === 'blocked' || isQuestion(verdict) ? '' : (verdict.claims?.summary?.trim() ?? '');

const OPENS_A_LIST_OR_CODE = /^([-*+>] |\d+[.)] |```)|:$/;

/** The title is the first line or sentence. It is empty when that is too long, or as bare as "All done." */
export function splitChange(change: string): { title: string; description: string } {
  const [first = ''] = change.split(/\n|(?<=\.) (?=\p{Lu})/u, 1);
  const line = first.replace(/^#+ /, '').trim();
  const isBare = line.split(/\s+/).length < (line.endsWith('.') ? 3 : 2);
  const isTitle = line.length <= LONGEST_SUBJECT && !isBare && !OPENS_A_LIST_OR_CODE.test(line);
  return isTitle
    ? { title: line.replace(/\.$/, ''), description: change.slice(first.length).trim() }
    : { title: '', description: change };
}

/** What the change is, or without one, what the task was. */
export const titleOf = (verdict: Verdict): string =>
  (verdict.patch && splitChange(changeOf(verdict)).title) || (verdict.run.title ?? '');

/** The worker's words below `subject`, which is used as it is, and is not said twice. */
export function commitMessage(subject: string, change: string): string {
  const { title, description } = splitChange(change);
  const body = harmlessTitle(title) === subject ? description : change;
  return `${subject}\n\n${harmless(cut(body, LONGEST_DESCRIPTION))}`.trimEnd();
}

export const commitMessageOf = (verdict: Verdict): string =>
  commitMessage(harmlessTitle(titleOf(verdict)) || verdict.run.task, changeOf(verdict));
