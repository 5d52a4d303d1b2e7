import type { RunContext } from '../commands/context.ts';
import { refuseBrokenSetup } from '../commands/setup.ts';
import type { CheckRun } from '../verdict/reading.ts';
import { refuseMissingChecks, warnOfRedBase } from '../verify/baseline.ts';
import { CheckTree } from '../verify/check-tree.ts';
import { Verifier } from '../verify/verifier.ts';
import { type Agent, isSandboxed } from '../worker/agent.ts';
import { prepareCodexAgent } from '../worker/codex-agent.ts';
import { commandAgent } from '../worker/command-agent.ts';
import type { Worktree } from '../worker/worktree.ts';
import type { ActiveRun } from './active-run.ts';
import { codexFor, requireSandbox, warmHomeFor } from './codex-for-run.ts';

interface Ready {
  agent: Agent;
  verifier: Verifier | null;
  baseline: CheckRun[];
}

async function measureBaseline(
  context: RunContext,
  verifier: Verifier,
  handsOn: boolean,
): Promise<Omit<Ready, 'agent'>> {
  const { settings } = context;
  if (settings.baseline !== 'before' || settings.sandbox === 'read-only') return { verifier, baseline: [] };
  const round = await verifier.baseline();
  await verifier.checkTree.leave();
  if (handsOn && verifier.checkTree.sandboxed && !settings.verifySandbox && round.failure) {
    context.progress.warn(
      `In the sandbox, ${round.failure.message} No check will steer the worker; the verify job runs them.`,
    );
    return { verifier: null, baseline: [] };
  }
  refuseBrokenSetup(round.failure, settings);
  refuseMissingChecks(round.runs, settings);
  warnOfRedBase(round, context);
  return { verifier, baseline: round.runs };
}

/** All that can refuse the run before a token is spent. The steps are independent, so they overlap. */
export async function prepare(
  run: ActiveRun,
  context: RunContext,
  worktree: Worktree,
  confined: boolean,
  handsOn: boolean,
): Promise<Ready> {
  const { workerCommand, setup } = context.settings;
  // The worker can then start in the baseline's files, while a new tree for the checks is written behind it.
  const inherits = isSandboxed(context.settings) && setup.length === 0;
  const checkedOut = inherits ? null : run.track(worktree.checkOut({ inBackground: true }));
  const codex = !workerCommand || confined ? await codexFor(run, context.job) : '';
  const probed = run.track(
    confined || isSandboxed(context.settings) ? requireSandbox(run, context.job) : Promise.resolve(),
  );
  const verifier = new Verifier(context, new CheckTree(context, confined ? codex : null));
  const measure = async () => {
    if (confined) await probed;
    const measured = await measureBaseline(context, verifier, handsOn);
    if (inherits) await worktree.checkOut({ pristine: await verifier.checkTree.giveFilesTo(worktree.tree) });
    return measured;
  };
  const [agent, measured] = await Promise.all([
    workerCommand ? commandAgent(context, workerCommand) : run.track(prepareCodexAgent(context, codex)),
    run.track(measure()),
    warmHomeFor(run, context.job),
    probed,
    checkedOut,
  ]);
  return { agent, ...measured };
}
