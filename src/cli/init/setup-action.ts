// The composite action that prepares a runner. Nothing in it ever runs on anyone's own machine.
import path from 'node:path';
import { stringify } from 'yaml';
import { uniqueBy } from '../../system/collections.ts';
import type { ReadJob } from './ci/choose.ts';
import type { Values } from './ci/jobs.ts';
import { isKnown, SETS_UP, variablesOf } from './ci/lines.ts';
import { yamlStyleOf } from './javascript.ts';
import type { Project } from './project.ts';
import type { Toolchain } from './suggest.ts';

interface ActionStep {
  uses?: string;
  with?: Values;
  run?: string;
  shell?: string;
  env?: Values;
  'working-directory'?: string;
}

interface Installer {
  tools: string[];
  uses: string;
  language: string;
  /** Files that may name the version, the best first, each with the text that shows it does. */
  pins: Record<string, RegExp>;
  /** The same for a range, which says less than the version that CI tests. */
  ranges?: Record<string, RegExp>;
  otherwise: string;
  /** Files by which the download cache is keyed, each with the cache's name. */
  caches?: Record<string, string>;
}

const INSTALLERS: Installer[] = [
  {
    tools: ['npm', 'pnpm', 'yarn'],
    uses: 'actions/setup-node@v7',
    language: 'node',
    pins: {
      '.nvmrc': /\S/,
      '.node-version': /\S/,
      '.tool-versions': /^node(js)? /m,
      'package.json': /"(engines|volta)"\s*:\s*\{[^}]*"node"\s*:\s*"[^>*]/,
    },
    ranges: { 'package.json': /"engines"\s*:\s*\{[^}]*"node"/ },
    otherwise: 'lts/*',
    caches: { 'package-lock.json': 'npm', 'pnpm-lock.yaml': 'pnpm', 'yarn.lock': 'yarn' },
  },
  {
    tools: ['bun'],
    uses: 'oven-sh/setup-bun@v2',
    language: 'bun',
    pins: { '.bun-version': /\S/, '.tool-versions': /^bun /m, 'package.json': /"packageManager"\s*:\s*"bun@/ },
    otherwise: 'latest',
  },
  {
    tools: ['deno'],
    uses: 'denoland/setup-deno@v2',
    language: 'deno',
    pins: { '.dvmrc': /\S/, '.tool-versions': /^deno /m },
    otherwise: 'v2.x',
  },
  {
    tools: ['pytest'],
    uses: 'actions/setup-python@v6',
    language: 'python',
    pins: { '.python-version': /\S/, '.tool-versions': /^python /m },
    ranges: { 'pyproject.toml': /^requires-python\s*=/m },
    otherwise: '3.x',
    caches: { 'requirements.txt': 'pip', 'poetry.lock': 'poetry' },
  },
  {
    tools: ['go'],
    uses: 'actions/setup-go@v6',
    language: 'go',
    pins: { 'go.mod': /^go \d/m },
    otherwise: 'stable',
    caches: { 'go.sum': 'true' },
  },
];

const actionOf = (uses = ''): string => uses.split('@')[0] ?? '';
const run = (command: string, folder = '.'): ActionStep => ({
  run: command,
  shell: 'bash',
  ...(folder !== '.' && { 'working-directory': folder }),
});

/** The first of these files that says so, in the project's folder or else at the root. */
async function findFile(root: Project, folder: string, files: Record<string, RegExp>): Promise<string | undefined> {
  for (const [name, says] of Object.entries(files)) {
    for (const file of [path.join(folder, name), name]) if (says.test(await root.text(file))) return file;
  }
  return undefined;
}

/** setup-node fails its job at the end when the folder that it is to save is not there, as when nothing installed. */
function makeCacheFolder({ tool, managers, workspace }: Toolchain): ActionStep[] {
  const isModernYarn = tool === 'yarn' && managers;
  const where = tool === 'pnpm' ? 'pnpm store path' : isModernYarn && 'yarn config get cacheFolder';
  return where ? [run(`mkdir -p "$(${where})"`, workspace)] : [];
}

async function installSteps(installer: Installer, root: Project, toolchain: Toolchain, ci: ActionStep[]) {
  const { uses, language, pins, ranges, otherwise, caches = {} } = installer;
  const { tool, workspace } = toolchain;
  const theirs = ci.find((step) => actionOf(step.uses) === actionOf(uses));
  const tested = theirs?.with?.[`${language}-version`];
  const pinned = await findFile(root, workspace, pins);
  const file = pinned ?? (!tested && ranges && (await findFile(root, workspace, ranges)));
  const version = file ? { [`${language}-version-file`]: file } : { [`${language}-version`]: tested || otherwise };
  // With two lockfiles, that of another package manager is not the one in use.
  const [lockfile, cache] =
    Object.entries(caches).find(
      ([name, cache]) => root.has(path.join(workspace, name)) && (language !== 'node' || cache === tool),
    ) ?? [];
  const cached = lockfile && cache && { cache, 'cache-dependency-path': path.join(workspace, lockfile) };
  return [
    { uses: theirs?.uses ?? uses, with: { ...version, ...cached } },
    ...(cached ? makeCacheFolder(toolchain) : []),
  ];
}

/** CI's own steps that install a tool. They neither install the project nor save a cache here. */
function toolSteps(jobs: ReadJob[]): ActionStep[] {
  const steps = jobs.flatMap((job) => job.steps).filter(({ uses = '' }) => SETS_UP.test(uses));
  return steps.map(({ uses, with: given }) => {
    const inputs = Object.entries(given).filter(
      ([name, value]) => value && isKnown(value) && !/cache|run_install/.test(name),
    );
    return { uses, ...(inputs.length > 0 && { with: Object.fromEntries(inputs) }) };
  });
}

function provisionSteps(jobs: ReadJob[]): ActionStep[] {
  const lines = jobs.flatMap((job) => job.lines).filter(({ kind }) => kind === 'provision');
  return lines.map(({ text, state, folder, env }) => ({
    ...run([...state, text].join('\n'), folder),
    ...(variablesOf(env).length > 0 && { env: Object.fromEntries(variablesOf(env)) }),
  }));
}

/** Null when a runner needs nothing that it does not have. */
export async function setupAction(root: Project, toolchains: Toolchain[], jobs: ReadJob[]): Promise<string | null> {
  const theirs = toolSteps(jobs);
  const pnpm = theirs.find(({ uses }) => actionOf(uses) === 'pnpm/action-setup');
  // Before the toolchains, whose actions ask the package manager where its cache is.
  const steps = toolchains.flatMap(
    ({ tool, managers = [] }) => (tool === 'pnpm' && pnpm) || managers.map((line) => run(line)),
  );
  for (const installer of INSTALLERS) {
    const toolchain = toolchains.find(({ tool }) => installer.tools.includes(tool));
    if (toolchain) steps.push(...(await installSteps(installer, root, toolchain, theirs)));
  }
  for (const { folder } of toolchains.filter(({ tool }) => tool === 'cargo')) {
    const pin = await findFile(root, folder, { 'rust-toolchain.toml': /\S/, 'rust-toolchain': /\S/ });
    if (pin) steps.push(run(`rustup show active-toolchain || rustup toolchain install # As ${pin} says.`, folder));
  }
  const all = [...steps, ...theirs, ...provisionSteps(jobs)];
  const distinct = uniqueBy(all, (step) => step.run ?? actionOf(step.uses));
  if (distinct.length === 0) return null;
  const description = 'Installs what setup and the checks need.';
  const action = { name: 'Tools for codex-verdict', description, runs: { using: 'composite', steps: distinct } };
  return stringify(action, await yamlStyleOf(root));
}
