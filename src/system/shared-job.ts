import { randomUUID } from 'node:crypto';
import { mkdirSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { orElse } from './or-else.ts';
import { markOf, stopMarked } from './process/process-tree.ts';
import { removeTree } from './remove.ts';
import { isAbandoned, ownFolder } from './temp-folder.ts';

const ABANDONED = Symbol('abandoned');
const NAMING_TAKES_MS = 60_000;
const REMOVAL_PATIENCE_MS = 100;

/** The folders in `parent` of jobs that were killed. */
export function abandonedJobFolders(parent: string): string[] {
  const folders = orElse(() => readdirSync(parent), []).map((name) => path.join(parent, name));
  return folders.filter((dir) => orElse(() => isAbandoned(dir, NAMING_TAKES_MS), false));
}

/** What the runs of one job do only once between them: `setup-once`, `install`, the sandbox probe, each baseline. */
export class SharedJob {
  private readonly results = new Map<string, Promise<unknown>>();
  private readonly closingSteps: (() => void)[] = [];
  private hasProcesses = false;
  private own: { dir: string; stopHeartbeat(): void } | undefined;
  readonly mark = markOf(`JOB${randomUUID()}`);
  /** The marks of what setup started for workers that are at work. */
  readonly workerMarks = new Set<string>();
  /** The ports on which what setup started for checks has listened. */
  readonly setupPorts = new Set<number>();

  /** `signal` is that of the run that offers to do the work. If that run ends first, the next to ask does it again. */
  async once<T>(key: unknown[], signal: AbortSignal, work: () => Promise<T>): Promise<T> {
    const name = JSON.stringify(key);
    for (;;) {
      signal.throwIfAborted();
      const result = await (this.results.get(name) ?? this.start(name, signal, work));
      if (result !== ABANDONED) return result as T;
    }
  }

  private start(name: string, signal: AbortSignal, work: () => Promise<unknown>): Promise<unknown> {
    const abandon = () => this.results.delete(name) && ABANDONED;
    const result = work().then(
      (value) => (signal.aborted ? abandon() : value),
      (error) => (signal.aborted ? abandon() : Promise.reject(error)),
    );
    this.results.set(name, result);
    return result;
  }

  /** For processes, such as a database, that live until the job closes. */
  startsProcesses(): string {
    this.hasProcesses = true;
    return this.mark;
  }

  /** A folder in `parent` that lasts until the job closes. Making it removes those of killed jobs. */
  folder(parent: string): string {
    const dir = this.own?.dir ?? path.join(parent, randomUUID());
    mkdirSync(dir, { recursive: true, mode: 0o700 });
    if (!this.own) {
      this.own = { dir, stopHeartbeat: ownFolder(dir) };
      for (const abandoned of abandonedJobFolders(parent)) void removeTree(abandoned, 0);
    }
    return dir;
  }

  /** For taking something out of the job's folder before it goes. A step that fails does not stop the others. */
  beforeClose(step: () => void): void {
    this.closingSteps.push(step);
  }

  async close(): Promise<void> {
    for (const step of this.closingSteps.splice(0)) orElse(step, undefined);
    this.own?.stopHeartbeat();
    if (this.own) await removeTree(this.own.dir, REMOVAL_PATIENCE_MS);
    if (this.hasProcesses) await stopMarked(this.mark, 2000);
  }
}
