import { stripVTControlCharacters } from 'node:util';

const LONGEST_LINE = 400;
const LAST_LINES = 60;
const EARLIER_ERRORS = 20;
const LONGEST_EXCERPT = 8000;

const TIMESTAMP = /^\uFEFF?\d{4}-\d\d-\d\dT[\d:.]+Z ?/;
const TELLING = /\b(error|fail(s|ed|ure)?|panicked|not ok)\b|[✖✗●]/i;

export interface FailedStep {
  /** The first line of the step's script, or the action that it uses. */
  command: string | null;
  excerpt: string;
}

/** One step's output: its last lines, and the first errors before those. */
class StepOutput {
  private readonly errors: string[] = [];
  private readonly last: string[] = [];
  private cut = false;
  /** 2: it ended with an exit code. 1: it reported an error, which a step that passes can do too. */
  failure = 0;

  constructor(readonly command: string | null) {}

  add(line: string): void {
    if (line.startsWith('##[error]')) this.failure = Math.max(this.failure, /with exit code/.test(line) ? 2 : 1);
    if (this.last.push(line) <= LAST_LINES) return;
    const dropped = this.last.shift() ?? '';
    this.cut = true;
    if (this.errors.length < EARLIER_ERRORS && TELLING.test(dropped)) this.errors.push(dropped);
  }

  excerpt(): string {
    const start = [...this.errors.map((line) => `${line}\n`), this.cut ? '[…]\n' : ''].join('');
    const kept = start.length > LONGEST_EXCERPT / 3 ? `${start.slice(0, LONGEST_EXCERPT / 3)}\n[…]\n` : start;
    return kept + this.last.join('\n').slice(kept.length - LONGEST_EXCERPT);
  }
}

/** Finds the step that failed in a job's log, of any length. `redact` sees each line before it is cut. */
export async function readFailedStep(
  lines: AsyncIterable<string> | Iterable<string>,
  redact: (line: string) => string,
): Promise<FailedStep> {
  let step = new StepOutput(null);
  let failed: StepOutput | undefined;
  let inEnvironment = false;
  for await (const raw of lines) {
    const line = redact(stripVTControlCharacters(raw.replace(TIMESTAMP, ''))).slice(0, LONGEST_LINE);
    if (failed && line === 'Post job cleanup.') break;
    const command = /^##\[group\]Run (.+)/.exec(line)?.[1];
    if (command) step = new StepOutput(command.trim());
    // A step's heading lists its variables, which say nothing of the failure and may be private.
    inEnvironment = line === 'env:' || (inEnvironment && line.startsWith('  '));
    if (!inEnvironment && !/^##\[(end)?group\]/.test(line)) step.add(line);
    if (step.failure > (failed?.failure ?? 0)) failed = step;
  }
  return { command: failed?.command ?? null, excerpt: (failed ?? step).excerpt() };
}
