// Do the patch's tests tell the new code from the old?
import { type Comparison, isPassing } from '../../verdict/evidence/compare.ts';
import { ranNoTests } from '../../verdict/evidence/runs.ts';
import type { Trial } from './trial.ts';

/** Only when nothing else shows a fix, and the work could still be kept. */
export async function runNewTestsOnOldCode(trial: Trial): Promise<void> {
  const { newTests } = trial.patch.parts;
  const showsFix = ({ fixed }: Comparison) => fixed.length > 0;
  const checks = trial.compare();
  if (newTests.length === 0 || checks.some((check) => showsFix(check) || check.result === 'failed')) return;
  const countsTests = ({ last }: Comparison) => Boolean(last.reading?.counts);
  const someCount = checks.some(countsTests);
  await trial.run({
    name: 'new-tests',
    keep: 'newTestsOnOldCode',
    on: 'base',
    entries: newTests,
    wanted: (check) =>
      isPassing(check) && !ranNoTests(check.last) && (someCount ? countsTests(check) : check.evidence.use !== 'lints'),
    enough: showsFix,
  });
}
