import MarkdownIt, { type Token } from 'markdown-it';

export interface Command {
  /** `ask` wants an answer and no change, `judge` a verdict on the pull request as it is, and `stop` no more work. */
  kind: 'task' | 'ask' | 'judge' | 'stop';
  /** The rest of the comment as written, which may be empty. */
  request: string;
}

const AT_LINE_START = /(?<=^|\n)[ \t]*\/codex(?=\s|$)/gi;
/** "/codex judge whether this is needed" and "/codex stop the flicker" are tasks. */
const ONE_WORD = /^[ \t]+(judge|stop)(?:,? +(?:this|it|again|now|working|please))*[.!]*[ \t]*(?:\n|$)/i;
const QUOTING_TAG = /<(\/?)(?:blockquote|pre|code|details)(?=[\s>])/gi;
/** Markdown passes this private-use character through, so it can tag each candidate on its way through the parser. */
const TAG = '\uE000';
const TAGGED = new RegExp(`^${TAG}(\\d+)`);

const markdown = new MarkdownIt({ html: true });

/** The text with which each line begins, for lines that are the author's own prose: not quoted, listed or code. */
function* proseLines(tokens: Token[]): Generator<string> {
  let quoted = 0;
  const countTags = ({ type, content }: Token) => {
    if (!type.startsWith('html_')) return;
    for (const [, closing] of content.matchAll(QUOTING_TAG)) quoted = Math.max(0, quoted + (closing ? -1 : 1));
  };
  for (const block of tokens) {
    countTags(block);
    let beginsLine = true;
    for (const token of block.children ?? []) {
      countTags(token);
      if (beginsLine && token.type === 'text' && block.level === 1 && token.level === 0 && !quoted) yield token.content;
      beginsLine = token.type === 'softbreak' || token.type === 'hardbreak';
    }
  }
}

/** The first `/codex` that begins a line of a comment, outside quotes and code. */
export function findCommand(comment: string): Command | null {
  const text = comment.replace(/\r\n?/g, '\n');
  // The author could write the tag too, plainly or as an entity. A letter in its place leaves the structure as it is.
  const tagged = text
    .replace(/[\uE000&]/g, 'x')
    .replace(AT_LINE_START, (match, start: number) => match.replace(/\S+/, `${TAG}${start + match.length}`));

  for (const line of proseLines(markdown.parse(tagged, {}))) {
    const end = Number(TAGGED.exec(line)?.[1]);
    if (!end) continue;
    const rest = text.slice(end);
    const word = ONE_WORD.exec(rest)?.[1]?.toLowerCase();
    if (word === 'judge' || word === 'stop') return { kind: word, request: '' };
    const ask = /^[ \t]+ask(?=\s|$|:):?/i.exec(rest);
    return { kind: ask ? 'ask' : 'task', request: rest.slice(ask?.[0].length).trim() };
  }
  return null;
}
