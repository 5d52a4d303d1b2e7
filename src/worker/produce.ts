import path from 'node:path';
import type { RunContext } from '../commands/context.ts';
import type { Settings } from '../settings/table.ts';
import type { Candidate } from '../verdict/candidate.ts';
import { parseReport, readTestimony } from '../verdict/report.ts';
import type { Worker } from '../verdict/schema.ts';
import { captureWork } from '../workspace/capture/capture.ts';
import type { StartingPoint } from '../workspace/capture/starting-point.ts';
import type { Agent, Turn, TurnRequest } from './agent.ts';
import { watchScope } from './scope-watch.ts';
import { Worktree } from './worktree.ts';

const LONGEST_MESSAGE = 60_000;

/** One turn of the worker that the context names. */
export interface Attempt {
  number: number;
  start: StartingPoint;
  /** The commit that the worktree began at, when that is not the base. */
  startCommit?: string;
}

const idOf = ({ candidates }: Settings, worker: number, attempt: number): string =>
  candidates > 1 ? `${worker}-${attempt}` : `${attempt}`;

/** `durationMs` is that of all its turns so far. */
export function describeTurn(turn: Turn, attempts: number, durationMs: number | null): Worker {
  const { ending, exitCode, usage, codex } = turn;
  const finalMessage = turn.finalMessage?.slice(0, LONGEST_MESSAGE) ?? null;
  return { ending, exitCode, attempts, usage, durationMs, finalMessage, codex, history: [] };
}

/** Stores what a turn left in the worktree. Nothing cancels this. */
export async function captureTurn(
  context: RunContext,
  attempt: Attempt,
  turn: Turn,
  worker: Worker,
): Promise<Candidate> {
  const { settings, base, redactor, keptDir } = context;
  const { tree, layout } = new Worktree(context);
  const { number, start, startCommit = base } = attempt;
  const id = idOf(settings, context.worker, number);
  // The only candidate of a run needs no second copy.
  const patchFile = settings.attempts * settings.candidates > 1 ? `attempts/${id}.patch` : 'diff.patch';
  const own = context.worker > 1 ? layout.name : '';
  context.progress.step('capture');
  const { capture, reportFile } = await captureWork({
    ...{ tree, start, settings, redactor },
    base: startCommit,
    patchBase: base,
    repository: layout.repository,
    patchFile: path.join(context.out, patchFile),
    claimed: parseReport(turn.reportText ?? '')?.files,
    out: context.out,
    savedDir: path.join('saved', own),
    keptDir: path.join(keptDir, own),
  });
  return {
    id,
    parent: number > 1 ? idOf(settings, context.worker, number - 1) : null,
    workerNumber: context.worker,
    patchFile: capture.patch && patchFile,
    worker,
    workerFault: turn.fault?.slice(0, LONGEST_MESSAGE) ?? null,
    answeredBlind: settings.sandbox === 'read-only' && turn.ending === 'completed' && turn.usedTools === false,
    testimony: readTestimony(redactor.data({ reportText: turn.reportText, reportFile }), tree.dir, settings),
    capture,
  };
}

interface Assignment extends Attempt, Omit<TurnRequest, 'onActivity' | 'timeoutMs'> {
  /** The time that the worker's earlier turns took. */
  spentMs: number;
  /** Told how the turn ended, before the capture, which can fail. */
  onEnded(worker: Worker): void;
}

/** Gives the agent one turn, and captures what it leaves. */
export async function produce(context: RunContext, agent: Agent, assignment: Assignment) {
  const { settings, progress } = context;
  const { number, spentMs } = assignment;
  const startedMs = Date.now();
  progress.step('worker', settings.attempts > 1 ? `attempt ${number} of ${settings.attempts}` : undefined);
  const scope = await watchScope(new Worktree(context).tree, context);
  const turn = await agent({ ...assignment, timeoutMs: settings.timeout - spentMs, onActivity: scope.look });
  await scope.stop();
  progress.info(turn.fault ? `${turn.ending}: ${turn.fault.slice(0, 300)}` : turn.ending);

  const worker = describeTurn(turn, number, spentMs + Date.now() - startedMs);
  assignment.onEnded(worker);
  // Ctrl-C at a terminal also reaches the git that is capturing, so one failure is not the last word.
  const capture = () => captureTurn(context, assignment, turn, worker);
  return { candidate: await capture().catch(capture), turn };
}
