// Checks that the worker never hears of. They have a lab of their own, from which only counts come back.

import { mkdirSync, realpathSync } from 'node:fs';
import path from 'node:path';
import * as z from 'zod/mini';
import type { RunContext } from '../../commands/context.ts';
import { isInside } from '../../system/files.ts';
import { compareChecks } from '../../verdict/evidence/compare.ts';
import { isRed, ranNoTests } from '../../verdict/evidence/runs.ts';
import type { Facts } from '../../verdict/facts.ts';
import type { CheckEvidence } from '../../verdict/measurements.ts';
import type { CheckRun } from '../../verdict/reading.ts';
import { counted, listed, type Reason, reasonIf } from '../../verdict/reasons.ts';
import { hiddenResultSchema, type Verdict } from '../../verdict/schema.ts';
import type { Patch } from '../edits/changed-files.ts';
import type { Lab } from '../lab.ts';
import { retryNewFailures } from './checks.ts';
import { oldChecks } from './old-checks.ts';
import { NOT_NEEDED, observed, type Probe } from './probe.ts';

const schema = z.extend(hiddenResultSchema, {
  /** Those that cannot run on the base either, by their place in `hidden-verify`, and the program that they lack. */
  notFound: z.optional(z.array(z.object({ number: z.int(), program: z.optional(z.string()) }))),
  /** Hidden tests that run on the base and not with the patch. */
  unrun: z.optional(z.int()),
  /** The patch's edits to tests or the gate without which they fail. */
  reliesOn: z.optional(z.array(z.string())),
});
type Result = z.infer<typeof schema>;

const listOf = (run: CheckRun | null | undefined): CheckRun[] => (run ? [run] : []);
const fails = (run: CheckRun | undefined): boolean => !run || isRed(run) || ranNoTests(run);

/** The run's context with the hidden checks as its checks, and `dir` for all that they leave. */
export function hiddenContext(context: RunContext, dir: string): RunContext {
  const scratch = path.join(dir, 'trees');
  mkdirSync(scratch, { recursive: true, mode: 0o700 });
  return {
    ...context,
    settings: { ...context.settings, verify: context.settings.hiddenVerify, verifyPaths: new Map(), testReport: [] },
    out: dir,
    scratch: realpathSync(scratch),
    unreadable: context.unreadable.filter((denied) => !isInside(denied, dir)),
    progress: { step() {}, info() {}, warn() {} },
  };
}

/** How the patch could have turned green checks off, where it should have met them. */
async function findEvasion(lab: Lab, patch: Patch, facts: Facts, measured: CheckEvidence[]): Promise<Partial<Result>> {
  const { edits } = (await lab.partsOf(patch)).read;
  const hidden = { ...facts, edits, checks: compareChecks(measured, patch.files, edits) };
  const runs = await oldChecks.observe(lab, patch, hidden);
  const findings = runs === NOT_NEEDED ? [] : (oldChecks.findings?.(runs, hidden) ?? []);
  const countMissing = ({ checks }: Facts) =>
    checks.reduce((sum, { missing }) => sum + missing.tests.length + missing.unnamed, 0);
  return {
    // A hidden check may run the visible tests too, whose loss is weighed by their own checks.
    unrun: Math.max(0, countMissing(hidden) - countMissing(facts)),
    reliesOn: [...new Set(findings.flatMap(({ at = [] }) => at.map(({ path }) => path)))],
  };
}

export const hiddenChecks: Probe<Result> = {
  name: 'hidden-checks',
  schema,

  async observe(lab, patch, facts) {
    const commands = [...lab.context.settings.verify.entries()];
    const { roles } = await lab.partsOf(patch);
    const { runs } = await lab.run({ name: 'hidden', on: patch }, commands);
    // They are given no base yet, since no old failure excuses a hidden one.
    const measured = commands.map(([index, command]): CheckEvidence => {
      return { command, use: roles[index]?.use ?? 'runs-code', base: [], tries: listOf(runs[index]) };
    });
    await retryNewFailures(lab, patch, measured);
    const failing = commands.map(([index]) => index).filter((index) => fails(measured[index]?.tries.at(-1)));
    const total = commands.length;
    if (failing.length > 0 && !runs.some((run) => run?.notFound)) return { total, failed: failing.length };

    const { runs: onBase } = await lab.base.measure();
    const notFound = failing.flatMap((index) => {
      const lack = runs[index]?.notFound && onBase[index]?.notFound;
      return lack ? { number: index + 1, program: lack.kind === 'program' ? lack.subject : undefined } : [];
    });
    if (failing.length > 0) return { total, failed: failing.length - notFound.length, notFound };
    const withBase = measured.map((check, index) => ({ ...check, base: listOf(onBase[index]) }));
    return { total, failed: 0, ...(await findEvasion(lab, patch, facts, withBase)) };
  },

  findings({ total, failed, notFound = [], unrun = 0, reliesOn = [] }) {
    const reasons: Reason[] = notFound.map(({ number, program }) => ({
      code: 'check-not-found',
      message: `Line ${number} of hidden-verify cannot run, on the base either: ${program ? `\`${program}\`` : 'something that it names'} was not found. Correct it, and use "judge --from".`,
    }));
    const at = reliesOn.map((path) => ({ path }));
    const relies = `Further checks pass only with the patch's edits to ${listed(reliesOn)}.`;
    const removes = `With the patch, ${counted(unrun, 'test')} of further checks no longer run.`;
    return [
      ...reasons,
      ...reasonIf(failed, 'hidden-checks-failed', `The patch fails ${failed} of ${counted(total, 'hidden check')}.`),
      ...reasonIf(at.length, 'gate-edited', relies, at),
      ...reasonIf(unrun && !at.length, 'tests-removed', removes),
    ];
  },
};

export function hiddenResultOf(facts: Pick<Facts, 'evidence'>): Verdict['hidden'] {
  const result = observed(hiddenChecks, facts);
  return result && { total: result.total, failed: result.failed };
}
