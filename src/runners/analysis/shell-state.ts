import { posix } from 'node:path';

/** Where a command stands. */
export interface ShellState {
  /** From the repository's root. `$` when only running could tell. */
  directory: string;
  /** It is in a loop. */
  repeated: boolean;
  /** Its output is compared with something, as in `node cli.js | grep 3`. So it is the product, and not the check. */
  judged: boolean;
  /** The command as written, with its wrappers. */
  written: string[];
  /** The scripts and functions that led here, outermost first. */
  callers: string[];
  /** The variables and options that a make hands down to the next. */
  makeFlags: string[];
}

/** Stands for the repository's root in a path that a script works out. */
export const ROOT = '$(root)';

/** A path from the repository's root, or a glob. One that only running could tell, or that is outside, is null. */
export function resolve(directory: string, path: string): string | null {
  const joined = path.startsWith(ROOT) ? posix.join('.', path.slice(ROOT.length)) : posix.join(directory, path);
  const isOutside = path.startsWith('/') || /^\.\.(?:\/|$)/.test(joined);
  return isOutside || /[$~]/.test(joined) ? null : joined.replace(/(?<=.)\/$/, '');
}

export const within = (scope: ShellState, path: string): ShellState => ({
  ...scope,
  directory: resolve(scope.directory, path.replace('*', '$')) ?? '$',
});
