import { copyFile, mkdir } from 'node:fs/promises';
import path from 'node:path';
import type { RunContext } from '../commands/context.ts';
import { refuseBrokenSetup } from '../commands/setup.ts';
import { matchGlobs } from '../settings/globs.ts';
import { type Comparison, compareChecks } from '../verdict/evidence/compare.ts';
import { isRed, ranNoTests } from '../verdict/evidence/runs.ts';
import { type CheckEvidence, type Measurements, NOTHING_MEASURED } from '../verdict/measurements.ts';
import type { CheckRun } from '../verdict/reading.ts';
import { type Change, describeChange, withEntries } from '../workspace/changes.ts';
import { type Round, refuseMissingChecks } from './baseline.ts';
import type { CheckTree } from './check-tree.ts';
import { type Dissection, dissect } from './edits/edits.ts';
import { runCheck } from './run-check.ts';

type Slot = Exclude<keyof CheckEvidence, 'command' | 'use' | 'base'>;

/** One patch under verification. */
interface Case {
  tree: string;
  parts: Dissection;
  checks: CheckEvidence[];
  compare(): Comparison[];
}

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
    const key = [base, s.verify, s.setup, s.workingDirectory, s.testReport, s.verifyTimeout, env, setupEnv, verifyEnv];
    const shared = await job.once(['baseline', this.checkTree.sandboxed, ...key], this.context.signal, async () => ({
      out,
      round: await this.round(base, 'base', s.verify.length),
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

  async verify(tree: string, changes: Change[]): Promise<Measurements> {
    const { settings } = this.context;
    if (settings.verify.length === 0) return NOTHING_MEASURED;
    const [parts, commit] = await Promise.all([dissect(this.context, tree, changes), this.commitOf(tree)]);
    const checks = settings.verify.map((command, index): CheckEvidence => {
      return {
        command,
        use: parts.uses[index] ?? 'runs-code',
        base: this.base[index] ?? [],
        tries: [],
        oldChecks: [],
        oldTests: [],
        newTestsOnOldCode: [],
      };
    });
    const files = changes.map(describeChange);
    const patch: Case = { tree, parts, checks, compare: () => compareChecks(checks, files, parts.edits) };

    // The base goes first where it can, before any of the worker's code has run.
    if (settings.baseline === 'before') await this.confirmBase();
    let changedByChecks: string[] = [];
    const first = await this.round(commit, 'patched', checks.length, (changed) => (changedByChecks = changed));
    for (const [index, run] of first.runs.entries()) checks[index]?.tries.push(run);
    if (settings.baseline === 'on-failure' && (first.failure || first.runs.some(isRed))) await this.confirmBase();

    // Without a baseline before the worker, this is the first sight of a fault that is not the patch's.
    if (first.failure) refuseBrokenSetup(this.baseRound?.failure ?? null, settings);
    refuseMissingChecks(
      first.runs.map((run, index) => (run.notFound ? this.base[index]?.[0] : undefined)),
      settings,
    );
    if (!first.failure) {
      await this.retryNewFailures(patch, commit);
      await this.runOldChecks(patch);
      await this.runNewTestsOnOldCode(patch);
    }
    await this.checkTree.leave();
    return {
      setupFailure: first.failure?.message ?? null,
      checks,
      edits: parts.edits,
      allowedText: parts.allowedText,
      changedByChecks,
    };
  }

  /** A failure on the base must show twice before it excuses anything or counts as fixed. */
  private async confirmBase(): Promise<void> {
    const { runs } = await this.baseline();
    if (this.confirmed) return;
    const red = runs.map((run) => isRed(run) && !run.notFound);
    const again = await this.round(this.context.base, 'base', red.lastIndexOf(true) + 1);
    for (const [index, run] of again.runs.entries()) if (red[index]) this.base[index]?.push(run);
    this.confirmed = true;
  }

  private async retryNewFailures(patch: Case, commit: string): Promise<void> {
    for (let retry = 0; retry < this.context.settings.flakyRetries; retry++) {
      await this.record(
        patch,
        'tries',
        'retry',
        commit,
        ({ result, last }) => result === 'failed' && !last.timedOut && !last.notFound,
      );
    }
  }

  /** The base's tests and gate on the new code, for each check that the patch might have bent. */
  private async runOldChecks(patch: Case): Promise<void> {
    const { edits, oldTests, oldGate } = patch.parts;
    if (edits.length === 0) return;
    const { store, settings } = this.context;
    // New test files matter only where an old test turned green, which they could have arranged.
    const onlyNewTests = edits.every(({ kind, effect }) => kind === 'tests' && effect === 'new-file');
    const looksGood = ({ result, evidence, old, preexisting }: Comparison) =>
      !['failed', 'unreadable'].includes(result) &&
      !evidence.base[0]?.notFound &&
      (!onlyNewTests || old.length > preexisting.length);
    if (!patch.compare().some(looksGood)) return;
    const isBent = ({ bends }: Comparison) => bends.length > 0;
    const unedited = await this.commitOf(await withEntries(store, patch.tree, [...oldTests, ...oldGate]));
    await this.record(patch, 'oldChecks', 'old-checks', unedited, looksGood);
    for (let retry = 0; retry < settings.flakyRetries; retry++) {
      await this.record(patch, 'oldChecks', 'old-checks', unedited, isBent);
    }
    if (new Set(edits.map(({ kind }) => kind)).size > 1 && patch.compare().some(isBent)) {
      await this.record(
        patch,
        'oldTests',
        'old-tests',
        await this.commitOf(await withEntries(store, patch.tree, oldTests)),
        isBent,
      );
    }
  }

  /** Only when nothing else shows a fix, and the work could still pass. */
  private async runNewTestsOnOldCode(patch: Case): Promise<void> {
    const settled = ({ fixed, result, bends }: Comparison) =>
      fixed.length > 0 || result === 'failed' || bends.length > 0;
    if (patch.parts.newTests.length === 0 || patch.compare().some(settled)) return;
    const commit = await this.commitOf(await withEntries(this.context.store, this.context.base, patch.parts.newTests));
    const named = patch.compare().some(({ last }) => last.reading?.counts);
    await this.record(
      patch,
      'newTestsOnOldCode',
      'new-tests',
      commit,
      ({ result, last }) => result !== 'unreadable' && !ranNoTests(last) && (!named || Boolean(last.reading?.counts)),
    );
  }

  /** Adds a run on `commit` to each check that `wanted` picks. */
  private async record(patch: Case, slot: Slot, name: string, commit: string, wanted: (check: Comparison) => boolean) {
    const picked = patch.compare().map(wanted);
    const { runs, failure } = await this.round(commit, name, picked.lastIndexOf(true) + 1);
    for (const [index, check] of patch.checks.entries()) {
      // The base's checks were not shown to pass if their setup fails.
      const run = runs[index] ?? (failure && slot.startsWith('old') ? unrun(failure.message) : undefined);
      if (run && picked[index]) check[slot].push(run);
    }
  }

  /** A fresh tree and its first `count` checks: a later check may need what an earlier one builds. */
  private async round(
    commit: string,
    name: string,
    count: number,
    onChanged?: (paths: string[]) => void,
  ): Promise<Round> {
    if (count === 0) return { failure: null, runs: [] };
    const { context, checkTree } = this;
    const { shell, failure } = await checkTree.switchTo(commit, name);
    if (failure) return { failure, runs: [] };
    const bySetup = new Set(onChanged && checkTree.mayDifferAfterSetup ? await checkTree.changedFiles() : []);
    const runs: CheckRun[] = [];
    for (let index = 0; index < count; index++) {
      runs.push(await runCheck(context, { tree: checkTree.tree, shell, commit, index, name }));
    }
    if (onChanged) {
      const litter = matchGlobs([...context.settings.testReport, ...context.settings.excludePaths]);
      onChanged((await checkTree.changedFiles()).filter((file) => !bySetup.has(file) && !litter(file)));
    }
    return { failure, runs };
  }

  /** Checks see the work as CI would: committed, in a clean tree. */
  private commitOf(tree: string): Promise<string> {
    return this.context.store.commit(tree, [this.context.base], 'The work under verification');
  }
}

function unrun(tail: string): CheckRun {
  return { exitCode: 1, timedOut: false, durationMs: 0, log: '', tail, reading: null, cutShort: null, notFound: null };
}
