import { defuse, GAP, singleLine } from '../render/markdown.ts';
import type { Settings } from '../settings/table.ts';
import type { DeliveryJob } from './job.ts';

/** GitHub takes 256 characters; this leaves room for a draft's prefix. */
const LONGEST_TITLE = 240;
const LONGEST_SUBJECT = 100;

/** For words from a prompt or a worker, which anyone who may comment can steer. A commit can also switch CI off. */
function harmless(words: string, longest: number): string {
  return singleLine(
    defuse(singleLine(words, longest)).replace(/\[(?=skip |no ci|ci skip|actions skip)/gi, `[${GAP}`),
    longest,
  );
}

/** The first line or sentence of the worker's summary, unless it is too long or as bare as "Done." */
function subjectOf(summary: string): string {
  const [first = ''] = summary.split(/\n|(?<=\.) (?=\p{Lu})/u, 1);
  const subject = first.replace(/^#+ /, '').trim().replace(/\.$/, '');
  return subject.length <= LONGEST_SUBJECT && subject.split(/\s+/).length > 2 ? subject : '';
}

export const taskInWords = ({ prompt, promptFile }: Settings): string | undefined =>
  prompt ?? (promptFile && `Do the task in ${promptFile}.`);

/** What the worker says it changed. One that was blocked says why instead. */
export const changeOf = ({ verdict: { claims } }: DeliveryJob): string =>
  claims?.status === 'blocked' ? '' : (claims?.summary?.trim() ?? '');

/** A prompt's first line is a title. "/codex fix this" is not, so there the change gives one. */
function ownTitle(job: DeliveryJob): string {
  const { run } = job.verdict;
  const fallback = job.target?.fallbackTitle;
  const words = fallback === undefined ? run.title : subjectOf(changeOf(job)) || fallback;
  return harmless(job.redactor.text(words ?? ''), LONGEST_TITLE) || run.task;
}

/** The `title` setting is the workflow author's own, and stays as it is. */
export const titleFor = (job: DeliveryJob): string =>
  singleLine(job.settings.title ?? '', LONGEST_TITLE) || ownTitle(job);

/** `merged` is the branch that a merge commit brings in. */
export function commitMessageFor(job: DeliveryJob, merged?: string): string {
  if (job.settings.commitMessage && !merged) return job.settings.commitMessage;
  const subject = merged ? `Merge branch '${merged}'` : job.target?.followUp ? ownTitle(job) : titleFor(job);
  const change = harmless(changeOf(job), 2000);
  const rest = change.startsWith(subject) ? change.slice(subject.length).replace(/^\.? ?/, '') : change;
  // The gap keeps the worker's words from passing for a trailer.
  return `${subject}\n\n${rest.replace(/^(?=[\w-]+:)/, GAP)}`.trimEnd();
}
