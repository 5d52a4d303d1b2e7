import { oneLine } from '../render/terminal.ts';
import type { Progress } from '../system/progress.ts';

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
