// A repository's pull request template, with the sections answered that we have an answer to.
import markdownIt from 'markdown-it';

/** A heading takes the first of these that it matches: "Which issue does this change fix?" asks for the issue. */
const TOPICS = {
  theirs: /\b(checklist|types?|kind|breaking|screenshots?|changelog|release)\b/i,
  issue: /\b(issues?|tickets?)\b/i,
  checks: /\b(test(s|ed|ing)?|verif\w+|validat\w+)\b/i,
  change: /\b(summary|descri\w+|overview|what|changes?)\b/i,
};

/** Markdown for each topic. */
export type Answers = Record<Exclude<keyof typeof TOPICS, 'theirs'>, string>;

/** Real headings and lines in bold, outside comments and code. `end` is the line after one. */
function headingsIn(lines: string[]): { words: string; end: number }[] {
  const tokens = markdownIt({ html: true }).parse(lines.join('\n'), {});
  return tokens.flatMap(({ type, level, map }) => {
    if (level > 0 || !map) return [];
    const words = lines[map[0]] ?? '';
    if (type === 'heading_open') return [{ words, end: map[1] }];
    return type === 'paragraph_open' && /^\*\*.+\*\*:?\s*$/.test(words) ? [{ words, end: map[0] + 1 }] : [];
  });
}

/** Each answer goes below the first heading that asks for it. No box is ticked: that is a person's word. */
export function fillTemplate(template: string, answers: Answers): string {
  const lines = template.trim().split(/\r\n?|\n/);
  const unused = new Map(Object.entries(answers));
  for (const { words, end } of headingsIn(lines)) {
    const [topic = ''] = Object.entries(TOPICS).find(([, pattern]) => pattern.test(words)) ?? [];
    const answer = unused.get(topic);
    if (answer) lines[end - 1] += `\n\n${answer}\n`;
    unused.delete(topic);
  }
  return lines.join('\n').trimEnd();
}
