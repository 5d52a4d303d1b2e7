// What `recover` goes on from. It lies beside the trees, so that it outlives a run folder that the user deletes.
import path from 'node:path';
import type { RunState } from '../judge/choose.ts';
import type { Layer } from '../settings/resolve.ts';
import { readText, writeJson } from '../system/files.ts';
import type { Candidate } from '../verdict/candidate.ts';
import type { StartingPoint } from '../workspace/capture/starting-point.ts';
import { firstAttemptSchema, fromFirstAttempt } from './stored-run.ts';

/** A turn whose worktree may hold work that no patch has. */
export interface OpenTurn {
  workerNumber: number;
  number: number;
  start: StartingPoint;
  startedMs: number;
  /** The commit that the worktree began at, when that is not the base. */
  startCommit?: string;
}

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

export function writeCheckpoint(scratch: string, checkpoint: Checkpoint): void {
  writeJson(checkpointFile(scratch), checkpoint, 0o600);
}

function laterAttempt(stored: unknown): Candidate | undefined {
  const [attempt] = stored ? fromFirstAttempt(firstAttemptSchema.parse(stored)) : [];
  const number = attempt?.worker?.attempts ?? 0;
  return (
    attempt && {
      ...attempt,
      id: `${number}`,
      parent: `${number - 1}`,
      patchFile: attempt.patchFile && `attempts/${number}.patch`,
    }
  );
}

/** Null when it is missing or damaged. */
export async function readCheckpoint(scratch: string): Promise<Checkpoint | null> {
  const stored = await readText(checkpointFile(scratch))
    .then(JSON.parse)
    .catch(() => null);
  if (!Array.isArray(stored?.secretNames)) return null;
  if (stored.turns) return stored;
  const { turn, unweighed, ...rest } = stored;
  return { ...rest, turns: turn ? [{ ...turn, workerNumber: 1 }] : [], unweighed: laterAttempt(unweighed) };
}
