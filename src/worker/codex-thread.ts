import path from 'node:path';
import { type ExecOptions, execArgs, PROXY_PASSWORD } from '../codex/config.ts';
import { LONGEST_EVENT, parseEvent, RESUMED } from '../codex/events.ts';
import { startProxy } from '../codex/proxy.ts';
import { Rollout } from '../codex/rollout.ts';
import { TurnState } from '../codex/turn-state.ts';
import type { RunContext } from '../commands/context.ts';
import { splitLines } from '../system/lines.ts';
import { LogFile } from '../system/log-file.ts';
import { supervise } from '../system/process/supervise.ts';
import { endingOfExit, type Turn, type TurnRequest } from './agent.ts';
import { type IdleWatch, lastChangeIn, watchIdleness } from './idle.ts';
import { codexHomeOf, hasFreshHome, workerLayout } from './layout.ts';
import { createNarrator, describeEvent } from './narrator.ts';
import { type SandboxFacts, workerSandbox } from './policy.ts';

const GRACE_AFTER_TURN_MS = 5000;
const BUDGET_POLL_MS = 50;
const LONGEST_FAULT = 1000;

interface Installation extends SandboxFacts {
  codex: string;
  mcpServers: string[];
}

export interface Exec extends TurnRequest {
  input: string;
  temp: string;
}

/** One conversation with Codex, over all the starts of `codex exec` that go on with it. */
export class CodexThread {
  private readonly home: string;
  private readonly layout: ReturnType<typeof workerLayout>;
  /** Once Codex has started. */
  rollout: Rollout | undefined;

  constructor(
    private readonly context: RunContext,
    private readonly installation: Installation,
  ) {
    this.home = codexHomeOf(context);
    this.layout = workerLayout(context);
  }

  get resumableId(): string | undefined {
    return this.context.settings.codexArgs.includes('--ephemeral') ? undefined : this.rollout?.thread;
  }

  markResume(): void {
    const events = new LogFile(this.layout.events);
    events.write(Buffer.from(`${RESUMED}\n`));
    events.close();
  }

  isBudgetSpent({ isBudgetSpent }: TurnRequest): boolean {
    return isBudgetSpent(this.rollout?.usage?.totalTokens ?? 0);
  }

  /** The key's proxy lives no longer than the Codex that it serves. */
  async exec(exec: Exec): Promise<Turn> {
    const { context, installation, layout } = this;
    const { settings } = context;
    const { openaiApiKey: key, responsesApiEndpoint: upstream } = settings;
    const idle = watchIdleness(settings.idleTimeout, [
      async () => ((await this.rollout?.read())?.awaitsTool ? Date.now() : (this.rollout?.writtenMs ?? 0)),
      () => lastChangeIn(layout.tree),
    ]);
    const proxy = key ? await startProxy({ key, upstream, onData: idle.noteActivity }) : undefined;
    try {
      const sandbox = workerSandbox(context, installation, exec);
      const options: ExecOptions = {
        settings,
        sandbox: sandbox.policy,
        cwd: path.join(layout.tree, settings.workingDirectory),
        endpoint: proxy?.endpoint ?? upstream,
        proxied: Boolean(proxy),
        freshHome: hasFreshHome(settings),
        mcpServers: installation.mcpServers,
        thread: this.resumableId,
        images: exec.images,
      };
      const env = { ...sandbox.env, ...(proxy && { [PROXY_PASSWORD]: proxy.password }), CODEX_HOME: this.home };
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
