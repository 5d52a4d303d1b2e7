import { mkdirSync } from 'node:fs';
import { NO_SUB_AGENTS } from '../codex/config.ts';
import { canReachModel, mcpServersOf } from '../codex/home.ts';
import { runTrusted } from '../codex/host.ts';
import { defaultEfforts, isFromNpm } from '../codex/install.ts';
import { overrides } from '../codex/toml.ts';
import { warmUp } from '../codex/warm-up.ts';
import type { RunContext } from '../commands/context.ts';
import { privateFiles } from '../commands/file-access.ts';
import { codexFor, type EarlyRun, noteOnce, probeFor, requireSandbox } from '../commands/sandbox.ts';
import type { SharedJob } from '../system/shared-job.ts';
import { invalidSettings } from '../verdict/reasons.ts';
import { type Agent, isSandboxed } from './agent.ts';
import { CodexThread } from './codex-thread.ts';
import { commandAgent } from './command-agent.ts';
import { withShortTemp } from './environment.ts';
import { codexHomeOf, hasFreshHome, usesOwnProvider, workerLayout } from './layout.ts';
import { type Abilities, networkOf, whyRestricted } from './policy.ts';
import { runUntilEnded } from './resume.ts';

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

async function effortsFor(context: RunContext, codex: string): Promise<Map<string, string> | null> {
  // Somebody's own wrapper may take every call for a task.
  if (context.settings.effort || !isFromNpm(codex)) return null;
  return context.job.once(['efforts', codex], context.signal, () => defaultEfforts(codex, context)).catch(() => null);
}

/** Without a sandbox there is no probe, and all that matters is whether Codex takes the recent settings. */
async function abilitiesUnprobed(context: RunContext, codex: string, home: string): Promise<Abilities> {
  const argv = [codex, ...overrides(NO_SUB_AGENTS), 'features', 'list'];
  const host = { ...context, env: { ...context.env, CODEX_HOME: home } };
  return { profiles: !isFromNpm(codex) || (await runTrusted(argv, host)).ok, local: 'unavailable', installation: [] };
}

/** Makes sure of a way to the model, and asks it nothing. */
async function prepareCodexAgent(context: RunContext, codex: string): Promise<Agent> {
  const { settings } = context;
  const home = codexHomeOf(context);
  const chosenByArgs = settings.codexArgs.some((word) => /^(--oss$|model_provider\s*=)/.test(word));
  if (!usesOwnProvider(settings) && !chosenByArgs && !(await canReachModel(codex, home, context))) {
    const remedy = 'Set openai-api-key (OPENAI_API_KEY for the CLI), or run "codex login".';
    throw invalidSettings(`Codex has no key and no login. ${remedy}`);
  }
  for (const dir of [home, workerLayout(context).cache]) mkdirSync(dir, { recursive: true });

  const sandboxed = isSandboxed(settings);
  const [abilities, files, mcpServers] = await Promise.all([
    sandboxed ? probeFor(context, context.job) : abilitiesUnprobed(context, codex, home),
    sandboxed ? privateFiles(context) : [],
    mcpServersOf(home, settings.codexArgs),
  ]);
  const thread = new CodexThread(context, { codex, abilities, privateFiles: files, mcpServers });
  return async (request) => {
    const efforts = effortsFor(context, codex);
    const turn = await withShortTemp((temp) => runUntilEnded(context, thread, { ...request, temp }));
    const model = thread.rollout?.model ?? settings.model ?? null;
    const effort = thread.rollout?.effort ?? settings.effort ?? (await efforts)?.get(model ?? '') ?? null;
    return { ...turn, codex: { version: thread.rollout?.version ?? null, model, effort } };
  };
}

/** All about the agent that can refuse a run before a token is spent. `network` is what the agent really has. */
export async function readyAgent(context: RunContext) {
  const { settings, job } = context;
  const unconfined = (agent: Agent) => ({ agent, network: 'full' as const, notes: [] });
  if (settings.workerCommand) return unconfined(commandAgent(context, settings.workerCommand));
  const [agent, probe] = await Promise.all([
    prepareCodexAgent(context, await codexFor(context, job)),
    isSandboxed(settings) ? requireSandbox(context) : null,
    context.role === 'worker' && warmHome(context, job, context.worker),
  ]);
  if (!probe) return unconfined(agent);
  const message = whyRestricted(settings, probe);
  const restricted = message ? [await noteOnce(context, { code: 'network-restricted', message })] : [];
  return { agent, network: networkOf(settings, probe), notes: [...probe.notes, ...restricted] };
}
