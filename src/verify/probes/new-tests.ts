// Do the patch's tests tell the new code from the old?
import { type Comparison, isPassing } from '../../verdict/evidence/compare.ts';
import { byId, split } from '../../verdict/evidence/identity.ts';
import { casesOf, isRed, ranNoTests, testsRun } from '../../verdict/evidence/runs.ts';
import { type RunsByCheck, runsByCheckSchema } from '../../verdict/measurements.ts';
import type { CheckRun, TestCase } from '../../verdict/reading.ts';
import { isTestFile, isTestSupport } from '../../verdict/test-files.ts';
import { ABSENT, rawPath } from '../../workspace/changes.ts';
import type { Entries } from '../edits/changed-files.ts';
import type { Lab } from '../lab.ts';
import type { Patch } from '../patch.ts';
import { NOT_NEEDED, type Probe } from './probe.ts';
import { isScriptOfTests, keepsFilesApart } from './separate-files.ts';

const IMPORTS_TESTS = String.raw`(from|import|require)[ (]+['"][^'"]*\.(test|spec)(\.[a-z]+)?['"]`;

const filesOf = ({ last }: Comparison): string[] => last.reading?.cases.flatMap(({ file }) => file ?? []) ?? [];

/**
 * The files of tests that the patch leaves alone. They can prove nothing, so they go, where each is sure to be found by
 * a search and to be needed by nothing else.
 */
async function idleTests(lab: Lab, patch: Patch, wanted: Comparison[]): Promise<Entries> {
  const { context } = lab;
  const changed = new Set(patch.files.map(({ path }) => path));
  const stayApart = [...changed].every(
    (path) => isScriptOfTests(path) || path.endsWith('.snap') || !(isTestFile(path) || isTestSupport(path)),
  );
  const runsSome = (check: Comparison) =>
    keepsFilesApart(check.last) && filesOf(check).some((file) => changed.has(file));
  const searches = (await lab.partsOf(patch)).roles.every(({ findsTests }) => findsTests);
  if (!stayApart || !searches || !wanted.every(runsSome)) return [];
  const imports = await context.store.git(['grep', '-qIE', IMPORTS_TESTS, patch.tree], { allowExit: [1] });
  if (imports.exitCode === 0) return [];
  const idle = [...new Set(wanted.flatMap(filesOf))].filter((file) => isScriptOfTests(file) && !changed.has(file));
  const absent = { mode: ABSENT, id: '0'.repeat(context.base.length) };
  return idle.filter((file) => !/^\.{0,2}\//.test(file)).map((file) => [rawPath(file), absent]);
}

/** The tests that fail in this run on the old code, pass with the patch, and were not red on the base. */
function provenBy(run: CheckRun | undefined, check: Comparison): TestCase[] {
  // Where every test passes, the check is red for something else, such as coverage.
  const showsOldCodeWrong = run && isRed(run) && (!testsRun(run) || casesOf(run, 'failed').length > 0);
  return showsOldCodeWrong ? split(check.fixesOf([run]), check.fixed, byId).only : [];
}

export const newTests: Probe<RunsByCheck> = {
  name: 'new-tests',
  schema: runsByCheckSchema,

  /** Only when nothing else shows a fix, and the work could still be kept. */
  async observe(lab, patch, { checks }) {
    const { newTests } = await lab.partsOf(patch);
    const isSettled = ({ fixed, result }: Comparison) => fixed.length > 0 || result === 'failed';
    if (newTests.length === 0 || checks.some(isSettled)) return NOT_NEEDED;
    const countsTests = ({ last }: Comparison) => Boolean(last.reading?.counts);
    const someCount = checks.some(countsTests);
    const wanted = checks.filter(
      (check) =>
        isPassing(check) &&
        !ranNoTests(check.last) &&
        (someCount ? countsTests(check) : check.evidence.use !== 'lints'),
    );
    const entries = [...newTests, ...(await idleTests(lab, patch, wanted))];
    const enough = (run: CheckRun, check: Comparison) => provenBy(run, check).length > 0;
    return (await lab.experiment(patch, { name: 'new-tests', on: 'base', entries, checks: wanted, enough })).runs;
  },

  amend(runs, check) {
    const added = provenBy(runs[check.index]?.[0], check);
    return { ...check, added, fixed: [...check.fixed, ...added] };
  },

  findings: () => [],
};
