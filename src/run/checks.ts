// How the flows get their evidence: one clean clone, used by one candidate at a time.
import pLimit from 'p-limit';
import { withCheckSlot } from '../commands/check-slot.ts';
import type { RunContext } from '../commands/context.ts';
import { readyCheckSandbox } from '../commands/sandbox.ts';
import { refuseBrokenSetup } from '../commands/setup.ts';
import type { Settings } from '../settings/table.ts';
import { type Measurements, NOTHING_MEASURED } from '../verdict/measurements.ts';
import { type Round, refuseMissingChecks, warnOfRedBase } from '../verify/baseline.ts';
import { CheckTree } from '../verify/check-tree.ts';
import type { Checks } from '../verify/measure.ts';
import { Verifier } from '../verify/verifier.ts';
import { isSandboxed } from '../worker/agent.ts';
import type { Run } from './lifecycle.ts';
import type { RunRequest } from './request.ts';

export const NO_CHECKS: Checks = async () => NOTHING_MEASURED;

/** The work job holds the model's key, so the worker's code runs there only in the sandbox. */
export const isConfined = (settings: Settings, stage: RunRequest['stage']): boolean =>
  settings.verifySandbox || (stage === 'work' && isSandboxed(settings));

/** With `confined`, setup and checks run in Codex's sandbox. */
export async function openCheckTree(run: Run, context: RunContext, confined: boolean): Promise<CheckTree> {
  if (!confined || context.settings.verify.length === 0) return new CheckTree(context, null);
  const { confine, notes } = await readyCheckSandbox(context);
  for (const note of notes) run.folder.note(note);
  return new CheckTree(context, confine);
}

export async function openVerifier(run: Run, context: RunContext, confined: boolean): Promise<Verifier> {
  return new Verifier(context, await openCheckTree(run, context, confined));
}

/** Null when the settings put the baseline off, or leave nothing to compare with it. */
export async function measureBaseline(context: RunContext, verifier: Verifier): Promise<Round | null> {
  const { baseline, sandbox, verify } = context.settings;
  if (baseline !== 'before' || sandbox === 'read-only' || verify.length === 0) return null;
  return withCheckSlot(context, () => verifier.baseline().finally(() => verifier.checkTree.leave()));
}

/** Throws a Refusal when the base shows that no patch could be verified. */
export function acceptBaseline(context: RunContext, round: Round): void {
  refuseBrokenSetup(round.failure, context.settings);
  refuseMissingChecks(round.runs, context.settings);
  warnOfRedBase(round, context);
}

/** Equal trees are measured once. */
export function checksOf(context: RunContext, verifier: Verifier): Checks {
  if (context.settings.verify.length === 0) return NO_CHECKS;
  const [inTurn, measured] = [pLimit(1), new Map<string, Promise<Measurements>>()];
  return (tree, ...rest) => {
    const verify = () => verifier.verify(tree, ...rest).finally(() => verifier.checkTree.leave());
    const result = measured.get(tree) ?? inTurn(() => withCheckSlot(context, verify));
    measured.set(tree, result);
    return result;
  };
}
