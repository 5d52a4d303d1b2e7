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
import { SavedFiles, seal } from './saved-files.ts';

/** The tools that read these keep an environment for each project folder, outside it. */
const PYTHON_PROJECT = /(^|\/)(pyproject\.toml|Pipfile|setup\.py)$/;
const NAMES_ITS_FOLDER = /\bpwd\b|GITHUB_WORKSPACE/i;

/** One successful install, which the trees of a job share. */
interface Install {
  /** The settings and environment that it ran under. */
  key: string;
  /** The tree that it ran in. */
  root: string;
  files: SavedFiles;
  exported: Environment;
  fits(listing: Listing): boolean;
  /** Whether it also serves a tree in another folder. */
  serves(root: string): Promise<boolean>;
  /** How many editable installs outside the tree led into it. */
  pointers: number;
  /** Its result is outside the tree, where it can be neither saved nor watched. */
  outside: boolean;
  doubted: boolean;
}

export interface InstallRequest {
  shell: Shell;
  commit: string;
  name: string;
  filesDir: string;
  /** The tree's own git repository. */
  repository: string;
  /** Writes every file of the tree anew, unless it is new. */
  rewrite?(): Promise<void>;
}

const installsOf = ({ job, signal }: RunContext) => job.once(['installs'], signal, async () => new Set<Install>());

/** For when something may have changed the machine outside the trees. */
export async function doubtOutsideInstalls(context: RunContext): Promise<void> {
  if (context.settings.install.length === 0 || context.signal.aborted) return;
  for (const install of await installsOf(context)) install.doubted ||= install.outside;
}

/** Not a name that is no text, nor a folder that is read-only or another user's. */
const canMove = (root: string, file: RawPath): boolean =>
  orElse(() => {
    const place = path.join(root, shownPath(file));
    return !lstatSync(place).isDirectory() || accessSync(place, constants.W_OK) === undefined;
  }, false);

const pointersInto = (root: string, env: Environment): number =>
  findEditableInstalls(env, root).filter(({ file }) => !isInside(root, file)).length;

/** Gives one tree the result of `install`: a saved one where that is safe, else by running it. */
export class Installer {
  /** What the tree has now. Another object means that its dependencies may differ. */
  current: Install | undefined;
  /** The installed folders that this tree has, to be used again if nothing touches them. */
  private folders = new Map<string, { ino: number; isUntouched(dir: string): boolean }>();

  /** `aside` is where those folders wait while the tree is cleaned. */
  constructor(
    private readonly context: RunContext,
    private readonly root: string,
    private readonly aside?: string,
  ) {}

  /** Call it before the tree is cleaned. */
  setAside(): void {
    for (const [folder, { ino }] of this.folders) {
      const place = path.join(this.root, folder);
      orElse(() => lstatSync(place).ino === ino && move(place, path.join(this.aside ?? '', folder)), false);
    }
  }

  async install(request: InstallRequest): Promise<SetupResult> {
    const { context } = this;
    const { settings, store, job, env, setupEnv, signal } = context;
    if (settings.install.length === 0) return { env: request.shell.env, failure: null };
    const { install, installInputs, workingDirectory } = settings;
    const sandboxed = Boolean(request.shell.wrap);
    const key = JSON.stringify([install, installInputs, workingDirectory, store.source.root, env, setupEnv, sandboxed]);
    const [installs, listing] = await Promise.all([installsOf(context), listFiles(store, request.commit)]);
    const alone = <T>(work: () => Promise<T>) => withLock({ env, keys: [`install ${job.mark}`], signal }, work);

    const find = async () => {
      const fitting = [...installs].filter((one) => one.key === key && one.fits(listing));
      const own = fitting.find(({ root }) => root === this.root);
      return own ?? ((await fitting[0]?.serves(this.root)) ? fitting[0] : undefined);
    };
    const reuse = async (found: Install | undefined) => {
      if (!found || found.doubted) return null;
      const variables = { ...request.shell.env, ...this.exportsHere(found) };
      if (found.pointers > pointersInto(this.root, { ...variables, ...setupEnv })) return null;
      if (!(await this.lay(found, request.shell))) return void installs.delete(found);
      context.progress.step('install', `${request.name}: reused`);
      return { env: variables, failure: null };
    };
    const run = async () => {
      const found = await find();
      const reused = await reuse(found);
      if (reused) return reused;
      // It may change more than the tree, and then no result for other inputs is whole any more.
      for (const other of installs) {
        if (other.key !== key) other.doubted ||= other.outside;
        else if (!other.fits(listing) && installs.delete(other)) await removeTree(other.files.dir, 0);
      }
      await this.forgetFolders();
      if (found && installs.has(found)) return this.repeat(found, request);
      const result = await this.runAndSave(request, key, listing);
      if (this.current) installs.add(this.current);
      return result;
    };
    // It runs in a slot, so that it changes nothing on the machine under another task's checks.
    return (await alone(async () => reuse(await find()))) ?? withSlot(context, () => alone(run));
  }

  private run({ shell, name, filesDir }: InstallRequest): Promise<SetupResult> {
    return runSetup(this.context, shell, { step: 'install', commands: this.context.settings.install, name, filesDir });
  }

  /** The inputs are the same, so only what it does outside the tree needs doing again. */
  private async repeat(install: Install, request: InstallRequest): Promise<SetupResult> {
    const result = await this.run(request);
    install.doubted = result.failure !== null;
    this.current = install;
    return result;
  }

  private async runAndSave(request: InstallRequest, key: string, listing: Listing): Promise<SetupResult> {
    const { context, root } = this;
    const { shell, filesDir } = request;
    this.current = undefined;
    await request.rewrite?.();
    mkdirSync(filesDir, { recursive: true });
    const measure = await watchTree(root, request.repository, path.join(filesDir, 'probe'));
    const result = await this.run(request);
    if (result.failure) return result;

    const footprint = orElse(measure, null);
    if (
      !footprint?.made.every((file) => canMove(root, file)) ||
      existsSync(shell.builds ?? '') ||
      (await leftRunning(shell.mark))
    ) {
      context.progress.info('install left a process, or files that cannot be saved, so it runs in every tree');
      return result;
    }
    if (!footprint.used && context.settings.installInputs.length === 0) {
      context.progress.info('this file system does not record reads: set install-inputs to have the install reused');
    }
    await this.lay(this.save(footprint, result.env, { shell, key, listing }), shell);
    return result;
  }

  private save(footprint: Footprint, env: Environment, from: { shell: Shell; key: string; listing: Listing }): Install {
    const { root, context } = this;
    const { settings, scratch, job, setupEnv } = context;
    const { shell, key, listing } = from;
    const { made, used } = footprint;
    const pointers = pointersInto(root, { ...env, ...setupEnv });
    const hasVirtualenv = made.some((file) => existsSync(path.join(root, shownPath(file), 'pyvenv.cfg')));
    const isPython = [...(used?.files ?? listing.keys())].some((file) => PYTHON_PROJECT.test(file));
    const outside = made.length === 0 || (isPython && !hasVirtualenv);
    const exported = exportsOf(shell.env, env);
    const tiedToFolder =
      pointers > 0 ||
      (outside && (isPython || Boolean(shell.wrap) || settings.install.some((line) => NAMES_ITS_FOLDER.test(line)))) ||
      Object.values(exported).some((value) => value.replaceAll(root, '').includes(scratch));

    const saved = mkdtempSync(`${job.folder(context.installsDir)}/`);
    const files = new SavedFiles(root, footprint, saved);
    const fingerprint = fingerprinter(footprint, settings.installInputs);
    const own = fingerprint(listing);
    let mentionsTree: Promise<boolean> | undefined;
    const serves = async (other: string) => {
      // A relative path out of the tree, as in Yarn's .pnp.cjs, needs the same depth.
      if (tiedToFolder || other.split('/').length !== root.split('/').length) return false;
      mentionsTree ??= files.mention(scratch, { env: context.env, mark: job.mark });
      return !(await mentionsTree);
    };
    const fits = (other: Listing) => fingerprint(other) === own;
    return { key, root, files, exported, fits, serves, pointers, outside, doubted: false };
  }

  private exportsHere({ exported, root }: Install): Environment {
    return Object.fromEntries(
      Object.entries(exported).map(([name, value]) => [name, value.split(root).join(this.root)]),
    );
  }

  /** Puts a saved install in the tree. False when the saved files were touched. */
  private async lay(install: Install, { mark }: Shell): Promise<boolean> {
    const { root, aside, context } = this;
    const { files } = install;
    const waiting = (file: string) => path.join(aside ?? '', file);
    const isKept = (file: string) => install === this.current && this.folders.get(file)?.isUntouched(waiting(file));
    const kept = new Map([...this.folders].filter(([file]) => isKept(file)));
    const wanted = files.paths.filter((file) => !kept.has(file));
    if (wanted.length > 0 && !files.isIntact()) return false;

    await files.copyTo(root, wanted, { env: context.env, mark, signal: context.signal });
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
