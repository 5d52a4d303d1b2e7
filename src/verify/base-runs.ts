import { copyFile, mkdir } from 'node:fs/promises';
import path from 'node:path';
import { treeCommands } from '../settings/command-lines.ts';
import { isRed } from '../verdict/evidence/runs.ts';
import type { RunsByCheck } from '../verdict/measurements.ts';
import type { Round } from './baseline.ts';
import type { Lab } from './lab.ts';

/** The checks on the base, which every candidate of a run is compared with. */
export class BaseRuns {
  /** Undefined until the base has been measured. */
  first: Round | undefined;
  confirmation: Round | undefined;

  constructor(private readonly lab: Lab) {}

  /** Each check's first run and, when that was red, its confirmation. */
  get runs(): RunsByCheck {
    return (this.first?.runs ?? []).map((run, index) => {
      const again = isRed(run) && !run.notFound && this.confirmation?.runs[index];
      return again ? [run, again] : [run];
    });
  }

  adopt(other: BaseRuns | undefined): void {
    [this.first, this.confirmation] = [other?.first, other?.confirmation];
  }

  /** The first round. */
  async measure(): Promise<Round> {
    this.first ??= await this.shared('baseline', this.lab.context.settings.verify.length);
    return this.first;
  }

  /** A failure on the base must show twice before it excuses anything or counts as fixed. */
  async confirm(): Promise<void> {
    const { runs } = await this.measure();
    const count = runs.findLastIndex((run) => isRed(run) && !run.notFound) + 1;
    if (count > 0) this.confirmation ??= await this.run(count);
  }

  async changedBySetup(): Promise<string[]> {
    return this.first?.changedBySetup ?? (await this.run(0)).changedBySetup ?? [];
  }

  /** The first `count` checks, since a later check may need what an earlier one builds. */
  private run(count: number): Promise<Round> {
    const commands = [...this.lab.context.settings.verify.entries()].slice(0, count);
    return this.lab.run({ name: 'base', on: 'base' }, commands);
  }

  /** Runs once for all the runs of a job that would measure the same. */
  private async shared(purpose: string, count: number): Promise<Round> {
    const { context, checkTree } = this.lab;
    const { settings, base, out, job, env, setupEnv, verifyEnv, signal } = context;
    const { verify, workingDirectory, testReport, verifyTimeout } = settings;
    const commands = [verify, treeCommands(settings), workingDirectory, testReport, verifyTimeout];
    const key = [purpose, checkTree.sandboxed, base, commands, env, setupEnv, verifyEnv];
    const shared = await job.once(key, signal, async () => ({ out, round: await this.run(count) }));
    for (const { log } of shared.out === out ? [] : shared.round.runs) {
      await mkdir(path.dirname(path.join(out, log)), { recursive: true });
      await copyFile(path.join(shared.out, log), path.join(out, log)).catch(() => {});
    }
    return shared.round;
  }
}
