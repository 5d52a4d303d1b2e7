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
  switch (program) {
    case 'npm':
    case 'pnpm':
    case 'yarn':
      return managerRequest(program, rest);
    case 'bun':
      return rest[0] === 'run' ? managerRequest(program, rest) : null;
    case 'node':
      return rest[0] === '--run' ? managerRequest('npm', ['run', ...rest.slice(1)]) : null;
    case 'turbo':
    case 'lerna':
      return fanOut(
        operands(beforeDashes(rest), VALUED)
          .filter((word) => word !== 'run')
          .map((task) => task.slice(task.indexOf('#') + 1)),
      );
    case 'nx':
      return fanOut(
        [
          ...operands(rest, ['-p', '--projects']),
          ...optionValues(
            rest.filter((word) => word.includes('=')),
            ['--target', '--targets'],
          ),
        ]
          .filter((word) => !/^(?:run|run-many|affected)$/.test(word))
          .flatMap((word) => word.slice(word.indexOf(':') + 1).split(',')),
      );
    default:
      return null;
  }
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
  try {
    const entries = Object.entries(JSON.parse(manifest.replace(/^\uFEFF/, ''))[key] ?? {});
    return new Map(entries.filter((entry): entry is [string, string] => typeof entry[1] === 'string'));
  } catch {
    return new Map();
  }
}
