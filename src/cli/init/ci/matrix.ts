import { isDeepStrictEqual } from 'node:util';
import { isMapping } from '../../../system/collections.ts';

/** One run of a job: a value for each key of its matrix. */
export type Combination = Record<string, unknown>;

/** GitHub's own limit. */
const MOST_COMBINATIONS = 256;

const mappingsIn = (list: unknown): Combination[] => (Array.isArray(list) ? list.filter(isMapping) : []);

/** Plain versions come first, the highest leading: 3.13, 3.9, then 3.14-dev and pypy3.10. Others keep their order. */
function newestFirst(a: unknown, b: unknown): number {
  const plain = (value: unknown) => (typeof value === 'string' && /^v?\d+(\.(\d+|x))*$/.test(value) ? value : '');
  return plain(b).localeCompare(plain(a), 'en', { numeric: true });
}

/** The runs of a job, those with the newest versions first. Null for a matrix that is computed during the run. */
export function combinationsOf(matrix: unknown = {}): Combination[] | null {
  if (!isMapping(matrix)) return null;
  const { include = [], exclude, ...axes } = matrix;
  if (![include, ...Object.values(axes)].every(Array.isArray)) return null;
  const agrees = (run: Combination, entry: Combination, keys: string[]) =>
    keys.every((key) => isDeepStrictEqual(run[key], entry[key]));

  let product: Combination[] = [{}];
  for (const [key, values] of Object.entries(axes as Record<string, unknown[]>)) {
    const sorted = values.toSorted(newestFirst);
    product = product.flatMap((run) => sorted.map((value) => ({ ...run, [key]: value }))).slice(0, MOST_COMBINATIONS);
  }
  const kept = product.filter((run) => !mappingsIn(exclude).some((entry) => agrees(run, entry, Object.keys(entry))));
  const runs = Object.keys(axes).length > 0 ? kept : [];

  const added: Combination[] = [];
  for (const entry of mappingsIn(include)) {
    const shared = Object.keys(entry).filter((key) => key in axes);
    const extended = runs.filter((run) => agrees(run, entry, shared));
    for (const run of extended) Object.assign(run, entry);
    if (extended.length === 0) added.push(entry);
  }
  const byVersion = (a: Combination, b: Combination) =>
    Object.keys(a).reduce((order, key) => order || newestFirst(a[key], b[key]), 0);
  const all = [...runs, ...added.sort(byVersion)];
  return all.length > 0 ? all : [{}];
}
