import markdownIt from 'markdown-it';
import type { Verdict } from '../verdict/schema.ts';
import { cut, defuse, defuseCode, fit, GAP } from './markdown.ts';
import { footer, headline, problemAlert, type SummaryLinks } from './summary.ts';

const LONGEST_ANSWER = 48_000;

const parser = markdownIt({ html: false, linkify: false });
const { rules } = parser.renderer;

/** A blank line would end the HTML block, and hand what follows back to GitHub's Markdown parser. */
const html = (content: string): string => parser.utils.escapeHtml(content).replaceAll('\n', '&#x0A;');
const address = (url: unknown): string => ` (<code>${html(defuseCode(String(url ?? '')))}</code>)`;

rules.text = (tokens, at) => html(defuse(tokens[at]?.content ?? ''));
rules.code_inline = (tokens, at) => `<code>${html(defuseCode(tokens[at]?.content ?? ''))}</code>`;
rules.fence = (tokens, at) => {
  const language = /^[\w+-]{1,20}$/.exec(tokens[at]?.info.trim() ?? '')?.[0] ?? 'text';
  return `<pre lang="${language}"><code>${html(defuseCode(tokens[at]?.content ?? ''))}</code></pre>\n`;
};
rules.code_block = rules.fence;
// A link's words can hide where it leads, and an image is fetched unasked: both show their address instead.
// The gap keeps their words from completing a mention that the text before them began.
rules.link_open = () => GAP;
rules.link_close = (tokens, at) => {
  const opening = tokens.findLast((token, index) => index < at && token.type === 'link_open');
  return opening?.markup === 'autolink' ? GAP : address(opening?.attrGet('href'));
};
rules.image = (tokens, at) => GAP + html(defuse(tokens[at]?.content ?? '')) + address(tokens[at]?.attrGet('src'));

/** A worker's Markdown, parsed here and handed over as one block of harmless HTML, so that two parsers cannot disagree. */
export function inertMarkdown(source: string): string {
  for (let longest = LONGEST_ANSWER; ; longest = Math.floor(longest * 0.7)) {
    const rendered = parser.render(cut(source, longest)).replace(/\n\s*\n/g, '\n');
    if (rendered.length <= LONGEST_ANSWER) return `<blockquote>\n${rendered}</blockquote>`;
  }
}

/** The comment for a question. The answer is quoted, so that it cannot pass for our own finding. */
export function renderAnswer(verdict: Verdict, answer: string, links: SummaryLinks): string {
  return fit([headline(verdict), problemAlert(verdict), inertMarkdown(answer), footer(verdict, links)]);
}
