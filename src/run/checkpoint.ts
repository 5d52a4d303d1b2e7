import path from 'node:path';
import { type Layer, mergeLayers } from '../settings/resolve.ts';
import { DEFINITIONS } from '../settings/table.ts';
import { looksSecret } from '../system/environment.ts';
import { nullIfMissing, readText, writeJson } from '../system/files.ts';
import type { StartingPoint } from '../workspace/capture/starting-point.ts';
import type { Attempt } from './attempts.ts';

/** What `recover` needs beyond the run folder. It lies beside the trees and goes with them. */
export interface Checkpoint {
  layer: Layer;
  /** Checks must run in the sandbox, as the work stage's do. */
  confined: boolean;
  /** The variables that held secrets. Their values are not stored. */
  secretNames: string[];
  /** A further attempt that is stored and not yet weighed against the best so far. */
  unweighed?: Attempt;
  /** Set while the worktree may hold work that no patch has. */
  turn: { number: number; start: StartingPoint; startedMs: number } | null;
}

export const checkpointFile = (scratch: string): string => path.join(scratch, 'checkpoint.json');

/** A worker can read this file, so secrets are left out. A variable keeps its name, for `recover` to look up. */
export function storableLayer(layers: Layer[]): Layer {
  const merged = mergeLayers(layers);
  const nameOnly = (text: string, all: boolean) =>
    text.replace(/^\s*(\w+)=.*$/gm, (line, name) => (all || looksSecret(name) ? name : line));
  const entries = DEFINITIONS.flatMap(({ name, group, secret }) => {
    const value = merged[name];
    if (value === undefined) return [];
    // The worker is given all of `env` anyway.
    return group === 'environment' && name !== 'env'
      ? [[name, nameOnly(value, Boolean(secret))]]
      : secret
        ? []
        : [[name, value]];
  });
  return Object.fromEntries(entries);
}

export function writeCheckpoint(scratch: string, checkpoint: Checkpoint): void {
  writeJson(checkpointFile(scratch), checkpoint, 0o600);
}

export async function readCheckpoint(scratch: string): Promise<Checkpoint | null> {
  return JSON.parse((await readText(checkpointFile(scratch)).catch(nullIfMissing)) ?? 'null');
}
