import pLimit from 'p-limit';
import { withCheckSlot } from '../commands/check-slot.ts';
import type { Shell } from '../commands/command.ts';
import type { RunContext } from '../commands/context.ts';
import { preparesTree } from '../settings/command-lines.ts';
import { matchScope } from '../settings/globs.ts';
import type { Comparison } from '../verdict/evidence/compare.ts';
import type { RunsByCheck } from '../verdict/measurements.ts';
import type { CheckRun } from '../verdict/reading.ts';
import { shownPath, withEntries } from '../workspace/changes.ts';
import { BaseRuns } from './base-runs.ts';
import type { Round } from './baseline.ts';
import type { CheckTree } from './check-tree.ts';
import type { Entries, Patch } from './edits/changed-files.ts';
import { splitPatch } from './edits/split-patch.ts';
import { runCheck } from './run-check.ts';

/** A tree to run commands in. */
export interface Scenario {
  /** For logs and progress. */
  name: string;
  on: 'base' | Pick<Patch, 'tree'>;
  /** Laid over that. */
  entries?: Entries;
  afterSetup?(shell: Shell): Promise<void>;
}

/** A command, and its number in the names of logs, from 0. */
type NumberedCommand = [index: number, command: string];

export interface Experiment extends Pick<Scenario, 'name' | 'entries'> {
  /** By default the patched tree. */
  on?: 'base';
  /** The checks whose run can change the verdict. */
  checks: Comparison[];
  /** Once this holds for one run, the rest need not run. */
  enough?(run: CheckRun, check: Comparison): boolean;
}

/** Runs commands in the clean clone, for every probe. What a run means is the probe's business. */
export class Lab {
  readonly base: BaseRuns;
  private readonly made = new Map<string, Promise<unknown>>();
  private readonly inTurn = pLimit(1);

  /** `overlay` writes files that no commit may hold into each tree, after its setup. Such a lab shares nothing. */
  constructor(
    readonly context: RunContext,
    readonly checkTree: CheckTree,
    private readonly overlay?: (dir: string) => Promise<void>,
  ) {
    this.base = new BaseRuns(this, overlay !== undefined);
  }

  /** Has the clean clone to itself, in one of the machine's slots for checks. */
  use<T>(work: () => Promise<T>): Promise<T> {
    return this.inTurn(() => withCheckSlot(this.context, () => work().finally(() => this.checkTree.leave())));
  }

  /** Makes each thing of a tree once. */
  once<T>(what: string, tree: string, make: () => Promise<T>): Promise<T> {
    const key = `${what} of ${tree}`;
    if (!this.made.has(key)) this.made.set(key, make());
    return this.made.get(key) as Promise<T>;
  }

  partsOf(patch: Patch) {
    return this.once('parts', patch.tree, () => splitPatch(this.context, patch, this.checkTree));
  }

  /** The checks at these places of `verify`, or else those whose `paths` a patch touches. */
  commands(chosen: number[] | Patch): NumberedCommand[] {
    const { verify, verifyPaths } = this.context.settings;
    const isChosen = ([index, command]: NumberedCommand) => {
      if (Array.isArray(chosen)) return chosen.includes(index);
      const matches = matchScope(verifyPaths.get(command) ?? []);
      return chosen.files.some(({ path, from = path }) => matches(path) || matches(from));
    };
    return [...verify.entries()].filter(isChosen);
  }

  /** Sets up a fresh tree and runs the commands in order, until `enough` says so. */
  async run(
    scenario: Scenario,
    commands: NumberedCommand[],
    enough?: (run: CheckRun, index: number) => boolean,
  ): Promise<Round> {
    const { context, checkTree } = this;
    const { name } = scenario;
    const commit = await this.commitOf(scenario);
    const { shell, failure } = await checkTree.switchTo(commit, name);
    if (failure) return { failure, runs: [] };
    const runs: Round['runs'] = Array.from({ length: (commands.at(-1)?.[0] ?? -1) + 1 }, () => null);
    const changedBySetup = preparesTree(context.settings)
      ? (await checkTree.tree.list('--modified')).map(shownPath)
      : [];
    await this.overlay?.(checkTree.tree.dir);
    await scenario.afterSetup?.(shell);
    for (const [index, command] of commands) {
      const run = await runCheck(context, { tree: checkTree.tree, shell, commit, name }, index, command);
      runs[index] = run;
      if (enough?.(run, index)) break;
    }
    return { failure, runs, changedBySetup };
  }

  /** Runs some checks in another tree, after any earlier check that may build something for them. */
  async experiment(patch: Patch, experiment: Experiment): Promise<{ failure: Round['failure']; runs: RunsByCheck }> {
    const { checks, enough } = experiment;
    const { verify } = this.context.settings;
    const runs: RunsByCheck = verify.map(() => []);
    const last = checks.at(-1)?.index;
    if (last === undefined) return { failure: null, runs };
    const { roles } = await this.partsOf(patch);
    const checkAt = (index: number) => checks.find((check) => check.index === index);
    const commands = this.commands(patch).filter(
      ([index]) => checkAt(index) || (index < last && roles[index]?.mayBuild),
    );
    const { failure } = await this.run({ on: patch, ...experiment }, commands, (run, index) => {
      const check = checkAt(index);
      if (check) runs[index]?.push(run);
      return Boolean(check && enough?.(run, check));
    });
    return { failure, runs };
  }

  /** Checks see the work as CI would: committed, in a clean tree. */
  private async commitOf({ on, entries = [] }: Scenario): Promise<string> {
    const { store, base } = this.context;
    if (on === 'base' && entries.length === 0) return base;
    const tree = await withEntries(store, on === 'base' ? base : on.tree, entries);
    return this.once('commit', tree, () => store.commit(tree, [base], 'The work under verification'));
  }
}
