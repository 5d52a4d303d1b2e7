import { existsSync, mkdirSync, rmSync } from 'node:fs';
import path from 'node:path';
import { inSandbox } from '../codex/sandbox.ts';
import { isInside } from '../system/files.ts';
import { stopMarked } from '../system/process-tree.ts';
import { shownPath } from '../workspace/changes.ts';
import { checkOut, moveFiles } from '../workspace/checkout.ts';
import { Tree } from '../workspace/tree.ts';
import { sparingUnwritten } from '../workspace/write-clock.ts';
import { NO_REPLAY, ownTaskCaches, privateCaches } from './caches.ts';
import type { Place } from './command.ts';
import { runSetup, type SetupResult } from './setup.ts';
import type { Site } from './site.ts';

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
    private readonly site: Site,
    private readonly codex: string | null,
  ) {
    this.tree = new Tree(site.store, path.join(site.scratch, 'check'), 'check');
    this.cache = path.join(site.scratch, 'check-cache');
    this.mark = `${site.mark}CHECKS_`;
  }

  get sandboxed(): boolean {
    return this.codex !== null;
  }

  /** Setup, line-ending rules and LFS content can each leave a fresh tree differing from its commit. */
  get mayDifferAfterSetup(): boolean {
    return this.site.settings.setup.length > 0 || existsSync(path.join(this.tree.dir, '.gitattributes'));
  }

  /** Stops what setup left running, such as a server that holds a port. */
  async leave(): Promise<void> {
    if (this.site.settings.setup.length > 0) await stopMarked(this.mark, 1000);
  }

  /** Cleans the tree ahead of the next switch. Only for a time in which nothing can write to it. */
  tidy(): Promise<string | undefined> {
    const { base: commit, refs, signal } = this.site;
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

  async switchTo(commit: string, name: string): Promise<{ place: Place; failure: SetupResult['failure'] }> {
    const { site, tree, cache } = this;
    await this.leave();
    const pristine = await this.pristine;
    this.pristine = undefined;
    await checkOut(tree, { commit, pristine, refs: site.refs, signal: site.signal });
    const tasks = path.join(cache, 'tasks');
    rmSync(tasks, { recursive: true, force: true });
    const place: Place = {
      root: tree.dir,
      mark: this.mark,
      env: { ...site.env, ...ownTaskCaches(tasks), ...NO_REPLAY },
    };
    if (this.codex) this.confine(place, this.codex);
    const { env, failure } = await runSetup(site, place, { commands: site.settings.setup, name, filesDir: cache });
    return { place: { ...place, env }, failure };
  }

  /** Files that differ from the commit and are not ignored. */
  async changedFiles(): Promise<string[]> {
    const list = async (tree: Tree, untouched?: string) => (untouched ? [] : (await tree.pending()).map(shownPath));
    // A list from after setup is compared with this one, so both must come from git alone.
    return this.mayDifferAfterSetup ? list(this.tree) : sparingUnwritten(this.tree, list);
  }

  private confine(place: Place, codex: string): void {
    const { site, cache } = this;
    const home = path.join(site.scratch, 'check-codex');
    mkdirSync(home, { recursive: true });
    Object.assign(place.env, privateCaches(cache, site.env), { CODEX_HOME: home });
    const guarded = [site.out, site.scratch, site.store.source.root];
    const sharedTemp = !guarded.some((dir) => isInside('/tmp', dir) || isInside('/private/tmp', dir));
    const writable = [place.root, cache, ...site.writable];
    place.wrap = (argv) => inSandbox(codex, { mode: 'workspace-write', network: true, writable, sharedTemp }, argv);
  }
}
