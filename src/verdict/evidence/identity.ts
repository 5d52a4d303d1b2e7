import type { CheckRun, TestCase } from '../reading.ts';
import type { FileChange } from '../schema.ts';
import { casesOf, isTest } from './runs.ts';

export type KeyOf = (test: TestCase) => string;

export function tally(tests: TestCase[], keyOf: KeyOf): Map<string, number> {
  const counts = new Map<string, number>();
  for (const test of tests) counts.set(keyOf(test), (counts.get(keyOf(test)) ?? 0) + 1);
  return counts;
}

export const byId: KeyOf = (test) => test.id;

/** Multiset intersection and difference. */
export function split(tests: TestCase[], others: TestCase[], keyOf: KeyOf): { shared: TestCase[]; only: TestCase[] } {
  const left = tally(others, keyOf);
  const [shared, only]: [TestCase[], TestCase[]] = [[], []];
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

/** An id may hold the path from a package's folder, so leading folders are dropped until it is found. */
function renameIn(id: string, from: string, to: string): string {
  for (let start = 0; to.startsWith(from.slice(0, start)); start = from.indexOf('/', start) + 1) {
    if (id.includes(from.slice(start))) return id.replace(from.slice(start), () => to.slice(start));
    if (!from.includes('/', start)) break;
  }
  return id;
}

/** A run on the base's files, with its ids as they read after the patch's renames. */
export function followRenames(run: CheckRun, files: FileChange[]): CheckRun {
  const renames = new Map(files.flatMap(({ from, path }) => (from ? [[from, path] as const] : [])));
  if (!run.reading || renames.size === 0) return run;
  const cases = run.reading.cases.map((test) => {
    const file = renames.get(test.file ?? '');
    return file ? { ...test, file, id: renameIn(test.id, test.file ?? '', file) } : test;
  });
  return { ...run, reading: { ...run.reading, cases } };
}

/** A test's own name, without its file, suite or class. */
export function titleOf({ id }: TestCase): string {
  const last = id.split(/ > |::/).at(-1) ?? id;
  return /^(?:\w+[.#])+(\w+)$/.exec(last)?.[1] ?? last;
}

/** A run of the base's tests, with the ids of those that `last` has in another file or suite. */
export function followMoves(run: CheckRun, last: CheckRun): CheckRun {
  if (!run.reading?.namesPasses || !last.reading?.namesPasses) return run;
  const [before, after] = [run.reading.cases.filter(isTest), last.reading.cases.filter(isTest)];
  const arrivals = new Map<string, TestCase[]>();
  for (const test of split(after, before, byId).only) {
    const sameTitle = arrivals.get(titleOf(test)) ?? [];
    sameTitle.push(test);
    arrivals.set(titleOf(test), sameTitle);
  }
  const gone = new Set(split(before, after, byId).only);
  const cases = run.reading.cases.map((test) => {
    const moved = gone.has(test) ? arrivals.get(titleOf(test))?.shift() : undefined;
    return moved ? { ...test, id: moved.id, file: moved.file, line: moved.line } : test;
  });
  return { ...run, reading: { ...run.reading, cases } };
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
