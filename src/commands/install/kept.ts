// Installs of a base, kept from one job for the next. A job moves out the one that it uses and moves it back when it
// closes, so no two share one, and nothing is removed under a job.
import { randomUUID } from 'node:crypto';
import { statSync } from 'node:fs';
import path from 'node:path';
import * as z from 'zod/mini';
import { peekJson, writeJson } from '../../system/files.ts';
import { move } from '../../system/move.ts';
import { orElse } from '../../system/or-else.ts';
import type { RunContext } from '../context.ts';
import { childrenOf, wordsOf } from '../paths.ts';
import { filesHolding } from '../search.ts';
import { secretsIn } from '../setup-secrets.ts';
import { knownFolders } from '../toolchains.ts';
import type { Listing } from './inputs.ts';
import { stampOfFile } from './key.ts';
import { installRecordSchema, SavedInstall } from './saved-install.ts';

const MOST_INSTALLS = 8;
const MOST_BYTES = 5 * 2 ** 30;
/** Without a lockfile, the registry decides what is installed. */
const LONGEST_LIFE_MS = 7 * 24 * 3600_000;
const RECORD = 'record.json';

const keptSchema = z.object({
  record: installRecordSchema,
  base: z.string(),
  madeMs: z.number(),
  /** Files and folders outside the tree on which the result may rest, as the install left them. */
  surroundings: z.record(z.string(), z.string()),
});
type Kept = z.infer<typeof keptSchema>;

const keptIn = (dir: string): Kept | undefined => keptSchema.safeParse(peekJson(path.join(dir, RECORD))).data;

const isFresh = ({ madeMs }: Kept): boolean => Date.now() - madeMs < LONGEST_LIFE_MS;

/** The package stores and downloads, and the absolute paths in the commands. */
function surroundingsOf({ env, setupEnv, settings }: RunContext): Kept['surroundings'] {
  const variables = { ...env, ...setupEnv };
  const named = settings.install
    .map((line) =>
      line.replace(/(?<=\s)~(?=\/)/g, '$HOME').replace(/\$\{?(\w+)\}?/g, (_, name) => variables[name] ?? '.'),
    )
    .flatMap(wordsOf)
    .filter((word) => path.isAbsolute(word) && !word.startsWith('/dev/'));
  const stores = knownFolders(env).flatMap((folder) => [folder, ...childrenOf(folder)]);
  const folders = stores.filter((folder) => stampOfFile(folder) === 'true');
  return Object.fromEntries([...named, ...folders].map((file) => [file, stampOfFile(file)]));
}

/** Leaves the most recently used, within the bounds. The rest goes into `bin`. */
function trim(shelf: string, bin: string): void {
  const lastUse = (dir: string) => orElse(() => statSync(path.join(dir, RECORD)).mtimeMs, 0);
  let [count, bytes] = [0, 0];
  for (const dir of childrenOf(shelf, /^install-/).sort((a, b) => lastUse(b) - lastUse(a))) {
    const kept = keptIn(dir);
    const size = kept && isFresh(kept) ? kept.record.files.bytes : Infinity;
    if (count < MOST_INSTALLS && bytes + size <= MOST_BYTES) [count, bytes] = [count + 1, bytes + size];
    else orElse(() => move(dir, path.join(bin, randomUUID())), null);
  }
}

function keepAtClose({ job, reusableDir }: RunContext, install: SavedInstall, kept: Kept): void {
  job.beforeClose(() => {
    writeJson(path.join(install.dir, RECORD), kept);
    move(install.dir, path.join(reusableDir, `install-${kept.record.key}-${randomUUID()}`));
    trim(reusableDir, path.dirname(install.dir));
  });
}

/** For an install that has just run on the base. */
export async function keepInstall(context: RunContext, install: SavedInstall, base: string): Promise<void> {
  const { record } = install;
  const { settings, env, setupEnv, job, signal } = context;
  // It may have filled a service that setup-once starts afresh for each job.
  if (record.outside || record.tied || settings.setupOnce.length > 0) return;
  const secrets = secretsIn(context, [...Object.values({ ...env, ...setupEnv }), ...settings.install]);
  // The same install in another tree may write to them again, so the job's last sight of them counts for all.
  const surroundings = await job.once(['surroundings', record.key], signal, async () => ({}));
  const kept = { record, base, madeMs: Date.now(), surroundings: Object.assign(surroundings, surroundingsOf(context)) };
  if (secretsIn(context, [JSON.stringify(kept)]).length > 0) return;
  if ((await filesHolding(install.files, secrets, context)).length === 0) keepAtClose(context, install, kept);
}

/** Moves into the job those kept installs that fit the base. */
export function takeKeptInstalls(context: RunContext, key: string, base: string, listing: Listing): SavedInstall[] {
  const { job, installsDir, reusableDir, settings } = context;
  if (settings.setupOnce.length > 0) return [];
  return childrenOf(reusableDir, RegExp(`^install-${key}-`)).flatMap((dir) => {
    const kept = keptIn(dir);
    // What git told it may depend on the commit itself, and not only on the files.
    if (!kept || !isFresh(kept) || (kept.record.footprint.used?.history !== false && kept.base !== base)) return [];
    const install = new SavedInstall(kept.record, path.join(job.folder(installsDir), randomUUID()));
    const isAsLeft = Object.entries(kept.surroundings).every(([file, stamp]) => stampOfFile(file) === stamp);
    if (!isAsLeft || !install.fits(listing) || !orElse(() => move(dir, install.dir) === undefined, false)) return [];
    keepAtClose(context, install, kept);
    return [install];
  });
}
