// Whether a check passes only because of the patch's edits to tests or to what runs them.
import { posix } from 'node:path';
import type { Edit } from '../measurements.ts';
import type { CheckRun, TestCase } from '../reading.ts';
import { isTestFile } from '../test-files.ts';
import type { Comparison } from './compare.ts';
import { alwaysFailing, byId, split, titleOf } from './identity.ts';
import { casesOf, findDoubt, isRed, isTest, ranNoTests, testsRun } from './runs.ts';

export interface Reliance {
  kind: Edit['kind'];
  /** What fails without the edits. Empty when the check names nothing. */
  tests: TestCase[];
  /** The edited files that are to blame, as far as the output tells. */
  paths: string[];
  /** Why the old tests cannot be compiled or loaded, in the tool's words. */
  error: string | null;
}

/** A check's runs with the base's tests and gate put back, and with only one of the two. */
export type UneditedRuns = Record<'oldChecks' | 'oldTests' | 'oldGate', CheckRun[]>;

const REPORTS_COVERAGE = /^[^;&|]*(?:coverage (?:report|xml|json)|check-coverage)[^;&|]*$/;
const ERROR_LINE = /^.{0,200}(?:\b\w*Error: |\berror\b[^:\n]{0,20}: |^\S+:\d+:\d+: ).+$/m;

/** Whether an edit could be all that turned the check green, given that without it the check is red and names no test. */
function mayHideFailure({ kind, effect }: Edit, unedited: CheckRun, { evidence, last, base }: Comparison): boolean {
  const runsNothing = !evidence.use.startsWith('runs');
  const stoppedBeforeTests = !testsRun(unedited) && Boolean(testsRun(last));
  if (effect === 'layout') return Boolean(testsRun(unedited)) && unedited.reading?.doubt !== null;
  // In a script, one space can turn a comparison into a constant.
  if (effect === 'indentation')
    return !stoppedBeforeTests && (kind === 'gate' ? evidence.use !== 'lints' : !runsNothing);
  if (effect === 'build') return !stoppedBeforeTests;
  if (kind === 'gate') return true;
  const doubt = unedited.reading?.doubt;
  const missesCoverage =
    doubt?.kind === 'coverage-threshold' || (!last.reading && REPORTS_COVERAGE.test(evidence.command));
  if (missesCoverage || effect === 'new-file') return false;
  // The old tests were enough for a green base. If they fail without the new ones, those may switch them off.
  if (effect === 'new-tests' && (base.length === 0 || base.some(isRed))) return false;
  // Every old test passes, and something wants more of them.
  const wantsMoreTests = (doubt === null && Boolean(testsRun(unedited))) || ranNoTests(unedited);
  return effect === 'change' || !(runsNothing || wantsMoreTests);
}

/** What fails without these edits and not with them; null when they make no difference that matters. */
function failsWithout(edits: Edit[], runs: CheckRun[], patched: Comparison): TestCase[] | null {
  const { evidence, last, keyOf } = patched;
  const latest = runs.at(-1);
  if (!latest || !runs.every(isRed)) return null;
  const suspect = edits.some((edit) => mayHideFailure(edit, latest, patched));
  if (!suspect && !testsRun(latest) && edits.some(({ effect }) => effect === 'build')) return null;
  // A linter that complains of the old text of an edited file says nothing about the code.
  const linted = new Set(evidence.use === 'runs-edited-file' ? [] : edits.map(({ path }) => path));
  // A gate such as `tsc || true` hides even the failures that it still prints.
  const hidesExitCode = edits.some(({ kind }) => kind === 'gate') && last.exitCode === 0 && latest.exitCode !== 0;
  const stillSeen = hidesExitCode ? [] : casesOf(last, 'failed');
  const tests = split(alwaysFailing(runs, keyOf), stillSeen, keyOf).only.filter(
    (test) => isTest(test) || !linted.has(test.file ?? ''),
  );
  if (tests.length > 0) return tests;
  return suspect && findDoubt(latest) !== null && findDoubt(last) === null ? [] : null;
}

const orAll = (some: Edit[], all: Edit[]) => (some.length > 0 ? some : all);
const narrowed = (edits: Edit[], isLikely: (edit: Edit) => boolean) => orAll(edits.filter(isLikely), edits);

/** The edits that hold the failing tests, or else all that could have reached them. */
function blame(edits: Edit[], tests: TestCase[], { tail }: CheckRun): Edit[] {
  const suspects = narrowed(edits, ({ effect }) => !['layout', 'new-tests', 'new-file'].includes(effect));
  if (edits[0]?.kind === 'gate') return suspects;
  const inOutput = narrowed(suspects, ({ path }) => tail.includes(posix.basename(path)));
  const support = suspects.filter(({ path }) => !isTestFile(path) && !path.endsWith('.rs'));
  const blamed = tests.flatMap((test) => {
    const parts = test.id.split(/[^\w-]+/);
    const byName = ({ path, diff }: Edit) => parts.includes(posix.parse(path).name) || diff.includes(titleOf(test));
    const holders = suspects.filter(test.file ? ({ path }) => `/${path}`.endsWith(`/${test.file}`) : byName);
    if (holders.length > 0) return [...holders, ...support.filter(({ effect }) => effect === 'change')];
    return test.placeholder || !isTest(test) ? inOutput : orAll(support, suspects);
  });
  return orAll([...new Set(blamed)], inOutput);
}

function describe(edits: Edit[], tests: TestCase[], unedited: CheckRun, last: CheckRun): Reliance {
  const kind = edits[0]?.kind ?? 'tests';
  const neverRan =
    tests.length > 0
      ? tests.every((test) => test.placeholder || !isTest(test))
      : !testsRun(unedited) && Boolean(testsRun(last));
  const line = ERROR_LINE.exec(unedited.tail)?.[0].replace(/^[\s#]*(?:E\s+)?/, '');
  const error = kind === 'tests' && neverRan ? (line ?? null) : null;
  return { kind, tests, paths: blame(edits, tests, unedited).map(({ path }) => path), error };
}

export function findReliances(patched: Comparison, runs: UneditedRuns, edits: Edit[]): Reliance[] {
  const { evidence, last, base } = patched;
  const { oldChecks, oldTests, oldGate } = runs;
  const all = failsWithout(edits, oldChecks, patched);
  if (!all) return [];
  const [ofTests, ofGate] = [edits.filter(({ kind }) => kind === 'tests'), edits.filter(({ kind }) => kind === 'gate')];
  const found = (some: Edit[], tests: TestCase[] | null, runs: CheckRun[]) =>
    tests && some.length > 0 ? [describe(some, tests, runs.at(-1) ?? last, last)] : [];
  const together = [...found(ofTests, all, oldChecks), ...found(ofGate, all, oldChecks)];
  if (oldGate.length === 0) return together;

  // A new test may need new configuration.
  const withOldGate = failsWithout(ofGate, oldGate, patched);
  const known = [...(base[0]?.reading?.cases ?? []), ...all];
  const isOnlyNew =
    base[0]?.reading?.namesPasses &&
    withOldGate?.length &&
    withOldGate.every(isTest) &&
    split(withOldGate, known, byId).shared.length === 0;
  const apart = [
    ...found(ofTests, failsWithout(ofTests, oldTests, patched), oldTests),
    ...found(ofGate, isOnlyNew ? null : withOldGate, oldGate),
  ];
  if (apart.length > 0) return apart;
  // Either edit is enough by itself, unless the old tests only miss a threshold or a format.
  return evidence.use !== 'lints' && failsWithout(ofTests, oldChecks, patched) ? together : [];
}
