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
) {
  const fanOuts = analyses.flatMap(({ steps }) => steps.flatMap((step) => step.fanOut ?? []));
  const scripts = new Set(fanOuts.flatMap((fanOut) => fanOut.scripts));
  const all = [...analyses, ...(await workspaceAnalyses(changedPaths, scripts, readBase, readPatched))];
  const added = fanOuts.length > 0 ? await newWorkspaces(changedPaths, readBase) : [];
  // The content is null where the base has no such file.
  const gate: { path: string; content: string | null }[] = [];
  for (const path of changedPaths) {
    const keys = gateKeysOf(path, all);
    if (!keys || added.some((folder) => path.startsWith(`${folder}/`))) continue;
    const [base, patched] = await Promise.all([readBase(path), readPatched(path)]);
    // It brings the YAML and TOML parsers, which most runs never need.
    const content = patched === null ? base : (await import('./restore.ts')).restore(path, base, patched, keys);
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
async function workspaceAnalyses(paths: string[], names: Set<string>, readBase: ReadFile, readPatched: ReadFile) {
  if (names.size === 0) return [];
  const found: CommandAnalysis[] = [];
  for (const folder of new Set(paths.flatMap(foldersAround))) {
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

/** The parts of a file that belong to the gate. Null when none does. */
function gateKeysOf(path: string, analyses: CommandAnalysis[]): string[][] | 'all' | null {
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
  const keys = (list: string[][]) => (list.length > 0 ? list : null);

  switch (posix.basename(path)) {
    case 'package.json':
      return keys([
        ...(isUnsure ? [['scripts']] : scripts.map(({ name }) => ['scripts', name])),
        ...[...configuration.packageKeys, ...ownNames].map((key) => [key]),
      ]);
    case 'pnpm-workspace.yaml':
      // The rest of it, such as the catalog, is about dependencies.
      return programs?.includes('pnpm') === false ? null : [['packages'], ['scriptShell'], ['nodeOptions'], ['bail']];
    case 'pyproject.toml':
      return keys([...configuration.pythonTools, ...ownNames].map((tool) => ['tool', tool]));
    case 'deno.json':
      return configuration.includes(path) ? DENO_KEYS.map((key) => [key]) : null;
    case 'Cargo.toml':
      return keys(configuration.cargoKeys.map((key) => key.split('.')));
    case 'setup.cfg':
      return configuration.pythonTools.map((tool) => [tool]);
    default:
      return isNamed || configuration.includes(path) ? 'all' : null;
  }
}
