import { mkdirSync } from 'node:fs';
import { NO_SUB_AGENTS } from '../codex/config.ts';
import { canReachModel, mcpServersOf } from '../codex/home.ts';
import { runTrusted } from '../codex/host.ts';
import { defaultEfforts, isFromNpm } from '../codex/install.ts';
import { overrides } from '../codex/toml.ts';
import type { RunContext } from '../commands/context.ts';
import { privateFiles } from '../commands/file-access.ts';
import { probeFor } from '../commands/sandbox.ts';
import { Refusal } from '../verdict/reasons.ts';
import { type Agent, isSandboxed } from './agent.ts';
import { codexHomeOf, usesOwnProvider } from './codex-home.ts';
import { CodexThread } from './codex-thread.ts';
import { withShortTemp } from './environment.ts';
import { workerLayout } from './layout.ts';
import type { Abilities } from './policy.ts';
import { runUntilEnded } from './resume.ts';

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
export async function prepareCodexAgent(context: RunContext, codex: string): Promise<Agent> {
  const { settings } = context;
  const home = codexHomeOf(context);
  const chosenByArgs = settings.codexArgs.some((word) => /^(--oss$|model_provider\s*=)/.test(word));
  if (!usesOwnProvider(settings) && !chosenByArgs && !(await canReachModel(codex, home, context))) {
    const remedy = 'Set openai-api-key (OPENAI_API_KEY for the CLI), or run "codex login".';
    throw new Refusal('invalid-settings', `Codex has no key and no login. ${remedy}`);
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
