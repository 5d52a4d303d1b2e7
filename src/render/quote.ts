// A worker's Markdown, parsed here and handed over as one block of harmless HTML, so that two parsers cannot disagree.
import markdownIt from 'markdown-it';
import { cut, defuse, defuseCode, GAP } from './markdown.ts';

const parser = markdownIt({ html: false, linkify: true });
parser.linkify.set({ fuzzyLink: false, fuzzyEmail: false });
const { rules } = parser.renderer;

/** A blank line would end the HTML block, and hand what follows back to GitHub's Markdown parser. */
const html = (content: string): string => parser.utils.escapeHtml(content).replaceAll('\n', '&#x0A;');
const asCode = (content: string): string => `<code>${html(defuseCode(content))}</code>`;

/** A link to an issue or a pull request would leave a reference there, or close it. */
const isHarmless = (url: string): boolean =>
  /^https?:\/\//i.test(url) && !/\/(issues|pulls?|discussions)\/\d/i.test(parser.normalizeLinkText(url));

/** A link's words can hide where it leads, so only the address itself is clicked. */
function address(href: unknown): string {
  const url = String(href ?? '');
  return isHarmless(url) ? `<a href="${html(url)}">${asCode(url)}</a>` : asCode(url);
}

const isBareAddress = (token?: { type: string; info: string }): boolean =>
  token?.type === 'link_open' && token.info === 'auto';

rules.text = (tokens, at) => (isBareAddress(tokens[at - 1]) ? '' : html(defuse(tokens[at]?.content ?? '')));
rules.code_inline = (tokens, at) => asCode(tokens[at]?.content ?? '');
rules.fence = (tokens, at) => {
  const language = /^[\w+-]{1,20}$/.exec(tokens[at]?.info.trim() ?? '')?.[0] ?? 'text';
  return `<pre lang="${language}">${asCode(tokens[at]?.content ?? '')}</pre>\n`;
};
rules.code_block = rules.fence;
// The gap keeps the words of a link or an image from completing a mention that the text before them began.
rules.link_open = (tokens, at) => (isBareAddress(tokens[at]) ? '' : GAP);
rules.link_close = (tokens, at) => {
  const opening = tokens.findLast((token, index) => index < at && token.type === 'link_open');
  const shown = address(opening?.attrGet('href'));
  return isBareAddress(opening) ? shown : ` (${shown})`;
};
// An image would be fetched unasked.
rules.image = (tokens, at) =>
  `${GAP}${html(defuse(tokens[at]?.content ?? ''))} (${address(tokens[at]?.attrGet('src'))})`;

/** Paragraphs, lists, code and links are kept. They are quoted, so that they cannot pass for our own finding. */
export function quoted(source: string, longest = 12_000): string {
  if (!source.trim()) return '';
  for (let kept = longest; ; kept = Math.floor(kept * 0.7)) {
    const rendered = parser.render(cut(source, kept)).replace(/\n\s*\n/g, '\n');
    if (rendered.length <= longest) return `<blockquote>\n${rendered}</blockquote>`;
  }
}
