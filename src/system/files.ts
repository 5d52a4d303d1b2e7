import { createHash } from 'node:crypto';
import { accessSync, createReadStream, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { lstat, readFile } from 'node:fs/promises';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import { orElse } from './or-else.ts';

/** A reader sees the old file or the new one, never a part. */
export function writeAtomically(file: string, content: string | Buffer, mode?: number, flush = false): void {
  const draft = `${file}.${process.pid}.part`;
  try {
    writeFileSync(draft, content, { mode, flush });
    renameSync(draft, file);
  } finally {
    rmSync(draft, { force: true });
  }
}

/** It is on the disk before it takes the name, so that a power cut leaves no empty file in its place. */
export function writeJson(file: string, value: unknown, mode?: number): void {
  writeAtomically(file, `${JSON.stringify(value, null, 2)}\n`, mode, true);
}

/** Unchecked. Null when the file is gone or damaged. */
export const peekJson = (file: string) => orElse(() => JSON.parse(readFileSync(file, 'utf8')), null);

/** UTF-8 text without its byte order mark. */
export async function readText(file: string): Promise<string> {
  return new TextDecoder().decode(await readFile(file));
}

/** For `.catch`: a file that is not there is null, and every other error stays an error. */
export function nullIfMissing(error: unknown): null {
  if (['ENOENT', 'ENOTDIR'].includes((error as NodeJS.ErrnoException).code ?? '')) return null;
  throw error;
}

/** `mode` is one of `fs.constants`, such as R_OK. */
export function mayAccess(file: string | Buffer, mode: number): boolean {
  try {
    accessSync(file, mode);
    return true;
  } catch {
    return false;
  }
}

export function isInside(parent: string, child: string): boolean {
  const relative = path.relative(parent, child);
  return relative !== '..' && !relative.startsWith('../');
}

const SMALL_BYTES = 2 ** 20;

/** For a file that a worker wrote. Null when absent; empty when it is a link, a pipe or over 1 MiB. */
export async function readSmallFile(file: string): Promise<string | null> {
  const stats = await lstat(file).catch(nullIfMissing);
  return stats && (stats.isFile() && stats.size <= SMALL_BYTES ? readText(file) : '');
}

export const digestOf = (text: string): string => createHash('sha256').update(text).digest('hex');

export async function sha256Of(file: string | Buffer): Promise<string> {
  const hash = createHash('sha256');
  await pipeline(createReadStream(file), hash);
  return hash.digest('hex');
}
