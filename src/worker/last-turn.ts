import { createReadStream, existsSync } from 'node:fs';
import { LONGEST_EVENT, parseEvent } from '../codex/events.ts';
import { TurnState } from '../codex/turn-state.ts';
import { UsageMeter } from '../codex/usage.ts';
import type { RunContext } from '../commands/context.ts';
import { readSmallFile } from '../system/files.ts';
import { splitLines } from '../system/lines.ts';
import type { Turn } from './agent.ts';
import { codexHomeOf } from './codex-agent.ts';
import { workerLayout } from './layout.ts';

/** What the files say of a turn whose supervisor was killed. */
export async function lastTurnOf(
  context: RunContext,
  { number, startedMs }: { number: number; startedMs: number },
): Promise<Turn> {
  const turns: TurnState[] = [];
  const lines = splitLines((line) => {
    const event = parseEvent(line);
    if (event?.kind === 'thread') turns.push(new TurnState());
    if (event) turns.at(-1)?.take(event);
  }, LONGEST_EVENT);
  const events = workerLayout(context).events;
  for await (const chunk of existsSync(events) ? createReadStream(events) : []) lines.push(chunk);

  const layout = workerLayout(context);
  const state = turns[number - 1] ?? new TurnState();
  const home = existsSync(layout.codexHome) ? layout.codexHome : codexHomeOf(context);
  const thread = turns.at(-1)?.thread;
  return {
    ...(state.ending ?? { ending: 'died', fault: 'the run that supervised it was killed', passing: false }),
    exitCode: null,
    launchFailed: false,
    usage: state.usage ?? (thread ? await new UsageMeter(home, thread, startedMs).read() : null),
    finalMessage: state.finalMessage,
    reportText: state.finalMessage ?? (await readSmallFile(layout.reportFile)),
    usedTools: null,
  };
}
