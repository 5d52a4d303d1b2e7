import { createReadStream, existsSync } from 'node:fs';
import { LONGEST_EVENT, parseEvent, RESUMED } from '../codex/events.ts';
import { Rollout } from '../codex/rollout.ts';
import { TurnState } from '../codex/turn-state.ts';
import type { RunContext } from '../commands/context.ts';
import { readSmallFile } from '../system/files.ts';
import { splitLines } from '../system/lines.ts';
import type { Turn } from './agent.ts';
import { codexHomeOf } from './codex-home.ts';
import { workerLayout } from './layout.ts';

/** What the files say of a turn whose supervisor was killed. */
export async function lastTurnOf(
  context: RunContext,
  { number, startedMs }: { number: number; startedMs: number },
): Promise<Turn> {
  const turns: TurnState[] = [];
  let resuming = false;
  const lines = splitLines((line) => {
    if (line === RESUMED) resuming = true;
    const event = parseEvent(line);
    if (event?.kind === 'thread') {
      if (resuming) turns.pop();
      turns.push(new TurnState());
      resuming = false;
    }
    if (event) turns.at(-1)?.take(event);
  }, LONGEST_EVENT);
  const events = workerLayout(context).events;
  for await (const chunk of existsSync(events) ? createReadStream(events) : []) lines.push(chunk);

  const layout = workerLayout(context);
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
