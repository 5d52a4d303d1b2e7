import type { Requirement, Verdict } from '../verdict/schema.ts';
import { withoutTags } from '../verdict/thread-tags.ts';
import { filesOutsidePatch } from './evidence.ts';
import { commitLink, headOf, type SummaryLinks } from './links.ts';
import { fit, prose } from './markdown.ts';
import { quoted } from './quote.ts';
import { page, problemAlert } from './summary.ts';

const LONGEST_ANSWER = 48_000;

/** The comment for a task that needed only words. */
export function renderAnswer(verdict: Verdict, answer: string, links: SummaryLinks): string {
  return page(verdict, links, [
    "💬 <b>The worker's answer</b><br>There is no patch, and nothing in the answer was checked.",
    problemAlert(verdict),
    quoted(answer, LONGEST_ANSWER),
    ...filesOutsidePatch(verdict),
  ]);
}

const FOUND: Record<Requirement['status'], string> = {
  shown: '✅ Done, as a test shows',
  met: '✅ Done, says the reviewer',
  unmet: '❌ Not done',
  unknown: '❔ Not checked',
};

/** The reply in one review thread: what we found, and what the worker says. */
export function renderThreadReply(
  verdict: Verdict,
  { requirement, reply }: { requirement?: Requirement; reply?: string },
  links: SummaryLinks,
): string {
  const head = headOf(verdict, links);
  const what = requirement ? `: ${prose(withoutTags(requirement.text))}` : '.';
  return fit([
    `${FOUND[requirement?.status ?? 'unknown']}${head ? ` (${commitLink(head, links)})` : ''}${what}`,
    reply ? `The worker says:\n\n${quoted(reply, 2000)}` : 'The worker did not reply to this.',
  ]);
}
