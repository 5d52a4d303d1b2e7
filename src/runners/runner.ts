// What is known of one test runner or linter. Each has a file beside this one, and a line in index.ts.

import type { Doubt, NotFound } from '../verdict/reading.ts';
import type { Reader } from './output/reader.ts';

export type ReaderClass = new (...args: ConstructorParameters<typeof Reader>) => Reader;

/** Text to look for in files of the folder that the tool runs in. */
export interface Setting {
  files: string[];
  pattern: RegExp;
}

/** A file that holds other things too lists the parts that configure the tool. */
export interface Configuration {
  file?: RegExp;
  /** Files that decide what is tested, and also how the product is built. */
  buildFile?: RegExp;
  packageKeys?: string[];
  /** Tables under `[tool]` in pyproject.toml, and the like-named sections of setup.cfg. */
  pythonTools?: string[];
  cargoKeys?: string[];
}

/** How to make a runner name its passing tests without changing what it runs. */
export interface Naming {
  /** Added at the end of its command. */
  options: string[];
  /** A word of the command with which they are needless or harmful. */
  unless?: RegExp;
  /** Settings of the project that they would override. */
  unlessSet?: Setting;
  /** The lines that they add, where those could push a failure out of the log's tail. */
  adds?: RegExp;
}

export interface Runner {
  name: string;
  /** A linter reports errors in files, and runs no tests. */
  isLinter?: boolean;
  /** Programs, with a verb where they do other things too: `go test`. */
  commands: string[];
  reader?: ReaderClass;
  /** Its reader sleeps until a line matches, which keeps a long log cheap. It must match all that the idle reader acts on. */
  opens?: RegExp;
  /** Its output has no first line of its own, and what its tests print comes through as it is. */
  unannounced?: boolean;
  /** Lines that tell of a failure that names no test, which an old failure would otherwise hide. */
  warningSigns?: [RegExp, Doubt][];
  naming?: Naming;
  /** The JUnit XML that it writes unasked. */
  reports?: string;
  configuration?: Configuration;
  /** What makes it stop at a failing test, besides the usual long options. */
  failFast?: { option?: RegExp; setting?: Setting };
  /** Last on its command line, this makes it run every test, whatever came before. */
  noFailFast?: string;
  /** For one that stops unless told: the option that makes it go on, if there is one. */
  keepGoing?: {
    option?: string;
    /** Other spellings. */
    given?: RegExp;
    /** It has nothing left to do if each operand is one of `goals`, and the project is not in `parts`. */
    needless?: { goals: RegExp; parts: Setting };
  };
  /** Its words for a mistyped command. The first group names what is missing. */
  notFound?: [RegExp, NotFound['kind']][];
}

/** Matches the end of a path against any of these names. */
export const named = (...patterns: string[]) => new RegExp(`(?:^|/)(?:${patterns.join('|')})$`);
export const configFile = (tool: string) => String.raw`${tool}(?:\.[\w-]+)?\.config\.\w+`;
export const rcFile = (tool: string) => String.raw`\.${tool}rc(?:\.\w+)?`;
export const setupFile = (tool: string) => String.raw`${tool}[.-]setup\.\w+|setup[.-]?[tT]ests?\.\w+`;
