// What a call of make would run. Only make can tell, since a Makefile is a program.
import { quote } from 'shell-quote';

/** Runs a line of bash at the root of a tree. Gives its output, or null if it fails. */
export type RunInTree = (line: string) => Promise<string | null>;

export interface MakeCall {
  directory: string;
  /** Variables for its environment, as `NAME=value`. */
  environment: string[];
  /** The program and its arguments. */
  words: string[];
}

/**
 * Even under -n, make runs the lines that have `$(MAKE)` or `+` in them. This shell runs nothing but `$(shell …)`,
 * which it knows by make's taking its output.
 */
const DRY_SHELL = 'if [ -p /dev/fd/1 ] && ! [ /dev/fd/1 -ef /dev/fd/2 ]; then exec bash "$@" 2>/dev/null; fi';

const OPTIONS = ['--dry-run', '--always-make', '--jobs=1', '--debug=v', '--no-print-directory'];

/** The files that make reads, and every recipe that the goals need, in order. Null when make cannot tell. */
export async function askMake({ directory, environment, words }: MakeCall, run: RunInTree) {
  const call = quote(['env', ...environment, 'LC_ALL=C', ...words, ...OPTIONS]);
  const output = await run(
    `dry=$(mktemp) && trap 'rm "$dry"' EXIT && echo ${quote([DRY_SHELL])} >"$dry" &&
    cd ./${quote([directory])} && ${call} "SHELL=sh $dry" 2>&1`,
  );
  if (output === null) return null;
  const makefiles = [...output.matchAll(/^Reading makefile [`'](.+?)'/gm)].map(([, file = '']) => file);
  // Each line of a recipe runs in a shell of its own.
  const recipes: { lines: string[]; hasPrerequisites: boolean }[] = [];
  let [previous, hasPrerequisites] = ['', false];
  let recipe: (typeof recipes)[number] | undefined;
  for (const line of output.split(/(?<!\\)\n/)) {
    if (/^ *Successfully remade target /.test(line)) recipe = undefined;
    else if (recipe) recipe.lines.push(line);
    else if (/^ *Finished prerequisites /.test(line)) hasPrerequisites = !previous.endsWith('does not exist.');
    else if (/^ *Must remake target /.test(line)) {
      recipe = { lines: [], hasPrerequisites };
      recipes.push(recipe);
    }
    previous = line;
  }
  return { makefiles, recipes };
}
