import { posix } from 'node:path';
import picomatch from 'picomatch';
import { quote } from 'shell-quote';
import {
  analyseCommand,
  type CommandAnalysis,
  type Invocation,
  type ReadFile,
} from '../../runners/analysis/analyse.ts';
import { configurationOf } from '../../runners/analysis/gate-files.ts';
import { programOf } from '../../runners/analysis/programs.ts';
import { mayBeScript } from '../../runners/analysis/walk.ts';

export interface GateFile {
  path: string;
  /** Null when the base's gate has no such file. */
  content: string | null;
}

/** Programs that run others of the repository's choosing. */
const LAUNCHER = /^(?:xargs|find|just|task|tox|nox|rake|hatch|pre-commit|nx|docker|react-scripts|ng|next|.*\$.*)$/;
/** Their settings are about dependencies. */
const PACKAGING = /^(?:pnpm|yarn|bun|uv|poetry|pdm|hatch|pixi|maturin)$/;
/** The rest of deno.json is about dependencies and publishing. */
const DENO_KEYS = ['test', 'lint', 'fmt', 'exclude', 'tasks', 'compilerOptions', 'workspace'];
const FIXTURE = /(?:^|\/)(?:_*fixtures?_*|testdata|node_modules)\//;

/**
 * The files to write over the patched tree so that the base's scripts and configuration judge the patch's code.
 * `analyses` are those of the checks in both trees.
 */
export async function oldGate(
  changedPaths: string[],
  analyses: CommandAnalysis[],
  readBase: ReadFile,
  readPatched: ReadFile,
): Promise<GateFile[]> {
  const all = [...analyses, ...(await workspaceAnalyses(changedPaths, analyses, readBase, readPatched))];
  const added = analyses.some(({ steps }) => steps.some((step) => step.fanOut))
    ? await newWorkspaces(changedPaths, readBase)
    : [];
  const gate: GateFile[] = [];
  for (const path of changedPaths) {
    const restore = restorerOf(path, all);
    if (!restore || added.some((folder) => path.startsWith(`${folder}/`))) continue;
    const [base, patched] = await Promise.all([readBase(path), readPatched(path)]);
    const content = patched === null ? base : await restore(base, patched);
    if (content !== patched) gate.push({ path, content });
  }
  return gate;
}

function foldersAround(path: string): string[] {
  const folder = posix.dirname(path);
  return /^[./]$/.test(folder) ? [] : [folder, ...foldersAround(folder)];
}

/** A new workspace brings its own scripts and configuration, which judge none of the old code. */
async function newWorkspaces(paths: string[], readBase: ReadFile): Promise<string[]> {
  const found: string[] = [];
  for (const path of paths.filter((changed) => changed.endsWith('/package.json'))) {
    const manifests = await Promise.all(foldersAround(path).map((folder) => readBase(`${folder}/package.json`)));
    if (manifests.every((manifest) => manifest === null)) found.push(posix.dirname(path));
  }
  return found;
}

/** Workspaces cannot be listed by reading files, but only those around a changed path matter. */
async function workspaceAnalyses(
  paths: string[],
  analyses: CommandAnalysis[],
  readBase: ReadFile,
  readPatched: ReadFile,
) {
  const names = new Set(analyses.flatMap(({ steps }) => steps.flatMap((step) => step.fanOut?.scripts ?? [])));
  if (names.size === 0) return [];
  const folders = new Set(paths.flatMap(foldersAround));
  const found: CommandAnalysis[] = [];
  for (const folder of folders) {
    if ((await readBase(`${folder}/package.json`)) === null) continue;
    for (const name of names) {
      for (const read of [readBase, readPatched])
        found.push(await analyseCommand(quote(['npm', 'run', name]), folder, read));
    }
  }
  return found;
}

function programsIn(analyses: CommandAnalysis[]): string[] | null {
  const steps = analyses.flatMap((analysis) => analysis.steps);
  const hidesPrograms = (step: Invocation) => step.opaque || step.fanOut || LAUNCHER.test(programOf(step.words));
  if (steps.some(hidesPrograms) || analyses.some((analysis) => analysis.unsure)) return null;
  return [...analyses.flatMap((analysis) => analysis.programs), ...steps.flatMap((step) => step.tool ?? [])];
}

type Restorer = (base: string | null, patched: string) => Promise<string | null>;

/** It brings the YAML and TOML parsers, which most runs never need. */
const restoring = () => import('./restore.ts');

function restorerOf(path: string, analyses: CommandAnalysis[]): Restorer | null {
  const isListed = (file: string) => file === path || (file.includes('*') && picomatch.isMatch(path, file));
  // Where the scripts could not be followed to their end, any other script may be one of them.
  const isUnsure = analyses.some(({ unsure }) => unsure?.kind === 'too-deep' || unsure?.kind === 'unread-script');
  const isNamed = analyses.some(({ files }) => files.some(isListed)) || (isUnsure && mayBeScript(path));
  const scripts = analyses.flatMap((analysis) => analysis.scripts).filter(({ file }) => file === path);
  if (FIXTURE.test(path) && !isNamed && scripts.length === 0) return null;
  const programs = programsIn(analyses);
  const configuration = configurationOf(programs);
  // A tool that is not known is usually configured under its own name.
  const ownNames = analyses.flatMap((analysis) => analysis.programs).filter((program) => !PACKAGING.test(program));
  const keys = (list: string[][]): Restorer | null =>
    list.length > 0 ? async (base, patched) => (await restoring()).restoreKeys(path, base, patched, list) : null;

  switch (posix.basename(path)) {
    case 'package.json':
      return keys([
        ...(isUnsure ? [['scripts']] : scripts.map(({ name }) => ['scripts', name])),
        ...[...configuration.packageKeys, ...ownNames].map((key) => [key]),
      ]);
    case 'pnpm-workspace.yaml':
      // The rest of it, such as the catalog, is about dependencies.
      return keys(
        programs?.includes('pnpm') === false ? [] : [['packages'], ['scriptShell'], ['nodeOptions'], ['bail']],
      );
    case 'pyproject.toml':
      return keys([...configuration.pythonTools, ...ownNames].map((tool) => ['tool', tool]));
    case 'deno.json':
      return keys(configuration.includes(path) ? DENO_KEYS.map((key) => [key]) : []);
    case 'Cargo.toml':
      return keys(configuration.cargoKeys.map((key) => key.split('.')));
    case 'setup.cfg':
      return async (base, patched) => (await restoring()).restoreSections(base, patched, configuration.pythonTools);
    default:
      return isNamed || configuration.includes(path)
        ? async (base, patched) => (await restoring()).restoreFile(path, base, patched)
        : null;
  }
}
