// Makes a store independent of what the caller's repository has, or will still have tomorrow.
import { existsSync, linkSync, mkdirSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { setImmediate as otherWork } from 'node:timers/promises';
import { type Remote, remoteEnv } from '../system/git.ts';
import { invalidSettings } from '../verdict/reasons.ts';
import type { Store } from './store.ts';

const OBJECT_FILE = /^([0-9a-f]+|.+\.(pack|idx))$/;
/** A clone without trees needs one fetch for those, and one for the files that they name. */
const MOST_FETCHES = 2;

/** Hard-links every object file of one `objects` folder into another. Throws where that cannot hold them all. */
export async function linkObjects(from: string, to: string): Promise<void> {
  if (existsSync(path.join(from, 'info/alternates'))) throw new Error('Some objects are in another repository.');
  // Packs come last, so that an object which is packed meanwhile is not missed.
  for (const folder of readdirSync(from)
    .filter((name) => /^([0-9a-f]{2}|pack)$/.test(name))
    .sort()) {
    mkdirSync(path.join(to, folder), { recursive: true });
    for (const name of readdirSync(path.join(from, folder)).filter((file) => OBJECT_FILE.test(file))) {
      linkSync(`${from}/${folder}/${name}`, `${to}/${folder}/${name}`);
    }
    await otherWork();
  }
}

/** Copies one commit and its files, without history. */
export async function copyCommit(store: Store, commit: string, to: string): Promise<void> {
  mkdirSync(path.join(to, 'pack'), { recursive: true });
  const { stdout: input } = await store.git(['rev-list', '--objects', '--no-walk', commit]);
  await store.git(['pack-objects', '--quiet', '--window=0', path.join(to, 'pack/pack')], { input });
}

async function missingFrom(store: Store, commit: string): Promise<string[]> {
  const listing = await store.text(['rev-list', '--objects', '--no-walk', '--quiet', '--missing=print', commit]);
  return listing.match(/(?<=^\?)\w+/gm) ?? [];
}

/** Fetches into the store, as the caller's own git would into theirs. Returns git's complaint. */
async function fetchObjects(store: Store, ids: string[], remote?: Remote, signal?: AbortSignal): Promise<string> {
  const flags = ['--no-tags', '--no-write-fetch-head', '--recurse-submodules=no', '--stdin'];
  const config = { 'fetch.negotiationAlgorithm': 'noop' };
  const options = { config, input: `${ids.join('\n')}\n`, signal, allowExit: [1, 128] };
  const env = { GIT_DIR: store.source.gitDir, GIT_OBJECT_DIRECTORY: path.join(store.dir, 'objects') };
  const asCaller = { ...options, env, asUser: process.env };
  const query = ['config', '--get-regexp', String.raw`^remote\..*\.promisor$`];
  const promisors = await store.text(query, { env, signal, allowExit: [1, 128] });
  const name = /^remote\.(.+)\.promisor/.exec(promisors)?.[1] ?? 'origin';
  const own = await store.git(['fetch', name, '--filter=blob:none', ...flags], asCaller);
  if (own.exitCode === 0 || !remote) return own.stderr;
  // A workflow's checkout keeps no credentials.
  return (await store.git(['fetch', remote.url, ...flags], { ...options, env: remoteEnv(remote) })).stderr;
}

/** A partial clone lacks the files that it never checked out. Our trees need them all. */
export async function fetchMissing(store: Store, commit: string, remote?: Remote, signal?: AbortSignal): Promise<void> {
  const packs = path.join(store.source.commonDir, 'objects/pack');
  if (!existsSync(packs) || !readdirSync(packs).some((name) => name.endsWith('.promisor'))) return;
  for (let fetches = 0, complaint = ''; ; fetches++) {
    const missing = await missingFrom(store, commit);
    if (missing.length === 0) return;
    if (fetches === MOST_FETCHES) {
      const problem = `The checkout is a partial clone that lacks files of ${commit.slice(0, 12)}, and they could not be fetched (${complaint.trim().split('\n')[0]}).`;
      const remedy =
        'Run "git fetch --refetch --no-filter", or in a workflow check out without filter and sparse-checkout.';
      throw invalidSettings(`${problem} ${remedy}`);
    }
    complaint = await fetchObjects(store, missing, remote, signal);
  }
}
