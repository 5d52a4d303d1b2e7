import { existsSync, mkdirSync, renameSync } from 'node:fs';
import path from 'node:path';
import type { Environment } from '../system/environment.ts';
import { stopMarked } from '../system/process-tree.ts';
import { refuseBrokenSetup } from '../verify/baseline.ts';
import { ownTaskCaches, privateCaches } from '../verify/caches.ts';
import { locatedEnv } from '../verify/command.ts';
import { runSetup } from '../verify/setup.ts';
import type { Site } from '../verify/site.ts';
import { type CheckoutOptions, checkOut } from '../workspace/checkout.ts';
import { recordStartingPoint, type StartingPoint } from '../workspace/starting-point.ts';
import { Tree } from '../workspace/tree.ts';
import { isSandboxed } from './agent.ts';
import { workerLayout } from './layout.ts';

/** The worker's git worktree, of a private repository. */
export class Worktree {
  readonly tree: Tree;
  readonly layout: ReturnType<typeof workerLayout>;
  private readonly mark: string;

  constructor(private readonly site: Site) {
    this.layout = workerLayout(site.scratch);
    this.tree = new Tree(site.store, this.layout.tree, 'worker');
    this.mark = `${site.mark}WORKTREE_`;
  }

  checkOut(how: Pick<CheckoutOptions, 'pristine' | 'inBackground'>): Promise<void> {
    const { base: commit, refs, signal } = this.site;
    return checkOut(this.tree, { ...how, commit, refs, signal, repository: this.layout.repository });
  }

  /** Runs setup, and gives the worker's environment and what it will find. */
  async setUp(): Promise<{ env: Environment; start: StartingPoint }> {
    const { site, tree, layout } = this;
    const { settings } = site;
    const place = { root: tree.dir, env: { ...site.env, ...ownTaskCaches(layout.cache) }, mark: this.mark };
    const { env, failure } = await runSetup(site, place, {
      commands: settings.setup,
      name: 'worker',
      filesDir: layout.dir,
    });
    refuseBrokenSetup(failure, settings);

    const temp = path.join(layout.cache, 'tmp');
    mkdirSync(temp, { recursive: true });
    const caches = isSandboxed(settings) ? privateCaches(layout.cache, env) : { TMPDIR: temp };
    return {
      env: locatedEnv({ ...env, ...caches }, tree.dir, path.join(tree.dir, settings.workingDirectory)),
      start: await recordStartingPoint(tree, site.base, { ...settings, setupRan: settings.setup.length > 0 }),
    };
  }

  /** So that no link or absolute path in the patch can lead a check to the worker's files. */
  async setAside(): Promise<void> {
    if (this.site.settings.setup.length > 0) await stopMarked(this.mark, 1000);
    if (existsSync(this.layout.dir)) renameSync(this.layout.dir, this.layout.aside);
  }

  bringBack(): void {
    renameSync(this.layout.aside, this.layout.dir);
  }
}
