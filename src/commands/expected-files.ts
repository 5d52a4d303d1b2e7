import path from 'node:path';
import { matchGlobs } from '../settings/globs.ts';
import type { Settings } from '../settings/table.ts';

export const wordsOf = (text: string): string[] => text.split(/[\s"'`=;:&|()]+/).filter(Boolean);

/** One of these is a file that the task is to create, so the command cannot work on the base. */
export function namesExpectedFile(words: string[], { expectFiles, workingDirectory }: Settings): boolean {
  const expected = matchGlobs(expectFiles);
  return words.some((word) => expected(path.join(workingDirectory, word)));
}
