// What no sandboxed command may read, beside the context's own list.
import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { defaultHome, privateFilesOf, usersHome } from '../codex/home.ts';
import { USUAL_CONFIG } from '../settings/config.ts';
import { isInside } from '../system/files.ts';
import { runGit } from '../system/git.ts';
import { stateDir } from '../system/state-dirs.ts';
import type { RunContext } from './context.ts';

/** The resolver asks these, and they give nothing that the network does not. */
const NAME_SERVICES = /\/run\/(systemd\/resolve|nscd)\//;

const entriesOf = (dir: string): string[] =>
  existsSync(dir) ? readdirSync(dir).map((name) => path.join(dir, name)) : [];

/** `codex-home`, absolute. */
export function chosenCodexHome({ settings, store, env }: RunContext): string | undefined {
  const home = settings.codexHome?.replace(/^~(?=\/|$)/, env.HOME ?? '~');
  return home && path.resolve(store.source.root, home);
}

/** The objects beside them are borrowed, so the folders cannot be denied whole. A submodule's name may hold slashes. */
function submoduleConfigs(dir: string): string[] {
  if (existsSync(path.join(dir, 'HEAD')))
    return [path.join(dir, 'config'), ...submoduleConfigs(path.join(dir, 'modules'))];
  return statSync(dir, { throwIfNoEntry: false })?.isDirectory() ? entriesOf(dir).flatMap(submoduleConfigs) : [];
}

/** Tokens are kept in these, and in the files that they include: actions/checkout puts its own in one. */
async function gitConfiguration({ store: { source }, env }: RunContext): Promise<string[]> {
  const HOME = env.HOME || homedir();
  const xdg = path.join(env.XDG_CONFIG_HOME || path.join(HOME, '.config'), 'git');
  const global = [path.join(HOME, '.gitconfig'), path.join(xdg, 'config'), env.GIT_CONFIG_GLOBAL ?? ''].filter(
    existsSync,
  );
  const { stdout } = await runGit(['config', '--list', '--show-origin', '--name-only', '-z'], {
    cwd: source.root,
    env: { HOME, ...(global.length > 0 && { GIT_CONFIG_GLOBAL: global[0] }) },
    allowExit: [128],
  });
  const origins = stdout
    .toString()
    .split('\0')
    .filter((word) => word.startsWith('file:'));
  return [
    ...global,
    ...origins.map((origin) => path.resolve(source.root, origin.slice('file:'.length))),
    ...submoduleConfigs(source.commonDir),
    path.join(source.gitDir, 'FETCH_HEAD'),
    path.join(HOME, '.git-credentials'),
    path.join(xdg, 'credentials'),
  ];
}

/** Codex's sign-in, the caller's git configuration, a config file with hidden checks, and what other runs have stored. */
export async function privateFiles(context: RunContext): Promise<string[]> {
  const homes = [defaultHome(context), usersHome(context), chosenCodexHome(context) ?? []].flat();
  const stored = ['runs', 'kept', 'batches', 'deliveries', 'installs'].map((name) =>
    path.join(stateDir(context.env), name),
  );
  const config = context.settings.hiddenVerify.length ? [path.join(context.store.source.root, USUAL_CONFIG)] : [];
  const files = [...homes.flatMap(privateFilesOf), ...config, ...(await gitConfiguration(context))];
  return [...files.filter((file) => existsSync(file) && !file.startsWith('/dev/')), ...stored];
}

/**
 * The Unix sockets on which the machine listens now, but for those in `writable`. With the network on, a command can
 * connect to any that it can name, and Docker's is as good as root.
 */
export function hostSockets(writable: string[]): string[] {
  const table = existsSync('/proc/net/unix') ? readFileSync('/proc/net/unix', 'utf8') : '';
  const listening = [...table.matchAll(/^\S+ \S+ \S+ 00010000 \S+ \S+ +\d+ (\/.*)$/gm)].map(([, file = '']) => file);
  // In a container, Docker's is listed in another network namespace.
  return [...listening, '/var/run/docker.sock']
    .filter((file) => existsSync(file) && !NAME_SERVICES.test(file))
    .map((file) => realpathSync(file))
    .filter((file) => !writable.some((folder) => isInside(folder, file)));
}
