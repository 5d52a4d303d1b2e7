import path from 'node:path';
import { stringify } from 'yaml';
import { type Ci, newest, type Step } from './ci.ts';
import type { Project, Suggestion } from './project.ts';

interface Toolchain {
  tools: string[];
  uses: string;
  language: string;
  /** Files that may name the version, the best first, each with the text that shows it does. */
  pins: [string, RegExp][];
  /** The same for a range, which says less than the version that CI tests. */
  ranges: [string, RegExp][];
  otherwise: string;
  /** Files by which the download cache is keyed, each with the cache's name. */
  caches: Record<string, string>;
}

const TOOLCHAINS: Toolchain[] = [
  {
    tools: ['npm', 'pnpm', 'yarn'],
    uses: 'actions/setup-node@v6',
    language: 'node',
    pins: [
      ['.nvmrc', /\S/],
      ['.node-version', /\S/],
      ['.tool-versions', /^node(js)? /m],
      ['package.json', /"(engines|volta)"\s*:\s*\{[^}]*"node"\s*:\s*"[^>*]/],
    ],
    ranges: [['package.json', /"engines"\s*:\s*\{[^}]*"node"/]],
    otherwise: 'lts/*',
    caches: { 'package-lock.json': 'npm', 'pnpm-lock.yaml': 'pnpm', 'yarn.lock': 'yarn' },
  },
  {
    tools: ['pytest'],
    uses: 'actions/setup-python@v6',
    language: 'python',
    pins: [
      ['.python-version', /\S/],
      ['.tool-versions', /^python /m],
    ],
    ranges: [['pyproject.toml', /^requires-python\s*=/m]],
    otherwise: '3.x',
    caches: { 'requirements.txt': 'pip', 'poetry.lock': 'poetry' },
  },
  {
    tools: ['go'],
    uses: 'actions/setup-go@v6',
    language: 'go',
    pins: [['go.mod', /^go \d/m]],
    ranges: [],
    otherwise: 'stable',
    caches: { 'go.sum': 'true' },
  },
];

const actionOf = (uses = ''): string => uses.split('@')[0] ?? '';

/** The first of these files that says so, in the project's folder or else at the root. */
async function findFile(root: Project, folder: string, files: [string, RegExp][]): Promise<string | undefined> {
  for (const [name, says] of files) {
    for (const file of [path.join(folder, name), name]) if (says.test(await root.text(file))) return file;
  }
  return undefined;
}

async function toolchainStep(toolchain: Toolchain, root: Project, folder: string, tool: string, ci: Ci): Promise<Step> {
  const { uses, language, pins, ranges, otherwise, caches } = toolchain;
  const theirs = ci.tools.filter((step) => actionOf(step.uses) === actionOf(uses));
  const tested = newest(theirs.map((step) => step.with?.[`${language}-version`]));
  const file = await findFile(root, folder, tested ? pins : [...pins, ...ranges]);
  const version = file ? { [`${language}-version-file`]: file } : { [`${language}-version`]: tested ?? otherwise };
  // With two lockfiles, that of another package manager is not the one in use.
  const [lockfile, cache] =
    Object.entries(caches).find(
      ([name, cache]) => root.has(path.join(folder, name)) && (language !== 'node' || cache === tool),
    ) ?? [];
  const cached = lockfile && cache && { cache, 'cache-dependency-path': path.join(folder, lockfile) };
  return { uses: theirs[0]?.uses ?? uses, with: { ...version, ...cached } };
}

/** Null when a runner needs nothing that it does not have. */
export async function setupAction(
  root: Project,
  folder: string,
  suggestions: Suggestion[],
  ci: Ci,
): Promise<string | null> {
  const run = (command: string): Step => ({ run: command, shell: 'bash' });
  // Before the toolchains, whose actions ask the package manager where its cache is.
  const steps = suggestions.flatMap(({ managers = [] }) => managers.map(run));
  for (const toolchain of TOOLCHAINS) {
    const tool = suggestions.find((suggestion) => toolchain.tools.includes(suggestion.tool))?.tool;
    if (tool) steps.push(await toolchainStep(toolchain, root, folder, tool, ci));
  }
  const rust = await findFile(root, folder, [
    ['rust-toolchain.toml', /\S/],
    ['rust-toolchain', /\S/],
  ]);
  if (rust) {
    const command = `rustup show active-toolchain || rustup toolchain install # As ${rust} says.`;
    steps.push({ ...run(command), ...(folder !== '.' && { 'working-directory': folder }) });
  }
  for (const { uses, with: inputs = {} } of ci.tools) {
    const covered = steps.some((step) => actionOf(step.uses) === actionOf(uses));
    if (!covered) steps.push({ uses, ...(Object.keys(inputs).length > 0 && { with: inputs }) });
  }
  if (steps.length === 0) return null;
  const description = 'Installs what setup and the checks need.';
  return stringify(
    { name: 'Tools for codex-verdict', description, runs: { using: 'composite', steps } },
    { lineWidth: 0 },
  );
}
