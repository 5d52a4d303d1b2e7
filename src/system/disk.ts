import { statfsSync } from 'node:fs';
import { orElse } from './or-else.ts';

const LEAST_FREE_BYTES = 2 ** 20;

export function isDiskFull(dir: string): boolean {
  const disk = orElse(() => statfsSync(dir), null);
  return disk !== null && disk.blocks > 0 && disk.bavail * disk.bsize < LEAST_FREE_BYTES;
}

/** For a failed writer that has already removed its file, and so freed the space. */
export const saysDiskFull = (text: string): boolean =>
  /ENOSPC|No space left|Out of diskspace|quota exceeded/i.test(text);
