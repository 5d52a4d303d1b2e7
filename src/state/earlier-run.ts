// A run folder may hold an earlier run, and files of the user's that only share our names. Only the run's are moved.
import { cpSync, existsSync, lstatSync, mkdirSync, readdirSync, rmdirSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { peekJson } from '../system/files.ts';
import { OUTCOMES } from '../verdict/outcomes.ts';
import type { Verdict } from '../verdict/schema.ts';
import { newRunId, type Registry, type RunRecord } from './registry.ts';
import { FILES, spareName } from './run-folder.ts';

export const TRANSCRIPT = 'transcript.md';
/** Where the user has a file of such a name, ours takes another. */
export const PAGES: string[] = [FILES.prompt, FILES.summary, TRANSCRIPT];
const FOLDERS: string[] = [FILES.logs, FILES.attempts, FILES.saved, FILES.evidence];
const NUMBERED_EVENTS = /^events-\d\.jsonl$/;
const OUR_LOGS =
  /^logs\/((worker|check-\d|setup-|install-|autofix)[^/]*\.log$|(examiner|reviewer)(\.log|\.jsonl|-prompt\.md)$|files\/[0-9a-f]{8}\/)/;
/** A file's time can lag the clock by a tick of the kernel's. */
const TICK_MS = 20;
/** The files of a folder that was copied are written in any order. */
const COPYING_MS = 10_000;

function peek(out: string): Partial<Verdict> | undefined {
  const verdict = peekJson(path.join(out, FILES.verdict));
  return OUTCOMES.includes(verdict?.outcome) ? verdict : undefined;
}

/** Where a run's files are: its own folder, unless a later run has taken that. */
export function folderOf({ out, run }: RunRecord, registry: Registry): string {
  const holder = peek(out)?.run?.id;
  const moved = registry.path('runs', run.id);
  return holder === run.id || (holder === undefined && !existsSync(moved)) ? out : moved;
}

function filesBelow(out: string, name: string): string[] {
  if (!lstatSync(path.join(out, name)).isDirectory()) return [name];
  return readdirSync(path.join(out, name)).flatMap((inner) => filesBelow(out, `${name}/${inner}`));
}

/** The files that stand under a name which a run may write. */
function filesInTheWay(out: string): string[] {
  const names = [...Object.values(FILES), TRANSCRIPT, ...PAGES.map(spareName)];
  return readdirSync(out)
    .filter((name) => names.includes(name) || NUMBERED_EVENTS.test(name))
    .flatMap((name) => (FOLDERS.includes(name) ? filesBelow(out, name) : [name]))
    .filter((name) => !name.startsWith(`${FILES.logs}/`) || OUR_LOGS.test(name));
}

/** What a run has written in its folder, by name. */
export const namesOfRun = (out: string): string[] => [...occupantsOf(out).ours, FILES.patch];

/** A file is the earlier run's if it was written between that run's start and its verdict. */
export function occupantsOf(out: string): { runId?: string; ours: string[]; theirs: string[] } {
  const [verdict, files] = [peek(out), filesInTheWay(out)];
  if (!verdict) return { ours: [], theirs: files };
  const writtenAt = (name: string) => lstatSync(path.join(out, name)).mtimeMs;
  const from = Math.min(Date.parse(verdict.run?.startedAt ?? '') || 0, writtenAt(FILES.verdict)) - TICK_MS;
  const until = verdict.final === false ? Infinity : writtenAt(FILES.verdict);
  const isOurs = (name: string) => {
    if (files.includes(spareName(name))) return false;
    // A page is what people edit. The first release wrote its summary just after the verdict.
    const isExact = name === FILES.prompt || (name === FILES.summary && files.includes(FILES.run));
    return writtenAt(name) >= from && writtenAt(name) <= until + (isExact ? 0 : COPYING_MS);
  };
  return { runId: verdict.run?.id, ours: files.filter(isOurs), theirs: files.filter((name) => !isOurs(name)) };
}

/** Copies everything before it removes anything. `replaced` holds the files that a new run has already written over. */
export function moveRunFiles(out: string, names: string[], target: string, replaced = new Map<string, Buffer>()): void {
  mkdirSync(target, { recursive: true });
  const rest = names.filter((name) => !replaced.has(name));
  for (const name of rest)
    cpSync(path.join(out, name), path.join(target, name), { recursive: true, verbatimSymlinks: true });
  for (const [name, content] of replaced) writeFileSync(path.join(target, name), content);
  for (const name of rest) rmSync(path.join(out, name), { recursive: true });
  const above = (name: string) => [...name.matchAll(/\//g)].map(({ index }) => path.join(out, name.slice(0, index)));
  for (const folder of [...new Set(rest.flatMap(above))].sort().reverse()) {
    if (readdirSync(folder).length === 0) rmdirSync(folder);
  }
}

/** Where an earlier run goes when another takes its folder. */
export function archiveOf(runId: string | undefined, out: string, registry: Registry): string {
  const archive = registry.path('runs', runId && /^\w[\w-]*$/.test(runId) ? runId : newRunId());
  return archive === out ? `${archive}-earlier` : archive;
}
