// Is a new failure the patch's? The machine may have changed since the baseline, or a tool may have vanished.
import type { Comparison } from '../../verdict/evidence/compare.ts';
import { baseFailsAlike } from '../../verdict/evidence/failures.ts';
import { byId, split } from '../../verdict/evidence/identity.ts';
import { casesOf, isTest } from '../../verdict/evidence/runs.ts';
import { type RunsByCheck, runsByCheckSchema } from '../../verdict/measurements.ts';
import type { CheckRun } from '../../verdict/reading.ts';
import { failureOf, NOT_THE_PATCH } from '../../verdict/rules/checks.ts';
import { NOT_NEEDED, type Probe } from './probe.ts';

const failsAlike = (again: CheckRun | undefined, check: Comparison): boolean =>
  again !== undefined && baseFailsAlike(check, check.follow(again), check.last, check.keyOf);

export const baseAgain: Probe<RunsByCheck> = {
  name: 'base-again',
  schema: runsByCheckSchema,

  async observe(lab, patch, { checks, measurements }) {
    const changed = new Set(patch.files.map(({ path }) => path));
    const baseCouldShareIt = ({ broken, evidence: { base } }: Comparison) => {
      if (!base[0] || base[0].notFound) return false;
      const unknownToBase = base[0].reading?.namesPasses ? split(broken, casesOf(base[0], 'passed'), byId).only : [];
      return ![...unknownToBase, ...broken.filter((test) => !isTest(test))].some(({ file = '' }) => changed.has(file));
    };
    const failed = checks.filter(({ result }) => result === 'failed');
    if (!measurements?.baseCameFirst || failed.length === 0 || !failed.every(baseCouldShareIt)) return NOT_NEEDED;
    const enough = (run: CheckRun, check: Comparison) => !failsAlike(run, check);
    return (await lab.experiment(patch, { name: 'base-again', on: 'base', checks: failed, enough })).runs;
  },

  amend: (runs, check) =>
    check.result === 'failed' && failsAlike(runs[check.index]?.[0], check)
      ? { ...check, result: 'unreadable', notThePatch: true }
      : check,

  findings: (runs, { checks }) =>
    checks
      .filter((check) => check.notThePatch && failsAlike(runs[check.index]?.[0], check))
      .map((check) => ({
        code: 'environment-changed',
        message: `"${check.evidence.command}" ${failureOf(check)}, and the base now does the same. ${NOT_THE_PATCH}`,
      })),
};
