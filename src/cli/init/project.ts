import { existsSync } from 'node:fs';
import path from 'node:path';
import { messageOf } from '../../system/errors.ts';
import { nullIfMissing, readText } from '../../system/files.ts';

/** The settings that one of a repository's toolchains calls for. */
export interface Suggestion {
  tool: string;
  /** Commands that put a package manager on a runner. They are for the setup action, not for anyone's own machine. */
  managers?: string[];
  install?: string[];
  setup?: string[];
  verify: string[];
  /** Those of `verify` that stand for the package's `test` script. */
  tests?: string[];
  excludePaths?: string[];
}

/** The folder whose manifests are read. */
export class Project {
  constructor(readonly dir: string) {}

  has(...names: string[]): boolean {
    return names.some((name) => existsSync(path.join(this.dir, name)));
  }

  /** Empty for a file that is not there. */
  async text(name: string): Promise<string> {
    return (await readText(path.join(this.dir, name)).catch(nullIfMissing)) ?? '';
  }

  /** Null for a file that is missing or empty. */
  async parsed<T>(name: string, parse: (text: string) => unknown): Promise<T | null> {
    try {
      const text = await this.text(name);
      return text.trim() ? (parse(text) as T) : null;
    } catch (error) {
      throw new Error(`${name} cannot be read (${messageOf(error).split('\n')[0]}). Mend it, then run init again.`);
    }
  }
}
