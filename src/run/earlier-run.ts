import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { Registry, RunRecord } from '../state/registry.ts';
import type { Verdict } from '../verdict/schema.ts';
import { newRunId } from './first-facts.ts';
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

/** An earlier run's verdict, read before it is replaced. */
export interface EarlierVerdict {
  id: string | undefined;
  content: Buffer;
}

export function readEarlierVerdict(out: string): EarlierVerdict | null {
  const file = path.join(out, FILES.verdict);
  return existsSync(file) ? { id: peek(out)?.run?.id, content: readFileSync(file) } : null;
}

/** Moves an earlier run's files to the state folder, since its patch is work. Gives the place if it had one. */
export function makeRoom(out: string, earlier: EarlierVerdict | null, registry: Registry): string | null {
  const { verdict, summary: _, ...files } = FILES;
  const ours = earlier ? Object.values(files) : [FILES.patch, FILES.claims, FILES.events, FILES.work];
  const names = ours.filter((name) => existsSync(path.join(out, name)));
  if (names.length === 0 && !earlier) return null;
  const archive = registry.path('runs', earlier?.id && /^\w[\w-]*$/.test(earlier.id) ? earlier.id : newRunId());
  const target = archive === out ? `${archive}-earlier` : archive;
  mkdirSync(target, { recursive: true });
  if (earlier) writeFileSync(path.join(target, verdict), earlier.content);
  for (const name of names) cpSync(path.join(out, name), path.join(target, name), { recursive: true });
  for (const name of names) rmSync(path.join(out, name), { recursive: true });
  return names.includes(FILES.patch) ? target : null;
}
