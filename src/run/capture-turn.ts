import path from 'node:path';
import type { RunContext } from '../commands/context.ts';
import type { Turn } from '../worker/agent.ts';
import { readTestimony } from '../worker/testimony.ts';
import type { Worktree } from '../worker/worktree.ts';
import { captureWork } from '../workspace/capture/capture.ts';
import type { StartingPoint } from '../workspace/capture/starting-point.ts';
import type { ActiveRun } from './active-run.ts';
import type { Attempt } from './attempts.ts';

const LONGEST_MESSAGE = 60_000;

export interface EndedTurn {
  turn: Turn;
  number: number;
  /** Of all turns so far. */
  durationMs: number | null;
  start: StartingPoint;
  patchFile: string;
}

export function workerFacts({ turn, number, durationMs }: EndedTurn): Pick<Attempt, 'worker' | 'workerFault'> {
  const { ending, exitCode, usage, fault, codex } = turn;
  const finalMessage = turn.finalMessage?.slice(0, LONGEST_MESSAGE) ?? null;
  return {
    worker: { ending, exitCode, attempts: number, usage, durationMs, finalMessage, codex, history: [] },
    workerFault: fault?.slice(0, LONGEST_MESSAGE) ?? null,
  };
}

/** Stores what a turn left in the worktree. Nothing cancels this. */
export async function captureTurn(
  run: ActiveRun,
  context: RunContext,
  worktree: Worktree,
  ended: EndedTurn,
): Promise<Attempt> {
  const { settings, base, out, redactor } = context;
  const { turn, start, patchFile } = ended;
  context.progress.step('capture');
  const { capture, reportFile } = await captureWork({
    tree: worktree.tree,
    repository: worktree.layout.repository,
    patchFile: path.join(out, patchFile),
    keptDir: run.registry.path('kept', run.record.id),
    ...{ base, start, settings, out, redactor },
  });
  return {
    ...workerFacts(ended),
    answeredBlind: settings.sandbox === 'read-only' && turn.ending === 'completed' && turn.usedTools === false,
    testimony: readTestimony(redactor.data({ reportText: turn.reportText, reportFile }), worktree.tree.dir, settings),
    capture,
    patchFile,
    inspection: null,
    measurements: null,
  };
}
