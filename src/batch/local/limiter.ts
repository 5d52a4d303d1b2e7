import type { Verdict } from '../../verdict/schema.ts';
import { countOpenPrs, limitReached } from '../limits.ts';
import type { Limits } from '../plan/plan-schema.ts';

/** Applies the limits to tasks that run side by side. One that may open a pull request holds a place for it meanwhile. */
export class Limiter {
  private readonly ended = new Map<string, Verdict>();
  private readonly earlier: Verdict[];
  private readonly openPrs: number[];
  private readonly holders = new Set<Promise<void>>();

  constructor(
    private readonly limits: Limits,
    earlier: Verdict[],
    openPulls: { number: number }[],
  ) {
    this.earlier = earlier.map((verdict) => ({ ...verdict, delivery: null }));
    this.openPrs = openPulls.map(({ number }) => number);
  }

  /** `isEarlier`: the worker ran before this start of the batch. */
  record(verdict: Verdict, isEarlier = false): void {
    if (isEarlier) this.earlier.push(verdict);
    else this.ended.set(verdict.run.id, verdict);
    if (verdict.delivery?.pullRequest) this.openPrs.push(verdict.delivery.pullRequest.number);
  }

  /**
   * `stop` says why the task must not go ahead. Call `leave` once it has been delivered, or has ended without. `spends` is
   * false for a delivery alone, which only `max-open-prs` stops.
   */
  async enter({ mayOpenPr, spends }: { mayOpenPr: boolean; spends: boolean }) {
    const places = (mayOpenPr && this.limits.maxOpenPrs) || Number.POSITIVE_INFINITY;
    for (;;) {
      const spent = spends ? { verdicts: [...this.ended.values()], earlier: this.earlier } : { verdicts: [] };
      const spending = { ...spent, openPrs: this.openPrs, mayOpenPr };
      const stop = limitReached(this.limits, spending);
      if (stop || !mayOpenPr) return { stop, leave: () => {} };
      if (countOpenPrs(spending) + this.holders.size < places) return { stop: null, leave: this.hold() };
      await Promise.race(this.holders);
    }
  }

  private hold(): () => void {
    let release = () => {};
    const held = new Promise<void>((resolve) => {
      release = resolve;
    });
    this.holders.add(held);
    return () => {
      this.holders.delete(held);
      release();
    };
  }
}
