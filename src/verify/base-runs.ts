import { copyLog } from '../commands/command.ts';
import { takeLogOf } from '../commands/setup.ts';
import { treeCommands } from '../settings/command-lines.ts';
import { casesOf, isRed } from '../verdict/evidence/runs.ts';
import type { CheckRun } from '../verdict/reading.ts';
import type { Round } from './baseline.ts';
import { keepBaseline, keptBaseline } from './kept-baseline.ts';
import type { Lab } from './lab.ts';

const withoutNumbers = (text: string): string => text.replace(/\d+/g, '');

/** By the names of its failures or, where it has none, by its last words. */
function failureOf(run: CheckRun): string {
  const names = casesOf(run, 'failed').map(({ id }) => withoutNumbers(id));
  return JSON.stringify([run.exitCode, run.reading ? names.sort() : withoutNumbers(run.tail)]);
}

/** The checks on the base, which every candidate of a run is compared with. */
export class BaseRuns {
  /** Undefined until the base has been measured. */
  first: Round | undefined;
  /** `first` is an earlier run's. It is green, and may only speak for a patch that is green too. */
  isKept = false;
  private readonly again: (CheckRun | null)[] = [];
  /** A check with `paths` waits until a patch needs it. */
  private readonly wanted: Set<number>;

  /** With `isPrivate`, no other run learns of these runs, or lends its own. */
  constructor(
    private readonly lab: Lab,
    private readonly isPrivate: boolean,
  ) {
    const { verify, verifyPaths } = lab.context.settings;
    this.wanted = new Set([...verify.entries()].flatMap(([index, command]) => (verifyPaths.has(command) ? [] : index)));
  }

  /** A check's first run and, when that was red, its confirmation. */
  runsOf(index: number): CheckRun[] {
    return [this.first?.runs[index], this.again[index]].filter((run) => run != null);
  }

  /** The red checks that have not been seen red a second time. */
  get unconfirmed(): number[] {
    return [...(this.first?.runs.entries() ?? [])].flatMap(([index, run]) =>
      run && isRed(run) && !this.again[index] ? index : [],
    );
  }

  /** These checks and those before them, since a later check may need what an earlier one builds. */
  upTo(indexes: number[]): number[] {
    return [...this.wanted].filter((index) => index <= Math.max(...indexes)).sort((a, b) => a - b);
  }

  want(indexes: number[]): void {
    for (const index of indexes) this.wanted.add(index);
  }

  adopt(other: BaseRuns): void {
    [this.first, this.isKept] = [other.first, other.isKept];
    this.again.push(...other.again);
  }

  /** Every wanted check once. `afresh` takes nothing from an earlier run. */
  async measure({ afresh = false } = {}): Promise<Round> {
    const { lab, isPrivate } = this;
    if (afresh && this.isKept) [this.first, this.isKept] = [undefined, false];
    const lacking = [...this.wanted].filter((index) => !this.first?.runs[index]);
    if (this.first && (this.first.failure || lacking.length === 0)) return this.first;

    const kept = afresh || isPrivate || this.first ? null : await keptBaseline(lab, lacking);
    if (kept) {
      [this.first, this.isKept] = [kept, true];
      return kept;
    }
    const round = await this.runAlone('baseline', lacking, (run) => !isRed(run));
    const runs = lab.context.settings.verify.map((_, index) => this.first?.runs[index] ?? round.runs[index] ?? null);
    this.first = { ...round, runs };
    if (!isPrivate && !this.isKept) await keepBaseline(lab, this.first);
    return this.first;
  }

  /** A failure on the base must show twice before it excuses anything or counts as fixed. */
  async confirm(): Promise<void> {
    const { runs } = await this.measure();
    const red = this.unconfirmed.filter((index) => !runs[index]?.notFound);
    const isAlike = (run: CheckRun, index: number) => failureOf(run) === failureOf(runs[index] as CheckRun);
    if (red.length > 0) this.confirmWith(await this.runAlone('confirmation', red, isAlike), red);
  }

  confirmWith({ runs }: Round, indexes: number[]): void {
    for (const index of indexes) this.again[index] = runs[index] ?? null;
  }

  async changedBySetup(): Promise<string[]> {
    return this.first?.changedBySetup ?? (await this.run('setup', [])).changedBySetup ?? [];
  }

  /** Runs only these checks. Unless each goes as expected, they are run again behind those that may build for them. */
  private async runAlone(purpose: string, indexes: number[], isExpected: (run: CheckRun, index: number) => boolean) {
    const [alone, all] = [await this.run(purpose, indexes), this.upTo(indexes)];
    const isSound = all.length === indexes.length || alone.runs.every((run, index) => !run || isExpected(run, index));
    return isSound ? alone : this.run(purpose, all);
  }

  /** Once for all the runs of a job that would measure the same. */
  private async run(purpose: string, indexes: number[]): Promise<Round> {
    const { lab } = this;
    const { settings, base, out, job, env, setupEnv, verifyEnv, signal } = lab.context;
    const run = () => lab.run({ name: 'base', on: 'base' }, lab.commands(indexes));
    if (this.isPrivate) return run();
    const { verify, workingDirectory, testReport, verifyTimeout } = settings;
    const commands = [verify, indexes, treeCommands(settings), workingDirectory, testReport, verifyTimeout];
    const key = [purpose, lab.checkTree.sandboxed, base, commands, env, setupEnv, verifyEnv];
    const shared = await job.once(key, signal, async () => ({ out, round: await run() }));
    await takeLogOf(shared.round.failure, lab.context);
    for (const run of shared.round.runs) if (run) await copyLog(run.log, shared.out, out);
    return shared.round;
  }
}
