// Do the patch's tests tell the new code from the old?

import { existsSync, realpathSync, rmSync } from 'node:fs';
import { posix } from 'node:path';
import type { Shell } from '../../commands/command.ts';
import { isInside } from '../../system/files.ts';
import { type Comparison, isPassing } from '../../verdict/evidence/compare.ts';
import { byId, split, titleOf } from '../../verdict/evidence/identity.ts';
import { casesOf, isRed, ranNoTests, testsRun } from '../../verdict/evidence/runs.ts';
import { type RunsByCheck, runsByCheckSchema, type TestChanges } from '../../verdict/measurements.ts';
import type { CheckRun, TestCase } from '../../verdict/reading.ts';
import type { Reason } from '../../verdict/reasons.ts';
import { located, mayBeAmong, newTestsNotRunReasons, placesOf } from '../../verdict/rules/edits.ts';
import { isTestPath } from '../../verdict/test-files.ts';
import type { Patch } from '../edits/changed-files.ts';
import type { Lab } from '../lab.ts';
import { isScriptOfTests, keepsFilesApart } from './old-checks.ts';
import { NOT_NEEDED, newFailures, type Probe } from './probe.ts';

const IMPORTS_TESTS = String.raw`(from|import|require)[ (]+['"][^'"]*\.(test|spec)(\.[a-z]+)?['"]`;

const filesOf = ({ last }: Comparison): string[] => last.reading?.cases.flatMap(({ file }) => file ?? []) ?? [];

/**
 * The files of tests that the patch leaves alone. They can prove nothing, so they go, where each is sure to be found by
 * a search and to be needed by nothing else.
 */
async function idleTests(lab: Lab, patch: Patch, wanted: Comparison[]): Promise<string[]> {
  const { context } = lab;
  const changed = new Set(patch.files.map(({ path }) => path));
  const stayApart = [...changed].every((path) => isScriptOfTests(path) || path.endsWith('.snap') || !isTestPath(path));
  const runsSome = (check: Comparison) =>
    keepsFilesApart(check.last) && filesOf(check).some((file) => changed.has(file));
  const searches = (await lab.partsOf(patch)).roles.every(({ findsTests }) => findsTests);
  if (!stayApart || !searches || !wanted.every(runsSome)) return [];
  const imports = await context.store.text(['grep', '-ohIE', IMPORTS_TESTS, patch.tree], { allowExit: [1] });
  const isIdle = (file: string) =>
    isScriptOfTests(file) && !changed.has(file) && !imports.includes(posix.parse(file).name);
  const idle = [...new Set(wanted.flatMap(filesOf))].filter(isIdle);
  return idle.filter((file) => !/^\.{0,2}\//.test(file));
}

/** Done after setup, since a commit without these files might need an install of its own. No link is followed. */
function removeFrom(dir: string, files: string[]): void {
  const root = realpathSync(dir);
  for (const file of files.map((name) => posix.join(root, name))) {
    if (isInside(root, file) && existsSync(file) && realpathSync(file) === file) rmSync(file);
  }
}

/** The tests that fail in this run on the old code, pass with the patch, and were not red on the base. */
function failingIn(run: CheckRun | undefined, check: Comparison): TestCase[] {
  // Where every test passes, the check is red for something else, such as coverage.
  const showsOldCodeWrong = run && isRed(run) && (!testsRun(run) || casesOf(run, 'failed').length > 0);
  return showsOldCodeWrong ? split(check.fixesOf([run]), check.fixed, byId).only : [];
}

/** Those of them that prove something. A test with no assertion shows only that the new code is there. */
function provenBy(run: CheckRun | undefined, check: Comparison, { added, changed = [] }: TestChanges): TestCase[] {
  const titles = new Set(added.filter(assertsNothing).map(({ title }) => title));
  if (added.length > 0 && added.every(assertsNothing) && changed.length === 0) return [];
  // The last part of an id such as `test_sum[1-2]` is the case of a table.
  return failingIn(run, check).filter((test) => !titles.has(titleOf(test).replace(/\[.*\]$/, '')));
}

const assertsNothing = ({ mayAssert }: TestChanges['added'][number]): boolean => mayAssert === false;

const failsAnew = (run: CheckRun, check: Comparison): boolean =>
  (isRed(run) && !isRed(check.last)) || newFailures(run, check).length > 0;

const provesNothing = (tests: TestChanges['added'], fault: string): Reason => ({
  code: 'new-tests-prove-nothing',
  message: `These new tests ${fault}, so they do not show that the change works: ${located(tests)}.`,
  at: placesOf(tests),
});

export const newTests: Probe<RunsByCheck> = {
  name: 'new-tests',
  schema: runsByCheckSchema,

  /** Only when nothing else shows a fix, and the work could still be kept. */
  async observe(lab, patch, { checks, testChanges }) {
    const { newTests } = await lab.partsOf(patch);
    const isSettled = ({ fixed, result }: Comparison) => fixed.length > 0 || result === 'failed';
    if (newTests.length === 0 || checks.some(isSettled)) return NOT_NEEDED;
    const countsTests = ({ last }: Comparison) => Boolean(last.reading?.counts);
    const someCount = checks.some(countsTests);
    const mayRunThem = (check: Comparison) => (someCount ? countsTests(check) : check.evidence.use !== 'lints');
    const wanted = checks.filter((check) => isPassing(check) && !ranNoTests(check.last) && mayRunThem(check));
    const idle = await idleTests(lab, patch, wanted);
    const afterSetup = async ({ root }: Shell) => removeFrom(root, idle);
    const enough = (run: CheckRun, check: Comparison) => provenBy(run, check, testChanges).length > 0;
    const experiment = { name: 'new-tests', entries: newTests, checks: wanted, afterSetup, enough };
    return (await lab.experiment(patch, { ...experiment, on: 'base' })).runs;
  },

  amend(runs, check, { testChanges }) {
    const added = provenBy(runs[check.index]?.[0], check, testChanges);
    return { ...check, added, fixed: [...check.fixed, ...added] };
  },

  findings(runs, facts) {
    const { added } = facts.testChanges;
    const tried = facts.checks.flatMap((check) => runs[check.index]?.map((run) => ({ check, run })) ?? []);
    const isSaid =
      facts.checks.some(({ fixed }) => fixed.length > 0) || newTestsNotRunReasons(facts.checks, facts).length > 0;
    if (added.length === 0 || tried.length === 0 || isSaid) return [];
    if (tried.some(({ run, check }) => failingIn(run, check).length > 0)) {
      return [provesNothing(added.filter(assertsNothing), 'have no assertion')];
    }
    if (tried.some(({ run, check }) => failsAnew(run, check))) return [];
    // Only a test that was seen to run there is said to pass there.
    const hasPassed = mayBeAmong(tried.flatMap(({ run }) => casesOf(run, 'passed')));
    const passing = tried.every(({ run }) => run.reading?.namesPasses) ? added.filter(hasPassed) : added;
    return passing.length > 0 ? [provesNothing(passing, 'pass on the old code too')] : [];
  },
};
