import { statfsSync } from 'node:fs';

const LEAST_FREE_BYTES = 2 ** 20;

export function isDiskFull(dir: string): boolean {
  try {
    const { bavail, blocks, bsize } = statfsSync(dir);
    return blocks > 0 && bavail * bsize < LEAST_FREE_BYTES;
  } catch {
    return false;
  }
}

/** For a failed writer that has already removed its file, and so freed the space. */
export const saysDiskFull = (text: string): boolean =>
  /ENOSPC|No space left|Out of diskspace|quota exceeded/i.test(text);
