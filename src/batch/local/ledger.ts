import type { Batch } from '../../verdict/batch.ts';
import { isPassing } from '../../verdict/ranking.ts';
import { hasReason } from '../../verdict/reasons.ts';
import type { Verdict } from '../../verdict/schema.ts';
import type { Plan, PlannedTask } from '../plan/plan-schema.ts';
import { buildBatch } from '../report.ts';
import type { BatchFolder, BatchState } from './folder.ts';

type Version = Pick<PlannedTask, 'fingerprint' | 'settingsDigest' | 'workDigest'>;

function isUnfinished(verdict: Verdict): boolean {
  const { final, outcome, worker } = verdict;
  if (!final || outcome === 'skipped' || outcome === 'error') return true;
  if (hasReason(verdict, 'cancelled', 'completion-unknown')) return true;
  return ['worker-failed', 'stranded-failing', 'no-changes'].includes(outcome) && worker?.ending !== 'completed';
}

/**
 * Whether a task's earlier verdict still answers it. A new way of working on the task or of checking it is a reason to
 * try again only when the work did not pass.
 */
export function stillStands(verdict: Verdict, then: Version | undefined, now: Version): boolean {
  if (isUnfinished(verdict) || then?.fingerprint !== now.fingerprint) return false;
  return then.settingsDigest === now.settingsDigest || isPassing(verdict);
}

/** Work that its worker did not get to finish. */
export const isHalfDone = (verdict: Verdict): boolean =>
  verdict.final &&
  verdict.patch !== null &&
  verdict.stranded &&
  isUnfinished(verdict) &&
  !hasReason(verdict, 'secret-in-patch');

/** What is known of each task of a local batch, from this start and from earlier ones over the same folder. */
export class Ledger {
  /** Each task's latest verdict. */
  readonly current = new Map<string, Verdict>();
  private readonly versions: Map<string, BatchState['versions'][number]>;
  private replaced: Verdict[] = [];
  private shown: PlannedTask[] = [];

  constructor(
    private readonly folder: BatchFolder,
    private readonly plan: Plan,
    state: BatchState | null,
  ) {
    this.versions = new Map(state?.versions.map((version) => [version.id, version]));
  }

  /** Tasks that `only` leaves out keep the rows that they have earned. */
  async load(leftOut: PlannedTask[]): Promise<this> {
    const { folder, plan, versions, current } = this;
    for (const { id } of [...plan.tasks, ...leftOut]) {
      const verdict = versions.has(id) ? await folder.verdictOf(id) : null;
      if (verdict?.run.task === id) current.set(id, verdict);
    }
    this.replaced = await folder.earlierVerdicts();
    const answered = leftOut.filter(
      ({ id, fingerprint }) => current.has(id) && versions.get(id)?.fingerprint === fingerprint,
    );
    const byId = new Map([...plan.tasks, ...answered].map((task) => [task.id, task]));
    this.shown = plan.ids.flatMap((id) => byId.get(id) ?? []);
    return this;
  }

  get verdicts(): Verdict[] {
    return [...this.replaced, ...this.current.values()];
  }

  /** The task's verdict, if it needs no new run. */
  standing(task: PlannedTask): Verdict | undefined {
    const verdict = this.current.get(task.id);
    return verdict && stillStands(verdict, this.versions.get(task.id), task) ? verdict : undefined;
  }

  /** Finished work needs no new worker when only `allow-test-edits` or `known-failures` has changed. */
  needsOnlyJudging({ id, fingerprint, workDigest }: PlannedTask): boolean {
    const [verdict, then] = [this.current.get(id), this.versions.get(id)];
    if (!verdict?.patch || isUnfinished(verdict) || hasReason(verdict, 'secret-in-patch')) return false;
    return then?.fingerprint === fingerprint && (then.workDigest ?? then.settingsDigest) === workDigest;
  }

  /** Empties the task's folder for a new run. Gives the new place of a patch that was there. */
  async makeWay({ id, fingerprint, settingsDigest, workDigest }: PlannedTask): Promise<string | null> {
    const verdict = this.current.get(id) ?? null;
    const place = await this.folder.setAside(id, verdict);
    if (verdict) this.replaced.push(verdict);
    this.current.delete(id);
    this.versions.set(id, { id, fingerprint, settingsDigest, workDigest });
    this.folder.writeState({ base: this.plan.base, versions: [...this.versions.values()] });
    return verdict?.patch ? place : null;
  }

  /** The latest run of each task on the page, in the file's order. */
  get runs() {
    return this.shown.flatMap(({ id, layer }) => {
      const verdict = this.current.get(id);
      return verdict ? [{ verdict, layer, out: this.folder.runFolder(id) }] : [];
    });
  }

  /** `pending` names the tasks that have yet to start: what an earlier run said of them is no longer the answer. */
  result(pending: Set<string>, final: boolean): Batch {
    return buildBatch({ ...this.plan, tasks: this.shown }, this.verdicts, { final, pending });
  }
}
