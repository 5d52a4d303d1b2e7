import { type Command, Option } from 'commander';
import { forgeAccess, remoteOf } from '../github/forge.ts';
import type { EarlierRun } from '../run/earlier-work.ts';
import type { Layer } from '../settings/resolve.ts';
import { DEFINITIONS, type Group, type NamedDefinition } from '../settings/table.ts';
import type { Remote } from '../system/git.ts';
import { consoleProgress } from './console.ts';

export type Options = Record<string, unknown> &
  Partial<
    Record<'repo' | 'out' | 'base' | 'from' | 'token' | 'tasksFile' | 'continueFrom', string> & { json: boolean }
  >;

export const CHECK_GROUPS: Group[] = ['task', 'checks', 'environment', 'delivery'];
export const TASK_GROUPS: Group[] = [...CHECK_GROUPS, 'worker'];

export const REPO_FLAG = ['--repo <dir>', 'The git checkout. By default the current folder.'] as const;

const PLACEHOLDERS = { text: '<text>', list: '<item>', boolean: '[true|false]', integer: '<n>', duration: '<time>' };

const headingOf = (group: Group): string => `${group[0]?.toUpperCase()}${group.slice(1)} settings:`;

function optionOf({ name, kind, description, default: fallback }: NamedDefinition): Option {
  const usual = name === 'publish' ? undefined : fallback;
  const notes = [
    kind.shape === 'text' && kind.choices?.join('|'),
    kind.shape === 'list' && 'repeatable',
    usual && `default: ${usual}`,
  ];
  const note = notes.filter(Boolean).join('; ');
  const option = new Option(`--${name} ${PLACEHOLDERS[kind.shape]}`, note ? `${description} (${note})` : description);
  return kind.shape === 'list' ? option.argParser((item, items: string[] = []) => [...items, item]) : option;
}

/**
 * Every setting is accepted, so that one set of flags serves all commands. `--help` explains the `usual` ones and names
 * the rest of `groups`, which `--help-all` explains too.
 */
export function addSettingFlags(command: Command, groups: Group[], usual: string[]): Command {
  const rest: Option[] = [];
  for (const definition of DEFINITIONS.filter(({ group }) => group !== 'action')) {
    const option = optionOf(definition).hideHelp(!usual.includes(definition.name));
    if (option.hidden && groups.includes(definition.group)) rest.push(option.helpGroup(headingOf(definition.group)));
    else option.helpGroup('The usual settings:');
    command.addOption(option);
  }
  const names = () =>
    command
      .createHelp()
      .boxWrap(rest.map(({ long }) => long).join(' '), 110)
      .replace(/^/gm, '  ');
  return command
    .option('--help-all', 'Explain every setting.')
    .addHelpText('after', () => (rest.length > 0 ? `\nMore settings, which --help-all explains:\n${names()}` : ''))
    .on('option:help-all', () => {
      for (const option of rest.splice(0)) option.hideHelp(false);
      command.help();
    });
}

export function addPlaceFlags(
  command: Command,
  out = 'The run folder. By default a new one in the state folder.',
): Command {
  return command
    .option(...REPO_FLAG)
    .option('--out <dir>', out)
    .option('--json', 'Print the result as JSON on stdout.');
}

/** Gives a bare switch its value, so that it does not swallow the file name after it. */
export function completeSwitches(argv: string[]): string[] {
  const switches = new Set(DEFINITIONS.filter(({ kind }) => kind.shape === 'boolean').map(({ name }) => `--${name}`));
  const takesValue = new Set(DEFINITIONS.map(({ name }) => `--${name}`).filter((flag) => !switches.has(flag)));
  return argv.map((word, index) => {
    const bare = switches.has(word) && !/^(true|false|always-true)$/i.test(argv[index + 1] ?? '');
    return bare && !takesValue.has(argv[index - 1] ?? '') ? `${word}=true` : word;
  });
}

/** A last flag that lacks its value. Commander would stop there, before the run had a verdict to say so in. */
export function danglingFlag(argv: string[]): string | undefined {
  const [previous, last] = argv.slice(-2).map((word) => DEFINITIONS.find(({ name }) => word === `--${name}`));
  return ['run', 'judge'].includes(argv[2] ?? '') && last && last.kind.shape !== 'boolean' && !previous
    ? argv.at(-1)
    : undefined;
}

/** The CLI's own defaults and what it reads from the environment, then the flags. */
export function layersOf(options: Options, env: NodeJS.ProcessEnv): Layer[] {
  const flags = Object.fromEntries(DEFINITIONS.map(({ name, key }) => [name, options[key]])) as Layer;
  return [{ publish: 'none', 'openai-api-key': env.OPENAI_API_KEY, token: env.GITHUB_TOKEN }, flags];
}

/** Where to fetch a commit that the checkout lacks. */
export function remoteFrom(options: Options): Remote | undefined {
  const access = forgeAccess(process.env, { token: options.token });
  return access ? remoteOf(access) : undefined;
}

/**
 * `layersOf`, with the config file below the flags. `commit` is where to read it, if not from the checkout. Today's file
 * replaces that of an `earlier` run, whose copy serves only where there is none.
 */
export async function configuredLayers(
  options: Options,
  { commit, earlier }: { commit?: string; earlier?: EarlierRun | null } = {},
): Promise<{ layers: Layer[]; problems: string[] }> {
  const { env } = process;
  const [defaults, flags = {}] = layersOf(options, env);
  const { readConfig } = await import('../run/config.ts');
  const { layer, problems, warning } = await readConfig({
    layers: [earlier?.layer ?? {}, flags],
    repo: options.repo ?? '.',
    env,
    commit,
    remote: remoteFrom(options),
  });
  const usesCopy = earlier?.saved && !flags.config && Object.keys(layer).length === 0;
  if (warning && !usesCopy) consoleProgress.warn(warning);
  return { layers: [{ ...defaults, ...(usesCopy ? earlier.defaults : layer) }, flags], problems };
}
