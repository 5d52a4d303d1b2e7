/** `max-tokens`, which the workers, the examiner and the reviewer of a run share. */
export class Budget {
  private readonly threads: number[] = [];

  constructor(private readonly limit = Number.POSITIVE_INFINITY) {}

  /** For a new thread: a function that takes its running total, and tells whether all together have reached the limit. */
  meter(): (tokens: number) => boolean {
    const index = this.threads.push(0) - 1;
    return (tokens) => {
      this.threads[index] = Math.max(tokens, this.threads[index] ?? 0);
      return this.threads.reduce((sum, own) => sum + own) >= this.limit;
    };
  }
}
