import { randomUUID } from 'node:crypto';
import { markOf, stopMarked } from './process/process-tree.ts';

const ABANDONED = Symbol('abandoned');

/** What the runs of one job do only once between them: `setup-once`, the sandbox probe, each distinct baseline. */
export class SharedJob {
  private readonly results = new Map<string, Promise<unknown>>();
  private hasProcesses = false;
  readonly mark = markOf(`JOB${randomUUID()}`);

  /** `signal` is that of the run that offers to do the work. If that run ends first, the next to ask does it again. */
  async once<T>(key: unknown[], signal: AbortSignal, work: () => Promise<T>): Promise<T> {
    const name = JSON.stringify(key);
    for (;;) {
      signal.throwIfAborted();
      const shared = this.results.get(name) ?? this.start(name, signal, work);
      const result = await shared;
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

  async close(): Promise<void> {
    if (this.hasProcesses) await stopMarked(this.mark, 2000);
  }
}
