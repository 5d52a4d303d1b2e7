import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import path from 'node:path';
import { writeJson } from '../system/files.ts';
import { type Identity, isAlive } from '../system/process/liveness.ts';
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
  owner: Identity;
  /** Marks what `setup-once` started. */
  jobMark: string;
  outcome: Verdict['outcome'] | null;
}

type Liveness = 'running' | 'abandoned' | 'finished';
export type ListedRun = RunRecord & { state: Liveness };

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
  }

  /** Notes that a run's folder has moved. */
  relocate(id: string, out: string): void {
    for (const file of [this.recordFile('active', id), this.recordFile('finished', id)].filter(existsSync)) {
      writeJson(file, { ...JSON.parse(readFileSync(file, 'utf8')), out });
    }
  }

  unfinished(): ListedRun[] {
    return this.read('active', (record, file) =>
      isAlive(record.owner, statSync(file).mtimeMs) ? 'running' : 'abandoned',
    );
  }

  abandoned(): ListedRun[] {
    return this.unfinished().filter(({ state }) => state === 'abandoned');
  }

  finished(): ListedRun[] {
    return this.read('finished', () => 'finished');
  }

  names(kind: 'active' | 'finished' | Shelf): string[] {
    try {
      return readdirSync(path.join(this.dir, kind)).sort();
    } catch {
      return [];
    }
  }

  private read(shelf: 'active' | 'finished', stateOf: (record: RunRecord, file: string) => Liveness): ListedRun[] {
    return this.names(shelf).flatMap((name) => {
      const file = path.join(this.dir, shelf, name);
      try {
        const record: RunRecord = JSON.parse(readFileSync(file, 'utf8'));
        return name.endsWith('.json') ? [{ ...record, state: stateOf(record, file) }] : [];
      } catch {
        // It has just moved to the other shelf.
        return [];
      }
    });
  }
}
