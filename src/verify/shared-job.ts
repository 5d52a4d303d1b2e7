import { randomUUID } from 'node:crypto';
import { markOf, stopMarked } from '../system/process-tree.ts';

/** What the runs of one job do only once between them: `setup-once`, the sandbox probe, each distinct baseline. */
export class SharedJob {
  private readonly results = new Map<string, Promise<unknown>>();
  private hasProcesses = false;
  readonly mark = markOf(`JOB${randomUUID()}`);

  once<T>(key: unknown[], work: () => Promise<T>): Promise<T> {
    const name = JSON.stringify(key);
    if (!this.results.has(name)) this.results.set(name, work());
    return this.results.get(name) as Promise<T>;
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
