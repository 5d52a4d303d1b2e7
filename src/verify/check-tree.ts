import { existsSync, mkdirSync, rmSync } from 'node:fs';
import path from 'node:path';
import { inSandbox } from '../codex/sandbox.ts';
import { NO_REPLAY, ownTaskCaches, privateCaches } from '../commands/caches.ts';
import type { Shell } from '../commands/command.ts';
import type { RunContext } from '../commands/context.ts';
import { runSetup, type SetupResult } from '../commands/setup.ts';
import { isInside } from '../system/files.ts';
import { stopMarked } from '../system/process/process-tree.ts';
import { shownPath } from '../workspace/changes.ts';
import { checkOut, moveFiles } from '../workspace/checkout.ts';
import { Tree } from '../workspace/tree.ts';

/**
 * The clean clone in which checks run. The worker never has it. Each `switchTo` returns it to a commit's files and
 * nothing else, with a new `.git`, and runs setup again.
 */
export class CheckTree {
  readonly tree: Tree;
  private readonly cache: string;
  private readonly mark: string;
  private pristine: Promise<string | undefined> | undefined;

  /** With `codex`, everything runs in its sandbox. */
  constructor(
    private readonly context: RunContext,
    private readonly codex: string | null,
  ) {
    this.tree = new Tree(context.store, path.join(context.scratch, 'check'), 'check');
    this.cache = path.join(context.scratch, 'check-cache');
    this.mark = `${context.mark}CHECKS_`;
  }

  get sandboxed(): boolean {
    return this.codex !== null;
  }

  /** Setup, line-ending rules and LFS content can each leave a fresh tree differing from its commit. */
  get mayDifferAfterSetup(): boolean {
    return this.context.settings.setup.length > 0 || existsSync(path.join(this.tree.dir, '.gitattributes'));
  }

  /** Stops what setup left running, such as a server that holds a port. */
  async leave(): Promise<void> {
    if (this.context.settings.setup.length > 0) await stopMarked(this.mark, 1000);
  }

  /** Cleans the tree ahead of the next switch. Only for a time in which nothing can write to it. */
  tidy(): Promise<string | undefined> {
    const { base: commit, refs, signal } = this.context;
    this.pristine = checkOut(this.tree, { commit, refs, signal, inBackground: true }).then(
      () => commit,
      () => undefined,
    );
    return this.pristine;
  }

  /** Parts with its files, cleaned, if it has any. Gives the commit that they are of. */
  async giveFilesTo(other: Tree): Promise<string | undefined> {
    const commit = existsSync(this.tree.dir) ? await this.tidy() : undefined;
    this.pristine = undefined;
    if (commit) moveFiles(this.tree, other);
    return commit;
  }

  async switchTo(commit: string, name: string): Promise<{ shell: Shell; failure: SetupResult['failure'] }> {
    const { context, tree, cache } = this;
    await this.leave();
    const pristine = await this.pristine;
    this.pristine = undefined;
    await checkOut(tree, { commit, pristine, refs: context.refs, signal: context.signal });
    const tasks = path.join(cache, 'tasks');
    rmSync(tasks, { recursive: true, force: true });
    const shell: Shell = {
      root: tree.dir,
      mark: this.mark,
      env: { ...context.env, ...ownTaskCaches(tasks), ...NO_REPLAY },
    };
    if (this.codex) this.confine(shell, this.codex);
    const { env, failure } = await runSetup(context, shell, {
      commands: context.settings.setup,
      name,
      filesDir: cache,
    });
    return { shell: { ...shell, env }, failure };
  }

  /** Files that differ from the commit and are not ignored. */
  async changedFiles(): Promise<string[]> {
    return (await this.tree.pending()).map(shownPath);
  }

  private confine(shell: Shell, codex: string): void {
    const { context, cache } = this;
    const home = path.join(context.scratch, 'check-codex');
    mkdirSync(home, { recursive: true });
    Object.assign(shell.env, privateCaches(cache, context.env), { CODEX_HOME: home });
    const guarded = [context.out, context.scratch, context.store.source.root];
    const sharedTemp = !guarded.some((dir) => isInside('/tmp', dir) || isInside('/private/tmp', dir));
    const writable = [shell.root, cache, ...context.writable];
    shell.wrap = (argv) => inSandbox(codex, { mode: 'workspace-write', network: true, writable, sharedTemp }, argv);
  }
}
