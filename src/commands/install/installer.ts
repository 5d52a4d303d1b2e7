import { accessSync, constants, existsSync, lstatSync, mkdirSync, mkdtempSync } from 'node:fs';
import path from 'node:path';
import { type Environment, exportsOf } from '../../system/environment.ts';
import { isInside } from '../../system/files.ts';
import { withLock } from '../../system/lock.ts';
import { move } from '../../system/move.ts';
import { orElse } from '../../system/or-else.ts';
import { leftRunning } from '../../system/process/process-tree.ts';
import { removeTree } from '../../system/remove.ts';
import { type RawPath, shownPath } from '../../workspace/changes.ts';
import { withSlot } from '../check-slot.ts';
import type { Shell } from '../command.ts';
import type { RunContext } from '../context.ts';
import { findEditableInstalls } from '../editable.ts';
import { runSetup, type SetupResult } from '../setup.ts';
import { type Footprint, watchTree } from './footprint.ts';
import { fingerprinter, type Listing, listFiles } from './inputs.ts';
import { keepInstall, takeKeptInstalls } from './kept.ts';
import { installKey } from './key.ts';
import { seal } from './saved-files.ts';
import { type InstallSite, SavedInstall } from './saved-install.ts';

/** The tools that read these keep an environment for each project folder, outside it. */
const PYTHON_PROJECT = /(^|\/)(pyproject\.toml|Pipfile|setup\.py)$/;
const NAMES_ITS_FOLDER = /\bpwd\b|GITHUB_WORKSPACE/i;
const NOTHING_USED: Footprint = { made: [], removed: [], used: { files: [], folders: [], words: [], history: false } };

export interface InstallRequest {
  /** Outside the sandbox. */
  shell: Shell;
  /** What the tree holds, and the commit whose code is trusted. */
  commit: string;
  base: string;
  name: string;
  /** The folder around the tree. */
  dir: string;
  /** The tree's own git folder, and its index. */
  repository: string;
  index: string;
  /** Nothing has run in the tree. */
  isNew: boolean;
  /** Writes every file of the tree anew. */
  rewrite(commit: string): Promise<void>;
}

/** How the commit's own install is run, when the base's cannot serve it or `always`. */
type Restricted = { shell: Shell; context: RunContext; always: boolean };

/** One way to run the install on what the tree now holds. */
interface Attempt extends InstallRequest {
  context: RunContext;
  restricted: boolean;
  key: string;
  listing: Listing;
  installs: Installs;
}

/** What a job's trees share. */
interface Installs {
  saved: Set<SavedInstall>;
  /** By key and base: whether the base's install, when it last ran, would have served a commit. */
  baseServes: Map<string, (listing: Listing) => boolean>;
}

const installsOf = ({ job, signal }: RunContext) =>
  job.once(['installs'], signal, async (): Promise<Installs> => ({ saved: new Set(), baseServes: new Map() }));

/** For when something may have changed the machine outside the trees. */
export async function doubtOutsideInstalls(context: RunContext): Promise<void> {
  if (context.settings.install.length === 0 || context.signal.aborted) return;
  for (const install of (await installsOf(context)).saved) install.doubted ||= install.record.outside;
}

/** Not a name that is no text, nor a folder that is read-only or another user's. */
const canMove = (root: string, file: RawPath): boolean =>
  orElse(() => {
    const place = path.join(root, shownPath(file));
    return !lstatSync(place).isDirectory() || accessSync(place, constants.W_OK) === undefined;
  }, false);

const pointersInto = (root: string, env: Environment): number =>
  findEditableInstalls(env, root).filter(({ file }) => !isInside(root, file)).length;

function runInstall({ context, shell, name, dir }: Attempt): Promise<SetupResult> {
  const filesDir = shell.wrap ? path.join(dir, 'cache') : dir;
  return runSetup(context, shell, { step: 'install', commands: context.settings.install, name, filesDir });
}

/** Gives one tree the result of `install`: a saved one where that is safe, else by running it. */
export class Installer {
  /** What the tree has now. Another object means that its dependencies may differ. */
  current: SavedInstall | undefined;
  /** The installed folders that this tree has, to be used again if nothing touches them. */
  private folders = new Map<string, { ino: number; isUntouched(dir: string): boolean }>();
  private readonly place: InstallSite;

  /** `aside` is where those folders wait while the tree is cleaned. */
  constructor(
    private readonly context: RunContext,
    private readonly root: string,
    private readonly aside?: string,
  ) {
    this.place = { root, scratch: context.scratch };
  }

  /** Call it before the tree is cleaned. */
  setAside(): void {
    for (const [folder, { ino }] of this.folders) {
      const place = path.join(this.root, folder);
      orElse(() => lstatSync(place).ino === ino && move(place, path.join(this.aside ?? '', folder)), false);
    }
  }

  async install(request: InstallRequest, restricted?: Restricted): Promise<SetupResult & { restricted: boolean }> {
    const { context } = this;
    const { settings, store, job, signal } = context;
    const { base, commit } = request;
    if (settings.install.length === 0) return { env: request.shell.env, failure: null, restricted: false };
    const { install, installInputs, workingDirectory } = settings;
    // The install itself may change the user's configuration, so the job keeps its first key.
    const given = [install, installInputs, workingDirectory, store.source.root, context.env, context.setupEnv];
    const key = await job.once(['install key', given], signal, async () => installKey(context));
    const [installs, listing] = await Promise.all([installsOf(context), listFiles(store, commit)]);
    const listBase = async () => (commit === base ? listing : listFiles(store, base));
    await job.once(['kept installs', key, base], signal, async () => {
      for (const kept of takeKeptInstalls(context, key, base, await listBase())) installs.saved.add(kept);
    });

    const attempt: Attempt = { ...request, context, key, listing, installs, restricted: false };
    if (!restricted) return { ...(await this.provide(attempt)), restricted: false };
    const reuse = () => (restricted.always ? null : this.alone(() => this.reuse(attempt)));
    let result = await reuse();
    if (!result && !restricted.always) {
      const onBase = { ...attempt, commit: base, name: 'base', listing: await listBase(), isNew: true };
      const manifestsOf = fingerprinter(NOTHING_USED, installInputs);
      const serves = installs.baseServes.get(key + base)?.(listing);
      if (serves ?? manifestsOf(listing) === manifestsOf(onBase.listing)) {
        await request.rewrite(base);
        await this.provide(onBase);
        this.setAside();
        await request.rewrite(commit);
        result = await reuse();
      }
    }
    if (result) return { ...result, restricted: false };
    return { ...(await this.provide({ ...attempt, ...restricted, restricted: true })), restricted: true };
  }

  private alone<T>(work: () => Promise<T>): Promise<T> {
    const { env, job, signal } = this.context;
    return withLock({ env, keys: [`install ${job.mark}`], signal }, work);
  }

  private async provide(attempt: Attempt): Promise<SetupResult> {
    const reuse = () => this.reuse(attempt);
    const reuseOrRun = async () => (await reuse()) ?? this.run(attempt);
    // It runs in a slot, so that it changes nothing on the machine under another task's checks.
    return (await this.alone(reuse)) ?? withSlot(this.context, () => this.alone(reuseOrRun));
  }

  private async find({ key, listing, restricted, installs }: Attempt): Promise<SavedInstall | undefined> {
    const alike = [...installs.saved].filter(({ record }) => record.key === key && record.restricted === restricted);
    const fitting = alike.filter((install) => install.fits(listing));
    const own = fitting.filter(({ record }) => record.root === this.root);
    for (const install of [...own, ...fitting]) if (await install.serves(this.place, this.context)) return install;
    return undefined;
  }

  private async reuse(attempt: Attempt): Promise<SetupResult | null> {
    const found = await this.find(attempt);
    if (!found || found.doubted) return null;
    const env = { ...attempt.shell.env, ...found.exportsFor(this.root) };
    if (found.record.pointers > pointersInto(this.root, { ...env, ...attempt.context.setupEnv })) return null;
    if (!(await this.lay(found))) return this.drop(found, attempt.installs).then(() => null);
    this.context.progress.step('install', `${attempt.name}: reused`);
    return { env, failure: null };
  }

  private async drop(install: SavedInstall, { saved }: Installs): Promise<void> {
    saved.delete(install);
    const gone = `${install.dir}-dropped`;
    move(install.dir, gone);
    await removeTree(gone, 0);
  }

  private async run(attempt: Attempt): Promise<SetupResult> {
    const { key, listing, shell, commit, base, restricted, installs } = attempt;
    // It may change more than the tree, and then no result for other inputs is whole any more.
    const reachesOut = !shell.wrap || this.context.writable.length > 0;
    for (const other of installs.saved) {
      const { record } = other;
      if (!reachesOut && !(record.restricted && record.root === this.root)) continue;
      if (record.key !== key) other.doubted ||= record.outside;
      else if (!other.fits(listing)) await this.drop(other, installs);
    }
    await this.forgetFolders();

    const found = await this.find(attempt);
    this.current = found;
    // With the same inputs, only what it does outside the tree needs doing again.
    const result = await (found ? runInstall(attempt) : this.runAndSave(attempt));
    if (found) found.doubted = result.failure !== null;
    const { current } = this;
    if (current) installs.saved.add(current);
    if (commit === base && !restricted) {
      installs.baseServes.set(key + base, (other) => !result.failure && Boolean(current?.fits(other)));
      if (current && !found) await keepInstall(this.context, current, base);
    }
    return result;
  }

  private async runAndSave(attempt: Attempt): Promise<SetupResult> {
    const { root } = this;
    const { settings, progress } = this.context;
    const { shell, dir } = attempt;
    if (!attempt.isNew) await attempt.rewrite(attempt.commit);
    mkdirSync(dir, { recursive: true });
    const measure = await watchTree(root, attempt, [...settings.install, settings.workingDirectory]);
    const result = await runInstall(attempt);
    if (result.failure) return result;

    const footprint = orElse(measure, null);
    if (
      !footprint?.made.every((file) => canMove(root, file)) ||
      existsSync(shell.builds ?? '') ||
      (await leftRunning(shell.mark))
    ) {
      progress.info('install left a process, or files that cannot be saved, so it runs in every tree');
      return result;
    }
    if (!footprint.used && settings.installInputs.length === 0) {
      progress.info('this file system does not record reads: set install-inputs to have the install reused');
    }
    await this.lay(this.save(attempt, footprint, result.env));
    return result;
  }

  private save(attempt: Attempt, footprint: Footprint, env: Environment): SavedInstall {
    const { root } = this;
    const { shell, key, listing, restricted } = attempt;
    const { settings, scratch, job, setupEnv, installsDir } = attempt.context;
    const { made, used } = footprint;
    const pointers = pointersInto(root, { ...env, ...setupEnv });
    const hasVirtualenv = made.some((file) => existsSync(path.join(root, shownPath(file), 'pyvenv.cfg')));
    const isPython = [...(used?.files ?? listing.keys())].some((file) => PYTHON_PROJECT.test(file));
    const outside = made.length === 0 || (isPython && !hasVirtualenv);
    const exported = exportsOf(shell.env, env);
    const tied =
      pointers > 0 ||
      (outside && (isPython || settings.install.some((line) => NAMES_ITS_FOLDER.test(line)))) ||
      Object.values(exported).some((value) => value.replaceAll(root, '').includes(scratch));
    const { installInputs } = settings;
    const facts = { ...this.place, key, footprint, installInputs, exported, restricted, pointers, outside, tied };
    return SavedInstall.take(facts, listing, mkdtempSync(`${job.folder(installsDir)}/`));
  }

  /** Puts a saved install in the tree. False when the saved files were touched. */
  private async lay(install: SavedInstall): Promise<boolean> {
    const { root, aside } = this;
    const waiting = (file: string) => path.join(aside ?? '', file);
    const isKept = (file: string) => install === this.current && this.folders.get(file)?.isUntouched(waiting(file));
    const kept = new Map([...this.folders].filter(([file]) => isKept(file)));
    const wanted = install.paths.filter((file) => !kept.has(file));
    if (wanted.length > 0 && !install.isIntact()) return false;

    await install.copyTo(this.place, wanted, this.context);
    for (const file of kept.keys()) move(waiting(file), path.join(root, file));
    await this.forgetFolders();
    this.current = install;
    this.folders = kept;
    for (const file of aside ? wanted : []) {
      const stats = lstatSync(path.join(root, file));
      if (stats.isDirectory()) kept.set(file, { ino: stats.ino, isUntouched: seal(path.join(root, file)) });
    }
    return true;
  }

  private async forgetFolders(): Promise<void> {
    this.folders = new Map();
    if (this.aside && existsSync(this.aside)) await removeTree(this.aside);
  }
}
