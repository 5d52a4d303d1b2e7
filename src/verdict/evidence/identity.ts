import type { CheckRun, TestCase } from '../reading.ts';
import type { FileChange } from '../schema.ts';
import { casesOf, isTest } from './runs.ts';

export type KeyOf = (test: TestCase) => string;

function tally<T>(tests: T[], keyOf: (test: T) => string): Map<string, number> {
  const counts = new Map<string, number>();
  for (const test of tests) counts.set(keyOf(test), (counts.get(keyOf(test)) ?? 0) + 1);
  return counts;
}

export const byId: KeyOf = (test) => test.id;

/** Names built from a clock, a port or a random value differ in every run. */
export const byShape: KeyOf = ({ id }) => id.replace(/[0-9a-f]*\d[0-9a-f]*/gi, '#');

/** Multiset intersection and difference. */
export function split<T>(tests: T[], others: T[], keyOf: (test: T) => string): { shared: T[]; only: T[] } {
  const left = tally(others, keyOf);
  const [shared, only]: [T[], T[]] = [[], []];
  for (const test of tests) {
    const count = left.get(keyOf(test)) ?? 0;
    left.set(keyOf(test), count - 1);
    (count > 0 ? shared : only).push(test);
  }
  return { shared, only };
}

/** What fails in every one of these runs. */
export function alwaysFailing(runs: CheckRun[], keyOf: KeyOf): TestCase[] {
  return runs
    .slice(1)
    .reduce((kept, run) => split(kept, casesOf(run, 'failed'), keyOf).shared, casesOf(runs[0], 'failed'));
}

/** Tells failures apart. Same-named tests differ by file, and by line where the patch cannot have shifted it. */
export function failureKey(runs: CheckRun[], files: FileChange[]): KeyOf {
  const changed = new Set(files.map(({ path }) => path));
  const repeated = new Set<string>();
  for (const run of runs) {
    for (const [id, count] of tally(run.reading?.cases.filter(isTest) ?? [], byId)) if (count > 1) repeated.add(id);
  }
  return ({ id, file = '', line }) => (repeated.has(id) ? `${id}\0${file}\0${changed.has(file) ? '' : line}` : id);
}

/** A test's own name, without its file, suite or class. */
export function titleOf({ id }: TestCase): string {
  const last = id.split(/ > |::/).at(-1) ?? id;
  return /^(?:\w+[.#])+(\w+)$/.exec(last)?.[1] ?? last;
}

/** Test patterns: `*` matches anything, and the rest is literal. A pattern may also name the test's file. */
export function matchTests(pattern: string): (test: TestCase) => boolean {
  const [first = '', ...parts] = pattern.split('*');
  const last = parts.pop();
  const matches = (text: string) => {
    if (last === undefined) return text === first;
    let position = text.startsWith(first) ? first.length : Number.POSITIVE_INFINITY;
    for (const part of parts) {
      const found = text.indexOf(part, position);
      position = found < 0 || position > text.length ? Number.POSITIVE_INFINITY : found + part.length;
    }
    return position + last.length <= text.length && text.endsWith(last);
  };
  return ({ id, file }) => matches(id) || (file !== undefined && (matches(file) || matches(`${file} > ${id}`)));
}
