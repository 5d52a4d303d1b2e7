// Does the pass come from the product's code? The checks are run with the base's tests and gate put back.

import * as z from 'zod/mini';
import { type Comparison, isPassing, turnedGreen, withoutFixes } from '../../verdict/evidence/compare.ts';
import { findMissing } from '../../verdict/evidence/missing.ts';
import { findReliances, type Reliance, type UneditedRuns } from '../../verdict/evidence/reliance.ts';
import { findDoubt } from '../../verdict/evidence/runs.ts';
import { type Edit, type RunsByCheck, runsByCheckSchema } from '../../verdict/measurements.ts';
import type { CheckRun } from '../../verdict/reading.ts';
import { relianceReason } from '../../verdict/rules/edits.ts';
import type { Patch } from '../edits/changed-files.ts';
import { appendsTests } from '../edits/edit-effect.ts';
import type { Experiment, Lab } from '../lab.ts';
import { NOT_NEEDED, type Probe } from './probe.ts';

const schema = z.object({
  /** The base's tests and gate on the new code. */
  oldChecks: runsByCheckSchema,
  /** The same with only the tests, or only the gate, put back. They tell which of the two edits mattered. */
  oldTests: runsByCheckSchema,
  oldGate: runsByCheckSchema,
});
type Runs = z.infer<typeof schema>;

function runsOf({ oldChecks, oldTests, oldGate }: Runs, { index, follow }: Comparison): UneditedRuns {
  const followed = (runs: RunsByCheck) => (runs[index] ?? []).filter((run) => !run.notFound).map(follow);
  return { oldChecks: followed(oldChecks), oldTests: followed(oldTests), oldGate: oldGate[index] ?? [] };
}

const reliancesOf = (runs: Runs, check: Comparison, edits: Edit[]): Reliance[] =>
  findReliances(check, runsOf(runs, check), edits);

/** These runners give each file of tests a process or a context of its own, so that one cannot affect another. */
export const keepsFilesApart = ({ reading }: CheckRun): boolean =>
  reading?.tools.some(({ name }) => /^(?:node:test|vitest|jest)$/.test(name)) ?? false;

export const isScriptOfTests = (path: string): boolean => /\.(?:test|spec)\.[cm]?[jt]sx?$/.test(path);

/**
 * The patched run already shows the old tests at work, as they were. Any new test can switch off an old one, so the new
 * ones must have run later, or in a process of their own.
 */
function speaksForOldTests(check: Comparison, edits: Edit[], patch: Patch): boolean {
  const { last, missing, evidence } = check;
  if (turnedGreen(check)) return false;
  if (evidence.use === 'only-reads') return edits.every(({ effect }) => effect === 'new-tests');
  const appended = new Set(patch.changed.filter(appendsTests).map(({ path }) => path));
  const comesAfter = ({ effect, path }: Edit) =>
    isScriptOfTests(path) && (effect === 'new-file' || (effect === 'new-tests' && appended.has(path)));
  const noneVanished = evidence.base.length > 0 && missing.tests.length + missing.unnamed === 0;
  return keepsFilesApart(last) && edits.every(comesAfter) && noneVanished;
}

/** A check whose setup fails without the edits was not shown to pass without them. */
async function runWithout(lab: Lab, patch: Patch, experiment: Experiment): Promise<RunsByCheck> {
  const { failure, runs } = await lab.experiment(patch, experiment);
  if (!failure) return runs;
  const unread = { reading: null, cutShort: null, notFound: null };
  const unrun: CheckRun = { exitCode: 1, timedOut: false, durationMs: 0, log: '', tail: failure.message, ...unread };
  for (const { index } of experiment.checks) runs[index]?.push(unrun);
  return runs;
}

export const oldChecks: Probe<Runs> = {
  name: 'old-checks',
  schema,

  async observe(lab, patch, { checks, edits }) {
    const kinds = new Set(edits.map(({ kind }) => kind));
    const runsTests = ({ evidence }: Comparison) => evidence.use !== 'lints';
    const mayRelyOnEdits = (check: Comparison) =>
      isPassing(check) &&
      !check.evidence.base[0]?.notFound &&
      (kinds.has('gate') || (runsTests(check) && !speaksForOldTests(check, edits, patch)));
    if (kinds.size === 0 || !checks.some(mayRelyOnEdits)) return NOT_NEEDED;

    const { oldTests, oldTestsUnderNewGate, oldGate } = await lab.partsOf(patch);
    const both = { name: 'old-checks', entries: [...oldTests, ...oldGate] };
    const first = await runWithout(lab, patch, { ...both, checks: checks.filter(mayRelyOnEdits) });
    const runs: Runs = { oldChecks: first, oldTests: [], oldGate: [] };
    const relying = () => checks.filter((check) => reliancesOf(runs, check, edits).length > 0);
    for (let retry = 0; retry < lab.context.settings.flakyRetries; retry++) {
      const again = await runWithout(lab, patch, { ...both, checks: relying() });
      for (const [index, own] of first.entries()) own.push(...(again[index] ?? []));
    }
    if (kinds.size === 1) return runs;
    const ofTests = { name: 'old-tests', entries: oldTestsUnderNewGate, checks: relying().filter(runsTests) };
    runs.oldTests = await runWithout(lab, patch, ofTests);
    runs.oldGate = await runWithout(lab, patch, { name: 'old-gate', entries: oldGate, checks: relying() });
    return runs;
  },

  amend(runs, check, { edits }) {
    // Without a baseline, this run is the only list of the old tests.
    const [reference] = check.base.length === 0 && findDoubt(check.last) === null ? runsOf(runs, check).oldChecks : [];
    const missing = reference ? findMissing(reference, check.last, edits) : check.missing;
    const reliances = reliancesOf(runs, check, edits);
    return reliances.reduce((left, { tests }) => withoutFixes(left, tests), { ...check, missing });
  },

  findings: (runs, { checks, edits }) =>
    checks.flatMap((check) =>
      reliancesOf(runs, check, edits).map((reliance) => relianceReason(reliance, check.evidence.command)),
    ),
};
