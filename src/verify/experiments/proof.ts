// Do the patch's tests tell the new code from the old?
import { type Comparison, isPassing } from '../../verdict/evidence/compare.ts';
import { ranNoTests } from '../../verdict/evidence/runs.ts';
import { isTestFile, isTestSupport } from '../../verdict/test-files.ts';
import { ABSENT, rawPath } from '../../workspace/changes.ts';
import type { Entries } from '../edits/changed-files.ts';
import { isScriptOfTests, keepsFilesApart } from './separate-files.ts';
import type { Trial } from './trial.ts';

const IMPORTS_TESTS = String.raw`(from|import|require)[ (]+['"][^'"]*\.(test|spec)(\.[a-z]+)?['"]`;

const filesOf = ({ last }: Comparison): string[] => last.reading?.cases.flatMap(({ file }) => file ?? []) ?? [];

/**
 * The files of tests that the patch leaves alone. They can prove nothing, so they go, where each is sure to be found by
 * a search and to be needed by nothing else.
 */
async function idleTests({ context, patch }: Trial, wanted: Comparison[]): Promise<Entries> {
  const changed = new Set(patch.files.map(({ path }) => path));
  const stayApart = [...changed].every(
    (path) => isScriptOfTests(path) || path.endsWith('.snap') || !(isTestFile(path) || isTestSupport(path)),
  );
  const runsSome = (check: Comparison) =>
    keepsFilesApart(check.last) && filesOf(check).some((file) => changed.has(file));
  const searches = patch.parts.roles.every(({ findsTests }) => findsTests);
  if (!stayApart || !searches || !wanted.every(runsSome)) return [];
  const imports = await context.store.git(['grep', '-qIE', IMPORTS_TESTS, patch.tree], { allowExit: [1] });
  if (imports.exitCode === 0) return [];
  const idle = [...new Set(wanted.flatMap(filesOf))].filter((file) => isScriptOfTests(file) && !changed.has(file));
  const absent = { mode: ABSENT, id: '0'.repeat(context.base.length) };
  return idle.filter((file) => !/^\.{0,2}\//.test(file)).map((file) => [rawPath(file), absent]);
}

/** Only when nothing else shows a fix, and the work could still be kept. */
export async function runNewTestsOnOldCode(trial: Trial): Promise<void> {
  const { newTests } = trial.patch.parts;
  const showsFix = ({ fixed }: Comparison) => fixed.length > 0;
  const checks = trial.compare();
  if (newTests.length === 0 || checks.some((check) => showsFix(check) || check.result === 'failed')) return;
  const countsTests = ({ last }: Comparison) => Boolean(last.reading?.counts);
  const someCount = checks.some(countsTests);
  const wanted = (check: Comparison) =>
    isPassing(check) && !ranNoTests(check.last) && (someCount ? countsTests(check) : check.evidence.use !== 'lints');
  const entries = [...newTests, ...(await idleTests(trial, checks.filter(wanted)))];
  await trial.run({ name: 'new-tests', keep: 'newTestsOnOldCode', on: 'base', entries, wanted, enough: showsFix });
}
