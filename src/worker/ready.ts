import { warmUp } from '../codex/warm-up.ts';
import type { RunContext } from '../commands/context.ts';
import { codexFor, type EarlyRun, noteOnce, probeFor, requireSandbox } from '../commands/sandbox.ts';
import type { Settings } from '../settings/table.ts';
import type { SharedJob } from '../system/shared-job.ts';
import type { Reason } from '../verdict/reasons.ts';
import { type Agent, isSandboxed } from './agent.ts';
import { prepareCodexAgent } from './codex-agent.ts';
import { hasFreshHome } from './codex-home.ts';
import { commandAgent } from './command-agent.ts';
import { workerLayout } from './layout.ts';
import { networkOf, whyRestricted } from './policy.ts';

export interface ReadyAgent {
  agent: Agent;
  /** What the worker really has, for its brief. */
  network: Settings['network'];
  /** For the verdict. */
  notes: Reason[];
}

async function warmHome(run: EarlyRun, job: SharedJob, worker: number): Promise<void> {
  if (!hasFreshHome(run.settings)) return;
  const codex = await codexFor(run, job);
  const home = workerLayout({ scratch: run.scratch, out: run.out, worker }).codexHome;
  await job.once(['home', home], run.signal, () => warmUp(codex, home, run));
}

/** Starts what `readyAgent` will wait for, so that it overlaps with the checkout. */
export async function startCodexEarly(run: EarlyRun, job: SharedJob): Promise<void> {
  await Promise.all([warmHome(run, job, 1), isSandboxed(run.settings) && probeFor(run, job)]);
}

/** All about the agent that can refuse a run before a token is spent. */
export async function readyAgent(context: RunContext): Promise<ReadyAgent> {
  const { settings, job } = context;
  if (settings.workerCommand)
    return { agent: commandAgent(context, settings.workerCommand), network: 'full', notes: [] };
  const [agent, probe] = await Promise.all([
    prepareCodexAgent(context, await codexFor(context, job)),
    isSandboxed(settings) ? requireSandbox(context) : null,
    context.role === 'worker' && warmHome(context, job, context.worker),
  ]);
  if (!probe) return { agent, network: 'full', notes: [] };
  const message = whyRestricted(settings, probe);
  const restricted = message ? [await noteOnce(context, { code: 'network-restricted', message })] : [];
  return { agent, network: networkOf(settings, probe), notes: [...probe.notes, ...restricted] };
}
