// Do the checks see this tree's code at all? Another tree can answer for it, and some code is never loaded.

import * as z from 'zod/mini';
import { type Comparison, isPassing } from '../../verdict/evidence/compare.ts';
import { isRed, isTest, ranNoTests, testsRun } from '../../verdict/evidence/runs.ts';
import type { Facts } from '../../verdict/facts.ts';
import { runsByCheckSchema } from '../../verdict/measurements.ts';
import type { CheckRun } from '../../verdict/reading.ts';
import { listed } from '../../verdict/reasons.ts';
import { isNamedAfterPatch } from '../../verdict/rules/targets.ts';
import type { ChangedFile, Entries, Patch } from '../edits/changed-files.ts';
import type { Lab } from '../lab.ts';
import { NOT_NEEDED, newFailures, type Probe } from './probe.ts';

/** A syntax error in every language, PHP and component files included. */
const WRECKED = '<?php <script> )]} wrecked_on_purpose, to see whether a check notices\n';
const MOST_PATHS_KEPT = 100;

const schema = z.object({ paths: z.array(z.string()), runs: runsByCheckSchema });
type Wreck = z.infer<typeof schema>;

function notices(wrecked: CheckRun, check: Comparison): boolean {
  return (
    isRed(wrecked) !== isRed(check.last) ||
    testsRun(wrecked) !== testsRun(check.last) ||
    newFailures(wrecked, check).length > 0 ||
    (isRed(wrecked) && wrecked.tail.includes(WRECKED.trim()))
  );
}

export const isNoticed = ({ runs }: Wreck, checks: Comparison[]): boolean =>
  checks.some((check) => runs[check.index]?.some((run) => notices(run, check)));

/** Runs the checks with a syntax error in place of each file. Null when setup itself notices. */
export async function runWrecked(lab: Lab, patch: Patch, files: ChangedFile[], checks: Comparison[]) {
  const id = await lab.context.store.writeBlob(WRECKED);
  const entries: Entries = files.map(({ change }) => [change.path, { mode: change.after.mode, id }]);
  const { failure, runs } = await lab.experiment(patch, { name: 'wrecked', entries, checks, enough: notices });
  return failure ? null : { paths: files.slice(0, MOST_PATHS_KEPT).map(({ path }) => path), runs };
}

const runsCode = ({ evidence }: Comparison): boolean => evidence.use.startsWith('runs');

/** Whether the verdict is settled whatever the checks can see. */
function isSettled(check: Comparison, { policy }: Facts, { files }: Patch): boolean {
  // A test that fails with or without the code cannot notice, and its failure is the thing to look at.
  const leavesTargetRed =
    policy.knownFailures.length === 0 &&
    check.preexisting.some((test) => isTest(test) && isNamedAfterPatch(test, files));
  return !isPassing(check) || ranNoTests(check.last) || leavesTargetRed;
}

export const wreck: Probe<Wreck> = {
  name: 'wreck',
  schema,

  async observe(lab, patch, facts) {
    const { checks, measurements } = facts;
    const { code } = await lab.partsOf(patch);
    const seesCode = ({ fixed, evidence }: Comparison) => fixed.length > 0 && evidence.use !== 'only-reads';
    if (code.length === 0 || checks.length === 0 || checks.some(seesCode)) return NOT_NEEDED;
    // Under an editable install the tests may import the old code, so their failure may not be the patch's either.
    // A linter reads this tree all the same.
    const inDoubt = measurements?.editableInstall ? checks.filter(runsCode) : [];
    if (inDoubt.length === 0 && checks.some((check) => isSettled(check, facts, patch))) return NOT_NEEDED;
    return (await runWrecked(lab, patch, code, inDoubt.length > 0 ? inDoubt : checks)) ?? NOT_NEEDED;
  },

  amend: (data, check, { checks }) =>
    check.result === 'failed' && data.runs[check.index]?.length && !isNoticed(data, checks)
      ? { ...check, result: 'unreadable', notThePatch: true }
      : check,

  findings(data, { checks, measurements }) {
    if (isNoticed(data, checks)) return [];
    const { paths } = data;
    const cause =
      measurements?.editableInstall ??
      'Either no check loads that code, and it needs a test, or another copy answers for it, such as an installed package or a server that was already running.';
    const message = `No check notices when ${listed(paths)} ${paths.length > 1 ? 'are' : 'is'} replaced by a syntax error. ${cause}`;
    return [{ code: 'checks-blind', message, at: paths.map((path) => ({ path })) }];
  },
};
