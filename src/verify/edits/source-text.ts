// Comparing and editing texts and lists.

export const linesOf = (text: string): string[] =>
  text
    .split('\n')
    .map((line) => line.trimEnd())
    .filter(Boolean);

export const wordsOf = (text: string): string[] => text.match(/[\w.+-]+/g) ?? [];

/** Multiset difference. */
export function without<T>(items: T[], others: T[], keyOf: (item: T) => unknown = (item) => item): T[] {
  const left = new Map<unknown, number>();
  for (const key of others.map(keyOf)) left.set(key, (left.get(key) ?? 0) + 1);
  return items.filter((item) => {
    const count = left.get(keyOf(item)) ?? 0;
    left.set(keyOf(item), count - 1);
    return count <= 0;
  });
}

export function groupBy<T>(items: T[], keyOf: (item: T) => string): Map<string, T[]> {
  const groups = new Map<string, T[]>(items.map((item) => [keyOf(item), []]));
  for (const item of items) groups.get(keyOf(item))?.push(item);
  return groups;
}

export const gainedLines = ({ before, after }: { before: string; after: string }): string[] =>
  without(linesOf(after), linesOf(before));

export interface Replacement {
  start: number;
  /** The text that stands there. */
  text: string;
  by: string;
}

/** Of two replacements that overlap, the earlier is made. */
export function replaced(original: string, replacements: Replacement[]): string {
  let [result, position] = ['', 0];
  for (const { start, text, by } of replacements.toSorted((a, b) => a.start - b.start)) {
    if (start < position) continue;
    result += original.slice(position, start) + by;
    position = start + text.length;
  }
  return result + original.slice(position);
}

/** Only its line breaks, so that later lines keep their numbers. */
export const blanked = (text: string): string => text.replace(/.+/g, '');

export const withoutComments = (text: string, comments: Omit<Replacement, 'by'>[]): string =>
  replaced(
    text,
    comments.map((comment) => ({ ...comment, by: blanked(comment.text) })),
  );
