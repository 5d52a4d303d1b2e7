import { orElse } from '../../system/or-else.ts';
import { operands, optionValues, programOf } from './programs.ts';

/** What a package manager or task runner is asked to do. */
export type Request =
  | { kind: 'script'; name: string; args: string[]; directory: string; orProgram: boolean }
  | { kind: 'program'; words: string[]; directory: string }
  | { kind: 'fan-out'; runner: string; scripts: string[] };

const DIRECTORY = ['--prefix', '-C', '--dir', '--cwd'];
const SELECTION = ['--filter', '-F', '--workspace', '--scope'];
const VALUED = [...DIRECTORY, ...SELECTION, '--workspace-concurrency', '--concurrency', '--loglevel', '--reporter'];
const BUILT_IN = /^(?:install|i|ci|add|audit|pack|publish|ls|list|outdated|dedupe|rebuild|config|version|why)$/;

export function requestOf(words: string[]): Request | null {
  const program = programOf(words);
  const rest = words.slice(1);
  const fanOut = (scripts: string[]): Request => ({ kind: 'fan-out', runner: program, scripts });
  if (/^(?:npm|pnpm|yarn)$/.test(program) || (program === 'bun' && rest[0] === 'run'))
    return managerRequest(program, rest);
  if (program === 'node' && rest[0] === '--run') return managerRequest('npm', ['run', ...rest.slice(1)]);
  if (program === 'turbo' || program === 'lerna') {
    const tasks = operands(beforeDashes(rest), VALUED).filter((word) => word !== 'run');
    return fanOut(tasks.map((task) => task.slice(task.indexOf('#') + 1)));
  }
  if (program !== 'nx') return null;
  const targets = rest.flatMap((word) => /^--targets?=(.*)/s.exec(word)?.[1] ?? []);
  const tasks = [...operands(rest, ['-p', '--projects']), ...targets].filter(
    (word) => !/^(?:run|run-many|affected)$/.test(word),
  );
  return fanOut(tasks.flatMap((task) => task.slice(task.indexOf(':') + 1).split(',')));
}

const beforeDashes = (words: string[]) => (words.includes('--') ? words.slice(0, words.indexOf('--')) : words);

function managerRequest(manager: string, words: string[]): Request | null {
  // To npm, -w names a workspace; to pnpm it is a switch.
  const selection = manager === 'npm' ? [...SELECTION, '-w'] : SELECTION;
  const [verb, second, ...others] = operands(words, [...VALUED, ...selection]);
  if (verb === undefined || BUILT_IN.test(verb)) return null;
  const isExec = /^(?:exec|dlx|x)$/.test(verb);
  const isRun = /^(?:run|run-script)$/.test(verb);
  const subject = isExec || isRun ? second : verb;
  if (subject === undefined) return null;
  const after = words.slice(words.indexOf(subject) + 1);
  // npm takes its own options from anywhere before `--`; the others hand on all that follows the name.
  const own = manager === 'npm' ? beforeDashes(words) : words.slice(0, words.indexOf(subject));
  const name = /^(?:t|tst)$/.test(subject) ? 'test' : subject;

  if (/^workspaces?$/.test(verb)) {
    const scripts = [second ?? '', ...others].filter((word) => !/^(?:run|foreach)$/.test(word));
    return { kind: 'fan-out', runner: manager, scripts: verb === 'workspace' ? scripts.slice(1) : scripts };
  }
  if (own.some((word) => /^(?:-r|--recursive|--workspaces|-ws)$/.test(word)) || optionValues(own, selection).length) {
    return { kind: 'fan-out', runner: manager, scripts: isExec ? [] : [name] };
  }
  const directory = optionValues(own, DIRECTORY).at(-1) ?? '.';
  const args = after.filter((word) => word !== '--');
  if (isExec) return { kind: 'program', words: [subject, ...args], directory };
  if (manager !== 'npm') return { kind: 'script', name, args, directory, orProgram: true };
  if (!isRun && !/^(?:test|start)$/.test(name)) return null;
  const passed = [...operands(beforeDashes(after), VALUED), ...after.slice(beforeDashes(after).length + 1)];
  return { kind: 'script', name, args: passed, directory, orProgram: false };
}

/** The scripts of a package.json. One that cannot be parsed has none. */
export function scriptsIn(manifest: string, key = 'scripts'): Map<string, string> {
  const entries = orElse(() => Object.entries(JSON.parse(manifest.replace(/^\uFEFF/, ''))[key] ?? {}), []);
  return new Map(entries.filter((entry): entry is [string, string] => typeof entry[1] === 'string'));
}
