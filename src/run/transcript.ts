// Codex's events as a page: what each worker thought, ran, edited and said.
import { existsSync } from 'node:fs';
import * as z from 'zod/mini';
import { LONGEST_EVENT, parseEvent, RESUMED } from '../codex/events.ts';
import { fence, prose, text } from '../render/markdown.ts';
import { inert } from '../render/terminal.ts';
import { TRANSCRIPT } from '../state/earlier-run.ts';
import { pageIn } from '../state/run-folder.ts';
import { messageOf } from '../system/errors.ts';
import { writeAtomically } from '../system/files.ts';
import { readLines } from '../system/lines.ts';
import { orElse } from '../system/or-else.ts';
import { counted } from '../verdict/reasons.ts';
import { parseReport } from '../verdict/report.ts';
import { upperFirst } from '../verdict/summary.ts';
import { workerLayout } from '../worker/layout.ts';
import { describeEvent } from '../worker/narrator.ts';
import type { NewRun } from './lifecycle.ts';

const LINES_AT_EACH_END = 15;
const LONGEST_BLOCK = 20_000;

/** What the run does not act on, and a reader wants. */
const detailsSchema = z.object({
  item: z.object({ type: z.string(), text: z.optional(z.string()), aggregated_output: z.optional(z.string()) }),
});

function bothEnds(output: string): string {
  const lines = inert(output)
    .trimEnd()
    .split('\n')
    .map((line) => line.slice(0, 300));
  const omitted = lines.length - 2 * LINES_AT_EACH_END;
  if (omitted > 1) lines.splice(LINES_AT_EACH_END, omitted, `[${counted(omitted, 'line')} left out]`);
  return lines.join('\n');
}

const quoted = (words: string): string =>
  words
    .trim()
    .split('\n')
    .map((line) => `> ${prose(line, LONGEST_BLOCK)}`.trimEnd())
    .join('\n');

/** Takes the lines of one worker's events. `root` is its worktree, and `heading` goes before each attempt's number. */
export function createTranscript(root: string, heading: string) {
  const blocks: string[] = [];
  /** Where the commands that have not ended stand, since one that hangs is what a reader looks for. */
  const running = new Map<string, number>();
  let [attempt, isResumed] = [0, false];
  const session = (command: string, ...more: string[]) => {
    const lines = [describeEvent({ kind: 'command-started', command }, root), ...more];
    return fence(lines.filter(Boolean).join('\n'), 'console', LONGEST_BLOCK);
  };

  function take(line: string): void {
    isResumed ||= line === RESUMED;
    const event = parseEvent(line);
    const item = orElse(() => detailsSchema.parse(JSON.parse(line)).item, null);
    if (item?.type === 'reasoning' && item.text) blocks.push('Thinks:', quoted(item.text));
    switch (event?.kind) {
      case 'thread':
        blocks.push(isResumed ? 'The turn broke off, and was resumed.' : `## ${heading} ${++attempt}`);
        isResumed = false;
        return;
      case 'command-started':
        running.set(event.command, blocks.push(session(event.command, '[did not end]')) - 1);
        return;
      case 'command-ended': {
        const ending = event.exitCode ? `[exit code ${event.exitCode}]` : '';
        const output = bothEnds(item?.aggregated_output ?? '');
        blocks[running.get(event.command) ?? blocks.length] = session(event.command, output, ending);
        running.delete(event.command);
        return;
      }
      case 'message':
        blocks.push('Says:', quoted(parseReport(event.text)?.summary ?? event.text));
        return;
      case 'edit':
      case 'notice':
        blocks.push(text(upperFirst(describeEvent(event, root)), 2000));
        return;
      case 'failed':
        blocks.push(`**The turn failed:** ${text(event.message, 2000)}`);
    }
  }
  return { take, blocks };
}

/** Writes nothing where no Codex worked. The events are already redacted. A failure here costs the run nothing. */
export async function writeTranscript({ folder: { out }, scratch, settings, progress }: NewRun): Promise<void> {
  try {
    const parts: string[] = [];
    for (let worker = 1; worker <= settings.candidates; worker++) {
      const { events, tree } = workerLayout({ scratch, out, worker });
      if (!existsSync(events)) continue;
      const heading = settings.candidates > 1 ? `Worker ${worker}, attempt` : 'Attempt';
      const { take, blocks } = createTranscript(tree, heading);
      await readLines(events, take, LONGEST_EVENT);
      parts.push(blocks.join('\n\n'));
    }
    if (parts.length > 0) writeAtomically(pageIn(out, TRANSCRIPT), `# Transcript\n\n${parts.join('\n\n')}\n`);
  } catch (error) {
    progress.warn(`The transcript could not be written: ${messageOf(error)}`);
  }
}
