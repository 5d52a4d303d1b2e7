import { type Confine, readyCheckSandbox } from '../commands/sandbox.ts';
import { refuseBrokenSetup } from '../commands/setup.ts';
import type { Settings } from '../settings/table.ts';
import type { Verdict } from '../verdict/schema.ts';
import { type Round, refuseMissingChecks, warnOfRedBase } from '../verify/baseline.ts';
import { CheckTree } from '../verify/check-tree.ts';
import { Lab } from '../verify/lab.ts';
import { ruleOutSandbox } from '../verify/sandbox-faults.ts';
import { isSandboxed } from '../worker/agent.ts';
import type { Run } from './lifecycle.ts';
import type { RunRequest } from './request.ts';

interface Occasion extends Pick<RunRequest, 'stage' | 'from' | 'earlierWork'> {
  /** The run that `from` names, where it has been read. */
  earlier?: { verdict: Verdict } | null;
}

/** Whether checks run in the sandbox. By default they do where a worker's code would run beside a key or a token. */
export function confinesChecks(settings: Settings, { stage, from, earlier, earlierWork }: Occasion): boolean {
  const [sandboxed, hasKey] = [isSandboxed(settings), Boolean(settings.openaiApiKey)];
  // There they only steer the worker, so nothing is lost by it.
  if (stage === 'work' && sandboxed) return true;
  if (settings.verifySandbox !== undefined) return settings.verifySandbox;
  if (stage === 'all') return sandboxed;
  if (stage !== 'judge') return sandboxed && hasKey;
  // The examiner's commands are a sandboxed agent's code too.
  if (sandboxed && (hasKey || settings.responsesApiEndpoint) && settings.secondOpinion.includes('tests')) return true;
  if (from) return sandboxed && earlier?.verdict.worker !== null;
  // A pull request's code. Without `needs`, this step also holds the token that posts the status.
  return Boolean(earlierWork) && (hasKey || !settings.needs);
}

export async function openSandbox(run: Run): Promise<Confine> {
  const { confine, notes } = await readyCheckSandbox(run);
  for (const note of notes) run.folder.note(note);
  return confine;
}

export async function openLab(run: Run, confined: boolean, overlay?: (dir: string) => Promise<void>): Promise<Lab> {
  const { verify, hiddenVerify, autofix, secondOpinion } = run.settings;
  const runsCode = [verify, hiddenVerify, autofix, secondOpinion].some((list) => list.length > 0);
  return new Lab(run, new CheckTree(run, confined && runsCode ? await openSandbox(run) : null), overlay);
}

/**
 * Empty when the settings put the baseline off, or leave nothing to compare with it. Throws a Refusal when the base
 * shows that no patch could be verified.
 */
export async function measureBaseline(lab: Lab): Promise<Round> {
  const { settings } = lab.context;
  const { baseline, sandbox, verify } = settings;
  if (baseline !== 'before' || sandbox === 'read-only' || verify.length === 0) return { failure: null, runs: [] };
  await lab.use(() => ruleOutSandbox(lab));
  const round = await lab.base.measure();
  refuseBrokenSetup(round.failure, settings);
  refuseMissingChecks(round.runs, settings);
  warnOfRedBase(round, lab.context);
  return round;
}
