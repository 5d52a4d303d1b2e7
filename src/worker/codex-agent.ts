import { mkdirSync } from 'node:fs';
import path from 'node:path';
import * as z from 'zod/mini';
import { type ExecOptions, execArgs } from '../codex/config.ts';
import { type CodexEvent, LONGEST_EVENT, parseEvent } from '../codex/events.ts';
import { canReachModel, usersHome } from '../codex/login.ts';
import { startProxy } from '../codex/proxy.ts';
import { TurnState } from '../codex/turn-state.ts';
import { UsageMeter } from '../codex/usage.ts';
import type { RunContext } from '../commands/context.ts';
import type { Settings } from '../settings/table.ts';
import { writeJson } from '../system/files.ts';
import { splitLines } from '../system/lines.ts';
import { LogFile } from '../system/log-file.ts';
import { supervise } from '../system/process/supervise.ts';
import { Refusal } from '../verdict/reasons.ts';
import { parseReport, reportSchema } from '../verdict/report.ts';
import { type Agent, endingOfExit, type Turn, type TurnRequest } from './agent.ts';
import { workerLayout } from './layout.ts';
import { createNarrator } from './narrator.ts';

const GRACE_AFTER_TURN_MS = 5000;
const BUDGET_POLL_MS = 50;
const LONGEST_FAULT = 1000;

const usesOwnProvider = (settings: Settings): boolean =>
  Boolean(settings.openaiApiKey || settings.responsesApiEndpoint);

export const hasFreshHome = (settings: Settings): boolean =>
  !settings.workerCommand && !settings.codexHome && usesOwnProvider(settings);

export function codexHomeOf(context: RunContext): string {
  const { codexHome } = context.settings;
  if (codexHome)
    return path.resolve(context.store.source.root, codexHome.replace(/^~(?=\/|$)/, context.env.HOME ?? '~'));
  return usesOwnProvider(context.settings) ? workerLayout(context).codexHome : usersHome(context);
}

function describeEvent(event: CodexEvent, root: string): string {
  const command = (line: string) => line.replace(/^\S*sh -l?c (?:'(.*)'|"(.*)"|(.*))$/s, '$1$2$3');
  switch (event.kind) {
    case 'command-started':
      return `$ ${command(event.command)}`;
    case 'command-ended':
      return event.exitCode ? `exit code ${event.exitCode}` : '';
    case 'edit':
      return `${event.applied ? 'edited' : 'could not edit'} ${event.paths.map((file) => path.relative(root, file)).join(', ')}`;
    case 'message':
      return `says: ${parseReport(event.text)?.summary ?? event.text}`;
    case 'notice':
      return `Codex: ${event.text}`;
    default:
      return '';
  }
}

class CodexAgent {
  private thread: string | undefined;
  private meter: UsageMeter | undefined;

  constructor(
    private readonly context: RunContext,
    private readonly codex: string,
    private readonly options: ExecOptions,
  ) {}

  async turn({ brief, repair, env, timeoutMs, onActivity }: TurnRequest): Promise<Turn> {
    const { context, options } = this;
    const { settings, redactor } = context;
    const home = codexHomeOf(context);
    const state = new TurnState();
    const stop = new AbortController();
    const narrate = createNarrator(context.progress);
    let grace: NodeJS.Timeout | undefined;

    const lines = splitLines((line) => {
      const event = parseEvent(line);
      if (!event) return;
      state.take(event);
      narrate(describeEvent(event, workerLayout(context).tree));
      if (event.kind === 'thread') this.meter ??= new UsageMeter(home, event.id, Date.now());
      if (event.kind === 'edit' || event.kind === 'command-ended') onActivity();
      if (state.ending) grace ??= setTimeout(() => stop.abort(), GRACE_AFTER_TURN_MS);
    }, LONGEST_EVENT);

    let overBudget = false;
    const watchBudget = async () => {
      overBudget ||= ((await this.meter?.read())?.totalTokens ?? 0) >= (settings.maxTokens ?? Infinity);
      if (overBudget && !state.ending && state.finalMessage === null) stop.abort();
    };
    const budget = settings.maxTokens ? setInterval(watchBudget, BUDGET_POLL_MS) : undefined;

    const [events, errors] = [new LogFile(workerLayout(context).events), new LogFile(workerLayout(context).log)];
    const streams = { stdout: redactor.chunks(), stderr: redactor.chunks() };
    const exit = await supervise({
      argv: [this.codex, ...execArgs({ ...options, thread: this.thread })],
      cwd: options.cwd,
      env: { ...env, CODEX_HOME: home },
      mark: context.mark,
      input: this.thread && repair ? repair : [brief, repair].filter(Boolean).join('\n'),
      timeoutMs,
      idleMs: settings.idleTimeout,
      signal: AbortSignal.any([context.signal, stop.signal]),
      onOutput(chunk, stream) {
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
    this.thread = state.thread ?? this.thread;

    const recorded = state.usage && state.usedTools ? null : await this.meter?.read();
    const launchFailed = !state.thread && !exit.stoppedBy;
    const stoppedForBudget = overBudget && exit.stoppedBy === 'abort' && !context.signal.aborted;
    const stopped = endingOfExit(exit);
    const ending = state.ending ?? { ...stopped, ending: stoppedForBudget ? 'over-budget' : stopped.ending };
    const complaint =
      launchFailed &&
      errors
        .tail(LONGEST_FAULT)
        .replace(/^WARNING.*\n?/gm, '')
        .trim();
    return {
      ...ending,
      fault: complaint || ending.fault,
      exitCode: exit.code,
      launchFailed,
      usage: state.usage ?? recorded ?? null,
      finalMessage: state.finalMessage,
      reportText: state.finalMessage ?? (ending.ending === 'completed' ? '' : null),
      usedTools: state.usedTools || Boolean(this.meter?.sawToolCall),
    };
  }
}

/** Makes sure of a way to the model, and starts the key's proxy. Asks the model nothing. */
export async function prepareCodexAgent(context: RunContext, codex: string): Promise<Agent> {
  const { settings } = context;
  const layout = workerLayout(context);
  const home = codexHomeOf(context);
  const chosenByArgs = settings.codexArgs.some((word) => /^(--oss$|model_provider\s*=)/.test(word));
  if (!usesOwnProvider(settings) && !chosenByArgs && !(await canReachModel(codex, home, context))) {
    const remedy = 'Set openai-api-key (OPENAI_API_KEY for the CLI), or run "codex login".';
    throw new Refusal('invalid-settings', `Codex has no key and no login. ${remedy}`);
  }
  for (const dir of [home, layout.cache]) mkdirSync(dir, { recursive: true });

  const readOnly = settings.sandbox === 'read-only';
  const schemaFile = path.join(context.scratch, 'report-schema.json');
  const { $schema: _, ...schema } = z.toJSONSchema(reportSchema);
  writeJson(schemaFile, schema);

  const { openaiApiKey: key, responsesApiEndpoint: upstream } = settings;
  const agent = new CodexAgent(context, codex, {
    settings,
    cwd: path.join(layout.tree, settings.workingDirectory),
    endpoint: key ? await startProxy(codex, { key, upstream, dir: context.scratch }, context) : upstream,
    freshHome: hasFreshHome(settings),
    // A question is answered in prose.
    schemaFile: readOnly ? undefined : schemaFile,
    sandbox: {
      mode: settings.sandbox,
      network: settings.network === 'full',
      writable: [layout.tree, layout.cache, ...context.writable],
      sharedTemp: false,
    },
  });
  return (request) => agent.turn(request);
}
