import { existsSync, rmSync } from 'node:fs';
import path from 'node:path';
import { NO_REPLAY, ownTaskCaches } from '../commands/caches.ts';
import type { Shell } from '../commands/command.ts';
import type { RunContext } from '../commands/context.ts';
import { Installer } from '../commands/install/installer.ts';
import { type Prepared, prepareTree, type Restrictions } from '../commands/prepare.ts';
import type { Confine } from '../commands/sandbox.ts';
import type { SetupResult } from '../commands/setup.ts';
import { removeSetupSecrets } from '../commands/setup-secrets.ts';
import { preparesTree } from '../settings/command-lines.ts';
import { portsOf } from '../system/process/ports.ts';
import { stopMarked } from '../system/process/process-tree.ts';
import { shownPath } from '../workspace/changes.ts';
import { checkOut, discard, moveFiles } from '../workspace/checkout.ts';
import { Tree } from '../workspace/tree.ts';
import { BuildState } from './build-state.ts';

/**
 * The clean clone in which checks run. The worker never has it. Each `switchTo` returns it to a commit's files with a
 * new `.git`, gives it the result of `install`, and runs setup again.
 */
export class CheckTree {
  readonly tree: Tree;
  private readonly cache: string;
  private readonly builds: string;
  private readonly mark: string;
  private readonly installer: Installer;
  private readonly buildState: BuildState;
  private pristine: Promise<string | undefined> | undefined;
  /** Nothing has run in it. */
  private isNew: boolean;
  private hasHeldPatch = false;

  /** With `confine`, all but the base's install runs in Codex's sandbox. */
  constructor(
    private readonly context: RunContext,
    private readonly confine: Confine | null,
    name = context.worker > 1 ? `check-${context.worker}` : 'check',
  ) {
    const dir = path.join(context.scratch, name);
    // It lies as deep as a worker's tree, so that one install can serve both.
    this.tree = new Tree(context.store, path.join(dir, 'tree'), name);
    this.isNew = !existsSync(this.tree.dir);
    this.cache = path.join(dir, 'cache');
    this.builds = path.join(this.cache, 'builds');
    this.mark = `${context.mark}CHECKS${context.worker}_`;
    this.installer = new Installer(context, this.tree.dir, path.join(dir, 'installed'));
    this.buildState = new BuildState(context, this.tree, { builds: this.builds, aside: path.join(dir, 'built') });
  }

  get sandboxed(): boolean {
    return this.confine !== null;
  }

  /** Setup, line-ending rules and LFS content can each leave a fresh tree differing from its commit. */
  get mayDifferAfterSetup(): boolean {
    return preparesTree(this.context.settings) || existsSync(path.join(this.tree.dir, '.gitattributes'));
  }

  /** Stops what setup left running, such as a server that holds a port. */
  async leave(): Promise<void> {
    const { settings, job } = this.context;
    if (!preparesTree(settings)) return;
    for (const port of portsOf(this.mark)) job.setupPorts.add(port);
    await stopMarked(this.mark, 1000);
  }

  /** Cleans the tree ahead of the next switch. Only for a time in which nothing can write to it. */
  tidy(): Promise<string | undefined> {
    const { base } = this.context;
    this.pristine = this.clean(base, true).then(
      () => base,
      () => undefined,
    );
    return this.pristine;
  }

  /** Moves the cleaned files, if there are any, to `other` and returns their commit. */
  async giveFilesTo(other: Tree): Promise<string | undefined> {
    const commit = existsSync(this.tree.dir) ? await this.tidy() : undefined;
    this.pristine = undefined;
    if (commit) moveFiles(this.tree, other);
    return commit;
  }

  /** Saves a checkout, in a tree that has no files. Files that a patch has been near are not taken. */
  async takeFilesOf(other: CheckTree): Promise<void> {
    if (other.hasHeldPatch || existsSync(this.tree.dir)) return;
    this.isNew = false;
    this.pristine = Promise.resolve(await other.giveFilesTo(this.tree));
  }

  async switchTo(commit: string, name: string): Promise<{ shell: Shell; failure: SetupResult['failure'] }> {
    const { shell, failure, restrictions } = await this.prepare(commit, name);
    if (!failure || !(restrictions.install || restrictions.setup)) return { shell, failure };
    if (!(await this.prepare(this.context.base, 'base-restricted', restrictions)).failure) return { shell, failure };
    const remedies = [
      this.sandboxed && restrictions.install && 'in the sandbox (verify-sandbox: false lets it out)',
      restrictions.setup && 'without setup-secrets (setup-env gives a variable to any patch)',
    ];
    const why = `The patch changes what that step runs, so it ran ${remedies.filter(Boolean).join(' and ')}.`;
    return { shell, failure: { ...failure, message: `${failure.message} ${why}`, onBaseToo: true } };
  }

  private async prepare(commit: string, name: string, restrictions?: Restrictions): Promise<Prepared> {
    const { context, tree, cache, installer, buildState, confine, isNew } = this;
    const { settings, base, refs, signal } = context;
    await this.clean(commit);
    this.isNew = false;
    this.hasHeldPatch ||= commit !== base;
    const before = installer.current;
    const repository = path.join(tree.dir, '.git');
    const prepared = await prepareTree(context, installer, {
      ...{ commit, base, name, confine, restrictions, repository, isNew },
      shell: this.openShell(),
      dir: path.dirname(cache),
      index: path.join(repository, 'index'),
      async rewrite(wanted) {
        await discard(tree);
        await checkOut(tree, { commit: wanted, refs, signal });
      },
      afterInstall: () =>
        buildState.bringBack(commit, settings.install.length === 0 || Boolean(before && before === installer.current)),
    });
    const { shell, failure } = prepared;
    if (!confine || failure) return prepared;
    const env = await removeSetupSecrets(context, { ...shell, cache, commit }, context.verifyEnv);
    return { ...prepared, shell: { ...shell, env } };
  }

  /** Files that differ from the commit and are not ignored. */
  async changedFiles(): Promise<string[]> {
    return (await this.tree.pending()).map(shownPath);
  }

  private async clean(commit: string, inBackground = false): Promise<void> {
    const { refs, signal } = this.context;
    const tidied = this.pristine;
    this.pristine = undefined;
    const pristine = await tidied;
    await this.leave();
    this.installer.setAside();
    await this.buildState.setAside();
    await checkOut(this.tree, { commit, pristine, refs, signal, inBackground });
  }

  private openShell(): Shell {
    const tasks = path.join(this.cache, 'tasks');
    rmSync(tasks, { recursive: true, force: true });
    return {
      root: this.tree.dir,
      mark: this.mark,
      env: { ...this.context.env, ...ownTaskCaches(tasks), ...NO_REPLAY },
      builds: this.builds,
      onStopped: () => this.buildState.spoil(),
    };
  }
}
