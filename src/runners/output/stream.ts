import { type Doubt, doubt } from '../../verdict/reading.ts';
import { RUNNERS } from '../index.ts';
import type { ReaderClass, Runner } from '../runner.ts';
import type { MemoryLimit } from './memory-limit.ts';
import type { TreePaths } from './paths.ts';
import type { Progress, Reader } from './reader.ts';
import type { ToolRun } from './run.ts';
import { emptyRun } from './run.ts';

const WARNING_SIGNS: [RegExp, Doubt][] = [
  ...RUNNERS.flatMap(({ warningSigns = [] }) => warningSigns),
  [/^ERROR: Coverage for /, doubt('coverage-threshold')],
  [/^(?:FATAL ERROR: .{0,200}heap|Segmentation fault)/, doubt('crashed', 'A tool')],
];
const anyOf = (patterns: RegExp[]) => new RegExp(patterns.map(({ source }) => source).join('|'));
const ANY_SIGN = anyOf(WARNING_SIGNS.map(([pattern]) => pattern));
const ANY_OPENING = anyOf(RUNNERS.flatMap(({ opens }) => opens ?? []));
const BYTES_PER_RUN = 500;

interface Slot<Scope> {
  runner: Runner;
  kind: ReaderClass;
  reader: Reader;
  isAwake: boolean;
  /** When and where it first saw something of its tool. */
  start?: { line: number; scope: Scope };
}

/** The output of one process, in which tools run one after another. */
export class Stream<Scope> {
  readonly runs: { run: ToolRun; scope: Scope; line: number }[] = [];
  /** Doubts that belong to no run. */
  readonly warningSigns = new Set<Doubt>();
  private readonly slots: Slot<Scope>[];
  private owner: Slot<Scope> | undefined;
  private lines = 0;

  /** `scope` is stamped on the runs that start from now on. */
  constructor(
    public scope: Scope,
    private readonly memoryLimit: MemoryLimit,
    private readonly tree: TreePaths,
  ) {
    this.slots = RUNNERS.flatMap((runner) => {
      const { name, reader: kind, opens } = runner;
      return kind ? { runner, kind, reader: new kind(name, memoryLimit, tree), isAwake: !opens } : [];
    });
  }

  /** Whether a tool is certainly running, so that the output is its own or its tests'. */
  get isBusy(): boolean {
    return this.owner !== undefined;
  }

  line(text: string): void {
    this.lines++;
    if (ANY_SIGN.test(text))
      for (const [pattern, sign] of WARNING_SIGNS) if (pattern.test(text)) this.warningSigns.add(sign);
    const { owner } = this;
    if (owner && this.claims(owner, text)) return;
    const mayOpen = ANY_OPENING.test(text);
    for (const slot of this.slots) if (slot !== owner && (slot.isAwake || mayOpen) && this.claims(slot, text)) return;
  }

  private claims(slot: Slot<Scope>, text: string): boolean {
    let progress = this.offer(slot, text);
    // The line after one run may be the first of the next.
    if (progress === 'over') progress = this.offer(slot, text);
    return progress === 'running' || progress === 'ended' || progress === 'empty';
  }

  private offer(slot: Slot<Scope>, text: string): Progress {
    slot.isAwake ||= slot.runner.opens?.test(text) ?? true;
    const progress = slot.isAwake ? slot.reader.line(text) : 'idle';
    if (progress === 'idle') return progress;
    slot.start ??= { line: this.lines, scope: this.scope };
    this.owner = progress === 'running' ? slot : undefined;
    if (progress !== 'running' && progress !== 'possible') this.close(slot, progress);
    return progress;
  }

  private close(slot: Slot<Scope>, end: Progress | 'cut'): void {
    const { start, reader, runner } = slot;
    this.reset(slot);
    if (!start) return;
    const run = end === 'empty' ? emptyRun(runner.name) : reader.finish();
    if (!run) {
      const wasFollowed = this.runs.some((later) => later.line > start.line && later.run.tool !== 'diagnostics');
      if (end === 'cut' && !wasFollowed) this.warningSigns.add(doubt('no-summary', 'A test runner'));
      return;
    }
    if (runner.unannounced && run.counts && run.counts.passed + run.counts.failed > 0)
      this.forgetTestOutput(start.line);
    this.memoryLimit.take(BYTES_PER_RUN);
    this.runs.push({ run, ...start });
  }

  private reset(slot: Slot<Scope>): void {
    slot.reader = new slot.kind(slot.runner.name, this.memoryLimit, this.tree);
    slot.start = undefined;
    slot.isAwake = !slot.runner.opens;
  }

  /** What looked like another tool while a runner was under way was printed by its tests. */
  private forgetTestOutput(since: number): void {
    for (const slot of this.slots) {
      const { unannounced, isLinter, name } = slot.runner;
      // An idle reader may be holding lines that could have been the start of its own output.
      if (unannounced && !slot.start) this.reset(slot);
      if (!slot.start || !(unannounced || isLinter)) continue;
      // The first test prints before the runner does, so a bare `path:line:` from before is suspect too.
      const isSuspect = slot.start.line >= since || name === 'diagnostics';
      if (isSuspect && slot.reader.finish()?.kind !== 'test') this.reset(slot);
    }
    const firstSuspect = this.runs.findLastIndex(({ line }) => line < since) + 1;
    for (const later of this.runs.splice(firstSuspect)) if (later.run.kind === 'test') this.runs.push(later);
  }

  /** Ends the runs of linters, which may print no last line, so that the next package's errors are its own. */
  endLinters(): void {
    for (const slot of this.slots) if (slot.start && slot.runner.isLinter) this.close(slot, 'ended');
  }

  end(): void {
    if (this.owner) this.close(this.owner, 'cut');
    this.owner = undefined;
    this.endLinters();
    for (const slot of this.slots) this.close(slot, 'cut');
    this.runs.sort((a, b) => a.line - b.line);
  }
}
