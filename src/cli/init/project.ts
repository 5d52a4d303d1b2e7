import { existsSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import path from 'node:path';
import { messageOf } from '../../system/errors.ts';
import { readText } from '../../system/files.ts';
import { gitText } from '../../system/git.ts';

/** What one of a folder's toolchains calls for, going by its manifests. */
export interface Suggestion {
  tool: string;
  /** Matches the commands of this toolchain. */
  programs: RegExp;
  /** Commands that put a package manager on a runner. They are for the setup action, not for anyone's own machine. */
  managers?: string[];
  install: string[];
  lints?: string[];
  tests: string[];
  autofix?: string[];
  /** Where its packages come from. */
  domains: string[];
  excludePaths?: string[];
}

/** The folder whose manifests are read. */
export class Project {
  constructor(readonly dir: string) {}

  has(...names: string[]): boolean {
    return names.some((name) => existsSync(path.join(this.dir, name)));
  }

  /** Empty for what is not a file. */
  async text(name: string): Promise<string> {
    const file = path.join(this.dir, name);
    const found = await stat(file).catch(() => null);
    return found?.isFile() ? readText(file) : '';
  }

  /** The files that match these git pathspecs, less the ignored ones. */
  async find(...pathspecs: string[]): Promise<string[]> {
    const args = ['ls-files', '-z', '--cached', '--others', '--exclude-standard', '--', ...pathspecs];
    return (await gitText(args, { cwd: this.dir, asUser: process.env })).split('\0').filter(Boolean);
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
