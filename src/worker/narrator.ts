import path from 'node:path';
import type { CodexEvent } from '../codex/events.ts';
import { oneLine } from '../render/terminal.ts';
import type { Progress } from '../system/progress.ts';
import { parseReview } from '../verdict/opinion.ts';
import { parseReport } from '../verdict/report.ts';

const LINES_A_SECOND = 50;

/** Shows a worker's lines as they come, and drops those of a flood. The log has them all. */
export function createNarrator(progress: Progress): (text: string) => void {
  let [second, shown] = [0, 0];
  return (text) => {
    const now = Math.floor(Date.now() / 1000);
    if (now !== second) [second, shown] = [now, 0];
    if (++shown <= LINES_A_SECOND && text.trim()) progress.info(oneLine(text, 300));
  };
}

export function describeEvent(event: CodexEvent, root: string): string {
  const command = (line: string) => line.replace(/^\S*sh -l?c (?:'(.*)'|"(.*)"|(.*))$/s, '$1$2$3');
  switch (event.kind) {
    case 'command-started':
      return `$ ${command(event.command)}`;
    case 'command-ended':
      return event.exitCode ? `exit code ${event.exitCode}` : '';
    case 'edit':
      return `${event.applied ? 'edited' : 'could not edit'} ${event.paths.map((file) => path.relative(root, file)).join(', ')}`;
    case 'message':
      if (parseReview(event.text)) return 'gives its report';
      return `says: ${parseReport(event.text)?.summary ?? event.text}`;
    case 'notice':
      return `Codex: ${event.text}`;
    default:
      return '';
  }
}
