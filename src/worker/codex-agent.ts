import { mkdirSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { type ExecOptions, execArgs, PROXY_PASSWORD } from '../codex/config.ts';
import { LONGEST_EVENT, parseEvent, RESUMED } from '../codex/events.ts';
import { canReachModel, mcpServersOf } from '../codex/home.ts';
import { defaultEfforts, isFromNpm } from '../codex/install.ts';
import { startProxy } from '../codex/proxy.ts';
import { correctProxyVariables } from '../codex/proxy-variables.ts';
import { Rollout } from '../codex/rollout.ts';
import { interruptionOf, TurnState } from '../codex/turn-state.ts';
import type { RunContext } from '../commands/context.ts';
import { probeFor } from '../commands/sandbox.ts';
import { privateFiles } from '../commands/unreadable.ts';
import type { Environment } from '../system/environment.ts';
import { splitLines } from '../system/lines.ts';
import { LogFile } from '../system/log-file.ts';
import { supervise } from '../system/process/supervise.ts';
import { Refusal } from '../verdict/reasons.ts';
import { type Agent, endingOfExit, isSandboxed, type Turn, type TurnRequest } from './agent.ts';
import { codexHomeOf, hasFreshHome, usesOwnProvider } from './codex-home.ts';
import { withShortTemp } from './environment.ts';
import { type IdleWatch, lastChangeIn, watchIdleness } from './idle.ts';
import { workerLayout } from './layout.ts';
import { createNarrator, describeEvent } from './narrator.ts';
import { type Abilities, workerPolicy } from './policy.ts';
import { GO_ON, waitBeforeResume } from './resume.ts';

export { hasFreshHome };

const GRACE_AFTER_TURN_MS = 5000;
const BUDGET_POLL_MS = 50;
const LONGEST_FAULT = 1000;

interface Installation {
  codex: string;
  abilities: Abilities;
  privateFiles: string[];
  mcpServers: string[];
}

/** One start of `codex exec`. A turn takes several when the model's service interrupts it. */
interface Exec extends TurnRequest {
  input: string;
  temp: string;
  outer: string;
}

class CodexAgent {
  private readonly home: string;
  private readonly layout: ReturnType<typeof workerLayout>;
  /** Of the thread, once there is one. */
  private rollout: Rollout | undefined;

  constructor(
    private readonly context: RunContext,
    private readonly installation: Installation,
  ) {
    this.home = codexHomeOf(context);
    this.layout = workerLayout(context);
  }

  private get resumableThread(): string | undefined {
    return this.context.settings.codexArgs.includes('--ephemeral') ? undefined : this.rollout?.thread;
  }

  async turn(request: TurnRequest): Promise<Turn> {
    const { settings, job, signal } = this.context;
    const { codex } = this.installation;
    // Somebody's own wrapper may take every call for a task.
    const efforts =
      !settings.effort && isFromNpm(codex)
        ? job.once(['efforts', codex], signal, () => defaultEfforts(codex, this.context)).catch(() => null)
        : null;
    const turn = await withShortTemp((temp, outer) => this.execUntilEnded(request, { temp, outer }));
    const model = this.rollout?.model ?? settings.model ?? null;
    const effort = this.rollout?.effort ?? settings.effort ?? (await efforts)?.get(model ?? '') ?? null;
    return { ...turn, codex: { version: this.rollout?.version ?? null, model, effort } };
  }

  private async execUntilEnded(request: TurnRequest, folders: Pick<Exec, 'temp' | 'outer'>): Promise<Turn> {
    const { signal, progress } = this.context;
    const deadline = Date.now() + request.timeoutMs;
    const whole = [request.brief, request.repair].filter(Boolean).join('\n');
    let input = (this.resumableThread && request.repair) || whole;
    for (let inARow = 0; ; inARow++) {
      const callsBefore = this.rollout?.toolCalls ?? 0;
      const turn = await this.exec({ ...request, ...folders, input, timeoutMs: deadline - Date.now() });
      if ((this.rollout?.toolCalls ?? 0) > callsBefore) inARow = 0;
      const interruption = turn.ending === 'died' && turn.passing ? interruptionOf(turn.fault ?? '') : undefined;
      const waitMs = interruption ? waitBeforeResume(interruption, inARow, deadline - Date.now()) : null;
      if (waitMs === null) return turn;
      progress.info(`Resuming in ${waitMs / 1000}s, after: ${turn.fault?.slice(0, 300)}`);
      await sleep(waitMs, undefined, { signal }).catch(() => {});
      if (signal.aborted) return { ...turn, ending: 'cancelled', fault: null, passing: false };
      if (this.isBudgetSpent(request)) return { ...turn, ending: 'over-budget', fault: null, passing: false };
      this.markResume();
      input = this.resumableThread ? GO_ON : `${whole}\n${GO_ON}`;
    }
  }

  private markResume(): void {
    const events = new LogFile(this.layout.events);
    events.write(Buffer.from(`${RESUMED}\n`));
    events.close();
  }

  private isBudgetSpent({ isBudgetSpent }: TurnRequest): boolean {
    const { maxTokens } = this.context.settings;
    const total = this.rollout?.usage?.totalTokens ?? 0;
    return maxTokens !== undefined && (isBudgetSpent?.(total) ?? total >= maxTokens);
  }

  /** The key's proxy lives no longer than the Codex that it serves. */
  private async exec(exec: Exec): Promise<Turn> {
    const { context, installation, layout } = this;
    const { settings } = context;
    const { openaiApiKey: key, responsesApiEndpoint: upstream } = settings;
    const idle = watchIdleness(settings.idleTimeout, [
      async () => ((await this.rollout?.read())?.awaitsTool ? Date.now() : (this.rollout?.writtenMs ?? 0)),
      () => lastChangeIn(layout.tree),
    ]);
    const proxy = key ? await startProxy({ key, upstream, onData: idle.noteActivity }) : undefined;
    try {
      const sandbox = workerPolicy(context, { ...installation, temp: exec.temp });
      const options: ExecOptions = {
        settings,
        sandbox,
        cwd: path.join(layout.tree, settings.workingDirectory),
        endpoint: proxy?.endpoint ?? upstream,
        proxied: Boolean(proxy),
        freshHome: hasFreshHome(settings),
        mcpServers: installation.mcpServers,
        thread: this.resumableThread,
      };
      const env: Environment = {
        ...exec.env,
        ...(sandbox.network === 'local' && correctProxyVariables(exec.outer, sandbox.domains ?? [], exec.env)),
        ...(proxy && { [PROXY_PASSWORD]: proxy.password }),
        TMPDIR: exec.temp,
        CODEX_HOME: this.home,
      };
      return await this.follow({ ...exec, env }, options, idle);
    } finally {
      idle.stop();
      proxy?.close();
    }
  }

  private async follow(exec: Exec, options: ExecOptions, idle: IdleWatch): Promise<Turn> {
    const { context, layout } = this;
    const { redactor } = context;
    const state = new TurnState();
    const stop = new AbortController();
    const narrate = createNarrator(context.progress);
    let grace: NodeJS.Timeout | undefined;

    const lines = splitLines((line) => {
      const event = parseEvent(line);
      if (!event) return;
      state.take(event);
      narrate(describeEvent(event, layout.tree));
      if (event.kind === 'thread' && event.id !== this.rollout?.thread) {
        this.rollout = new Rollout(this.home, event.id, Date.now());
      }
      if (event.kind === 'edit' || event.kind === 'command-ended') exec.onActivity();
      if (state.ending) grace ??= setTimeout(() => stop.abort(), GRACE_AFTER_TURN_MS);
    }, LONGEST_EVENT);

    let overBudget = false;
    const watchBudget = async () => {
      await this.rollout?.read();
      overBudget = this.isBudgetSpent(exec) || overBudget;
      if (overBudget && !state.ending && state.finalMessage === null) stop.abort();
    };
    const budget = context.settings.maxTokens ? setInterval(watchBudget, BUDGET_POLL_MS) : undefined;

    const [events, errors] = [new LogFile(layout.events), new LogFile(layout.log)];
    const streams = { stdout: redactor.chunks(), stderr: redactor.chunks() };
    const exit = await supervise({
      argv: [this.installation.codex, ...execArgs(options)],
      cwd: options.cwd,
      env: exec.env,
      mark: context.mark,
      input: exec.input,
      timeoutMs: exec.timeoutMs,
      signal: AbortSignal.any([context.signal, stop.signal, idle.signal]),
      onOutput(chunk, stream) {
        idle.noteActivity();
        const clean = streams[stream].push(chunk);
        (stream === 'stdout' ? events : errors).write(clean);
        if (stream === 'stdout') lines.push(clean);
      },
    });
    lines.push(streams.stdout.flush());
    lines.end();
    errors.write(streams.stderr.flush());
    clearTimeout(grace);
    clearInterval(budget);
    for (const log of [events, errors]) log.close();
    await this.rollout?.read();
    // The other workers of a shared budget learn the last figure.
    this.isBudgetSpent(exec);

    const launchFailed = !state.thread && !exit.stoppedBy;
    const stoppedForBudget = overBudget && exit.stoppedBy === 'abort' && !context.signal.aborted;
    const stopped = endingOfExit(exit, idle.signal.aborted);
    const ending = state.ending ?? { ...stopped, ending: stoppedForBudget ? 'over-budget' : stopped.ending };
    const complaint = launchFailed ? errors.tail(LONGEST_FAULT).replace(/^WARNING.*\n?/gm, '') : '';
    return {
      ...ending,
      fault: complaint.trim() || ending.fault,
      exitCode: exit.code,
      launchFailed,
      usage: this.rollout?.usage ?? state.usage,
      finalMessage: state.finalMessage,
      reportText: state.finalMessage ?? (ending.ending === 'completed' ? '' : null),
      usedTools: state.usedTools || Boolean(this.rollout?.toolCalls),
    };
  }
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
    sandboxed ? probeFor(context, context.job) : ({ profiles: true, local: 'unavailable' } as const),
    sandboxed ? privateFiles(context) : [],
    mcpServersOf(home, settings.codexArgs),
  ]);
  const agent = new CodexAgent(context, { codex, abilities, privateFiles: files, mcpServers });
  return (request) => agent.turn(request);
}
