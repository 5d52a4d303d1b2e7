import { readdirSync, realpathSync } from 'node:fs';
import path from 'node:path';
import { matchGlobs } from '../settings/globs.ts';
import type { Settings } from '../settings/table.ts';
import { isInside } from '../system/files.ts';
import { orElse } from '../system/or-else.ts';

export const childrenOf = (dir: string, pattern = /./): string[] =>
  orElse(() => readdirSync(dir), []).flatMap((name) => (pattern.test(name) ? [path.join(dir, name)] : []));

export const realPath = (file: string): string => orElse(() => realpathSync(file), file);

/** A path under its own name, and where that leads. */
export const bothNames = (file: string): string[] => [file, realPath(file)];

/** A path from a setting, which may begin with `~` or at the repository's root. */
export const settingPath = (given: string, root: string, home = '~'): string =>
  path.resolve(
    root,
    given.replace(/^~(?=\/|$)/, () => home),
  );

/** Those that lie in none of the others. */
export function outermost(paths: string[]): string[] {
  const kept: string[] = [];
  for (const file of paths.toSorted()) if (!kept.some((dir) => isInside(dir, file))) kept.push(file);
  return kept;
}

/** The fewest paths that cover all of `root` but `exceptions`. */
export function allBut(root: string, exceptions: string[]): string[] {
  const inside = exceptions.filter((file) => isInside(root, file));
  if (inside.length === 0) return [root];
  return inside.includes(root) ? [] : childrenOf(root).flatMap((child) => allBut(child, inside));
}

export const wordsOf = (text: string): string[] => text.split(/[\s"'`=;:&|()]+/).filter(Boolean);

/** One of these is a file that the task is to create, so the command cannot work on the base. */
export function namesExpectedFile(words: string[], { expectFiles, workingDirectory }: Settings): boolean {
  const expected = matchGlobs(expectFiles);
  return words.some((word) => expected(path.join(workingDirectory, word)));
}
