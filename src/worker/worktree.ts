import { existsSync, mkdirSync, renameSync } from 'node:fs';
import path from 'node:path';
import { ownTaskCaches } from '../commands/caches.ts';
import { withCheckSlot } from '../commands/check-slot.ts';
import type { RunContext } from '../commands/context.ts';
import { doubtOutsideInstalls, Installer } from '../commands/install/installer.ts';
import { prepareTree } from '../commands/prepare.ts';
import type { Confine } from '../commands/sandbox.ts';
import { refuseBrokenSetup, type SetupResult } from '../commands/setup.ts';
import { removeSetupSecrets } from '../commands/setup-secrets.ts';
import { treeEnv } from '../commands/tree-env.ts';
import { preparesTree } from '../settings/command-lines.ts';
import type { Environment } from '../system/environment.ts';
import { moveInto } from '../system/move.ts';
import { leftRunning, stopMarked } from '../system/process/process-tree.ts';
import { removeTree } from '../system/remove.ts';
import { recordStartingPoint, type StartingPoint } from '../workspace/capture/starting-point.ts';
import { type CheckoutOptions, checkOut, discard, worktreeGitDir } from '../workspace/checkout.ts';
import { Tree } from '../workspace/tree.ts';
import { isSandboxed } from './agent.ts';
import { withHarmlessExports, workerEnvironment } from './environment.ts';
import { workerLayout } from './layout.ts';

/** For a worktree that begins with earlier work, whose install and setup are no more trusted than a patch's. */
interface EarlierWork {
  /** The commit without that work. */
  base: string;
  confine: Confine | null;
}

/** The worker's git worktree, of a private repository. */
export class Worktree {
  readonly tree: Tree;
  readonly layout: ReturnType<typeof workerLayout>;
  private readonly mark: string;
  private readonly builds: string;
  private env: Environment = {};
  private hasServers = false;

  constructor(
    private readonly context: RunContext,
    private readonly earlier?: EarlierWork,
  ) {
    this.layout = workerLayout(context);
    this.tree = new Tree(context.store, this.layout.tree, this.layout.name);
    this.mark = `${context.mark}WORKTREE${context.worker}_`;
    this.builds = path.join(this.layout.cache, 'builds');
  }

  checkOut(how: Pick<CheckoutOptions, 'pristine' | 'inBackground'>): Promise<void> {
    const { base: commit, refs, signal } = this.context;
    return checkOut(this.tree, { ...how, commit, refs, signal, repository: this.layout.repository });
  }

  /** Runs install and setup, and gives the worker's environment and what it will find. */
  async setUp(): Promise<{ env: Environment; start: StartingPoint }> {
    const { settings, base, progress } = this.context;
    // Candidates are all set up before any begins, so one cannot wait for another's port.
    const { env, failure } = await this.prepare(this.tree, { inTurn: settings.candidates === 1 });
    // Earlier work may be what the worker has to mend.
    if (!this.earlier) refuseBrokenSetup(failure, settings);
    else if (failure) progress.warn(`With the earlier work, ${failure.message}`);
    const setupRan = preparesTree(settings);
    this.hasServers = setupRan && settings.attempts > 1 && (await leftRunning(this.mark));
    this.env = await this.forWorker(env);
    return { env: this.env, start: await recordStartingPoint(this.tree, base, { ...settings, setupRan }) };
  }

  async stopServers(): Promise<void> {
    if (preparesTree(this.context.settings)) await stopMarked(this.mark, 1000);
    this.context.job.workerMarks.delete(this.mark);
  }

  /** So that no link or absolute path in the patch leads a check to the worker's files, and no server answers one. */
  async setAside(): Promise<void> {
    const { context, layout } = this;
    await this.stopServers();
    if (!isSandboxed(context.settings) || context.writable.length > 0) await doubtOutsideInstalls(context);
    if (!existsSync(layout.tree)) return;
    renameSync(layout.dir, layout.aside);
    // The other workers' sandboxes hide this folder, and fail to start if it vanishes.
    if (context.settings.candidates > 1) mkdirSync(layout.dir);
  }

  /** Returns the tree to the worker, with the servers that setup started, and gives the environment for its turn. */
  async bringBack(): Promise<Environment> {
    if (this.hasServers) this.env = await this.forWorker(await this.restartServers());
    else renameSync(this.layout.aside, this.layout.dir);
    return this.env;
  }

  /** Setup must not run on the worker's files, so it runs on the base again and they are then moved in under it. */
  private async restartServers(): Promise<Environment> {
    const { context, layout } = this;
    const { store, base: commit, refs, signal, progress } = context;
    const fresh = new Tree(store, layout.tree, `${layout.name}-again`);
    let serverFiles = new Set<string>();
    try {
      await checkOut(fresh, { commit, refs, signal, repository: layout.repository });
      const { env, failure } = await this.prepare(fresh, { inTurn: true });
      if (failure) progress.warn(`The worker may lack its servers: ${failure.message}`);
      serverFiles = await serverFilesOf(fresh);
      return env;
    } finally {
      mkdirSync(layout.dir, { recursive: true });
      moveInto(layout.aside, layout.dir, (file, stats) => stats.isSocket() || serverFiles.has(file));
      await removeTree(layout.aside);
    }
  }

  /** Setup that is known to start a server takes its turn with checks, which may need the same port. */
  private prepare(tree: Tree, { inTurn }: { inTurn: boolean }): Promise<SetupResult> {
    const { context } = this;
    const work = () => this.installAndSetUp(tree);
    return inTurn && preparesTree(context.settings) && context.job.setupPorts.size > 0
      ? withCheckSlot(context, work)
      : work();
  }

  private async installAndSetUp(tree: Tree): Promise<SetupResult> {
    const { context, mark, builds, earlier } = this;
    const { base: commit, refs, signal } = context;
    const { name, dir, repository, cache } = this.layout;
    if (preparesTree(context.settings)) context.job.workerMarks.add(mark);
    const { shell, trustedEnv, failure } = await prepareTree(context, new Installer(context, tree.dir), {
      ...{ commit, name, dir, repository, base: commit, confine: null, ...earlier, isNew: true },
      shell: { root: tree.dir, env: { ...context.env, ...ownTaskCaches(cache) }, mark, builds },
      index: path.join(worktreeGitDir(repository), 'index'),
      async rewrite(wanted) {
        await Promise.all([discard(tree), removeTree(repository)]);
        await checkOut(tree, { commit: wanted, refs, signal, repository });
      },
    });
    const env = await removeSetupSecrets(context, { ...shell, cache, commit }, {});
    return { failure, env: shell.wrap ? withHarmlessExports(trustedEnv, env, [tree.dir, cache]) : env };
  }

  private forWorker(env: Environment): Promise<Environment> {
    const { context, tree, builds } = this;
    return treeEnv(context, { root: tree.dir, builds }, workerEnvironment(context, env));
  }
}

/** The ignored files in which running servers keep their state: a pid file, or the ignored folder that holds one. */
async function serverFilesOf(tree: Tree): Promise<Set<string>> {
  const ignored = ['--others', '--ignored', '--exclude-standard'];
  const folders = (await tree.list(...ignored, '--directory')).filter((raw) => raw.endsWith('/'));
  const pidFiles = await tree.list(...ignored, '--', '*.pid');
  const state = pidFiles.map((raw) => (folders.some((folder) => raw.startsWith(folder)) ? path.dirname(raw) : raw));
  return new Set(state.map((raw) => path.join(path.basename(tree.dir), raw)));
}
