import { styleText } from 'node:util';
import { inert } from '../render/terminal.ts';
import type { Progress } from '../system/progress.ts';

type Style = Parameters<typeof styleText>[0];

export function paint(style: Style, text: string, stream: NodeJS.WriteStream = process.stderr): string {
  const coloured = stream.isTTY && !process.env.NO_COLOR && process.env.TERM !== 'dumb';
  return coloured ? styleText(style, text, { validateStream: false }) : text;
}

export function say(text: string): void {
  process.stderr.write(`${text}\n`);
}

const LABEL_WIDTH = 9;

export const consoleProgress: Progress = {
  step: (name, detail = '') => say(`${paint('cyan', name.padEnd(LABEL_WIDTH))} ${inert(detail)}`.trimEnd()),
  info: (text) => say(`${' '.repeat(LABEL_WIDTH)} ${paint('dim', inert(text))}`),
  warn: (text) => say(`${paint('yellow', 'warning'.padEnd(LABEL_WIDTH))} ${inert(text)}`),
};

export function printJson(value: unknown): void {
  // Still the same JSON, and no longer a command if this runs in a workflow.
  process.stdout.write(`${JSON.stringify(value, null, 2).replaceAll('##[', '#\\u0023[')}\n`);
}

/** Fires on Ctrl-C, a plain kill or a closed terminal. Further signals are ignored while the work is being saved. */
export function cancelSignal(): AbortSignal {
  const controller = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.on(name, () => {
      if (!controller.signal.aborted) say('Stopping, and saving the work so far.');
      controller.abort();
    });
  }
  return controller.signal;
}
