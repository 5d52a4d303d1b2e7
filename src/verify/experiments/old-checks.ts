// Does the pass come from the product's code? The checks are run without the rest of what the patch brings.
import { type Comparison, isPassing } from '../../verdict/evidence/compare.ts';
import { testsRun } from '../../verdict/evidence/runs.ts';
import type { Edit } from '../../verdict/measurements.ts';
import type { CheckRun } from '../../verdict/reading.ts';
import { isScriptOfTests, keepsFilesApart } from './separate-files.ts';
import type { Experiment, Trial } from './trial.ts';

const turnedGreen = ({ old, preexisting, wasRed, result }: Comparison): boolean =>
  old.length > preexisting.length || (wasRed && result !== 'old-failures');

/** The patched run already shows the old tests at work, as they were, beside new ones that cannot reach them. */
function speaksForOldTests(check: Comparison, edits: Edit[]): boolean {
  const { last, missing, evidence } = check;
  const apart = keepsFilesApart(last);
  const keepsToItself = ({ effect, path }: Edit) =>
    effect === 'new-tests' || (effect === 'new-file' && apart && isScriptOfTests(path));
  const noneVanished = evidence.base.length > 0 && missing.tests.length + missing.unnamed === 0;
  return edits.every(keepsToItself) && !turnedGreen(check) && (noneVanished || !testsRun(last));
}

/** A check whose setup fails without the edits was not shown to pass without them. */
async function runWithout(trial: Trial, experiment: Omit<Experiment, 'on'>): Promise<void> {
  const round = await trial.run({ ...experiment, on: 'patch' });
  if (!round?.failure) return;
  const tail = round.failure.message;
  const unrun: CheckRun = {
    exitCode: 1,
    timedOut: false,
    durationMs: 0,
    log: '',
    tail,
    reading: null,
    cutShort: null,
    notFound: null,
  };
  for (const check of round.picked) check[experiment.keep].push(unrun);
}

export async function runOldChecks(trial: Trial): Promise<void> {
  const { read, oldTests, oldTestsUnderNewGate, oldGate } = trial.patch.parts;
  const kinds = new Set(read.edits.map(({ kind }) => kind));
  if (kinds.size === 0) return;
  const runsTests = ({ evidence }: Comparison) => evidence.use !== 'lints';
  const mayRelyOnEdits = (check: Comparison) =>
    isPassing(check) &&
    !check.evidence.base[0]?.notFound &&
    (kinds.has('gate') || (runsTests(check) && !speaksForOldTests(check, read.edits)));
  const relies = ({ reliances }: Comparison) => reliances.length > 0;

  const both = {
    name: 'old-checks',
    keep: 'oldChecks',
    entries: [...oldTests, ...oldGate],
  } as const satisfies Partial<Experiment>;
  await runWithout(trial, { ...both, wanted: mayRelyOnEdits });
  for (let retry = 0; retry < trial.context.settings.flakyRetries; retry++) {
    await runWithout(trial, { ...both, wanted: relies });
  }
  if (kinds.size === 1) return;
  const testsMatter = (check: Comparison) => relies(check) && runsTests(check);
  await runWithout(trial, { name: 'old-tests', keep: 'oldTests', entries: oldTestsUnderNewGate, wanted: testsMatter });
  await runWithout(trial, { name: 'old-gate', keep: 'oldGate', entries: oldGate, wanted: relies });
}

/** A suppressed line of new code is free, so that alone needs no run unless an error of the base is gone. */
export async function runUnsuppressed(trial: Trial): Promise<void> {
  const { read, unsuppressed } = trial.patch.parts;
  const covered = new Set(read.suppressions.map(({ covers }) => covers));
  const mayHideError = (check: Comparison) =>
    covered.has('new-file') ||
    covered.has('old-code') ||
    // A runner that counts its tests shows an early exit by itself.
    (covered.has('exit') && !check.last.reading?.counts) ||
    (turnedGreen(check) && (covered.has('old-file') || (covered.has('new-code') && check.old.length > 0)));
  const wanted = (check: Comparison) => isPassing(check) && mayHideError(check);
  await trial.run({ name: 'unsuppressed', keep: 'unsuppressed', on: 'patch', entries: unsuppressed, wanted });
}
