import type { CheckRun } from '../verdict/facts.ts';
import { refuseBrokenSetup, refuseMissingChecks, warnOfRedBase } from '../verify/baseline.ts';
import { CheckTree } from '../verify/check-tree.ts';
import type { Site } from '../verify/site.ts';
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

async function measureBaseline(site: Site, verifier: Verifier, handsOn: boolean): Promise<Omit<Ready, 'agent'>> {
  const { settings } = site;
  if (settings.baseline !== 'before' || settings.sandbox === 'read-only') return { verifier, baseline: [] };
  const round = await verifier.baseline();
  await verifier.checkTree.leave();
  if (handsOn && verifier.checkTree.sandboxed && !settings.verifySandbox && round.failure) {
    site.progress.warn(
      `In the sandbox, ${round.failure.message} No check will steer the worker; the verify job runs them.`,
    );
    return { verifier: null, baseline: [] };
  }
  refuseBrokenSetup(round.failure, settings);
  refuseMissingChecks(round.runs, settings);
  warnOfRedBase(round, site);
  return { verifier, baseline: round.runs };
}

/** All that can refuse the run before a token is spent. The steps are independent, so they overlap. */
export async function prepare(
  run: ActiveRun,
  site: Site,
  worktree: Worktree,
  confined: boolean,
  handsOn: boolean,
): Promise<Ready> {
  const { workerCommand, setup } = site.settings;
  // The worker can then start in the baseline's files, while a new tree for the checks is written behind it.
  const inherits = isSandboxed(site.settings) && setup.length === 0;
  const checkedOut = inherits ? null : run.track(worktree.checkOut({ inBackground: true }));
  const codex = !workerCommand || confined ? await codexFor(run, site.job) : '';
  const probed = run.track(confined || isSandboxed(site.settings) ? requireSandbox(run, site.job) : Promise.resolve());
  const verifier = new Verifier(site, new CheckTree(site, confined ? codex : null));
  const measure = async () => {
    if (confined) await probed;
    const measured = await measureBaseline(site, verifier, handsOn);
    if (inherits) await worktree.checkOut({ pristine: await verifier.checkTree.giveFilesTo(worktree.tree) });
    return measured;
  };
  const [agent, measured] = await Promise.all([
    workerCommand ? commandAgent(site, workerCommand) : run.track(prepareCodexAgent(site, codex)),
    run.track(measure()),
    warmHomeFor(run, site.job),
    probed,
    checkedOut,
  ]);
  return { agent, ...measured };
}
