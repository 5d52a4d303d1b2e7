import { cpSync, existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import path from 'node:path';
import type { Verdict } from '../verdict/schema.ts';
import { newRunId } from './first-facts.ts';
import type { Registry, RunRecord } from './registry.ts';
import { FILES } from './run-folder.ts';

function peek(out: string): Partial<Verdict> | undefined {
  try {
    return JSON.parse(readFileSync(path.join(out, FILES.verdict), 'utf8'));
  } catch {
    return undefined;
  }
}

/** Where a run's files are: its own folder, unless a later run has taken that. */
export function folderOf({ out, run }: RunRecord, registry: Registry): string {
  const holder = peek(out)?.run?.id;
  const moved = registry.path('runs', run.id);
  return holder === run.id || (holder === undefined && !existsSync(moved)) ? out : moved;
}

/**
 * Empties a folder of an earlier run's files, all but the verdict that the new run is about to replace. An earlier
 * patch is work, so that run moves to the state folder. Gives the place if it did.
 */
export function makeRoom(out: string, registry: Registry): string | null {
  const wasRunFolder = existsSync(path.join(out, FILES.verdict));
  const names = (wasRunFolder ? Object.values(FILES) : [FILES.patch, FILES.claims, FILES.events, FILES.work]).filter(
    (name) => existsSync(path.join(out, name)),
  );
  const id = peek(out)?.run?.id ?? '';
  const archive = names.length ? registry.path('runs', /^\w[\w-]*$/.test(id) ? id : newRunId()) : null;
  if (!archive) return null;
  const target = archive === out ? `${archive}-earlier` : archive;
  mkdirSync(target, { recursive: true });
  for (const name of names) cpSync(path.join(out, name), path.join(target, name), { recursive: true });
  for (const name of names) if (name !== FILES.verdict) rmSync(path.join(out, name), { recursive: true });
  return names.includes(FILES.patch) ? target : null;
}
