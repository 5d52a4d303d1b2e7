import { readFileSync, realpathSync } from 'node:fs';
import { posix } from 'node:path';
import { fileURLToPath } from 'node:url';
import { orElse } from '../../system/or-else.ts';

export interface CheckLocation {
  /** The tree's absolute path. */
  root: string;
  /** Where the check runs, relative to the root. */
  workingDirectory: string;
}

/** Turns what tools print into text and paths that are the same in every tree. */
export class TreePaths {
  readonly workingDirectory: string;
  private readonly root: string;
  /** Tools print the root as given, with its links resolved, or as a URL. */
  private readonly spellings: string[];
  private readonly texts = new Map<string, string>();

  constructor({ root, workingDirectory }: CheckLocation) {
    this.root = posix.resolve(root);
    this.workingDirectory = posix.join(workingDirectory, '.');
    const paths = new Set([this.root, orElse(() => realpathSync(root), this.root)]);
    this.spellings = [...paths].sort((a, b) => b.length - a.length).filter((path) => path !== '/');
  }

  withoutRoot(text: string): string {
    const strip = (rest: string, root: string) => rest.replaceAll(`${root}/`, '').replaceAll(root, '.');
    return this.spellings.reduce((rest, root) => (rest.includes(root) ? strip(rest, root) : rest), text);
  }

  /** A printed path from the root, if it is absolute and inside the tree. */
  inside(printed: string): string | undefined {
    const path = printed.startsWith('file://') ? orElse(() => fileURLToPath(printed), printed) : printed;
    const root = this.spellings.find((spelling) => `${path}/`.startsWith(`${spelling}/`));
    return root === undefined ? undefined : posix.join('.', path.slice(root.length));
  }

  /** A path printed by a tool that ran in `directory`. Without one, a relative path stays as printed. */
  resolve(printed: string, directory: string | undefined): string {
    if (printed.startsWith('/') || printed.startsWith('file://')) return this.inside(printed) ?? printed;
    return posix.join(directory ?? '.', printed);
  }

  /** The name of the npm package that the check starts in. */
  packageName(): string | undefined {
    const name = orElse(() => JSON.parse(this.nearest('package.json')?.text ?? '').name, null);
    return typeof name === 'string' ? name : undefined;
  }

  /** The absolute folder of a Go package, which `go test` names only by its import path. */
  goFolder(importPath: string): string | undefined {
    const found = this.nearest('go.mod');
    const module = /^module\s+"?([^\s"]+)/m.exec(found?.text ?? '')?.[1];
    if (!found || !module || !`${importPath}/`.startsWith(`${module}/`)) return undefined;
    return posix.join(this.root, found.directory, importPath.slice(module.length));
  }

  private nearest(name: string, directory = this.workingDirectory): { directory: string; text: string } | undefined {
    const path = posix.join(this.root, directory, name);
    const text = this.texts.get(path) ?? orElse(() => readFileSync(path, 'utf8'), '');
    this.texts.set(path, text);
    if (text !== '') return { directory, text };
    return posix.dirname(directory) === directory ? undefined : this.nearest(name, posix.dirname(directory));
  }
}

/** The file and line of a JavaScript stack frame, unless it is in Node or a dependency. */
export function frameOf(text: string): { file: string; line: string } | undefined {
  const frame = /^ +at (?:[^(]{1,300} \()?(.{1,1000}):(\d{1,9}):\d{1,9}\)?$/.exec(text);
  const [, file = '', line = ''] = frame ?? [];
  return frame && !/^node:|node_modules\//.test(file) ? { file, line } : undefined;
}
