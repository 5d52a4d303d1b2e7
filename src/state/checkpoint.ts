// What `recover` goes on from. It lies beside the trees, so that it outlives a run folder that the user deletes.
import path from 'node:path';
import type { RunState } from '../judge/choose.ts';
import type { Layer } from '../settings/resolve.ts';
import { peekJson } from '../system/files.ts';
import type { Candidate } from '../verdict/candidate.ts';
import type { Attempt } from '../worker/produce.ts';
import { laterAttempt } from './older-forms.ts';

/** A turn whose worktree may hold work that no patch has. */
export type OpenTurn = Attempt & { workerNumber: number; startedMs: number };

export const isTurnOf = ({ workerNumber, worker }: Candidate, turn: OpenTurn): boolean =>
  workerNumber === turn.workerNumber && worker?.attempts === turn.number;

export interface Checkpoint {
  /** Checks must run in the sandbox, as the work stage's do. */
  confined: boolean;
  /** The variables that held secrets. Their values are not stored. */
  secretNames: string[];
  turns: OpenTurn[];
  state?: Omit<RunState, 'evidence'>;
  /** From the first release: the run's settings, and an attempt that its run folder does not describe. */
  layer?: Layer;
  unweighed?: Candidate;
}

export const checkpointFile = (scratch: string): string => path.join(scratch, 'checkpoint.json');

/** Null when it is missing or damaged. */
export function readCheckpoint(scratch: string): Checkpoint | null {
  const stored = peekJson(checkpointFile(scratch));
  if (!Array.isArray(stored?.secretNames)) return null;
  if (stored.turns) return stored;
  const { turn, unweighed, ...rest } = stored;
  return { ...rest, turns: turn ? [{ ...turn, workerNumber: 1 }] : [], unweighed: laterAttempt(unweighed) };
}
