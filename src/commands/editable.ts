// Installs that live outside a project and lead into it: `pip install -e`, `npm link`.
import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { type Environment, searchPathOf } from '../system/environment.ts';
import { isInside } from '../system/files.ts';
import { orElse } from '../system/or-else.ts';
import type { RunContext } from './context.ts';
import { childrenOf, realPath } from './paths.ts';

export interface EditableInstall {
  /** The `.pth` file, finder or link. */
  file: string;
  /** Where it leads. */
  target: string;
}

const POINTER = /\.(pth|egg-link)$|^_.*editable.*\.py$/;

/** The folder above the `bin` in which `PATH` finds the program. */
function prefixOf(env: Environment, ...programs: string[]): string[] {
  const holdsProgram = (dir: string) => programs.some((program) => existsSync(path.join(dir, program)));
  const bin = searchPathOf(env).find(holdsProgram);
  return bin ? [path.dirname(bin)] : [];
}

/** Found without starting Python, which would slow every run. */
function pythonPrefixes(env: Environment): string[] {
  const first = prefixOf(env, 'python3', 'python');
  const named = [env.VIRTUAL_ENV, env.UV_PROJECT_ENVIRONMENT].flatMap((prefix) => prefix || []);
  if (first.some((prefix) => existsSync(path.join(prefix, 'pyvenv.cfg')))) return [...first, ...named];
  const versions = first.flatMap((prefix) => [
    path.join(prefix, 'local'),
    ...childrenOf(path.join(prefix, 'versions')),
  ]);
  const user = env.HOME ? [path.join(env.HOME, '.local'), ...childrenOf(path.join(env.HOME, 'Library/Python'))] : [];
  return [...first, ...named, ...versions, ...user];
}

function pythonPointers(prefix: string): EditableInstall[] {
  const files = childrenOf(path.join(prefix, 'lib'), /^(python|pypy)/)
    .flatMap((lib) => childrenOf(lib, /^(site|dist)-packages$/))
    .flatMap((packages) => childrenOf(packages, POINTER));
  return files.flatMap((file) => {
    const paths = orElse(() => readFileSync(file, 'utf8'), '').match(/(?<=^|['"])\/[^'"\r\n]+/gm) ?? [];
    return paths.filter((target) => !isInside(prefix, target)).map((target) => ({ file, target: realPath(target) }));
  });
}

const npmLinks = (prefix: string): EditableInstall[] =>
  childrenOf(path.join(prefix, 'lib/node_modules'))
    .flatMap((file) => (path.basename(file).startsWith('@') ? childrenOf(file) : [file]))
    .map((file) => ({ file, target: realPath(file) }))
    .filter(({ target }) => !isInside(realPath(prefix), target));

/** What the Python and npm of `env` would load from inside `dir`, one for each file. */
export function findEditableInstalls(env: Environment, dir: string): EditableInstall[] {
  const npmPrefixes = env.npm_config_prefix ? [env.npm_config_prefix] : prefixOf(env, 'npm');
  const root = realPath(dir);
  const found = [...pythonPrefixes(env).flatMap(pythonPointers), ...npmPrefixes.flatMap(npmLinks)];
  return [...new Map(found.filter(({ target }) => isInside(root, target)).map((one) => [one.file, one])).values()];
}

export const describeEditable = ({ file, target }: EditableInstall): string =>
  `${file} leads to ${target}, so a check may load your checkout instead of the patch. Give each tree its own environment in install, or put the source folder on PYTHONPATH.`;

/** For the end of a run: a message for each install outside its trees that points into one of them. */
export function installsLeftBehind({ env, setupEnv, scratch }: Pick<RunContext, 'env' | 'setupEnv' | 'scratch'>) {
  const remedy = 'Install your project again, and have install make an environment inside the tree.';
  return findEditableInstalls({ ...env, ...setupEnv }, scratch)
    .filter(({ file }) => !isInside(scratch, file))
    .map(({ file }) => `${file} now points at a tree of this run, which is deleted. ${remedy}`);
}
