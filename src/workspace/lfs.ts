import { createHash } from 'node:crypto';
import { existsSync, lstatSync } from 'node:fs';
import { chmod, copyFile, readFile } from 'node:fs/promises';
import path from 'node:path';
import { sha256Of } from '../system/files.ts';
import { joinRecords, onDisk, type RawPath, splitRecords } from './changes.ts';
import type { Tree } from './tree.ts';

const TRACKED = ':(attr:filter=lfs)';
const LARGEST_POINTER = 1024;

/** Replaces pointers with the content that the caller's checkout has downloaded. Needs no git-lfs and no network. */
export async function fillInLfs(tree: Tree): Promise<RawPath[]> {
  const objects = path.join(tree.store.source.commonDir, 'lfs/objects');
  if (!existsSync(objects)) return [];
  const filled: RawPath[] = [];
  for (const raw of await tree.list('--', TRACKED)) {
    const file = onDisk(tree.dir, raw);
    const stats = lstatSync(file);
    if (!stats.isFile() || stats.size > LARGEST_POINTER) continue;
    const oid = /^oid sha256:([0-9a-f]{64})\r?$/m.exec(await readFile(file, 'latin1'))?.[1];
    const content = oid && path.join(objects, oid.slice(0, 2), oid.slice(2, 4), oid);
    if (!content || !existsSync(content)) continue;
    await copyFile(content, file);
    await chmod(file, stats.mode);
    filled.push(raw);
  }
  return filled;
}

async function pointerIdOf(file: Buffer, objectFormat: string): Promise<string> {
  const oid = await sha256Of(file);
  const pointer = `version https://git-lfs.github.com/spec/v1\noid sha256:${oid}\nsize ${lstatSync(file).size}\n`;
  return createHash(objectFormat).update(`blob ${pointer.length}\0${pointer}`).digest('hex');
}

export async function lfsPaths(tree: Tree, paths: RawPath[]): Promise<RawPath[]> {
  if (paths.length === 0) return [];
  const { stdout } = await tree.git(['check-attr', '-z', '--stdin', 'filter'], { input: joinRecords(paths) });
  const records = splitRecords(stdout);
  return paths.filter((_, index) => records[index * 3 + 2] === 'lfs');
}

/** Those of these LFS files that differ from the index only by holding their content in place of its pointer. */
export async function merelyFilledIn(tree: Tree, paths: RawPath[]): Promise<Set<RawPath>> {
  const same = new Set<RawPath>();
  if (paths.length === 0) return same;
  const ids = new Map((await tree.entries(TRACKED)).map(([, id, raw]) => [raw, id]));
  for (const raw of paths) {
    const file = onDisk(tree.dir, raw);
    if (!ids.has(raw) || !lstatSync(file).isFile()) continue;
    if (ids.get(raw) === (await pointerIdOf(file, tree.store.source.objectFormat))) same.add(raw);
  }
  return same;
}
