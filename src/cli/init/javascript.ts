import { kindOf, partsOf } from './commands.ts';
import type { Project, Suggestion } from './project.ts';

interface Manifest {
  scripts?: Record<string, unknown>;
  packageManager?: unknown;
  workspaces?: unknown;
}

type Manager = 'npm' | 'pnpm' | 'yarn';

const PNPM_FOR_LOCKFILE: Record<string, string> = { 5: '7', 6: '8', 9: '10' };
const STATIC_CHECKS = ['typecheck', 'type-check', 'check-types', 'lint'];
const NOT_A_CHECK = /no test specified|--(fix|write|watch(All)?)(\s|$)/;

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
  return {
    install: [project.has('package-lock.json', 'npm-shrinkwrap.json') ? 'npm ci' : 'npm install --no-package-lock'],
  };
}

/** The parts of a chain as commands of their own, when each is a check that needs none of the others. */
function splitScript(manager: Manager, script: string): string[] | null {
  const parts = partsOf(script);
  const exec = { npm: 'npx', pnpm: 'pnpm exec', yarn: 'yarn' }[manager];
  const standsAlone = (part: string) => ['test', 'check'].includes(kindOf(part)) && !/^\w+=|\$npm_/.test(part);
  if (parts.length < 2 || !parts.every(standsAlone)) return null;
  return parts.map((part) => (/^((npm|npx|pnpm|yarn|node|make|bash|sh) |\S*\/)/.test(part) ? part : `${exec} ${part}`));
}

/** One failure in a chain or among workspaces would leave the rest unrun, so those are run to their end. */
function testCommands(
  manager: Manager,
  { scripts }: Manifest,
  script: string | undefined,
  isWorkspace: boolean,
): string[] {
  const acrossWorkspaces = {
    npm: ['npm test --workspaces --if-present'],
    pnpm: ['pnpm --recursive --no-bail test'],
    yarn: [],
  }[manager];
  if (!script) return isWorkspace ? acrossWorkspaces : [];
  if (manager === 'pnpm' && /^pnpm (run )?(-r|--recursive) (run )?test$/.test(script)) return acrossWorkspaces;
  const parts = !scripts?.pretest && !scripts?.posttest && splitScript(manager, script);
  const goOn = /^turbo [^&|;]*$/.test(script) && !script.includes('--continue');
  return parts || [`${manager} test${goOn ? `${manager === 'npm' ? ' --' : ''} --continue` : ''}`];
}

export async function suggestJavaScript(project: Project): Promise<Suggestion | null> {
  const manifest = await project.parsed<Manifest>('package.json', JSON.parse);
  if (!manifest) return null;
  const [, declared, version] = /^(npm|pnpm|yarn)@(\d+\.\d+\.\d+)/.exec(String(manifest.packageManager)) ?? [];
  const byFile = project.has('pnpm-lock.yaml', 'pnpm-workspace.yaml')
    ? 'pnpm'
    : project.has('yarn.lock')
      ? 'yarn'
      : 'npm';
  const manager = (declared as Manager | undefined) ?? byFile;
  const scriptOf = (name: string) => {
    const script = manifest.scripts?.[name];
    return typeof script === 'string' && !NOT_A_CHECK.test(script) ? script.trim() : undefined;
  };
  const isWorkspace = Boolean(manifest.workspaces) || /^packages:/m.test(await project.text('pnpm-workspace.yaml'));
  const tests = testCommands(manager, manifest, scriptOf('test'), isWorkspace);
  const statics = STATIC_CHECKS.filter(
    (name) => scriptOf(name) && !tests.some((command) => command.endsWith(` ${name}`)),
  ).map((name) => `${manager} run ${name}`);
  return { tool: manager, ...(await installOf(project, manager, version)), verify: [...statics, ...tests], tests };
}
