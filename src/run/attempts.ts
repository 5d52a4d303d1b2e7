import { copyFileSync, renameSync, rmSync } from 'node:fs';
import path from 'node:path';
import type { RunContext } from '../commands/context.ts';
import type { Capture } from '../verdict/capture.ts';
import type { Facts } from '../verdict/facts.ts';
import { judge } from '../verdict/judge.ts';
import { NOTHING_MEASURED } from '../verdict/measurements.ts';
import type { Outcome } from '../verdict/outcomes.ts';
import { type ReasonCode, Refusal, WEIGHTS } from '../verdict/reasons.ts';
import type { Usage, Verdict, Worker } from '../verdict/schema.ts';
import { inspect } from '../verify/inspect.ts';
import type { Verifier } from '../verify/verifier.ts';
import { changesBetween } from '../workspace/changes.ts';
import { describePatch } from '../workspace/patch-file.ts';
import type { ActiveRun } from './active-run.ts';
import { FILES } from './run-folder.ts';

/** One state of the work, and what is known of it. */
export type Attempt = Pick<
  Facts,
  'worker' | 'workerFault' | 'answeredBlind' | 'testimony' | 'inspection' | 'measurements'
> & {
  capture: Capture;
  /** In the run folder. */
  patchFile: string;
};

const BEST_FIRST: Outcome[][] = [
  ['passed'],
  ['stranded-passing'],
  ['needs-review'],
  ['unverified'],
  ['failed', 'stranded-failing'],
  // Work that was never checked is still better than none.
  ['error'],
  ['no-changes'],
  ['worker-failed'],
];

/** Lower is better, place by place. */
function demerits({ outcome, reasons, verification, stranded }: Verdict): number[] {
  return [
    BEST_FIRST.findIndex((outcomes) => outcomes.includes(outcome)),
    reasons.filter(({ code }) => WEIGHTS[code as ReasonCode] !== 'note').length,
    verification?.tests.broken.length ?? 0,
    -(verification?.tests.fixed.length ?? 0),
    Number(stranded),
  ];
}

function isWorse(a: Verdict, b: Verdict): boolean {
  const [first, second] = [demerits(a), demerits(b)];
  return (first.map((value, index) => value - (second[index] ?? 0)).find(Boolean) ?? 0) > 0;
}

/** Every attempt of a run. The best one is the run's facts and its diff.patch, so a later turn destroys nothing. */
export class Attempts {
  private readonly all: Attempt[] = [];
  private shown: Attempt | undefined;
  private adopted: Attempt | undefined;
  private earlier: Worker['history'] = [];

  constructor(
    private readonly run: ActiveRun,
    private readonly context: RunContext,
  ) {}

  /** Where attempt `number` stores its patch. A single attempt needs no second copy. */
  patchFileOf(number: number): string {
    return this.context.settings.attempts > 1 ? `${FILES.attempts}/${number}.patch` : FILES.patch;
  }

  get isEmpty(): boolean {
    return this.all.length === 0;
  }

  /** Takes over the attempt that an earlier process stored. */
  adopt(capture: Capture): Attempt {
    const { worker, workerFault, answeredBlind, testimony } = this.run.facts;
    this.earlier = worker?.history ?? [];
    const patchFile = FILES.patch;
    this.shown = {
      worker,
      workerFault,
      answeredBlind,
      testimony,
      capture,
      patchFile,
      inspection: null,
      measurements: null,
    };
    this.adopted = this.shown;
    this.all.push(this.shown);
    return this.shown;
  }

  add(attempt: Attempt): void {
    this.all.push(attempt);
    // Until it has been checked, it displaces only an attempt that has no patch.
    this.show(this.shown?.capture.patch ? this.shown : attempt);
  }

  factsOf({ patchFile: _, ...attempt }: Attempt): Facts {
    return {
      ...this.run.facts,
      ...attempt,
      final: true,
      cancelled: this.context.signal.aborted && !attempt.inspection,
    };
  }

  /** Rebuilds the tree from the stored patch, so that what is checked is what the file gives. */
  async verify(attempt: Attempt, verifier: Verifier | null): Promise<void> {
    const { context } = this;
    const { capture, patchFile, testimony } = attempt;
    if (capture.holdsSecret) return;
    const tree = capture.patch?.tree;
    const rebuild = async () => {
      if (tree && tree !== (await context.store.applyPatch(context.base, path.join(context.out, patchFile)))) {
        throw new Refusal('artifact-rejected', `The base plus ${patchFile} is not the tree that was captured.`);
      }
    };
    const rebuilt = this.run.track(rebuild());
    // A tree that this process captured is in the store already, so its checks need not wait.
    if (attempt === this.adopted) await rebuilt;
    const changes = tree ? await changesBetween(context.store, context.base, tree) : [];
    capture.patch &&= describePatch(changes, capture.patch.tree, capture.patch.sha256);
    const inspection = await inspect(context, changes, capture, testimony);
    const measurements = tree ? await (verifier?.verify(tree, changes) ?? NOTHING_MEASURED) : null;
    await rebuilt;
    attempt.measurements = measurements;
    attempt.inspection = inspection;
  }

  /** Makes the best attempt the run's. Of equals, the later wins. */
  keepBest(): void {
    // What the worker last said of a tree stands, even when it is an admission.
    const restated = ({ capture }: Attempt, index: number) =>
      this.all
        .slice(index + 1)
        .some(
          (later) => later.inspection && later.testimony.report && later.capture.patch?.tree === capture.patch?.tree,
        );
    const judged = this.all
      .filter((attempt, index) => !restated(attempt, index))
      .map((attempt) => ({ attempt, verdict: judge(this.factsOf(attempt)) }));
    const [first, ...rest] = judged;
    if (first)
      this.show(rest.reduce((best, next) => (isWorse(next.verdict, best.verdict) ? best : next), first).attempt);
  }

  private show(attempt: Attempt): void {
    const { out } = this.context;
    const target = path.join(out, FILES.patch);
    if (attempt !== this.shown && attempt.patchFile !== FILES.patch) {
      if (!attempt.capture.patch) rmSync(target, { force: true });
      else {
        copyFileSync(path.join(out, attempt.patchFile), `${target}.part`);
        renameSync(`${target}.part`, target);
      }
    }
    this.shown = attempt;
    const { patchFile: _, ...facts } = attempt;
    this.run.update({ ...facts, worker: attempt.worker && this.describeWorker(attempt, attempt.worker) });
  }

  /** The ending is the kept attempt's; the costs are those of all. */
  private describeWorker(kept: Attempt, worker: Worker): Worker {
    const latest = this.all.at(-1)?.worker ?? worker;
    const usage = this.all.reduce<Usage | null>((known, attempt) => attempt.worker?.usage ?? known, null);
    const own = this.all.slice(this.earlier.length ? 1 : 0).map((attempt) => ({
      ending: attempt.worker?.ending ?? worker.ending,
      outcome: attempt.inspection && judge(this.factsOf(attempt)).outcome,
      patch: attempt.capture.patch ? attempt.patchFile : null,
      kept: attempt === kept,
    }));
    const adopted = this.earlier.map((entry) => ({ ...entry, kept: entry.kept && kept === this.all[0] }));
    const history = [...adopted, ...own].map((entry) =>
      entry.outcome === 'error' ? { ...entry, outcome: null } : entry,
    );
    return { ...worker, attempts: latest.attempts, durationMs: latest.durationMs, usage, history };
  }
}
