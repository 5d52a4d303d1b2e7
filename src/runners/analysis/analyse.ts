import { posix } from 'node:path';
import type { RunInTree } from '../../shell/make.ts';
import { type Doubt, doubt } from '../../verdict/reading.ts';
import type { Naming } from '../runner.ts';
import { Script } from './script.ts';
import { Walk } from './walk.ts';

/** Reads a file of some git tree by its path from the repository's root. Null when it is not there. */
export type ReadFile = (path: string) => Promise<string | null>;

/** A command that does real work, unlike `cd` and `echo`, and that cannot be expanded further. */
export interface Invocation {
  /** The program and its arguments, without wrappers such as `npx`. */
  words: string[];
  directory: string;
  /** The readers' name for it, if they know its output. */
  tool: string | null;
  /** A failure of the step before keeps it from running. */
  conditional: boolean;
  /** It is in a loop. */
  repeated: boolean;
  /** It runs a script of the repository that cannot be read statically, and that may do several things. */
  opaque: boolean;
  /** That script starts no other program, so it is a tool itself and hides no chain. */
  standalone: boolean;
  /** Why a failure would keep it from running all its tests. */
  stops: Doubt | null;
  /** The command as written, with its wrappers. */
  written: string[];
  /** How to make it name its passes, where that is safe. */
  naming?: Naming;
  /** It runs these scripts in each workspace. */
  fanOut?: { runner: string; scripts: string[] };
}

export class CommandAnalysis {
  steps: Invocation[] = [];
  /** Scripts, Makefiles and configuration named by an option, whether or not they exist. Some are globs. */
  files: string[] = [];
  /** Entries of `scripts` in a package.json. */
  scripts: { file: string; name: string }[] = [];
  /** The programs met on the way, wrappers and package managers too. */
  programs: string[] = [];
  /** Some script goes on after a failure and reports it at the end. */
  collectsFailures = false;
  /** Why the steps may not tell what runs. */
  unsure: Doubt | null = null;
}

/** What a check's command runs, as far as its scripts tell. Without `run`, make cannot be asked and is opaque. */
export async function analyseCommand(
  command: string,
  workingDirectory: string,
  read: ReadFile,
  run: RunInTree = async () => null,
): Promise<CommandAnalysis> {
  const walk = new Walk(new CommandAnalysis(), read, run);
  const directory = posix.normalize(workingDirectory);
  const scope = { directory, repeated: false, judged: false, written: [], callers: [], makeFlags: [] };
  await new Script(walk, scope, true).run(command);
  if (walk.analysis.steps.length === 0 && walk.passedOver) walk.analysis.unsure = doubt('unread-script');
  return walk.analysis;
}
