import { createLogUpdate } from 'log-update';
import type { BatchObserver } from '../batch/local/run-tasks.ts';
import type { Plan } from '../batch/plan/plan-schema.ts';
import { statusLine } from '../render/advice.ts';
import { idWidthOf, renderActivity } from '../render/batch-terminal.ts';
import { oneLine, type Paint } from '../render/terminal.ts';
import type { Progress } from '../system/progress.ts';
import { counted } from '../verdict/reasons.ts';
import type { Verdict } from '../verdict/schema.ts';

const REDRAW_MS = 250;
const LONGEST_LINE = 1000;

/** On a terminal, a table of the running tasks below what has happened. In a pipe, a line for everything. */
export class BatchDisplay implements BatchObserver {
  private readonly running = new Map<string, { step: string; detail: string; since: number }>();
  private live: ReturnType<typeof createLogUpdate> | null;
  private readonly counts = { total: 0, ended: 0, idWidth: 0 };
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly stream: NodeJS.WriteStream,
    env: NodeJS.ProcessEnv,
    private readonly paint: Paint,
  ) {
    // Hiding the cursor would install signal handlers beside our own.
    this.live = stream.isTTY && env.TERM !== 'dumb' && !env.CI ? createLogUpdate(stream, { showCursor: true }) : null;
  }

  private print(line: string): void {
    this.live?.clear();
    this.stream.write(`${line}\n`);
    if (this.timer) this.redraw();
  }

  private redraw(): void {
    const now = Date.now();
    const running = [...this.running].map(([id, { since, ...rest }]) => ({ id, ...rest, elapsedMs: now - since }));
    this.live?.(
      renderActivity(running, this.counts, { columns: this.stream.columns || 80, rows: this.stream.rows || 24 }),
    );
  }

  private about(id: string, text: string): void {
    this.print(`${id.padEnd(this.counts.idWidth)}  ${text}`);
  }

  info(text: string): void {
    this.print(oneLine(text, LONGEST_LINE));
  }

  warn(text: string): void {
    this.print(`${this.paint('yellow', 'warning:')} ${oneLine(text, LONGEST_LINE)}`);
  }

  planned({ tasks, base, limits, warnings }: Plan): void {
    for (const warning of warnings) this.warn(warning);
    Object.assign(this.counts, { total: tasks.length, idWidth: idWidthOf(tasks.map(({ id }) => id)) });
    const start = `${base.sha.slice(0, 7)}${base.ref ? ` (${base.ref})` : ''}`;
    this.info(`${counted(tasks.length, 'task')} from ${start}, ${limits.maxParallel} at a time`);
    if (this.live) this.timer = setInterval(() => this.redraw(), REDRAW_MS).unref();
  }

  progressOf(id: string): Progress {
    const show = (detail: string, step = this.running.get(id)?.step ?? 'start') =>
      this.running.set(id, { step, detail, since: this.running.get(id)?.since ?? Date.now() });
    return {
      step: (name, detail = '') => (this.live ? show(detail, name) : this.about(id, oneLine(`${name} ${detail}`))),
      info: (text) => (this.live ? show(text) : this.about(id, oneLine(text, LONGEST_LINE))),
      warn: (text) => this.about(id, `${this.paint('yellow', 'warning:')} ${oneLine(text, LONGEST_LINE)}`),
    };
  }

  paused(id: string): void {
    this.running.delete(id);
  }

  ended(id: string, verdict: Verdict | undefined, kept: boolean): void {
    this.running.delete(id);
    this.counts.ended++;
    const summary = verdict
      ? oneLine(statusLine(verdict, undefined, LONGEST_LINE), LONGEST_LINE)
      : 'It has no verdict.';
    this.about(id, kept ? this.paint('dim', `(kept) ${summary}`) : summary);
  }

  /** Removes the table. Whatever follows is printed as plain lines. */
  close(): void {
    clearInterval(this.timer);
    this.live?.clear();
    this.live = null;
  }
}
