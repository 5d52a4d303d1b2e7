// How the flows get their evidence: one clean clone, used by one candidate at a time.
import type { RunContext } from '../commands/context.ts';
import { readyCheckSandbox } from '../commands/sandbox.ts';
import { refuseBrokenSetup } from '../commands/setup.ts';
import type { Settings } from '../settings/table.ts';
import { type Round, refuseMissingChecks, warnOfRedBase } from '../verify/baseline.ts';
import { CheckTree } from '../verify/check-tree.ts';
import { Lab } from '../verify/lab.ts';
import { isSandboxed } from '../worker/agent.ts';
import type { Run } from './lifecycle.ts';
import type { RunRequest } from './request.ts';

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

export async function openLab(run: Run, context: RunContext, confined: boolean): Promise<Lab> {
  return new Lab(context, await openCheckTree(run, context, confined));
}

/** Null when the settings put the baseline off, or leave nothing to compare with it. */
export async function measureBaseline(context: RunContext, lab: Lab): Promise<Round | null> {
  const { baseline, sandbox, verify } = context.settings;
  if (baseline !== 'before' || sandbox === 'read-only' || verify.length === 0) return null;
  return lab.use(() => lab.base.measure());
}

/** Throws a Refusal when the base shows that no patch could be verified. */
export function acceptBaseline(context: RunContext, round: Round): void {
  refuseBrokenSetup(round.failure, context.settings);
  refuseMissingChecks(round.runs, context.settings);
  warnOfRedBase(round, context);
}
