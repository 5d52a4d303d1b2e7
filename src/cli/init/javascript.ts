import type { CreateNodeOptions, ToStringOptions } from 'yaml';
import { scriptsIn } from '../../runners/analysis/package-managers.ts';
import { EXEC, isCheck } from './commands.ts';
import { readPart } from './parts.ts';
import type { Project, Suggestion } from './project.ts';
import { packageScripts, readText } from './scripts.ts';

interface Manifest {
  packageManager?: unknown;
  workspaces?: unknown;
  prettier?: unknown;
  devDependencies?: Record<string, unknown>;
}

type Manager = 'npm' | 'pnpm' | 'yarn' | 'bun';

/** Of two that are both there, the first counts. */
const LOCKFILES: Record<string, Manager> = {
  'pnpm-lock.yaml': 'pnpm',
  'pnpm-workspace.yaml': 'pnpm',
  'yarn.lock': 'yarn',
  'bun.lock': 'bun',
  'bun.lockb': 'bun',
  'package-lock.json': 'npm',
  'npm-shrinkwrap.json': 'npm',
};
const PNPM_FOR_LOCKFILE: Record<string, string> = { 5: '7', 6: '8', 9: '10' };
const LINT_SCRIPTS = ['typecheck', 'type-check', 'check-types', 'types', 'lint'];
const TEST_SCRIPTS = ['test', 'test:ci', 'test:unit'];
const FORMAT_SCRIPT = /^((fix|write):)?(format|fmt|prettier)([:-](fix|write))?$/;
const PRETTIER_CONFIGS = ['', '.json', '.yaml', '.yml', '.js', '.cjs', '.mjs'].flatMap((ending) => [
  `.prettierrc${ending}`,
  `prettier.config${ending}`,
]);

export const managerByLockfile = (project: Project): Manager | undefined =>
  Object.entries(LOCKFILES).find(([name]) => project.has(name))?.[1];

/** How to write YAML that the project's own Prettier check accepts. */
export async function yamlStyleOf(root: Project): Promise<ToStringOptions & CreateNodeOptions> {
  const configs = await Promise.all([...PRETTIER_CONFIGS, 'package.json'].map((name) => root.text(name)));
  const singleQuote = configs.some((text) => /singleQuote\W+true/.test(text)) || null;
  return { lineWidth: 0, aliasDuplicateObjects: false, singleQuote };
}

async function installOf(project: Project, manager: Manager, version: string | undefined) {
  if (manager === 'pnpm') {
    const lockfile = /^lockfileVersion: '?(\d+)/m.exec(await project.text('pnpm-lock.yaml'))?.[1];
    return {
      managers: [`npm install --global pnpm@${version ?? PNPM_FOR_LOCKFILE[lockfile ?? ''] ?? '10'}`],
      install: [`pnpm install ${project.has('pnpm-lock.yaml') ? '--frozen-lockfile' : '--no-lockfile'}`],
    };
  }
  if (manager === 'yarn') {
    const isModern = version ? !version.startsWith('1.') : project.has('.yarnrc.yml');
    return isModern
      ? { managers: ['corepack enable'], install: ['yarn install --immutable'] }
      : { install: ['yarn install --frozen-lockfile'] };
  }
  if (manager === 'bun') {
    return { install: [`bun install ${project.has('bun.lock', 'bun.lockb') ? '--frozen-lockfile' : '--no-save'}`] };
  }
  return {
    install: [project.has('package-lock.json', 'npm-shrinkwrap.json') ? 'npm ci' : 'npm install --no-package-lock'],
  };
}

/** `bun test` is Bun's own runner, not the script. */
const runScript = (manager: Manager, name: string): string =>
  name === 'test' && manager !== 'bun' ? `${manager} test` : `${manager} run ${name}`;

/** What runs a script's tests once and to their end, where one failure would leave other workspaces unrun. */
export function toTheEnd(line: string, script = ''): string {
  if (/^pnpm (run )?(-r|--recursive) (run )?test$/.test(script)) return 'pnpm --recursive --no-bail test';
  const goesOn = /^turbo [^&|;]*$/.test(script) && !script.includes('--continue');
  const option = goesOn ? '--continue' : script === 'ng test' ? '--watch=false' : null;
  return option ? `${line}${line.startsWith('npm ') ? ' --' : ''} ${option}` : line;
}

async function testsOf(project: Project, manager: Manager, scripts: Map<string, string>, isWorkspace: boolean) {
  for (const name of TEST_SCRIPTS.filter((each) => scripts.has(each))) {
    if (scripts.get(name)?.includes('no test specified')) continue;
    const line = toTheEnd(runScript(manager, name), scripts.get(name));
    const parts = await readPart(line, { root: project, folder: '.', within: [] });
    const checks = parts.filter(({ kind }) => isCheck(kind)).map(({ text }) => text);
    if (checks.length > 0) return checks;
  }
  if (manager === 'bun') return (await project.find('*[._]test.*', '*[._]spec.*')).length > 0 ? ['bun test'] : [];
  if (!isWorkspace || manager === 'yarn') return [];
  const members = await Promise.all((await project.find('*/package.json')).map((file) => project.text(file)));
  if (!members.some((member) => scriptsIn(member).has('test'))) return [];
  return [manager === 'npm' ? 'npm test --workspaces --if-present' : 'pnpm --recursive --no-bail test'];
}

async function registriesOf(project: Project, manager: Manager): Promise<string[]> {
  const configured = (await project.text('.npmrc')).matchAll(/^(?:@[\w-]+:)?registry *= *https?:\/\/([\w.-]+)/gm);
  const own = [...configured].map(([, host = '']) => host);
  return ['registry.npmjs.org', ...(manager === 'yarn' ? ['registry.yarnpkg.com'] : []), ...own];
}

/** `workspace` is where it is installed from, and says which manager to use. */
export async function suggestJavaScript(project: Project, workspace: Project): Promise<Suggestion | null> {
  const manifest = await project.parsed<Manifest>('package.json', JSON.parse);
  const byFile = managerByLockfile(workspace);
  if (!manifest || (!byFile && project.has('deno.lock'))) return null;
  const { packageManager } = (await workspace.parsed<Manifest>('package.json', JSON.parse)) ?? manifest;
  const [, declared, version] = /^(npm|pnpm|yarn|bun)@(\d+\.\d+\.\d+)?/.exec(String(packageManager)) ?? [];
  const manager = (declared as Manager | undefined) ?? byFile ?? (project.has('bunfig.toml') ? 'bun' : 'npm');
  const scripts = await packageScripts(project, '.');
  const isWorkspace = Boolean(manifest.workspaces) || /^packages:/m.test(await project.text('pnpm-workspace.yaml'));
  const tests = await testsOf(project, manager, scripts, isWorkspace);

  const [lints, formats]: [string[], string[]] = [[], []];
  for (const name of scripts.keys()) {
    if (!LINT_SCRIPTS.includes(name) && !FORMAT_SCRIPT.test(name)) continue;
    const line = runScript(manager, name);
    const { kind } = await readText(line, { root: project, folder: '.', within: [] });
    if (FORMAT_SCRIPT.test(name)) formats.push(...(kind === 'fix' ? [line] : []));
    else if (isCheck(kind) && !tests.some((test) => test.endsWith(` ${name}`))) lints.push(line);
  }
  const usesPrettier = manifest.devDependencies?.prettier && (manifest.prettier || project.has(...PRETTIER_CONFIGS));
  if (usesPrettier) formats.push(`${EXEC[manager]} prettier --write .`);
  return {
    tool: manager,
    programs: /^(npm|npx|pnpm|yarn|bunx?|node|turbo|nx)$/,
    ...(await installOf(workspace, manager, version)),
    ...{ lints, tests, autofix: formats.slice(0, 1) },
    domains: await registriesOf(workspace, manager),
  };
}
