import { existsSync, mkdirSync, renameSync } from 'node:fs';
import path from 'node:path';
import { ownTaskCaches, privateCaches } from '../commands/caches.ts';
import { locatedEnv } from '../commands/command.ts';
import type { RunContext } from '../commands/context.ts';
import { refuseBrokenSetup, runSetup } from '../commands/setup.ts';
import type { Environment } from '../system/environment.ts';
import { stopMarked } from '../system/process/process-tree.ts';
import { recordStartingPoint, type StartingPoint } from '../workspace/capture/starting-point.ts';
import { type CheckoutOptions, checkOut } from '../workspace/checkout.ts';
import { Tree } from '../workspace/tree.ts';
import { isSandboxed } from './agent.ts';
import { workerLayout } from './layout.ts';

/** The worker's git worktree, of a private repository. */
export class Worktree {
  readonly tree: Tree;
  readonly layout: ReturnType<typeof workerLayout>;
  private readonly mark: string;

  constructor(private readonly context: RunContext) {
    this.layout = workerLayout(context);
    this.tree = new Tree(context.store, this.layout.tree, this.layout.name);
    this.mark = `${context.mark}WORKTREE${context.worker}_`;
  }

  checkOut(how: Pick<CheckoutOptions, 'pristine' | 'inBackground'>): Promise<void> {
    const { base: commit, refs, signal } = this.context;
    return checkOut(this.tree, { ...how, commit, refs, signal, repository: this.layout.repository });
  }

  /** Runs setup, and gives the worker's environment and what it will find. */
  async setUp(): Promise<{ env: Environment; start: StartingPoint }> {
    const { context, tree, layout } = this;
    const { settings } = context;
    const shell = { root: tree.dir, env: { ...context.env, ...ownTaskCaches(layout.cache) }, mark: this.mark };
    const { env, failure } = await runSetup(context, shell, {
      commands: settings.setup,
      name: layout.name,
      filesDir: layout.dir,
    });
    refuseBrokenSetup(failure, settings);

    const temp = path.join(layout.cache, 'tmp');
    mkdirSync(temp, { recursive: true });
    const caches = isSandboxed(settings) ? privateCaches(layout.cache, env) : { TMPDIR: temp };
    return {
      env: locatedEnv({ ...env, ...caches }, tree.dir, path.join(tree.dir, settings.workingDirectory)),
      start: await recordStartingPoint(tree, context.base, { ...settings, setupRan: settings.setup.length > 0 }),
    };
  }

  /** So that no link or absolute path in the patch can lead a check to the worker's files. */
  async setAside(): Promise<void> {
    if (this.context.settings.setup.length > 0) await stopMarked(this.mark, 1000);
    if (existsSync(this.layout.dir)) renameSync(this.layout.dir, this.layout.aside);
  }

  bringBack(): void {
    renameSync(this.layout.aside, this.layout.dir);
  }
}
