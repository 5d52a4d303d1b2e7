import type { Batch } from '../../verdict/batch.ts';
import { isPassing } from '../../verdict/ranking.ts';
import type { Verdict } from '../../verdict/schema.ts';
import type { Plan, PlannedTask } from '../plan/plan-schema.ts';
import { buildBatch } from '../report.ts';
import type { BatchFolder, BatchState } from './folder.ts';
import { needsOnlyJudging, stillStands } from './redo.ts';

/** What is known of each task of a local batch, from this start and from earlier ones over the same folder. */
export class Ledger {
  private readonly current = new Map<string, Verdict>();
  private readonly versions: Map<string, BatchState['versions'][number]>;
  private replaced: Verdict[] = [];
  private shown: PlannedTask[] = [];

  private constructor(
    private readonly folder: BatchFolder,
    private readonly plan: Plan,
    state: BatchState | null,
  ) {
    this.versions = new Map(state?.versions.map((version) => [version.id, version]));
  }

  /** Tasks that `only` leaves out keep the rows that they have earned. */
  static async open(
    folder: BatchFolder,
    plan: Plan,
    leftOut: PlannedTask[],
    state: BatchState | null,
  ): Promise<Ledger> {
    const ledger = new Ledger(folder, plan, state);
    for (const { id } of [...plan.tasks, ...leftOut]) {
      const verdict = ledger.versions.has(id) ? await folder.verdictOf(id) : null;
      if (verdict?.run.task === id) ledger.current.set(id, verdict);
    }
    ledger.replaced = await folder.earlierVerdicts();
    const answered = leftOut.filter((task) => ledger.current.has(task.id) && ledger.asksTheSame(task));
    const byId = new Map([...plan.tasks, ...answered].map((task) => [task.id, task]));
    ledger.shown = plan.ids.flatMap((id) => byId.get(id) ?? []);
    return ledger;
  }

  private asksTheSame({ id, fingerprint }: PlannedTask): boolean {
    return this.versions.get(id)?.fingerprint === fingerprint;
  }

  get verdicts(): Verdict[] {
    return [...this.replaced, ...this.current.values()];
  }

  verdictOf(id: string): Verdict | undefined {
    return this.current.get(id);
  }

  record(id: string, verdict: Verdict): void {
    this.current.set(id, verdict);
  }

  /** The task's verdict, if it needs no new run. */
  standing(task: PlannedTask): Verdict | undefined {
    const verdict = this.current.get(task.id);
    return verdict && stillStands(verdict, this.versions.get(task.id), task) ? verdict : undefined;
  }

  needsOnlyJudging(task: PlannedTask): boolean {
    const verdict = this.current.get(task.id);
    return verdict !== undefined && needsOnlyJudging(verdict, this.versions.get(task.id), task);
  }

  /** Empties the task's folder for a new run. Gives the new place of a patch that was there. */
  async makeWay({ id, fingerprint, settingsDigest, workDigest }: PlannedTask): Promise<string | null> {
    const verdict = this.current.get(id) ?? null;
    const place = this.folder.holdsRun(id) ? await this.folder.setAside(id, verdict) : null;
    if (verdict) this.replaced.push(verdict);
    this.current.delete(id);
    this.versions.set(id, { id, fingerprint, settingsDigest, workDigest });
    this.folder.writeState({ base: this.plan.base, versions: [...this.versions.values()] });
    return verdict?.patch ? place : null;
  }

  /** The tasks on the page whose patches pass, in the file's order. */
  get passing(): { task: PlannedTask; verdict: Verdict }[] {
    return this.shown.flatMap((task) => {
      const verdict = this.current.get(task.id);
      return verdict?.patch && isPassing(verdict) ? [{ task, verdict }] : [];
    });
  }

  /** `pending` names the tasks that have yet to start: what an earlier run said of them is no longer the answer. */
  result(pending: Set<string>, final: boolean): Batch {
    return buildBatch({ ...this.plan, tasks: this.shown }, this.verdicts, { final, pending });
  }
}
