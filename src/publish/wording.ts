import { changeOf, commitMessage, harmlessTitle, LONGEST_TITLE, splitChange } from '../render/commit-message.ts';
import { singleLine } from '../render/markdown.ts';
import type { Settings } from '../settings/table.ts';
import type { DeliveryJob } from './job.ts';

export const taskInWords = ({ prompt, promptFile }: Settings): string | undefined =>
  prompt ?? (promptFile && `Do the task in ${promptFile}.`);

/** A prompt's first line is a title. "/codex fix this" is not, so there the change gives one. */
function ownTitle({ verdict, target, redactor }: DeliveryJob): string {
  const fallback = target?.fallbackTitle;
  const words = fallback === undefined ? verdict.run.title : splitChange(changeOf(verdict)).title || fallback;
  return harmlessTitle(redactor.text(words ?? '')) || verdict.run.task;
}

/** The `title` setting is the workflow author's own, and stays as it is. */
export const titleFor = (job: DeliveryJob): string =>
  singleLine(job.settings.title ?? '', LONGEST_TITLE) || ownTitle(job);

/** `merged` is the branch that a merge commit brings in. */
export function commitMessageFor(job: DeliveryJob, ownTrailers: string[], merged?: string): string {
  const { coAuthor } = job.links;
  const credit = coAuthor ? [singleLine(`Co-authored-by: ${coAuthor.name} <${coAuthor.email}>`, 300)] : [];
  const given = !merged && job.settings.commitMessage;
  const subject = merged ? `Merge branch '${merged}'` : job.target?.followUp ? ownTitle(job) : titleFor(job);
  const words = given || commitMessage(subject, changeOf(job.verdict));
  // Git reads trailers from the last paragraph alone, so ours join those of the `commit-message` setting.
  const endsInTrailers = given && /\n(\n[\w-]+: .+)+$/.test(given);
  return `${words}${endsInTrailers ? '\n' : '\n\n'}${[...credit, ...ownTrailers].join('\n')}`.trimEnd();
}
