import { type Command, commandsIn, parseShell } from '../shell/parse.ts';
import { ASSIGNMENT, OUTPUT } from '../shell/words.ts';

/** Whether the line ends in a backslash that is neither escaped nor part of a comment. */
function continues(line: string): boolean {
  if (!/(?<!\\)(?:\\\\)*\\$/.test(line)) return false;
  // A line that is not whole yet, such as `if a; then \`, can only go on.
  return parseShell(line)?.at(-1)?.text.endsWith('\\') ?? !line.startsWith('#');
}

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

const CHANGES_SHELL =
  /^((cd|pushd|popd|export|unset|set|shopt|alias|umask|ulimit|declare|readonly|trap|nvm use|(conda|mamba|micromamba) activate)( |$)|(source|\.) \S*(activate|\.env(\.\w+)?|\.\w*rc|profile|nvm\.sh|\/env)$)/;

/** `${X:?}` is a test, and an assignment takes the status of a command inside it. */
const changesShell = ({ words, text }: Command): boolean =>
  !text.includes(':?') &&
  (CHANGES_SHELL.test(words.join(' ')) ||
    (words.length > 0 && words.every((word) => ASSIGNMENT.test(word) && !word.includes(OUTPUT))));

/** Why the line cannot be a check on its own, with the way to write it. */
export function checkProblem(line: string): string | null {
  const statements = parseShell(line);
  if (!statements) {
    return 'is not a whole command, and each line runs on its own. Write it on one line (if a; then b; fi), end its lines with \\, or move it to a script';
  }
  if (statements.at(-1)?.kind === 'background') {
    return 'ends in the background, so it cannot fail and is stopped at once. Start a server in setup';
  }
  const items = statements.flatMap((statement) => statement.items).filter(({ kind }) => kind !== 'substitution');
  const commands = commandsIn(items).filter(({ words }) => words[0] !== 'exit');
  if (commands.length > 0 && commands.every(changesShell)) {
    const setting = /^(cd|pushd) /.test(line) ? 'working-directory' : 'verify-env';
    return `only changes its own shell, and each line runs in a new one. Join it to its check (${line} && ...), or use ${setting}`;
  }
  return null;
}

type Preparation = { install: string[]; setup: string[] };

/** `install` and `setup`, in the order in which they run in a tree. */
export const treeCommands = ({ install, setup }: Preparation): string[] => [...install, ...setup];

/** Whether anything runs in a fresh tree before the worker or the checks. */
export const preparesTree = (settings: Preparation): boolean => treeCommands(settings).length > 0;
