import { mkdirSync, rmSync } from 'node:fs';
import path from 'node:path';
import * as z from 'zod/mini';
import type { Environment } from '../../system/environment.ts';
import { isInside } from '../../system/files.ts';
import { move } from '../../system/move.ts';
import { orElse } from '../../system/or-else.ts';
import { onDisk, shownPath } from '../../workspace/changes.ts';
import type { Runner } from '../search.ts';
import { footprintSchema } from './footprint.ts';
import { fingerprinter, type Listing } from './inputs.ts';
import { copyPaths, mentionsOf, replacePath, survey } from './saved-files.ts';

export const installRecordSchema = z.object({
  /** From `installKey`. */
  key: z.string(),
  /** The tree that it ran in, and the folder of that tree's run. */
  root: z.string(),
  scratch: z.string(),
  footprint: footprintSchema,
  installInputs: z.array(z.string()),
  fingerprint: z.string(),
  exported: z.record(z.string(), z.string()),
  /** It ran a patch's code under restrictions, and serves only that tree's other patches. */
  restricted: z.boolean(),
  /** How many editable installs outside the tree led into it. */
  pointers: z.number(),
  /** Its result is outside the tree, where it can be neither saved nor watched. */
  outside: z.boolean(),
  /** Something other than its files names the tree. */
  tied: z.boolean(),
  files: z.object({ digest: z.string(), bytes: z.number() }),
  /** The saved files that name `scratch`, once another tree has asked. */
  mentions: z.optional(z.array(z.string())),
});
export type InstallRecord = z.infer<typeof installRecordSchema>;

/** A tree, and the folder of its run. */
export type InstallSite = Pick<InstallRecord, 'root' | 'scratch'>;

/** What one successful install left. No tree ever has these files themselves, only copies. */
export class SavedInstall {
  readonly files: string;
  readonly paths: string[];
  /** Something may have changed what it left outside the tree. */
  doubted = false;
  private readonly fingerprintOf: (listing: Listing) => string;

  constructor(
    readonly record: InstallRecord,
    readonly dir: string,
  ) {
    this.files = path.join(dir, 'files');
    this.paths = record.footprint.made.map(shownPath);
    this.fingerprintOf = fingerprinter(record.footprint, record.installInputs);
  }

  /** Moves the files out of the tree, which holds `listing`, into `dir`. */
  static take(facts: Omit<InstallRecord, 'fingerprint' | 'files'>, listing: Listing, dir: string): SavedInstall {
    const install = new SavedInstall({ ...facts, fingerprint: '', files: { digest: '', bytes: 0 } }, dir);
    mkdirSync(install.files);
    for (const file of install.paths) move(path.join(facts.root, file), path.join(install.files, file));
    Object.assign(install.record, { fingerprint: install.fingerprintOf(listing), files: survey(install.files) });
    return install;
  }

  fits(listing: Listing): boolean {
    return this.fingerprintOf(listing) === this.record.fingerprint;
  }

  isIntact(): boolean {
    return orElse(() => survey(this.files).digest, null) === this.record.files.digest;
  }

  /** Files that name their tree, as a virtualenv's do, can serve the same tree of another run: its path is as long. */
  async serves({ root, scratch }: InstallSite, runner: Runner): Promise<boolean> {
    const { record } = this;
    if (root === record.root) return true;
    // A relative path out of the tree, as in Yarn's .pnp.cjs, needs the same depth.
    if (record.tied || record.restricted || root.split('/').length !== record.root.split('/').length) return false;
    record.mentions ??= await mentionsOf(this.files, record.scratch, runner);
    const isSameTree = path.relative(scratch, root) === path.relative(record.scratch, record.root);
    return record.mentions.length === 0 || (isSameTree && Buffer.byteLength(root) === Buffer.byteLength(record.root));
  }

  exportsFor(root: string): Environment {
    const exports = Object.entries(this.record.exported);
    return Object.fromEntries(exports.map(([name, value]) => [name, value.split(this.record.root).join(root)]));
  }

  /** Gives a clean tree that it serves the result, of which the tree may already have the paths not in `wanted`. */
  async copyTo({ root, scratch }: InstallSite, wanted: string[], runner: Runner): Promise<void> {
    const { footprint, mentions = [], scratch: own } = this.record;
    for (const file of footprint.removed) rmSync(onDisk(root, file), { recursive: true, force: true });
    await copyPaths(this.files, root, wanted, runner);
    for (const file of scratch === own ? [] : mentions) {
      if (wanted.some((copied) => isInside(copied, file))) replacePath(path.join(root, file), own, scratch);
    }
  }
}
