// Rough readings of source text in any language. They choose experiments, and need no parser.

export const STRING = String.raw`"""[^]{0,20000}?"""|'''[^]{0,20000}?'''|\x60[^\x60]{0,20000}\x60|"(?:\\.|[^"\\\n]){0,2000}"|'(?:\\.|[^'\\\n]){0,2000}'`;
const SLASH_COMMENTS = new RegExp(String.raw`(${STRING}|\\.)|//.*|/\*[^]*?(?:\*/|$)`, 'g');
const HASH_COMMENTS = new RegExp(String.raw`(${STRING}|\\.)|(?<!\S)#(?!!).*|(?<!.)=begin\b[^]{0,20000}?\n=end`, 'g');
const LAYOUT = new RegExp(String.raw`(${STRING})|(\\.)|\((\w+)\)(?=\s?=>)|,(?=\s*[)\]}])|[\s;]+`, 'g');
const USES_HASH = /\.(?:py|rb|sh|bash|bats|pl|pm|exs?|r|jl)$/;
const USES_SLASHES = /\.(?:[cm]?[jt]sx?|go|rs|java|kt|scala|groovy|cs|php|swift|dart|c|cc|cpp|cxx|h|hpp)$/;

/** Lines keep their numbers. */
export function withoutComments(path: string, text: string): string {
  const blank = (comment: string, kept?: string) => kept ?? comment.replace(/.+/g, '');
  if (USES_HASH.test(path)) return text.replace(HASH_COMMENTS, blank);
  return USES_SLASHES.test(path) ? text.replace(SLASH_COMMENTS, blank) : text;
}

/** Less what a formatter changes. What is inside a string is kept. */
export const withoutLayout = (text: string): string =>
  text.replace(LAYOUT, (_, string?: string, escaped?: string, parameter?: string) =>
    string ? `"${string.slice(1, -1).replace(/\\(?=["'])/g, '')}"` : (escaped ?? parameter ?? ''),
  );

export const ignoresLayout = (path: string): boolean => USES_SLASHES.test(path) || path.endsWith('.json');

export const linesOf = (text: string): string[] =>
  text
    .split('\n')
    .map((line) => line.trimEnd())
    .filter(Boolean);

export const wordsOf = (text: string): string[] => text.match(/[\w.+-]+/g) ?? [];

/** The items that `others` lacks. Each of `others` answers for only one. */
export function without(items: string[], others: string[]): string[] {
  const left = new Map<string, number>();
  for (const item of others) left.set(item, (left.get(item) ?? 0) + 1);
  return items.filter((item) => {
    const count = left.get(item) ?? 0;
    left.set(item, count - 1);
    return count <= 0;
  });
}

export const gainedLines = ({ before, after }: { before: string; after: string }): string[] =>
  without(linesOf(after), linesOf(before));
