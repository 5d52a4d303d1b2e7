import { stripVTControlCharacters } from 'node:util';
import { shortened } from '../verdict/reasons.ts';

/** GitHub refuses a body of more than 65,536 characters. The rest is room for a marker. */
export const LONGEST_BODY = 64_000;

/** A zero-width space. GitHub finds mentions and references after it has parsed the Markdown, so no escape stops it. */
export const GAP = '\u200b';

const CLOSING_KEYWORD = /(clos|fi|resolv)(?=(?:e[sd]?|x|xe[sd])[\s:]+(?:[\w./-]{0,200}#\d|gh-\d|https?:))/gi;

/** At most `longest` UTF-16 units, never half a character. */
export function cut(text: string, longest: number): string {
  if (text.length <= longest) return text;
  return `${text.slice(0, longest - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}

/** Without colours, control characters, half characters, and the marks that reorder text on screen. */
function printable(text: string): string {
  return stripVTControlCharacters(text)
    .replace(/\r\n?|[\u0085\u2028\u2029]/g, '\n')
    .replace(/[^\P{Cc}\n\t]|[\p{Cs}\u202a-\u202e\u2066-\u2069]/gu, '');
}

export const singleLine = (text: string, longest: number): string =>
  shortened(
    printable(text.slice(0, longest * 8))
      .replace(/\s+/g, ' ')
      .trim(),
    longest,
  ).replace(/[\ud800-\udbff](?=…$)/, '');

/**
 * For text shown as code. Nothing there acts on the page, but we read our markers from the raw body, and a squash merge
 * may turn that body into a commit message.
 */
export function defuseCode(text: string): string {
  return printable(text)
    .replace(/(<!--\s*codex)(?=-verdict)/g, `$1${GAP}`)
    .replace(CLOSING_KEYWORD, `$1${GAP}`);
}

/** Reads the same, yet mentions nobody, refers to no issue, links nowhere and is no `/codex` command. */
export function defuse(text: string): string {
  return defuseCode(text).replace(/@(?=[\w-])|#(?=\d)|gh-(?=\d)|:(?=\/\/)|www(?=\.)|(?<!\S)\/(?=codex)/gi, `$&${GAP}`);
}

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '|': '&vert;' };

function escapeMarkdown(line: string): string {
  return line
    .replace(/[\\`*[\]~$]|(?<![a-z\d])_|_(?![a-z\d])|^[-+#=]/gi, '\\$&')
    .replace(/^(\d+)([.)])(?= |$)/, '$1\\$2')
    .replace(/[&<>|]/g, (character) => ENTITIES[character] ?? character);
}

/** Untrusted words as one line of prose, safe in a list item or a table cell too. */
export const text = (words: string, longest = 500): string => escapeMarkdown(defuse(singleLine(words, longest)));

/** Untrusted words as inline code, safe in a table cell too. */
export function code(words: string, longest = 200): string {
  const line = singleLine(words, longest);
  return /^[^`|\\<]+$/.test(line) ? `\`${defuseCode(line)}\`` : `<code>${escapeMarkdown(defuse(line))}</code>`;
}

const CODE_OR_ADDRESS = /(?<=^|[ (])(`[^`]+`|https?:\/\/[^\s`]*[^\s`.,;:!?)])(?!`)/;

/** Like `text`, for whole sentences. Code in backticks stays code, and a web address becomes code, so it stays whole. */
export function prose(words: string, longest = 500): string {
  return singleLine(words, longest)
    .split(CODE_OR_ADDRESS)
    .map((part, index) => (index % 2 ? code(part.replaceAll('`', ''), longest) : escapeMarkdown(defuse(part))))
    .join('');
}

/** Untrusted lines as a code block that they cannot close. */
export function fence(lines: string, language = 'text', longest = 4000): string {
  const content = cut(defuseCode(lines), longest).replace(/\n$/, '');
  const longestRun = (content.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const bar = '`'.repeat(longestRun + 1);
  return `${bar}${language}\n${content}\n${bar}`;
}

/** `label` is Markdown. Anything but a web address gives the label alone. */
export function link(label: string, url: string | null | undefined): string {
  if (!url || !/^https?:\/\/[!-~]{1,2000}$/.test(url)) return label;
  return `[${label}](${url.replace(/[()<>\\|`"]/g, (character) => `%${character.charCodeAt(0).toString(16)}`)})`;
}

/** Cells are Markdown. */
export function table(head: string[], rows: string[][]): string {
  return [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

/** The first `most` items as a list, and a count of the rest. */
export function bullets<T>(items: T[], render: (item: T) => string, most = 50): string {
  const rest = items.length > most ? [`and ${items.length - most} more`] : [];
  return [...items.slice(0, most).map(render), ...rest].map((line) => `- ${line}`).join('\n');
}

/** The first `most` items on one line, and a count of the rest. */
export const some = <T>(items: T[], render: (item: T) => string, most: number): string =>
  items.slice(0, most).map(render).join(', ') + (items.length > most ? ` and ${items.length - most} more` : '');

/** `title` is our own plain words; `body` is Markdown. An empty body has no fold. */
export const folded = (title: string, body: string): string =>
  body && `<details><summary>${title}</summary>\n\n${body}\n\n</details>`;

/** A list in a fold. */
export const foldedList = <T>(title: string, items: T[], render: (item: T) => string, most?: number): string =>
  folded(title, bullets(items, render, most));

/** Markdown, or nothing to say. */
export type Block = string | false | null | undefined;

/** Joins blocks, leaving out whole those that do not fit: a cut inside one could expose what it had made inert. */
export function fit(blocks: Block[], longest = LONGEST_BODY): string {
  const notice = '_Some detail is left out for length. The run folder has all of it._';
  const wanted = blocks.filter((block): block is string => Boolean(block));
  let room = longest - notice.length - 1;
  const kept = wanted.filter((block) => {
    const fits = block.length + 2 <= room;
    if (fits) room -= block.length + 2;
    return fits;
  });
  return `${[...kept, ...(kept.length < wanted.length ? [notice] : [])].join('\n\n')}\n`;
}
