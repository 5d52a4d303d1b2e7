// What an agent must know of its sandbox. A limit that this project cannot meet is left out.
import { posix } from 'node:path';
import type { RunContext } from '../commands/context.ts';
import type { Settings } from '../settings/table.ts';
import { isSandboxed } from './agent.ts';

export type Project = Record<'node' | 'tsx' | 'python' | 'docker', boolean>;

/** Goes by the commands, and by the files at the root and in the working directory. */
export async function describeProject({ store, base, settings }: RunContext): Promise<Project> {
  const { workingDirectory, install, setup, setupOnce, verify } = settings;
  const [names, manifest] = isSandboxed(settings)
    ? await Promise.all([
        store.text(['--literal-pathspecs', 'ls-tree', '--name-only', base, '--', '.', `${workingDirectory}/`]),
        store.read(base, posix.join(workingDirectory, 'package.json')),
      ])
    : [];
  const text = [names, manifest, ...install, ...setup, ...setupOnce, ...verify].join('\n');
  return {
    node: /package\.json|\b(?:node|npm|pnpm|yarn)\b/.test(text),
    tsx: /(?<!\.)\btsx\b/.test(text),
    python: /\.py\b|pyproject|python|pytest/.test(text),
    docker: /docker|compose\.ya?ml|testcontainers/i.test(text),
  };
}

const NO_WORKAROUND =
  'A check may fail here for that alone. Do not change code or tests to work around it: the checks are run elsewhere afterwards.';

const inWords = (items: (string | false)[]): string =>
  new Intl.ListFormat('en').format(items.filter((item) => item !== false));

export function sandboxTerms(settings: Settings, { node, tsx, python, docker }: Project): string[] {
  const { network, allowDomains, setup, setupOnce } = settings;
  if (!isSandboxed(settings)) return [];
  if (network === 'full')
    return [`You have the network${docker ? ", but not this machine's Unix sockets, such as Docker's" : ''}.`];
  if (network === 'none') {
    const broken = inWords([
      'Servers on loopback',
      'Unix sockets',
      node && "Node's child processes",
      python && "Python's asyncio threads",
    ]);
    return [`Your sandbox has no network. ${broken} fail or hang too. ${NO_WORKAROUND}`];
  }
  const reach = allowDomains.length
    ? `Through the proxy in your environment you can reach ${allowDomains.join(', ')}. A request for any other host ends the whole command and loses its output.`
    : 'Nothing outside it can be reached, so you cannot download packages.';
  const needSockets = inWords([
    docker && 'Docker',
    tsx && 'the tsx command (node --import tsx works)',
    python && "Python's multiprocessing.Manager",
  ]);
  const limits = [
    'Each command has a loopback of its own: start a server and its client in one command.',
    (docker || setup.length + setupOnce.length > 0) &&
      'Services that were started for you, such as a database, are out of reach.',
    needSockets && `Unix sockets fail, which breaks ${needSockets}.`,
    NO_WORKAROUND,
  ];
  return [`Servers on loopback and child processes work in your sandbox. ${reach}`, limits.filter(Boolean).join(' ')];
}
