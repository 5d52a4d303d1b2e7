import { type ParseEntry, parse } from 'shell-quote';

/** A simple command, without its redirections, or the operator between two of them. */
export type ShellItem = { words: string[]; redirected?: boolean } | { operator: string };

const REDIRECTION = /^[<>]/;

/** Joins continued lines and drops here-documents, since shell-quote reads one line at a time. */
export function logicalLines(script: string): string[] {
  const lines: string[] = [];
  let terminator: string | undefined;
  for (const line of script.replace(/\\\r?\n/g, ' ').split(/\r?\n/)) {
    if (terminator !== undefined) {
      if (line.trim() === terminator) terminator = undefined;
    } else if (line.trim() !== '' && !line.trimStart().startsWith('#')) {
      terminator = /(?<!<)<<-? ?['"]?([A-Za-z_]\w*)/.exec(line)?.[1];
      lines.push(line);
    }
  }
  return lines;
}

/** Splits one line into commands and operators. What only running could tell stays as a word with `$` in it. */
export function parseLine(line: string, variables: ReadonlyMap<string, string> = new Map()): ShellItem[] {
  const items: ShellItem[] = [];
  let words: string[] = [];
  let isTarget = false;
  let redirected = false;
  for (const entry of tokenise(line, variables)) {
    if (typeof entry !== 'string' && 'comment' in entry) break;
    if (typeof entry === 'string' || entry.op === 'glob') {
      if (!isTarget) words.push(typeof entry === 'string' ? entry : entry.pattern);
      isTarget = false;
    } else if (REDIRECTION.test(entry.op)) {
      if (/^\d$/.test(words.at(-1) ?? '')) words.pop();
      isTarget = true;
      redirected ||= entry.op === '>' || entry.op === '>>';
    } else {
      if (words.length > 0) items.push({ words, redirected });
      items.push({ operator: entry.op });
      words = [];
      redirected = false;
    }
  }
  return words.length > 0 ? [...items, { words, redirected }] : items;
}

function tokenise(line: string, variables: ReadonlyMap<string, string>): ParseEntry[] {
  // shell-quote takes a `#` inside a word for a comment.
  let text = line.replaceAll('&>', '>').replace(/(?<=\w)#/g, '\\#');
  for (let depth = 0; depth < 3; depth++) text = text.replace(/\$\(\([^()]*\)\)|\$\([^()]*\)|`[^`]*`/g, '$_output');
  try {
    return parse(text, (name) => variables.get(name) ?? `$${name}`);
  } catch {
    return [line.trim()];
  }
}
