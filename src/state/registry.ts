import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, rmSync, statSync } from 'node:fs';
import path from 'node:path';
import { peekJson, writeJson } from '../system/files.ts';
import { orElse } from '../system/or-else.ts';
import { type Identity, isAlive } from '../system/process/liveness.ts';
import { markOf } from '../system/process/process-tree.ts';
import { stateDir } from '../system/state-dirs.ts';
import type { Verdict } from '../verdict/schema.ts';

/** Sorts by time. */
export function newRunId(): string {
  const time = new Date().toISOString().replace(/\D/g, '');
  return `${time.slice(0, 8)}-${time.slice(8, 14)}-${randomBytes(4).toString('hex')}`;
}

export type Shelf =
  'runs' | 'trees' | 'kept' | 'hidden' | 'installs' | 'reusable' | 'batches' | 'settings' | 'deliveries';

/** One process's hold on a run. It is made wherever the run folder is. */
export interface RunRecord {
  /** Names the record and its trees. The same as `run.id`, except where a verify stage takes over a folder. */
  id: string;
  run: Verdict['run'];
  out: string;
  repo: string;
  /** Null when the record was damaged. */
  owner: Identity | null;
  /** Marks what `setup-once` started. */
  jobMark: string;
  outcome: Verdict['outcome'] | null;
}

export type ListedRun = RunRecord & { state: 'running' | 'abandoned' | 'finished' };

/** Null when it is gone or damaged. */
function readRecord(file: string): RunRecord | null {
  const record = peekJson(file);
  return record?.id && record.out && record.jobMark && record.run?.startedAt ? record : null;
}

/** The runs of this user on this machine. The unfinished are kept apart, so that a new run reads only those. */
export class Registry {
  readonly dir: string;

  constructor(env: NodeJS.ProcessEnv) {
    this.dir = stateDir(env);
  }

  path(kind: Shelf, id = ''): string {
    return path.join(this.dir, kind, id);
  }

  recordFile(shelf: 'active' | 'finished', id: string): string {
    return path.join(this.dir, shelf, `${id}.json`);
  }

  write(shelf: 'active' | 'finished', record: RunRecord): void {
    mkdirSync(path.join(this.dir, shelf), { recursive: true, mode: 0o700 });
    writeJson(this.recordFile(shelf, record.id), record);
    if (shelf === 'finished') rmSync(this.recordFile('active', record.id), { force: true });
    else if (existsSync(this.path('trees', record.id))) writeJson(this.spareFile(record.id), record);
  }

  /** A second copy, beside the work that would be lost with the first. */
  private spareFile(id: string): string {
    return path.join(this.path('trees', id), 'record.json');
  }

  /** Notes that a run's folder has moved. */
  relocate(id: string, out: string): void {
    for (const file of [this.recordFile('active', id), this.recordFile('finished', id)]) {
      const record = readRecord(file);
      if (record) writeJson(file, { ...record, out });
    }
  }

  unfinished(): ListedRun[] {
    return this.read('active');
  }

  abandoned(): ListedRun[] {
    return this.unfinished().filter(({ state }) => state === 'abandoned');
  }

  finished(): ListedRun[] {
    return this.read('finished');
  }

  names(kind: 'active' | 'finished' | Shelf): string[] {
    return orElse(() => readdirSync(path.join(this.dir, kind)).sort(), []);
  }

  /** Stands for a damaged record, so that its run can still be seen, recovered and cleaned away. */
  private standIn(id: string, startedAt: string): RunRecord {
    const run = { id, task: 'unknown', title: null, fingerprint: null, startedAt, finishedAt: null };
    return { id, run, out: this.path('runs', id), repo: '', owner: null, jobMark: markOf(id), outcome: null };
  }

  private read(shelf: 'active' | 'finished'): ListedRun[] {
    const ids = this.names(shelf).flatMap((name) => /^(.+)\.json$/.exec(name)?.[1] ?? []);
    return ids.flatMap((id) => {
      const file = this.recordFile(shelf, id);
      const found = readRecord(file) ?? readRecord(this.spareFile(id));
      const stats = statSync(file, { throwIfNoEntry: false });
      // It has just moved to the other shelf.
      if (!stats) return [];
      const record = found ?? this.standIn(id, stats.mtime.toISOString());
      if (shelf === 'finished') return { ...record, state: 'finished' };
      return { ...record, state: record.owner && isAlive(record.owner, stats.mtimeMs) ? 'running' : 'abandoned' };
    });
  }
}
