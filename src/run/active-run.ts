import { existsSync, rmSync } from 'node:fs';
import path from 'node:path';
import { knownSecrets } from '../settings/secrets.ts';
import type { Settings } from '../settings/table.ts';
import type { Registry, RunRecord } from '../state/registry.ts';
import { isDiskFull, saysDiskFull } from '../system/disk.ts';
import { childEnvironment, type Environment, resolveVariables } from '../system/environment.ts';
import { messageOf } from '../system/errors.ts';
import { writeJson } from '../system/files.ts';
import type { Lock } from '../system/lock.ts';
import { startHeartbeat } from '../system/process/liveness.ts';
import { markOf, stopMarked } from '../system/process/process-tree.ts';
import type { Progress } from '../system/progress.ts';
import { Redactor } from '../system/redactor.ts';
import { removeTree } from '../system/remove.ts';
import { type Facts, workSchema } from '../verdict/facts.ts';
import { judge } from '../verdict/judge.ts';
import { Refusal } from '../verdict/reasons.ts';
import type { Verdict } from '../verdict/schema.ts';
import { workerLayout } from '../worker/layout.ts';
import { type Checkpoint, checkpointFile, writeCheckpoint } from './checkpoint.ts';
import { FILES, writeVerdict } from './run-folder.ts';

/** After this, and at once for a large repository, the trees go on being removed without us. */
const REMOVAL_PATIENCE_MS = 300;

const UNSAVED = 'The verdict could not be written. Free some disk space, then run "codex-verdict recover".';

export const storeDirOf = (scratch: string): string => path.join(scratch, 'store.git');

export interface Surroundings {
  env: NodeJS.ProcessEnv;
  signal: AbortSignal;
  progress: Progress;
}

/** The one writer of a run's folder: holds the facts, keeps the verdict current, and cleans up. */
export class ActiveRun {
  readonly scratch: string;
  readonly mark: string;
  /** What every child inherits. */
  readonly env: Environment;
  readonly redactor: Redactor;
  readonly progress: Progress;
  /** Fires on cancel, and when the run ends for any reason, so that no step outlives it. */
  readonly signal: AbortSignal;
  readonly locks: Lock[] = [];
  verdict: Verdict;
  checkpoint: Checkpoint | null = null;
  private readonly ending = new AbortController();
  private readonly steps: Promise<unknown>[] = [];
  private stopHeartbeat = () => {};

  constructor(
    readonly registry: Registry,
    readonly record: RunRecord,
    readonly settings: Settings,
    public facts: Facts,
    readonly around: Surroundings,
  ) {
    this.scratch = registry.path('trees', record.id);
    this.mark = markOf(record.id);
    const credentials = [settings.openaiApiKey, settings.token ?? around.env.GITHUB_TOKEN].flatMap(
      (given) => given ?? [],
    );
    this.env = { ...childEnvironment(around.env, credentials), ...resolveVariables(settings.env, around.env) };
    const redactor = new Redactor(knownSecrets(settings, around.env));
    this.redactor = redactor;
    this.signal = AbortSignal.any([around.signal, this.ending.signal]);
    this.progress = {
      step: (name, detail) => around.progress.step(name, detail && redactor.text(detail)),
      info: (text) => around.progress.info(redactor.text(text)),
      warn: (text) => around.progress.warn(redactor.text(text)),
    };
    this.verdict = this.judged();
  }

  get out(): string {
    return this.record.out;
  }

  register(): void {
    this.stopHeartbeat();
    this.registry.write('active', { ...this.record, run: this.verdict.run });
    this.stopHeartbeat = startHeartbeat(this.registry.recordFile('active', this.record.id));
  }

  /** Records new facts, and rewrites the verdict from all that is known. */
  update(facts: Partial<Facts>): void {
    this.facts = { ...this.facts, ...facts };
    this.verdict = this.judged();
    if (this.facts.base.sha) {
      const work = this.redactor.data(workSchema.parse(this.facts));
      writeJson(path.join(this.out, FILES.work), work);
    }
    writeVerdict(this.out, this.verdict);
    const { report, fileClaims } = this.facts.testimony;
    if (this.facts.capture)
      writeJson(path.join(this.out, FILES.claims), this.redactor.data({ report, claims: fileClaims }));
  }

  saveCheckpoint(checkpoint: Checkpoint): void {
    writeCheckpoint(this.scratch, checkpoint);
    this.checkpoint = checkpoint;
  }

  /** For a step that runs beside others: the run does not clean up under it. */
  track<T>(step: Promise<T>): Promise<T> {
    this.steps.push(step.catch(() => {}));
    return step;
  }

  /** Runs the stages. However they end, the verdict is written and nothing is left running. */
  async conduct(stages: () => Promise<{ final: boolean }>, { awaitRemoval }: { awaitRemoval: boolean }): Promise<void> {
    let last: Partial<Facts>;
    let diskFull = false;
    try {
      last = await stages();
    } catch (error) {
      diskFull =
        !(error instanceof Refusal) && (saysDiskFull(messageOf(error)) || [this.scratch, this.out].some(isDiskFull));
      last = { final: true, ...this.explain(error, diskFull) };
    }
    this.ending.abort();
    const run = { ...this.facts.run, finishedAt: last.final ? new Date().toISOString() : null };
    const saved = this.attempt(() => this.update({ ...last, run }));
    if (!saved) {
      this.facts = { ...this.facts, stops: [{ code: 'internal', message: UNSAVED }] };
      this.verdict = this.judged();
    }
    await Promise.all([stopMarked(this.mark, 0), ...this.steps]);

    const uncaptured =
      Boolean(this.checkpoint?.turn) &&
      existsSync(workerLayout({ scratch: this.scratch, out: this.out, worker: 1 }).tree);
    const unchecked = diskFull && this.facts.capture?.patch;
    if (uncaptured) {
      this.progress.warn(`The work is still in ${this.scratch}. Mend the fault, then run "codex-verdict recover".`);
    } else if (unchecked) {
      this.progress.warn('The patch is saved. Free some disk space, then run "codex-verdict recover" to check it.');
    } else if (saved) {
      this.attempt(() => rmSync(checkpointFile(this.scratch), { force: true }));
      if (existsSync(this.scratch)) await removeTree(this.scratch, awaitRemoval ? undefined : REMOVAL_PATIENCE_MS);
      const { run, outcome, final } = this.verdict;
      this.attempt(() => this.registry.write('finished', { ...this.record, run, outcome: final ? outcome : null }));
    }
    this.stopHeartbeat();
    for (const lock of this.locks) lock.release();
  }

  private judged(): Verdict {
    return this.redactor.data(judge(this.facts));
  }

  private explain(error: unknown, diskFull: boolean): Partial<Facts> {
    const lostWork = Boolean(this.checkpoint?.turn);
    if (this.around.signal.aborted && !lostWork) return { cancelled: true };
    if (error instanceof Refusal) return { stops: error.reasons };
    return {
      stops: [
        {
          code: 'internal',
          message: `${messageOf(error).replace(/\.?$/, '.')}${diskFull ? ' Free some disk space.' : ''}`,
        },
      ],
    };
  }

  private attempt(action: () => void): boolean {
    try {
      action();
      return true;
    } catch (error) {
      this.progress.warn(`Could not write the run's files: ${messageOf(error)}`);
      return false;
    }
  }
}
