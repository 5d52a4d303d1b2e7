// The core of every verdict: the checks on the base, and with the patch.

import { existsSync } from 'node:fs';
import path from 'node:path';
import type { Shell } from '../../commands/command.ts';
import { describeEditable, findEditableInstalls } from '../../commands/editable.ts';
import { refuseBrokenSetup } from '../../commands/setup.ts';
import { matchGlobs } from '../../settings/globs.ts';
import { ignoredWork } from '../../verdict/capture.ts';
import { compareChecks } from '../../verdict/evidence/compare.ts';
import { findMissing } from '../../verdict/evidence/missing.ts';
import { isRed } from '../../verdict/evidence/runs.ts';
import { type CheckEvidence, type Measurements, measurementsSchema } from '../../verdict/measurements.ts';
import type { CheckRun } from '../../verdict/reading.ts';
import { changedFileReasons, checkReasons, mustPassReasons, setupReasons } from '../../verdict/rules/checks.ts';
import { nearlyAllRedReasons } from '../../verdict/rules/old-failures.ts';
import { refuseMissingChecks } from '../baseline.ts';
import type { Patch } from '../edits/changed-files.ts';
import { keepFiles } from '../kept-files.ts';
import type { Lab } from '../lab.ts';
import { findMovedErrors } from '../moved-errors.ts';
import { ruleOutSandbox } from '../sandbox-faults.ts';
import type { Probe } from './probe.ts';

/** The first round with the patch, and the files that its setup and its checks wrote. */
async function runPatched(lab: Lab, patch: Patch) {
  const { checkTree, context } = lab;
  const { testReport, excludePaths } = context.settings;
  let [env, bySetup] = [context.env, new Set<string>()];
  async function afterSetup(shell: Shell) {
    env = { ...shell.env, ...context.verifyEnv };
    if (checkTree.mayDifferAfterSetup) bySetup = new Set(await checkTree.changedFiles());
  }
  const attempt = () => lab.run({ name: 'patched', on: patch, afterSetup }, lab.commands(patch));
  let round = await attempt();
  // Setup often needs the network, so one failure says little about the patch.
  if (round.failure && !round.failure.onBaseToo && !lab.base.first?.failure) round = await attempt();
  const isLitter = matchGlobs([...testReport, ...excludePaths, ...context.settings.keepFiles]);
  const changed = round.failure ? [] : await checkTree.changedFiles();
  const keptFiles = round.failure ? [] : await keepFiles(context, checkTree.tree, patch.tree.slice(0, 8));
  return { ...round, env, keptFiles, changedByChecks: changed.filter((file) => !bySetup.has(file) && !isLitter(file)) };
}

/** A new failure may be a flake. */
export async function retryNewFailures(lab: Lab, patch: Patch, checks: CheckEvidence[]): Promise<void> {
  const { edits } = (await lab.partsOf(patch)).read;
  for (let retry = 0; retry < lab.context.settings.flakyRetries; retry++) {
    const failed = compareChecks(checks, patch.files, edits).filter(
      ({ result, last }) => result === 'failed' && !last.timedOut && !last.notFound,
    );
    const { runs } = await lab.experiment(patch, { name: 'retry', checks: failed });
    for (const [index, check] of checks.entries()) check.tries.push(...(runs[index] ?? []));
  }
}

async function confirmBase(lab: Lab, options?: { afresh: boolean }): Promise<void> {
  await lab.base.measure(options);
  await ruleOutSandbox(lab);
  await lab.base.confirm();
}

function lacksTests(run: CheckRun | null, onBase: CheckRun | null | undefined): boolean {
  if (!run || !onBase) return false;
  const { tests, unnamed } = findMissing(onBase, run, []);
  return tests.length + unnamed > 0;
}

const notRun = (command: string): CheckEvidence => ({ command, use: 'runs-code', base: [], tries: [], notRun: true });
const NOTHING_RUN = { setupFailure: null, baseSetupFailsNow: false, changedByChecks: [] };

export const checks: Probe<Measurements> = {
  name: 'checks',
  schema: measurementsSchema,

  async observe(lab, patch, { capture }) {
    const { base, checkTree, context } = lab;
    const { settings, store } = context;
    const wanted = lab.commands(patch).map(([index]) => index);
    if (wanted.length === 0) return { ...NOTHING_RUN, checks: settings.verify.map(notRun) };
    base.want(wanted);
    // The base goes first where it can, before any of the worker's code has run.
    if (settings.baseline === 'before') await confirmBase(lab);
    const before = base.first;
    const { failure, runs, env, keptFiles, changedBySetup, changedByChecks } = await runPatched(lab, patch);
    const ignored = capture ? ignoredWork(capture) : [];
    const madeByChecks = ignored.filter((file) => existsSync(path.join(checkTree.tree.dir, file)));
    const isRedNow = failure || runs.some((run) => run && isRed(run));
    // A kept baseline may be out of date, so nothing is held against a patch on its word.
    const distrusted = base.isKept && (isRedNow || runs.some((run, index) => lacksTests(run, base.first?.runs[index])));
    if (distrusted || (settings.baseline === 'on-failure' && isRedNow)) await confirmBase(lab, { afresh: true });

    // Without a baseline before the worker, this is the first sight of a fault that is not the patch's.
    if (failure) refuseBrokenSetup(base.first?.failure ?? null, settings);
    const alsoOnBase = runs.map((run, index) => (run?.notFound ? base.first?.runs[index] : undefined));
    refuseMissingChecks(alsoOnBase, settings);
    const { roles, code } = await lab.partsOf(patch);
    const checks = settings.verify.map((command, index): CheckEvidence => {
      const [onBase, run] = [base.runsOf(index), runs[index]];
      if (!wanted.includes(index)) return notRun(command);
      const movedErrors = findMovedErrors(onBase[0], run ?? undefined, patch.changed);
      return { command, use: roles[index]?.use ?? 'runs-code', base: onBase, tries: run ? [run] : [], movedErrors };
    });
    await retryNewFailures(lab, patch, checks);

    const baseCameFirst = before !== undefined && before === base.first;
    const workedOnBase = failure && !failure.onBaseToo && baseCameFirst && !before.failure;
    const again = workedOnBase ? await lab.run({ name: 'base-again', on: 'base' }, []) : null;
    const isPython = code.some((file) => file.path.endsWith('.py'));
    const [editable] = isPython ? findEditableInstalls(env, store.source.root) : [];
    return {
      setupFailure: failure?.message ?? null,
      baseSetupFailsNow: Boolean(failure?.onBaseToo || again?.failure),
      baseCameFirst,
      checks,
      changedBySetup,
      changedByChecks,
      keptFiles,
      madeByChecks,
      editableInstall: editable && describeEditable(editable),
    };
  },

  findings: (measurements, facts) => [
    ...setupReasons(measurements),
    ...facts.checks.flatMap(checkReasons),
    ...nearlyAllRedReasons(facts),
    ...mustPassReasons(facts.checks, measurements.setupFailure ? [] : facts.policy.mustPass),
    ...changedFileReasons(measurements),
  ],
};
