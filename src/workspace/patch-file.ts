import { createHash, randomUUID } from 'node:crypto';
import { createReadStream, createWriteStream } from 'node:fs';
import { chmod, copyFile, mkdir, rename, rm } from 'node:fs/promises';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import { GitError } from '../system/git.ts';
import { splitLines } from '../system/lines.ts';
import { isPlainWord, Redactor } from '../system/redactor.ts';
import type { Capture } from '../verdict/capture.ts';
import type { Patch } from '../verdict/schema.ts';
import { createMarkerFinder } from './capture/markers.ts';
import {
  type Change,
  changesBetween,
  DIFF,
  describeChange,
  type Entry,
  type RawPath,
  withEntries,
  withSide,
} from './changes.ts';
import type { Store } from './store.ts';

export type StoredPatch = Pick<Capture, 'holdsSecret' | 'secretNames' | 'unredactedPatch' | 'markers'> & {
  patch: Patch;
};

export function describePatch(changes: Change[], tree: string, sha256: string): Patch {
  const sum = (side: 'additions' | 'deletions') => changes.reduce((total, change) => total + (change[side] ?? 0), 0);
  return { sha256, tree, additions: sum('additions'), deletions: sum('deletions'), files: changes.map(describeChange) };
}

/** Whether applying a patch failed through the patch's fault, not the machine's. */
export const isBadPatch = (error: unknown): boolean =>
  error instanceof GitError && !/No space left|diskspace|(unable|failed) to (read|write|create)/i.test(error.stderr);

async function diffInto(file: string, store: Store, from: string, to: string): Promise<void> {
  const args = [...DIFF, '-p', '-M', '--binary', '--full-index', from, to];
  await store.git(args, { into: file, config: { 'core.quotePath': 'false' } });
}

async function needlesIn(file: string, needles: string[]): Promise<string[]> {
  const found = new Set<string>();
  const overlap = Math.max(0, ...needles.map((needle) => Buffer.byteLength(needle)));
  let carried: Buffer = Buffer.alloc(0);
  for await (const chunk of needles.length ? createReadStream(file) : []) {
    const window = Buffer.concat([carried, chunk]);
    for (const needle of needles) if (window.includes(needle)) found.add(needle);
    carried = window.subarray(-overlap);
  }
  return [...found];
}

/** Those of the needles that are in some file of the tree. Binary files are searched too. */
async function heldBy(store: Store, tree: string, needles: string[]): Promise<string[]> {
  const held: string[] = [];
  for (const needle of needles) {
    const args = ['grep', '--quiet', '--fixed-strings', '-f', '-', tree];
    if ((await store.git(args, { input: needle, allowExit: [1] })).exitCode === 0) held.push(needle);
  }
  return held;
}

/** A patch compresses binary files, which hides a secret from a search of its text. */
async function secretsInBinaries(store: Store, binaries: Change[], needles: string[]): Promise<string[]> {
  if (binaries.length === 0 || needles.length === 0) return [];
  return heldBy(store, await withSide(store, await store.emptyTree(), binaries, 'after'), needles);
}

async function redactBinaries(store: Store, tree: string, binaries: Change[], redactor: Redactor): Promise<string> {
  const entries: [RawPath, Entry][] = [];
  for (const { path, after } of binaries) {
    const content = redactor.bytes((await store.git(['cat-file', 'blob', after.id])).stdout);
    entries.push([path, { mode: after.mode, id: await store.writeBlob(content) }]);
  }
  return withEntries(store, tree, entries);
}

async function copyRedacted(from: string, to: string, redactor: Redactor) {
  const [hash, chunks, markers] = [createHash('sha256'), redactor.chunks(), createMarkerFinder()];
  const lines = splitLines(markers.line, 1000);
  const seen = (chunk: Buffer) => {
    hash.update(chunk);
    lines.push(chunk);
    return chunk;
  };
  await mkdir(path.dirname(to), { recursive: true });
  const draft = `${to}.part`;
  try {
    await pipeline(
      async function* () {
        for await (const chunk of createReadStream(from)) yield seen(chunks.push(chunk));
        yield seen(chunks.flush());
      },
      createWriteStream(draft, { flush: true }),
    );
    await rename(draft, to);
  } finally {
    await rm(draft, { force: true });
  }
  return { sha256: hash.digest('hex'), markers: markers.found() };
}

/** Copies a file that holds a secret to a folder that only this user can enter. */
export async function keepPrivately(from: string | Buffer, keptDir: string, name: string): Promise<string> {
  const file = path.join(keptDir, name);
  await mkdir(path.dirname(file), { recursive: true });
  await chmod(keptDir, 0o700);
  await copyFile(from, file);
  await chmod(file, 0o600);
  return file;
}

export interface PatchRequest {
  base: string;
  tree: string;
  file: string;
  redactor: Redactor;
  /** Where the true patch is kept if `file` has to be redacted. */
  keptDir?: string;
}

/** Writes the difference of two trees as a patch. A plain word, or a value that the base already holds, is no secret. */
export async function storePatch(store: Store, request: PatchRequest): Promise<StoredPatch> {
  const { base, tree, file, redactor, keptDir } = request;
  const raw = path.join(store.dir, `patch-${randomUUID()}`);
  const [changes] = await Promise.all([changesBetween(store, base, tree), diffInto(raw, store, base, tree)]);
  const binaries = changes.filter(({ additions, after }) => additions === null && after.mode.startsWith('100'));
  const needles = redactor.needles.filter((needle) => !isPlainWord(needle));
  const inBinaries = await secretsInBinaries(store, binaries, needles);
  const seen = [...new Set([...(await needlesIn(raw, needles)), ...inBinaries])];
  const inBase = await heldBy(store, base, seen);
  const leaked = new Redactor(seen.filter((needle) => !inBase.includes(needle)));
  const holdsSecret = leaked.needles.length > 0;
  const secret = holdsSecret && {
    secretNames: redactor.namesOf(leaked.needles),
    unredactedPatch: keptDir && (await keepPrivately(raw, keptDir, `unredacted-${tree.slice(0, 12)}.patch`)),
  };

  if (holdsSecret && inBinaries.length)
    await diffInto(raw, store, base, await redactBinaries(store, tree, binaries, leaked));
  const { sha256, markers } = await copyRedacted(raw, file, leaked);
  await rm(raw);
  const storedTree = holdsSecret ? await store.applyPatch(base, file).catch(() => tree) : tree;
  return { patch: describePatch(changes, storedTree, sha256), holdsSecret, ...secret, markers };
}
