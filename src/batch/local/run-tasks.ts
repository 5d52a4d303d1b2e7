import pLimit from 'p-limit';
import { deliverRun } from '../../run/deliver.ts';
import { recoverFolder } from '../../run/flows/recover.ts';
import { runTask } from '../../run/run.ts';
import { type Layer, resolveSettings } from '../../settings/resolve.ts';
import type { Settings } from '../../settings/table.ts';
import { runsIn } from '../../state/find-run.ts';
import type { RunRecord } from '../../state/registry.ts';
import { readVerdict } from '../../state/run-folder.ts';
import { messageOf } from '../../system/errors.ts';
import type { Remote } from '../../system/git.ts';
import type { Progress } from '../../system/progress.ts';
import { SharedJob } from '../../system/shared-job.ts';
import type { Batch } from '../../verdict/batch.ts';
import type { Verdict } from '../../verdict/schema.ts';
import { openSource } from '../../workspace/source.ts';
import type { Plan, PlannedTask } from '../plan/plan-schema.ts';
import { verifyTogether } from '../together.ts';
import type { BatchFolder } from './folder.ts';
import type { Ledger } from './ledger.ts';
import { isHalfDone } from './ledger.ts';
import { Limiter } from './limiter.ts';

/** No task id begins with a dot. */
const TOGETHER = '.together';

/** Whoever shows a batch while it runs. */
export interface BatchObserver {
  planned(plan: Plan): void;
  progressOf(id: string): Progress;
  /** The task's abandoned run is recovered, and it waits for its turn. */
  paused(id: string): void;
  /** `verdict` is missing when the task could not get one. `kept`: it comes from an earlier start. */
  ended(id: string, verdict: Verdict | undefined, kept: boolean): void;
  info(text: string): void;
  warn(text: string): void;
}

export interface BatchContext {
  plan: Plan;
  /** Lowest priority first. */
  layers: Layer[];
  repo: string;
  env: NodeJS.ProcessEnv;
  signal: AbortSignal;
  remote?: Remote;
  folder: BatchFolder;
  ledger: Ledger;
  observer: BatchObserver;
  openPulls: { task: string; number: number }[];
}

/** Runs what is left of a plan, `max-parallel` at a time, and keeps the batch's files current. */
export class TaskRunner {
  private readonly job = new SharedJob();
  private readonly limiter: Limiter;
  private readonly pending: Set<string>;

  constructor(private readonly context: BatchContext) {
    const { plan, ledger, openPulls } = context;
    this.limiter = new Limiter(plan.limits, ledger.verdicts, openPulls);
    // An abandoned run keeps its row until it is recovered.
    const isWaiting = (task: PlannedTask) => !ledger.standing(task) && ledger.current.get(task.id)?.final !== false;
    this.pending = new Set(plan.tasks.filter(isWaiting).map(({ id }) => id));
  }

  async run(): Promise<Batch> {
    const { plan, ledger, folder, signal } = this.context;
    folder.write(ledger.result(this.pending, false));
    const limit = pLimit(plan.limits.maxParallel);
    try {
      // Abandoned runs go first: their workers may still be spending, and the limits must know what they used.
      await limit.map(plan.tasks, (task) => this.guarded(task, () => this.recover(task)));
      await limit.map(plan.tasks, (task) => this.guarded(task, () => this.settle(task)));
      const together = signal.aborted ? null : await this.together();
      return { ...ledger.result(this.pending, !signal.aborted), together };
    } finally {
      await this.job.close();
    }
  }

  private async together(): Promise<Batch['together']> {
    const { ledger, folder, observer } = this.context;
    const [out, progress] = [folder.runFolder(TOGETHER), observer.progressOf(TOGETHER)];
    const request = { ...this.context, runs: ledger.runs, out, progress, job: this.job };
    return verifyTogether(request).finally(() => observer.paused(TOGETHER));
  }

  /** One task's failure stops no other. */
  private async guarded({ id }: PlannedTask, step: () => Promise<void>): Promise<void> {
    const { signal, observer } = this.context;
    if (signal.aborted) return;
    try {
      await step();
    } catch (error) {
      observer.progressOf(id).warn(messageOf(error));
      observer.ended(id, undefined, false);
    }
  }

  private record(id: string, verdict: Verdict): void {
    const { ledger, folder, observer } = this.context;
    ledger.current.set(id, verdict);
    this.pending.delete(id);
    try {
      folder.write(ledger.result(this.pending, false));
    } catch (error) {
      observer.warn(`The batch's result could not be brought up to date (${messageOf(error)}).`);
    }
  }

  private async recover(task: PlannedTask): Promise<void> {
    const { layers, ledger, folder, env, signal, observer } = this.context;
    if (ledger.current.get(task.id)?.final !== false) return;
    const { settings } = resolveSettings([...layers, task.layer], 'work');
    await recoverFolder(folder.runFolder(task.id), { env, signal, settings, progress: observer.progressOf(task.id) });
    observer.paused(task.id);
    const verdict = await folder.verdictOf(task.id);
    if (!verdict) return;
    this.limiter.record(verdict, true);
    this.record(task.id, verdict);
    if (!ledger.standing(task)) this.pending.add(task.id);
  }

  private async settle(task: PlannedTask): Promise<void> {
    const { layers, ledger, observer, openPulls } = this.context;
    const { settings } = resolveSettings([...layers, task.layer], 'work');
    const mayOpenPr = ['auto', 'pr'].includes(settings.publish) && !openPulls.some((pull) => pull.task === task.id);
    const kept = ledger.standing(task);
    if (kept) await this.deliverKept(task, kept, settings, mayOpenPr);
    else await this.work(task, settings, mayOpenPr);
    if (!this.pending.has(task.id)) observer.ended(task.id, ledger.current.get(task.id), Boolean(kept));
  }

  private async work(task: PlannedTask, settings: Settings, mayOpenPr: boolean): Promise<void> {
    const { plan, layers, repo, env, signal, remote, folder, ledger, observer } = this.context;
    const surroundings = { repo, env, signal, remote };
    const judgesAgain = ledger.needsOnlyJudging(task);
    const { stop, leave } = await this.limiter.enter({ mayOpenPr, spends: !judgesAgain });
    try {
      if (signal.aborted) return;
      const progress = observer.progressOf(task.id);
      const earlierPatch = await ledger.makeWay(task);
      if (earlierPatch) observer.info(`The earlier patch of ${task.id} is kept in ${earlierPatch}`);
      const earlier = judgesAgain ? earlierPatch : settings.continueFrom ? null : await this.halfDone(task);
      const { verdict } = await runTask({
        ...surroundings,
        stage: judgesAgain ? 'judge' : 'all',
        from: earlier ? { run: earlier, orAfresh: true } : undefined,
        // The task's open draft is what the new verdict is for.
        layers: [...layers, task.layer, judgesAgain ? { 'if-pr-open': 'update' } : {}],
        out: folder.runFolder(task.id),
        baseRef: plan.base.ref ?? undefined,
        job: this.job,
        progress,
        onAdmitted: async () => {
          const provisional = stop ? null : await folder.verdictOf(task.id);
          if (provisional) this.record(task.id, provisional);
          return stop;
        },
      });
      this.limiter.record(verdict);
      this.record(task.id, verdict);
      if (verdict.outcome !== 'skipped') await this.deliver(task, settings);
    } finally {
      leave();
    }
  }

  /** The folder of the task's latest patch on this machine, if its worker did not finish. */
  private async halfDone({ id, fingerprint }: PlannedTask): Promise<string | null> {
    const { env, repo } = this.context;
    const isOwn = ({ run }: RunRecord) => run.task === id && run.fingerprint === fingerprint;
    for (const { run, folder } of runsIn((await openSource(repo)).root, env, isOwn)) {
      const verdict = await readVerdict(folder).catch(() => null);
      if (verdict?.run.id === run.id && verdict.patch) return isHalfDone(verdict) ? folder : null;
    }
    return null;
  }

  /** Finished work whose delivery failed, was cut off, or was not asked for at the time. */
  private async deliverKept(task: PlannedTask, kept: Verdict, settings: Settings, mayOpenPr: boolean) {
    const { delivery, patch, outcome } = kept;
    if (settings.publish === 'none' || delivery?.problems.length === 0) return;
    const opensPr = mayOpenPr && patch !== null && settings.publishOn.includes(outcome);
    const { stop, leave } = await this.limiter.enter({ mayOpenPr: opensPr, spends: false });
    try {
      if (stop) this.context.observer.progressOf(task.id).warn(`Not delivered yet. ${stop.message}`);
      else await this.deliver(task, settings);
    } finally {
      leave();
    }
  }

  private async deliver({ id }: PlannedTask, settings: Settings): Promise<void> {
    const { folder, repo, env, signal, observer } = this.context;
    if (settings.publish === 'none' || signal.aborted) return;
    const progress = observer.progressOf(id);
    const verdict = await deliverRun({ out: folder.runFolder(id), settings, repo, env, signal, progress });
    this.limiter.record(verdict, true);
    this.record(id, verdict);
  }
}
