import { posix } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import type { NotFound } from '../../verdict/reading.ts';
import { RUNNERS } from '../index.ts';

/** Once a test has failed, what is missing is that test's concern. */
const TESTS_FAILED =
  /^(?:[#ℹ] fail [1-9]|test at | *Tests:? +\d+ failed| ?FAIL\b| {2}\d+(?: failing|\) )|test result: FAILED|FAILED |=* ?\d+ (?:failed|errors?)\b)/m;

type Sign = [pattern: RegExp, kind: NotFound['kind']];

/** The missing thing can only be part of the check, however deep in its scripts. */
const ALWAYS: Sign[] = [
  ...RUNNERS.flatMap(({ notFound = [] }) => notFound),
  [/^npm (?:error|ERR!) Missing script: "?([^"\n]+)/m, 'script'],
  [/^npm (?:error|ERR!) enoent Could not read (package\.json)/m, 'file'],
  [/^Unknown command: "([^"\n]+)"/m, 'command'],
  [/^[^\w\n]*ERR_PNPM_NO_SCRIPT\W+Missing script: (\S+)/m, 'script'],
  [/^[^\w\n]*ERR_PNPM_RECURSIVE_RUN_NO_SCRIPT\W+None of the [a-z ]+ "([^"\n]+)"/m, 'script'],
  [/^(?:error|[^\w\n]*ERR_PNPM_\w+)\W+Command "([^"\n]+)" not found/m, 'script'],
  [/^Usage Error: Couldn't find a script named "([^"\n]+)"/m, 'script'],
  [/^g?make(?:\[\d+\])?: \*\*\* No rule to make target [`']([^'\n]+)'\. /m, 'target'],
  [/^g?make(?:\[\d+\])?: \*\*\* No targets specified and no (makefile) found/m, 'file'],
  [/^\S*python[\d.]*: can't open file '([^'\n]+)'/m, 'file'],
  [/^\S*python[\d.]*: No module named (\S+)/m, 'module'],
];

/** The same words come from broken code, so the missing thing must be spelt out in the command. */
const IF_NAMED: Sign[] = [
  [/^Error: Cannot find module '(\/[^'\n]+)'\n(?!Require stack)/m, 'file'],
  [/^(?:bash|sh): (?:line )?\d+: cd: ([^:\n]+): No such file or directory/m, 'folder'],
  [/^sh: \d+: cannot open ([^:\n]+): No such file/m, 'file'],
];

/** What is missing, when the check itself is mistyped or absent rather than failing. */
export function commandNotFound(command: string, exitCode: number | null, outputTail: string): NotFound | null {
  if (exitCode === 0 || exitCode === null) return null;
  const output = stripVTControlCharacters(outputTail).replaceAll('\r', '');
  const lastLines = output.trimEnd().split('\n').slice(-12).join('\n');

  if (exitCode === 126) return { kind: 'permission', subject: '' };
  if (exitCode === 127 || /^g?make(?:\[\d+\])?: \*\*\* .* Error 127$/m.test(lastLines)) {
    const program = /: ([^\s:]+): (?:(?:command )?not found|No such file or directory)$/m.exec(lastLines)?.[1];
    return { kind: 'program', subject: program ?? '' };
  }
  if (TESTS_FAILED.test(output)) return null;
  // npm and pnpm print each script before they run it.
  const commands = [command, ...(output.match(/^> .*/gm) ?? [])].join('\n');
  for (const sign of [...ALWAYS, ...IF_NAMED]) {
    const name = sign[0].exec(output)?.[1];
    if (name !== undefined && (ALWAYS.includes(sign) || commands.includes(posix.basename(name)))) {
      return { kind: sign[1], subject: name.startsWith('/') ? posix.basename(name) : name };
    }
  }
  return null;
}
