import { spawnSync } from 'node:child_process';

const QUOTED = /\\.|'[^']*'|"(?:\\.|[^"\\])*"/g;

/** The line with each escape and quoted string as one plain word, and without its comment. */
const codeOf = (line: string): string =>
  line
    .replace(QUOTED, (quoted) => (/^.[\w$./~-]+.$/.test(quoted) ? quoted.slice(1, -1) : 'q'))
    .replace(/(^|\s)#.*/, '');

const continues = (line: string): boolean => line.endsWith('\\') && codeOf(line).endsWith('\\');

/** One command a line. As in the shell, a backslash joins the next line unless it stands in a comment. */
export function commandLines(text: string): string[] {
  const commands: string[] = [];
  for (const line of text.split('\n').map((raw) => raw.trim())) {
    const last = commands.at(-1) ?? '';
    if (continues(last)) commands[commands.length - 1] = `${last.slice(0, -1)} ${line}`.trim();
    else commands.push(line);
  }
  return commands.filter((line) => line && !line.startsWith('#'));
}

const PLAIN = /^[\w ./=:@,+*-]*$/;
const KEYWORD = /^(if|then|elif|else|fi|for|select|while|until|do|done|case|esac|in|function|coproc)( |$)/;

/** Asks bash, which reads the line without running it. An open here-document is only a warning there. */
function isIncomplete(line: string): boolean {
  if (PLAIN.test(line) && !KEYWORD.test(line)) return false;
  const { stderr } = spawnSync('bash', ['--norc', '-n', '-c', '--', line], {
    env: { PATH: process.env.PATH },
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  return /syntax error|unexpected|here-document/.test(String(stderr));
}

const CHANGES_SHELL =
  /^((cd|pushd|popd|export|unset|set|shopt|alias|umask|ulimit|declare|readonly|trap)( |$)|(source|\.) \S*(activate|\.env(\.\w+)?|\.\w*rc|profile|nvm\.sh|\/env)$|(nvm use|(conda|mamba|micromamba) activate)( |$)|(\w+\+?=\S*( |$))+$)/;

/** True when nothing in the line does more than change its own shell, which ends with the line. */
function onlyChangesShell(line: string): boolean {
  const code = codeOf(line);
  // An assignment takes the status of a command inside it, and `${X:?}` is a test.
  if (/:\?/.test(line) || (/\$\(|`/.test(line) && /(^|[;&|]\s*)\w+=/.test(code))) return false;
  const commands = code
    .replace(/\$\([^()]*\)/g, 'q')
    .split(/&&|\|\||;/)
    .map((command) => command.trim());
  const changes = (command: string) => CHANGES_SHELL.test(command) && !/[|&]/.test(command.replaceAll('>&', ''));
  return commands.some(changes) && commands.every((command) => changes(command) || /^(exit( \d+)?)?$/.test(command));
}

/** Why the line cannot be a check on its own, with the way to write it. */
export function checkProblem(line: string): string | null {
  if (isIncomplete(line)) {
    return 'is not a whole command, and each line runs on its own. Write it on one line (if a; then b; fi), end its lines with \\, or move it to a script';
  }
  if (onlyChangesShell(line)) {
    const setting = /^(cd|pushd) /.test(line) ? 'working-directory' : 'verify-env';
    return `only changes its own shell, and each line runs in a new one. Join it to its check (${line} && ...), or use ${setting}`;
  }
  if (/[^&]&$/.test(codeOf(line).trim())) {
    return 'ends in the background, so it cannot fail and is stopped at once. Start a server in setup';
  }
  return null;
}

/** `install` and `setup`, in the order in which they run in a tree. */
export const treeCommands = ({ install, setup }: { install: string[]; setup: string[] }): string[] => [
  ...install,
  ...setup,
];

/** Whether anything runs in a fresh tree before the worker or the checks. */
export const preparesTree = (settings: { install: string[]; setup: string[] }): boolean =>
  treeCommands(settings).length > 0;
