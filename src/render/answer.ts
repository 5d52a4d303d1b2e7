import type { Verdict } from '../verdict/schema.ts';
import { filesOutsidePatch } from './evidence.ts';
import type { SummaryLinks } from './links.ts';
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
