import type { Reason } from '../../verdict/reasons.ts';
import type { Verdict } from '../../verdict/schema.ts';
import { countOpenPrs, limitReached, type Spending } from '../limits.ts';
import type { Limits } from '../plan/plan-schema.ts';

export interface Pass {
  /** Why the task must not go ahead. */
  stop: Reason | null;
  /** Called once the task has been delivered, or has ended without. */
  leave(): void;
}

/** Applies the limits to tasks that run side by side. One that may open a pull request holds a place for it meanwhile. */
export class Limiter {
  private readonly ended = new Map<string, Verdict>();
  private readonly earlier: Verdict[];
  private readonly openPrs: number[];
  private readonly holders = new Set<Promise<void>>();

  constructor(
    private readonly limits: Limits,
    { earlier, openPrs }: { earlier: Verdict[]; openPrs: number[] },
  ) {
    this.earlier = earlier.map((verdict) => ({ ...verdict, delivery: null }));
    this.openPrs = [...openPrs];
  }

  /** `isEarlier`: the worker ran before this start of the batch. */
  record(verdict: Verdict, isEarlier = false): void {
    if (isEarlier) this.earlier.push(verdict);
    else this.ended.set(verdict.run.id, verdict);
    if (verdict.delivery?.pullRequest) this.openPrs.push(verdict.delivery.pullRequest.number);
  }

  /** `spends` is false for a delivery alone, which only `max-open-prs` stops. */
  async enter({ mayOpenPr, spends }: { mayOpenPr: boolean; spends: boolean }): Promise<Pass> {
    const places = (mayOpenPr && this.limits.maxOpenPrs) || Number.POSITIVE_INFINITY;
    for (;;) {
      const { earlier, openPrs } = this;
      const spending: Spending = {
        verdicts: [],
        openPrs,
        mayOpenPr,
        ...(spends && { verdicts: [...this.ended.values()], earlier }),
      };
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
