// What a sandboxed command may read: its own folders, the toolchains, and `readable-paths`.
import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import path from 'node:path';
import { defaultHome, privateFilesOf, usersHome } from '../codex/home.ts';
import type { SandboxPolicy } from '../codex/policy.ts';
import { USUAL_CONFIG } from '../settings/config.ts';
import type { Environment } from '../system/environment.ts';
import { homeOf } from '../system/environment.ts';
import { isInside } from '../system/files.ts';
import { runGit } from '../system/git.ts';
import { orElse } from '../system/or-else.ts';
import { stateDir } from '../system/state-dirs.ts';
import type { RunContext } from './context.ts';
import { allBut, bothNames, childrenOf, outermost, realPath, settingPath } from './paths.ts';
import { credentialsIn, findToolchains } from './toolchains.ts';

/** Codex gives these to every command. */
const ALWAYS_READABLE = ['/usr', '/etc'];
/** The resolver asks these, and they give nothing that the network does not. */
const NAME_SERVICES = /\/run\/(systemd\/resolve|nscd)\//;

/** `codex-home`, absolute. */
export function chosenCodexHome({ settings, store, env }: RunContext): string | undefined {
  return settings.codexHome && settingPath(settings.codexHome, store.source.root, env.HOME);
}

/** The objects beside them are borrowed, so the folders cannot be denied whole. A submodule's name may hold slashes. */
function submoduleConfigs(dir: string): string[] {
  if (existsSync(path.join(dir, 'HEAD')))
    return [path.join(dir, 'config'), ...submoduleConfigs(path.join(dir, 'modules'))];
  return statSync(dir, { throwIfNoEntry: false })?.isDirectory() ? childrenOf(dir).flatMap(submoduleConfigs) : [];
}

/** Tokens are kept in these, and in the files that they include: actions/checkout puts its own in one. */
async function gitConfiguration({ store: { source }, env }: RunContext): Promise<string[]> {
  const HOME = homeOf(env);
  const xdg = path.join(env.XDG_CONFIG_HOME || path.join(HOME, '.config'), 'git');
  const global = [path.join(HOME, '.gitconfig'), path.join(xdg, 'config'), env.GIT_CONFIG_GLOBAL ?? ''].filter(
    existsSync,
  );
  const { stdout } = await runGit(['config', '--list', '--show-origin', '--name-only', '-z'], {
    cwd: source.root,
    env: { HOME, ...(global.length > 0 && { GIT_CONFIG_GLOBAL: global[0] }) },
    allowExit: [128],
  });
  const origins = stdout.toString().match(/(?<=(^|\0)file:)[^\0]*/g) ?? [];
  return [
    ...global,
    ...origins.map((origin) => path.resolve(source.root, origin)),
    ...submoduleConfigs(source.commonDir),
    path.join(source.gitDir, 'FETCH_HEAD'),
    path.join(HOME, '.git-credentials'),
    path.join(xdg, 'credentials'),
  ];
}

/** Codex's sign-in, the caller's git configuration, and a config file with hidden checks. No setting opens these. */
export async function privateFiles(context: RunContext): Promise<string[]> {
  const homes = [defaultHome(context), usersHome(context), chosenCodexHome(context) ?? []].flat();
  const config = context.settings.hiddenVerify.length ? [path.join(context.store.source.root, USUAL_CONFIG)] : [];
  const { job, store, role, signal } = context;
  const ofGit = await job.once(['git configuration', store.dir, role], signal, () => gitConfiguration(context));
  return [...homes.flatMap(privateFilesOf), ...config, ...ofGit].filter(existsSync);
}

/**
 * The Unix sockets on which the machine listens now, but for those in `writable`. With the network on, a command can
 * connect to any that it can name, and Docker's is as good as root.
 */
function hostSockets(writable: string[]): string[] {
  const table = existsSync('/proc/net/unix') ? readFileSync('/proc/net/unix', 'utf8') : '';
  const listening = [...table.matchAll(/^\S+ \S+ \S+ 00010000 \S+ \S+ +\d+ (\/.*)$/gm)].map(([, file = '']) => file);
  // In a container, Docker's is listed in another network namespace.
  return [...listening, '/var/run/docker.sock']
    .filter((file) => existsSync(file) && !NAME_SERVICES.test(file))
    .map((file) => realpathSync(file))
    .filter((file) => !writable.some((folder) => isInside(folder, file)));
}

/** An `objects` folder and those that it borrows from. */
function objectFolders(objects: string, seen: string[] = []): string[] {
  if (seen.includes(objects)) return [];
  const listed = orElse(() => readFileSync(path.join(objects, 'info/alternates'), 'utf8'), '').match(/^[^#\n].*/gm);
  const lenders = (listed ?? []).map((line) => path.resolve(objects, line));
  return [objects, ...lenders.flatMap((lender) => objectFolders(lender, [...seen, objects]))];
}

const objectsOfStore = (dir: string): string[] => [
  ...objectFolders(path.join(dir, 'objects')),
  ...childrenOf(path.join(dir, 'modules')).flatMap(objectsOfStore),
];

export interface Needs {
  /** The variables that say where toolchains are. Sandboxed code must have had no say in them. */
  env: Environment;
  /** The command's own folders, and Codex's. */
  readable: string[];
  writable: string[];
  /** From `privateFiles`. */
  privateFiles: string[];
  /** The network is on, so Unix sockets can be used. */
  hasSockets: boolean;
}

/** The allow-list for one start of Codex, and what must be denied inside it. */
export function fileAccess(context: RunContext, needs: Needs): Pick<SandboxPolicy, 'readable' | 'unreadable'> {
  const { settings, store, scratch } = context;
  const home = homeOf(context.env);
  const personal = [home, store.source.root].map(realPath);
  const ours = [stateDir(context.env), scratch].map(realPath);
  const toolchains = findToolchains(needs.env, {
    isPrivate: (dir) => [...personal, ...ours].some((place) => isInside(realPath(dir), place)),
    isUntrusted: (file) => [...ours, ...needs.writable].some((dir) => isInside(dir, file)),
  });
  const tools = outermost(toolchains.roots).flatMap((root) => allBut(root, toolchains.credentials));
  const chosen = [...settings.readablePaths, ...settings.writablePaths].map((given) =>
    settingPath(given, store.source.root, home),
  );
  const others = [...needs.readable, ...objectsOfStore(store.dir), ...chosen].flatMap(bothNames);
  const listed = [...tools, ...others].filter(existsSync);

  // A checkout in /usr/src, or a state folder below `readable-paths`, lies in something that is readable.
  const needed = [...listed, ...needs.writable];
  const closed = [...personal.filter((dir) => !chosen.some((file) => isInside(realPath(file), dir))), ...ours];
  const visible = [...ALWAYS_READABLE, ...needed];
  const isVisible = (file: string) => visible.some((root) => isInside(root, file));
  const denied = [
    ...closed.filter(isVisible).flatMap((dir) => allBut(dir, needed)),
    ...[...context.unreadable, ...needs.privateFiles, ...context.writable.flatMap(credentialsIn)].flatMap(bothNames),
    ...(needs.hasSockets ? hostSockets(needs.writable) : []),
  ];
  return {
    readable: outermost([...ALWAYS_READABLE, ...listed]).filter((root) => !ALWAYS_READABLE.includes(root)),
    unreadable: outermost(denied.filter(isVisible)),
  };
}
