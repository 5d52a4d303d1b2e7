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
      setupOnce: [`npm install --global pnpm@${version ?? PNPM_FOR_LOCKFILE[lockfile ?? ''] ?? '10'}`],
      setup: [`pnpm install ${project.has('pnpm-lock.yaml') ? '--frozen-lockfile' : '--no-lockfile'}`],
    };
  }
  if (manager === 'yarn') {
    const isModern = version ? !version.startsWith('1.') : project.has('.yarnrc.yml');
    return isModern
      ? { setupOnce: ['corepack enable'], setup: ['yarn install --immutable'] }
      : { setup: ['yarn install --frozen-lockfile'] };
  }
  return {
    setup: [project.has('package-lock.json', 'npm-shrinkwrap.json') ? 'npm ci' : 'npm install --no-package-lock'],
  };
}

/** One failure in a chain or among workspaces would leave the rest unrun, so those are run to their end. */
function testCommands(manager: Manager, script: string | undefined, isWorkspace: boolean): string[] {
  const acrossWorkspaces = {
    npm: ['npm test --workspaces --if-present'],
    pnpm: ['pnpm --recursive --no-bail test'],
    yarn: [],
  }[manager];
  if (!script) return isWorkspace ? acrossWorkspaces : [];
  if (manager === 'pnpm' && /^pnpm (run )?(-r|--recursive) (run )?test$/.test(script)) return acrossWorkspaces;
  const parts = script.split('&&').map((part) => part.trim());
  if (parts.length > 1 && parts.every((part) => /^(npm run|pnpm( run)?|yarn( run)?) [\w:-]+$/.test(part))) return parts;
  const goOn = /^turbo [^&|;]*$/.test(script) && !script.includes('--continue');
  return [`${manager} test${goOn ? `${manager === 'npm' ? ' --' : ''} --continue` : ''}`];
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
  const tests = testCommands(manager, scriptOf('test'), isWorkspace);
  const statics = STATIC_CHECKS.filter(
    (name) => scriptOf(name) && !tests.some((command) => command.endsWith(` ${name}`)),
  ).map((name) => `${manager} run ${name}`);
  return { tool: manager, ...(await installOf(project, manager, version)), verify: [...statics, ...tests] };
}
