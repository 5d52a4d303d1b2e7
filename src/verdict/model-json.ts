// Reads JSON as models write it. A field of the wrong type is empty, so that it cannot hide the others.
import { orElse } from '../system/or-else.ts';

const MOST_ITEMS = 1000;
const LONGEST_ITEM = 4000;

const fieldsOf = (value: unknown) => (typeof value === 'object' && value ? (value as Record<string, unknown>) : {});
const itemsOf = (value: unknown): unknown[] => [value ?? []].flat().slice(0, MOST_ITEMS);
export const objectsOf = (value: unknown) => itemsOf(value).map(fieldsOf);
export const textOf = (value: unknown): string =>
  typeof value === 'object' ? '' : `${value ?? ''}`.slice(0, LONGEST_ITEM);
export const textsOf = (value: unknown): string[] => itemsOf(value).map(textOf).filter(Boolean);

/** Models wrap their JSON in fences and prose, so it is taken from the last fence, or else between the outer braces. */
export function objectIn(text: string): Record<string, unknown> {
  const fenced = text.split(/^```\w*\s*$/m).at(-2) ?? '';
  const braced = text.slice(text.indexOf('{'), text.lastIndexOf('}') + 1);
  for (const candidate of [fenced, braced, text.slice(text.lastIndexOf('\n{'))]) {
    const fields = orElse(() => fieldsOf(JSON.parse(candidate)), null);
    if (fields) return fields;
  }
  return {};
}
