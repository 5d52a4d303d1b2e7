import type { RunContext } from '../../commands/context.ts';
import { type Comparison, compareChecks } from '../../verdict/evidence/compare.ts';
import { type CheckEvidence, noRuns, type Runs } from '../../verdict/measurements.ts';
import type { CheckRun } from '../../verdict/reading.ts';
import type { FileChange } from '../../verdict/schema.ts';
import { withEntries } from '../../workspace/changes.ts';
import type { Round } from '../baseline.ts';
import type { CheckTree } from '../check-tree.ts';
import type { Entries } from '../edits/changed-files.ts';
import type { SplitPatch } from '../edits/split-patch.ts';
import { type RoundRequest, runRound } from '../round.ts';

export interface Experiment {
  /** For logs and progress. */
  name: string;
  /** Where its runs are kept. */
  keep: keyof Runs;
  /** Its tree is one of these, with `entries` laid over it. */
  on: 'base' | 'patch';
  entries?: Entries;
  /** The checks whose run can change the verdict. */
  wanted(check: Comparison): boolean;
  /** Once this holds for one check, the rest need not run. */
  enough?(check: Comparison): boolean;
}

export interface Patch {
  tree: string;
  files: FileChange[];
  parts: SplitPatch;
}

/** One patch under verification, and the runs that have been made of it. */
export class Trial {
  readonly checks: CheckEvidence[];
  private readonly commits = new Map<string, Promise<string>>();

  constructor(
    readonly context: RunContext,
    private readonly checkTree: CheckTree,
    readonly patch: Patch,
    base: CheckRun[][],
  ) {
    this.checks = context.settings.verify.map((command, index) => ({
      command,
      use: patch.parts.roles[index]?.use ?? 'runs-code',
      base: base[index] ?? [],
      ...noRuns(),
    }));
  }

  compare(): Comparison[] {
    return compareChecks(this.checks, this.patch.files, this.patch.parts.read.edits);
  }

  /** Every check on the patched tree. */
  async runPatched(afterSetup: RoundRequest['afterSetup']): Promise<Round> {
    const request = {
      commit: await this.commitOf('patch', []),
      name: 'patched',
      indexes: [...this.checks.keys()],
      afterSetup,
    };
    const round = await runRound(this.context, this.checkTree, request);
    for (const [index, run] of round.runs.entries()) this.checks[index]?.tries.push(run);
    return round;
  }

  /** Null when no check is wanted. Otherwise gives the checks that were, and any failure of setup. */
  async run({ name, keep, on, entries = [], wanted, enough }: Experiment) {
    const picked = this.compare().map(wanted);
    const last = picked.lastIndexOf(true);
    if (last < 0) return null;
    const { roles } = this.patch.parts;
    const { failure } = await runRound(this.context, this.checkTree, {
      commit: await this.commitOf(on, entries),
      name,
      indexes: [...picked.keys()].filter((index) => picked[index] || (index < last && roles[index]?.mayBuild)),
      afterCheck: (run, index) => {
        if (!picked[index]) return false;
        this.checks[index]?.[keep].push(run);
        return enough !== undefined && this.compare().some(enough);
      },
    });
    return { failure, picked: this.checks.filter((_, index) => picked[index]) };
  }

  /** Checks see the work as CI would: committed, in a clean tree. */
  private async commitOf(on: Experiment['on'], entries: Entries): Promise<string> {
    const { store, base } = this.context;
    if (on === 'base' && entries.length === 0) return base;
    const tree = await withEntries(store, on === 'base' ? base : this.patch.tree, entries);
    const commit = this.commits.get(tree) ?? store.commit(tree, [base], 'The work under verification');
    this.commits.set(tree, commit);
    return commit;
  }
}
