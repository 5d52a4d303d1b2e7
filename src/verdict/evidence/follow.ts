// A test or an error keeps its identity when the patch moves it, and when its name holds the time.
import { posix } from 'node:path';
import type { CheckEvidence, Edit } from '../measurements.ts';
import type { CheckRun, TestCase } from '../reading.ts';
import type { FileChange } from '../schema.ts';
import { byId, byShape, split, titleOf } from './identity.ts';
import { casesOf, isTest } from './runs.ts';

const TIME = /\d:\d\d|\d{4}-\d\d-\d\d|\d{10}/;

const mapCases = (run: CheckRun, change: (test: TestCase) => TestCase): CheckRun =>
  run.reading ? { ...run, reading: { ...run.reading, cases: run.reading.cases.map(change) } } : run;

/** An id may hold the path from a package's folder, so leading folders are dropped until it is found. */
function renameIn(id: string, from: string, to: string): string {
  for (let start = 0; to.startsWith(from.slice(0, start)); start = from.indexOf('/', start) + 1) {
    if (id.includes(from.slice(start))) return id.replace(from.slice(start), () => to.slice(start));
    if (!from.includes('/', start)) break;
  }
  return id;
}

function followRenames(run: CheckRun, files: FileChange[]): CheckRun {
  const renames = new Map(files.flatMap(({ from, path }) => (from ? [[from, path] as const] : [])));
  return mapCases(run, (test) => {
    const file = renames.get(test.file ?? '');
    return file ? { ...test, file, id: renameIn(test.id, test.file ?? '', file) } : test;
  });
}

function followErrors(run: CheckRun, { movedErrors = [] }: CheckEvidence): CheckRun {
  const left = [...movedErrors];
  return mapCases(run, (error) => {
    const index = left.findIndex(({ from }) => from === error.id);
    const [moved] = index < 0 ? [] : left.splice(index, 1);
    return moved ? { ...error, id: moved.id, file: moved.file, line: moved.line } : error;
  });
}

/** Gives each test that `last` lacks the id of one that is new there and has the same key. No key means no pair. */
function pairUp(run: CheckRun, last: CheckRun, keyOf: (test: TestCase) => string | false): CheckRun {
  const testsOf = ({ reading }: CheckRun) => reading?.cases.filter(isTest) ?? [];
  const arrivals = new Map<string | false, TestCase[]>();
  for (const test of split(testsOf(last), testsOf(run), byId).only) {
    const [key, alike] = [keyOf(test), arrivals.get(keyOf(test)) ?? []];
    if (key) arrivals.set(key, alike);
    alike.push(test);
  }
  if (arrivals.size === 0) return run;
  const gone = new Set(split(testsOf(run), testsOf(last), byId).only);
  return mapCases(run, (test) => {
    const moved = gone.has(test) ? arrivals.get(keyOf(test))?.shift() : undefined;
    return moved ? { ...test, id: moved.id, file: moved.file, line: moved.line } : test;
  });
}

/** Makes a function that gives a run of the base's tests the ids that they have in `last`. */
export function follower(evidence: CheckEvidence, last: CheckRun, files: FileChange[], edits: Edit[]) {
  const edited = edits.filter(({ kind }) => kind === 'tests').map(({ path }) => path);
  const isInEditedFile = ({ id, file }: TestCase) =>
    edited.some((path) => (file ? path === file : id.split(/[^\w-]+/).includes(posix.parse(path).name)));
  const [first = [], second = first] = evidence.base.map((run) => casesOf(run, 'failed'));
  // Names that the two runs on the base gave differently, though in the same shape.
  const unsteady = split(split(first, second, byId).only, split(second, first, byId).only, byShape).shared;
  const unsteadyShapes = new Set(unsteady.map(byShape));

  return (run: CheckRun): CheckRun => {
    // Where passes are not named, a test that is gone may just have been fixed, so more must speak for a pair.
    const namesAll = Boolean(run.reading?.namesPasses && last.reading?.namesPasses);
    const byTitle = (test: TestCase) => edited.length > 0 && (namesAll || isInEditedFile(test)) && titleOf(test);
    const byClock = (test: TestCase) =>
      (TIME.test(test.id)
        ? namesAll || unsteadyShapes.has(byShape(test))
        : namesAll && unsteadyShapes.has(byShape(test))) && byShape(test);
    return pairUp(pairUp(followErrors(followRenames(run, files), evidence), last, byTitle), last, byClock);
  };
}
