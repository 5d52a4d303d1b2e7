import { existsSync } from 'node:fs';
import { LONGEST_EVENT, parseEvent, RESUMED } from '../codex/events.ts';
import { Rollout } from '../codex/rollout.ts';
import { TurnState } from '../codex/turn-state.ts';
import type { RunContext } from '../commands/context.ts';
import { readSmallFile } from '../system/files.ts';
import { readLines } from '../system/lines.ts';
import type { Turn } from './agent.ts';
import { codexHomeOf, workerLayout } from './layout.ts';

/** What the files say of a turn whose supervisor was killed. */
export async function lastTurnOf(context: RunContext, number: number, startedMs: number): Promise<Turn> {
  const layout = workerLayout(context);
  const turns: TurnState[] = [];
  let resuming = false;
  const take = (line: string) => {
    if (line === RESUMED) resuming = true;
    const event = parseEvent(line);
    if (event?.kind === 'thread') {
      if (resuming) turns.pop();
      turns.push(new TurnState());
      resuming = false;
    }
    if (event) turns.at(-1)?.take(event);
  };
  if (existsSync(layout.events)) await readLines(layout.events, take, LONGEST_EVENT);

  const state = turns[number - 1] ?? new TurnState();
  const home = existsSync(layout.codexHome) ? layout.codexHome : codexHomeOf(context);
  const thread = turns.at(-1)?.thread;
  const rollout = thread ? await new Rollout(home, thread, startedMs).read() : null;
  return {
    ...(state.ending ?? { ending: 'died', fault: 'the run that supervised it was killed', transient: false }),
    exitCode: null,
    launchFailed: false,
    usage: rollout?.usage ?? state.usage,
    finalMessage: state.finalMessage,
    reportText: state.finalMessage ?? (await readSmallFile(layout.reportFile)),
    usedTools: null,
    ...(rollout && { codex: { version: rollout.version, model: rollout.model, effort: rollout.effort } }),
  };
}
