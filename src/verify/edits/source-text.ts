// Comparing and editing texts and lists.
import { split } from '../../verdict/evidence/identity.ts';

export const linesOf = (text: string): string[] =>
  text
    .split('\n')
    .map((line) => line.trimEnd())
    .filter(Boolean);

export const wordsOf = (text: string): string[] => text.match(/[\w.+-]+/g) ?? [];

/** Multiset difference. */
export const without = <T>(items: T[], others: T[], keyOf: (item: T) => string = String): T[] =>
  split(items, others, keyOf).only;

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

export const blank = (part: Omit<Replacement, 'by'>): Replacement => ({ ...part, by: blanked(part.text) });
