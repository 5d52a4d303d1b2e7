import { stopMarked } from '../system/process-tree.ts';

/** What the runs of one job do only once between them: `setup-once`, the sandbox probe, each distinct baseline. */
export class SharedJob {
  private readonly results = new Map<string, Promise<unknown>>();
  private readonly marks = new Set<string>();

  once<T>(key: unknown[], work: () => Promise<T>): Promise<T> {
    const name = JSON.stringify(key);
    if (!this.results.has(name)) this.results.set(name, work());
    return this.results.get(name) as Promise<T>;
  }

  /** Processes with this mark, such as a database, live until the job closes. */
  keep(mark: string): void {
    this.marks.add(mark);
  }

  async close(): Promise<void> {
    for (const mark of this.marks) await stopMarked(mark, 2000);
  }
}
