import { existsSync } from 'node:fs';
import { copyFile, mkdir } from 'node:fs/promises';
import path from 'node:path';
import type { RunContext } from '../commands/context.ts';
import { refuseBrokenSetup } from '../commands/setup.ts';
import { treeCommands } from '../settings/command-lines.ts';
import { matchGlobs } from '../settings/globs.ts';
import { isRed } from '../verdict/evidence/runs.ts';
import { type Measurements, NOTHING_MEASURED } from '../verdict/measurements.ts';
import type { CheckRun } from '../verdict/reading.ts';
import { type Change, describeChange } from '../workspace/changes.ts';
import { type Round, refuseMissingChecks } from './baseline.ts';
import type { CheckTree } from './check-tree.ts';
import { splitPatch } from './edits/split-patch.ts';
import { retryNewFailures, runBaseAgain } from './experiments/new-failures.ts';
import { runOldChecks, runUnsuppressed } from './experiments/old-checks.ts';
import { runNewTestsOnOldCode } from './experiments/proof.ts';
import { Trial } from './experiments/trial.ts';
import { runWrecked } from './experiments/wreck.ts';
import { runRound } from './round.ts';

/** Decides which runs a verdict needs, and makes them. What they mean is the judge's business. */
export class Verifier {
  private readonly base: CheckRun[][];
  private baseRound: Round | undefined;
  private confirmed = false;

  constructor(
    private readonly context: RunContext,
    readonly checkTree: CheckTree,
  ) {
    this.base = context.settings.verify.map(() => []);
  }

  /** The checks on the base, measured once for all the runs of a job that would measure the same. */
  async baseline(): Promise<Round> {
    if (this.baseRound) return this.baseRound;
    const { settings: s, base, out, job, env, setupEnv, verifyEnv } = this.context;
    const key = [
      base,
      s.verify,
      treeCommands(s),
      s.workingDirectory,
      s.testReport,
      s.verifyTimeout,
      env,
      setupEnv,
      verifyEnv,
    ];
    const shared = await job.once(['baseline', this.checkTree.sandboxed, ...key], this.context.signal, async () => ({
      out,
      round: await this.runBase(s.verify.length),
    }));
    for (const [index, run] of shared.round.runs.entries()) {
      this.base[index]?.push(run);
      if (shared.out === out) continue;
      await mkdir(path.dirname(path.join(out, run.log)), { recursive: true });
      await copyFile(path.join(shared.out, run.log), path.join(out, run.log)).catch(() => {});
    }
    this.baseRound = shared.round;
    return shared.round;
  }

  /** Takes the base's first round from another job. */
  adoptBaseline(round: Round): void {
    this.baseRound = round;
    for (const [index, run] of round.runs.entries()) this.base[index]?.push(run);
  }

  /** `ignored` are files of the worker's that git ignores, which may be work or only build output. */
  async verify(tree: string, changes: Change[], ignored: string[] = []): Promise<Measurements> {
    const { context, checkTree } = this;
    const { settings } = context;
    if (settings.verify.length === 0) return NOTHING_MEASURED;
    const parts = await splitPatch(context, tree, changes);
    const trial = new Trial(context, checkTree, { tree, files: changes.map(describeChange), parts }, this.base);

    // The base goes first where it can, before any of the worker's code has run.
    if (settings.baseline === 'before') await this.confirmBase();
    const baseIsOlder = this.baseRound !== undefined;
    const { failure, runs, env, changedByChecks } = await this.runPatched(trial);
    const madeByChecks = ignored.filter((file) => existsSync(path.join(checkTree.tree.dir, file)));
    if (settings.baseline === 'on-failure' && (failure || runs.some(isRed))) await this.confirmBase();

    // Without a baseline before the worker, this is the first sight of a fault that is not the patch's.
    if (failure) refuseBrokenSetup(this.baseRound?.failure ?? null, settings);
    refuseMissingChecks(
      runs.map((run, index) => (run.notFound ? this.base[index]?.[0] : undefined)),
      settings,
    );
    const measured: Measurements = {
      ...NOTHING_MEASURED,
      ...parts.read,
      checks: trial.checks,
      changedByChecks,
      madeByChecks,
    };
    if (failure) {
      measured.setupFailure = failure.message;
      if (baseIsOlder && !this.baseRound?.failure) {
        measured.baseSetupFailsNow = (await checkTree.switchTo(context.base, 'base-again')).failure !== null;
      }
    } else {
      await retryNewFailures(trial);
      if (baseIsOlder) await runBaseAgain(trial);
      await runOldChecks(trial);
      await runUnsuppressed(trial);
      await runNewTestsOnOldCode(trial);
      measured.wreck = await runWrecked(trial, env);
    }
    await checkTree.leave();
    return measured;
  }

  /** The first round with the patch, and the files that its checks wrote. */
  private async runPatched(trial: Trial) {
    const { checkTree, context } = this;
    let [env, bySetup] = [context.env, new Set<string>()];
    const attempt = () =>
      trial.runPatched(async (shell) => {
        env = { ...shell.env, ...context.verifyEnv };
        if (checkTree.mayDifferAfterSetup) bySetup = new Set(await checkTree.changedFiles());
      });
    let round = await attempt();
    // Setup often needs the network, so one failure says little about the patch.
    if (round.failure && !this.baseRound?.failure) round = await attempt();
    const litter = matchGlobs([...context.settings.testReport, ...context.settings.excludePaths]);
    const changed = round.failure ? [] : await checkTree.changedFiles();
    return { ...round, env, changedByChecks: changed.filter((file) => !bySetup.has(file) && !litter(file)) };
  }

  /** A failure on the base must show twice before it excuses anything or counts as fixed. */
  private async confirmBase(): Promise<void> {
    const { runs } = await this.baseline();
    if (this.confirmed) return;
    const red = runs.map((run) => isRed(run) && !run.notFound);
    const again = await this.runBase(red.lastIndexOf(true) + 1);
    for (const [index, run] of again.runs.entries()) if (red[index]) this.base[index]?.push(run);
    this.confirmed = true;
  }

  /** The first `count` checks, since a later check may need what an earlier one builds. */
  private runBase(count: number): Promise<Round> {
    const indexes = [...this.base.keys()].slice(0, count);
    return runRound(this.context, this.checkTree, { commit: this.context.base, name: 'base', indexes });
  }
}
