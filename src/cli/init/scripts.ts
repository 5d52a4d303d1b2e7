// What a command line does, following the package scripts, shell scripts and Make targets that it runs.
import { posix } from 'node:path';
import picomatch from 'picomatch';
import { requestOf, scriptsIn } from '../../runners/analysis/package-managers.ts';
import { programOf, unwrap } from '../../runners/analysis/programs.ts';
import { commandsIn, type Item, parseShell } from '../../shell/parse.ts';
import { ASSIGNMENT } from '../../shell/words.ts';
import { filesChangedBy, firstOf, isCheck, type Kind, kindOf, kindOfName, leavesTree } from './commands.ts';
import type { Project } from './project.ts';

export interface CommandKind {
  kind: Kind;
  /** The commands that it comes down to. */
  leaves: string[][];
}

export interface CommandSite {
  root: Project;
  /** From the repository's root. */
  folder: string;
  /** The scripts that led here. Empty for a line of the workflow itself. */
  within: string[];
}

interface Script {
  name: string;
  text: string;
  folder: string;
}

type Deno = { tasks?: Record<string, unknown> };

const DEEPEST = 6;
const WORKSPACES = 'workspaces';
/** An argument such as `--prefix=/usr/local`. Other absolute paths are often parts of a URL. */
const MACHINE_PATH = /(^|=)(~|\$\{?HOME\b|\/(usr\/(?!bin)|(etc|opt|var|srv|home|root)(\/|$)))/;

const only = (kind: Kind): CommandKind => ({ kind, leaves: [] });

export const packageScripts = async (root: Project, folder: string): Promise<Map<string, string>> =>
  scriptsIn(await root.text(posix.join(folder, 'package.json')));

/** A plain rule's prerequisites and recipe. `make -n` would know more, but runs parts of the Makefile. */
function recipeOf(makefile: string, target: string): string {
  const lines = makefile.replace(/\\\r?\n/g, ' ').split(/\r?\n/);
  const start = lines.findIndex((line) => line.startsWith(`${target}:`));
  if (start < 0) return '';
  const end = lines.findIndex((line, index) => index > start && /^[^\t#]/.test(line));
  const prerequisites = lines[start]?.replace(/^[^:]*:|#.*/g, '').match(/\S+/g) ?? [];
  const recipe = lines.slice(start + 1, end < 0 ? undefined : end).map((line) => line.replace(/^\t[@+-]*/, ''));
  return [...prerequisites.map((name) => `make ${name}`), ...recipe]
    .join('\n')
    .replaceAll('$(MAKE)', 'make')
    .replace(/\$\((\w+)\)/g, '$$$1');
}

/** The repository's own scripts that a command runs. */
async function scriptsRunBy(words: string[], { root, folder }: CommandSite): Promise<Script[]> {
  const program = programOf(words);
  const operands = words.slice(1).filter((word) => !word.startsWith('-'));
  const request = requestOf(words);
  if (request?.kind === 'script' || /^(npm-run-all2?|run-[sp])$/.test(program)) {
    const [names, where] =
      request?.kind === 'script' ? [[request.name], posix.join(folder, request.directory)] : [operands, folder];
    const scripts = await packageScripts(root, where);
    const args = request?.kind === 'script' ? request.args.filter((word) => /^--[\w=-]+$/.test(word)) : [];
    return [...scripts]
      .filter(([name]) => names.some((glob) => glob && picomatch.isMatch(name, glob)))
      .map(([name, text]) => {
        const all = [scripts.get(`pre${name}`), [text, ...args].join(' '), scripts.get(`post${name}`)];
        return { name, folder: where, text: all.filter(Boolean).join('\n') };
      });
  }
  if (program === 'deno' && operands[0] === 'task') {
    const { tasks } = (await root.parsed<Deno>(posix.join(folder, 'deno.json'), JSON.parse).catch(() => null)) ?? {};
    const [name = '', text = tasks?.[name]] = operands.slice(1, 2);
    return typeof text === 'string' ? [{ name, folder, text }] : [];
  }
  if (program === 'make') {
    const makefile = await root.text(posix.join(folder, 'Makefile'));
    const goals = operands.length > 0 ? operands : (makefile.match(/^\w[\w-]*(?=:(?!=))/m) ?? []);
    return goals.map((name) => ({ name, folder, text: recipeOf(makefile, name) })).filter(({ text }) => text);
  }
  if (program === 'mvnw' || program === 'gradlew') return [];
  const isShell = /^((ba)?sh|source|\.)$/.test(program);
  if (isShell && words.some((word) => /^-\w*c$/.test(word))) return [{ name: '', folder, text: operands[0] ?? '' }];
  const file = (isShell ? operands[0] : words[0]?.includes('/') && words[0]) || '';
  const text = file && !leavesTree(file, folder) ? await root.text(posix.join(folder, file)) : '';
  return text && (isShell || /^#!.*\b(ba)?sh\b/.test(text)) ? [{ name: file, folder, text }] : [];
}

/** What a script's commands do outweighs what it is called. Its name speaks for those that are not recognised. */
function kindOfScript(name: string, inner: Kind[]): Kind {
  // A script for coverage that runs no test only reports on another's.
  const named = kindOfName(name.replace('coverage', ''));
  const found = firstOf(inner.filter((kind) => kind !== 'unknown'));
  const doesOnlyChecks = isCheck(found) && inner.every((kind) => isCheck(kind) || kind === 'noise' || kind === 'files');
  if ((doesOnlyChecks && named !== 'build') || found === 'ships' || found === 'outside') return found;
  if (named === 'ships' || named === 'outside') return named;
  if (found === 'provision' || found === 'watch') return found;
  // A build may test or format what it makes.
  if (found === 'test' || found === 'fix') return named && ['prepare', 'build', 'test'].includes(named) ? named : found;
  if (found === 'install' && !(named && isCheck(named))) return found;
  return named ?? (found === 'build' || found === 'check' ? found : 'prepare');
}

/** `bun lint` is `bun run lint`, unless Bun itself knows the word or it names a file. */
const withRun = (words: string[], kind: Kind): string[] =>
  words[0] === 'bun' && /^(?!(run|test|build|x)$)[\w:-]+$/.test(words[1] ?? '') && kind !== 'install'
    ? words.toSpliced(1, 0, 'run')
    : words;

/** A script has the project's tools on its PATH, and may look after the containers and databases that are its own. */
function kindInScript(command: string[]): Kind {
  const kind = kindOf(command);
  if (kind === 'unknown') return kindOf(['npx', ...unwrap(command)]);
  return kind !== 'ships' && /^(docker|psql|(create|drop)(db|user)|mysql)/.test(command[0] ?? '') ? 'prepare' : kind;
}

/** A script that does not parse, as a Make recipe may not, is read as far as its lines do. */
const statementsOf = (text: string): Item[] =>
  parseShell(text) ?? text.split('\n').flatMap((line) => parseShell(line) ?? []);

async function readScript({ name, text, folder }: Script, place: CommandSite): Promise<CommandKind> {
  const id = `${folder} ${name}`;
  if (place.within.includes(id)) return only('noise');
  // The text after `sh -c` is no script of the repository, and gets no more trust than the line around it.
  const within = name ? [...place.within, id] : place.within;
  const inner = await readEach(statementsOf(text), { ...place, folder, within });
  const kinds = inner.map(({ kind }) => kind);
  return { ...joined(inner), kind: name ? kindOfScript(name, kinds) : firstOf(kinds) };
}

/** Whether any workspace's script of these names would deploy, or leave the tree. */
async function dangerInWorkspaces(names: string[], place: CommandSite): Promise<Kind | undefined> {
  const kinds = names.map((name) => kindOfName(name));
  // Only from the outermost, or each workspace would read all the others again.
  const manifests = place.within.includes(WORKSPACES)
    ? []
    : await place.root.find(posix.join(place.folder, '*/package.json'));
  for (const folder of manifests.map(posix.dirname)) {
    const within = { ...place, folder, within: [...place.within, WORKSPACES] };
    for (const name of names) {
      for (const script of await scriptsRunBy(['npm', 'run', name], within))
        kinds.push((await readScript(script, within)).kind);
    }
  }
  return kinds.find((kind) => kind === 'ships' || kind === 'outside');
}

/** The repository's own scripts use temporary folders, and variables that are not worked out here. */
const isOutside = (file: string, { folder, within }: CommandSite): boolean =>
  within.length > 0 ? /^(~|\$\{?HOME\b|\/(?!tmp\/|dev\/))/.test(file) : leavesTree(file, folder);

async function readCommand(command: string[], place: CommandSite): Promise<CommandKind> {
  const own = kindOf(command);
  const words = withRun(unwrap(command), own);
  const isAimedOutside = ['install', 'build', 'prepare'].includes(own) && words.some((word) => MACHINE_PATH.test(word));
  if (isAimedOutside || filesChangedBy(command)?.some((file) => isOutside(file, place))) return only('outside');

  const scripts = command.includes('sudo') || place.within.length >= DEEPEST ? [] : await scriptsRunBy(words, place);
  if (scripts.length > 0) {
    const reading = joined(await Promise.all(scripts.map((script) => readScript(script, place))));
    // `make install` may only install the project's dependencies.
    return own === 'outside' && reading.kind !== 'install' && !isCheck(reading.kind) ? only(own) : reading;
  }
  const request = requestOf(words);
  if (request?.kind === 'fan-out') {
    const danger = await dangerInWorkspaces(request.scripts, place);
    // As in `pnpm -r exec`, which can run anything.
    if (danger || (request.scripts.length === 0 && own === 'prepare'))
      return { kind: danger ?? 'unknown', leaves: [command] };
  }
  if (request?.kind === 'script' && words.includes('--if-present')) return only('noise');
  // `pnpm vitest` and `pnpm exec vitest` are `npx vitest`, unless the manager itself knows the word.
  const tool =
    request?.kind === 'program'
      ? request.words
      : request?.kind === 'script' && request.orProgram && [request.name, ...request.args];
  if (tool && !['outside', 'provision', 'install', 'noise'].includes(own)) return readCommand(['npx', ...tool], place);
  return { kind: place.within.length > 0 ? kindInScript(command) : own, leaves: [command] };
}

const joined = (readings: CommandKind[]): CommandKind => ({
  kind: firstOf(readings.map(({ kind }) => kind)),
  leaves: readings.flatMap(({ leaves }) => leaves),
});

const filesWrittenIn = (items: Item[]): string[] =>
  items.flatMap((item) => [...item.writes, ...(item.kind === 'command' ? [] : filesWrittenIn(item.items))]);

async function readEach(items: Item[], outer: CommandSite): Promise<CommandKind[]> {
  const place = { ...outer };
  const readings: CommandKind[] = [];
  for (const { words } of commandsIn(items)) {
    const [program = '', target = '~'] = words;
    if (program === 'cd' || program === 'pushd') {
      if (isOutside(target, place)) readings.push(only('outside'));
      place.folder = posix.join(place.folder, target);
    } else if (!/^(export|local|popd)$/.test(program) && !words.every((word) => ASSIGNMENT.test(word))) {
      readings.push(await readCommand(words, place));
    }
  }
  const written = filesWrittenIn(items).filter((file) => !/^\/dev\/(null|std)|GITHUB_(OUTPUT|STEP_SUMMARY)/.test(file));
  return [...readings, ...written.map((file) => only(isOutside(file, outer) ? 'outside' : 'files'))];
}

/** A text that is no shell script is of unknown kind. */
export async function readText(text: string, place: CommandSite): Promise<CommandKind> {
  const statements = parseShell(text);
  return statements ? joined(await readEach(statements, place)) : only('unknown');
}
