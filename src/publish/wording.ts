import { defuse, singleLine } from '../render/markdown.ts';
import type { Settings } from '../settings/table.ts';
import type { Verdict } from '../verdict/schema.ts';

/** GitHub takes 256 characters; this leaves room for a draft's prefix. */
const LONGEST_TITLE = 240;

/** The run's title comes from a prompt, which anyone who may comment can write. A commit can also switch CI off. */
function harmless(words: string, longest: number): string {
  return singleLine(
    defuse(singleLine(words, longest)).replace(/\[(?=skip |no ci|ci skip|actions skip)/gi, '[\u200b'),
    longest,
  );
}

/** The `title` setting is the workflow author's own, and stays as it is. */
export function titleFor({ run }: Verdict, settings: Settings): string {
  return singleLine(settings.title ?? '', LONGEST_TITLE) || harmless(run.title ?? '', LONGEST_TITLE) || run.task;
}

export function commitMessageFor(verdict: Verdict, settings: Settings): string {
  return settings.commitMessage ?? `${titleFor(verdict, settings)}\n\n${harmless(verdict.summary, 1000)}`.trimEnd();
}
