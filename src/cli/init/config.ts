import type { Ci } from './ci.ts';
import { type CommandKind, kindOf, withoutLaunchers } from './commands.ts';
import type { Suggestion } from './project.ts';

export type Config = Record<string, string | string[]>;

const TEST_SCRIPT = /^(npm|pnpm|yarn) (run )?test$/;
const PIP_INSTALL = /^(python[\d.]* -m )?pip3? install /;

const managerOf = (command: string): string | undefined => /^(\w+=\S* )*(\S+)/.exec(command)?.[2];

/** The project itself is installed as editable, or the checks would test a copy made before the patch. */
const intoVenv = (command: string): string =>
  command
    .replace(PIP_INSTALL, '.venv/bin/pip install ')
    .replace(/(?<! -e| --editable) (?=['"]?\.(\[|['"]?( |$)))/, ' -e ');

/** CI's own way to install, where it has one. Python's packages go into the virtual environment of each tree. */
function installCommands(suggested: string[], fromCi: string[]): { install: string[]; unused: string[] } {
  const hasPip = suggested.some((command) => command.startsWith('.venv/bin/pip'));
  const chosen: string[] = [];
  const unused: string[] = [];
  for (const command of new Set(fromCi)) {
    const manager = managerOf(command);
    // Ours is the same, but leaves the lockfile alone.
    if (/^(npm|pnpm|yarn)( i| install)?$/.test(command) && suggested.map(managerOf).includes(manager)) continue;
    if (hasPip && PIP_INSTALL.test(command)) chosen.push(intoVenv(command));
    else if (/\b(pip3?|poetry) install/.test(command)) unused.push(command);
    // Of several jobs that install with one manager, the first counts.
    else if (manager !== 'cd' && chosen.map(managerOf).includes(manager)) unused.push(command);
    else chosen.push(command);
  }
  const replaced = chosen.map(managerOf).filter((manager) => manager !== '.venv/bin/pip');
  const ours = suggested.filter((command) => !replaced.includes(managerOf(command)));
  const isNew = (command: string) => !ours.some((other) => `${other} `.startsWith(`${command} `));
  return { install: [...ours, ...chosen.filter(isNew)], unused };
}

/** The settings for a repository: its CI's checks, and the manifests' where CI has none, or no tests. `unused` are CI's. */
export function settingsFor(suggestions: Suggestion[], ci: Ci, workingDirectory: string) {
  const suggested = (key: Exclude<keyof Suggestion, 'tool'>) => suggestions.flatMap((each) => each[key] ?? []);
  const fromCi = (...kinds: CommandKind[]) =>
    ci.commands.filter(({ kind }) => kinds.includes(kind)).map(({ command }) => command);
  const tests = suggested('tests');
  const checks = fromCi('check', 'test').flatMap((command) =>
    TEST_SCRIPT.test(command) && tests.length ? tests : command,
  );
  const keys = checks.map((command) => (/^\w+=/.test(command) ? command : withoutLaunchers(command)));
  const distinct = checks.filter((_, index) => keys.indexOf(keys[index] ?? '') === index);
  const isLacking = (command: string) =>
    checks.length === 0 || (fromCi('test').length === 0 && kindOf(command) === 'test');
  const { install, unused } = installCommands(suggested('install'), fromCi('install'));
  const lists = {
    install,
    setup: [...suggested('setup'), ...fromCi('build')],
    verify: [...distinct, ...suggested('verify').filter(isLacking)],
    env: ci.env,
    'exclude-paths': suggested('excludePaths'),
  };
  const given = Object.entries(lists).filter(([, lines]) => lines.length > 0);
  const settings: Config = {
    ...(workingDirectory !== '.' && { 'working-directory': workingDirectory }),
    ...Object.fromEntries(given.map(([name, lines]) => [name, [...new Set(lines)]])),
  };
  return { settings, unused };
}
