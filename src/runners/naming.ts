// Makes the runners of a check name their passing tests, and go on after a failure. The options go on the runner's own
// command line: a variable such as GOFLAGS would replace the user's, and reach the same tool where a test runs it.
import { existsSync, mkdtempSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { quote } from 'shell-quote';
import { commandsIn, parseShell } from '../shell/parse.ts';
import { ASSIGNMENT } from '../shell/words.ts';
import type { Environment } from '../system/environment.ts';
import { analyseCommand, type Invocation, type ReadFile } from './analysis/analyse.ts';
import { runnerNamed } from './index.ts';
import type { Naming } from './runner.ts';

type NamedInvocation = Invocation & { naming: Naming };

interface CheckCommand {
  command: string;
  workingDirectory: string;
  read: ReadFile;
  env: Environment;
}

/** The check, with its last runner told to go on after a failure, so that an old failure hides no other test. */
export async function withoutFailFast(check: Omit<CheckCommand, 'env'>): Promise<string> {
  const last = (await analyseCommand(check.command, check.workingDirectory, check.read)).steps.at(-1);
  const option = last?.stops && !last.fanOut && runnerNamed(last.tool)?.noFailFast;
  if (!option || last.words.some((word) => word === '--' || word === '-args')) return check.command;
  return (await appended(check, last.written, [option])) ?? check.command;
}

/** `folder` takes the stand-ins that reach a runner inside a script or a Makefile. */
export async function namePasses(check: CheckCommand, invocations: Invocation[], folder: string) {
  // An option such as TESTOPTS=-v must not replace the user's value.
  const steps = invocations.filter(
    (step): step is NamedInvocation =>
      step.naming?.options.every((option) => !check.env[option.split('=')[0] ?? '']) ?? false,
  );
  const last = steps.at(-1);
  const command = last && (await appended(check, last.written, last.naming.options));
  return {
    command: command ?? check.command,
    /** To be laid over the check's environment. */
    env: standIns(command ? steps.slice(0, -1) : steps, check.env.PATH ?? '', folder),
    /** Matches the lines that the runners would not have printed otherwise. */
    added: steps.flatMap(({ naming }) => naming.adds ?? []),
  };
}

/** The command with the options at its end, if they reach this step and no other, directly or through package scripts. */
async function appended(
  { command, workingDirectory, read }: Omit<CheckCommand, 'env'>,
  written: string[],
  options: string[],
): Promise<string | undefined> {
  // A variable may hold a `--`.
  if (written.some((word) => /\$(?!\()/.test(word))) return undefined;
  // A shell script may do anything with its arguments.
  const manifests: ReadFile = async (file) => (path.basename(file) === 'package.json' ? read(file) : null);
  const { steps, programs } = await analyseCommand(command, workingDirectory, manifests);
  const target = steps.findLast((step) => quote(step.written) === quote(written));
  // pnpm and Yarn hand on a `--`, and may take a short option for their own.
  const isOther = programs.some((program) => /^(?:pnpm|yarn|bun)$/.test(program));
  if (!target || (isOther && !options[0]?.startsWith('--'))) return undefined;
  const last = commandsIn(parseShell(command) ?? []).at(-1);
  const needsDashes = programs.includes('npm') && !isOther && !last?.words.includes('--');
  const longer = [command.trimEnd(), ...(needsDashes ? ['--'] : []), ...options].join(' ');
  const expected = steps.map((step) => (step === target ? [...written, ...options] : step.written));
  const found = (await analyseCommand(longer, workingDirectory, manifests)).steps.map((step) => step.written);
  return JSON.stringify(found) === JSON.stringify(expected) ? longer : undefined;
}

/** Puts a script first on PATH for each program that starts a runner. */
function standIns(steps: NamedInvocation[], searchPath: string, parent: string): Environment {
  const calls = new Map<string, string[]>();
  for (const { written, naming } of steps) {
    const start = written.findIndex((word) => !/^(?:exec|time)$/.test(word) && !ASSIGNMENT.test(word));
    const [program = '', ...args] = written.slice(start);
    if (program.includes('/') || !searchPath.split(':').some((dir) => existsSync(path.join(dir, program)))) continue;
    const unknown = args.findIndex((word) => /[$*?[{~]/.test(word));
    const known = unknown < 0 ? args : args.slice(0, unknown);
    const options = naming.options.join(' ');
    const call = `  *' ${options} '*) ;;\n  ${quote([['', ...known, ''].join(' ')])}*) set -- "$@" ${options} ;;`;
    calls.set(program, [...(calls.get(program) ?? []), call]);
  }
  if (calls.size === 0 || parent.includes(':')) return {};
  const folder = mkdtempSync(path.join(parent, 'naming-'));
  for (const [program, cases] of calls)
    writeFileSync(path.join(folder, program), standIn(program, cases, folder), { mode: 0o755 });
  return { PATH: `${folder}:${searchPath}` };
}

/**
 * It leaves PATH before it starts the real program, so no test ever meets it. A check's two streams are one pipe, so
 * where they differ, something else is reading the output and it adds nothing.
 */
const standIn = (program: string, cases: string[], folder: string) => `#!/bin/sh
own=${quote([`${folder}:`])}
case $PATH in *"$own"*) PATH=\${PATH%%"$own"*}\${PATH#*"$own"} ;; esac
[ /dev/fd/1 -ef /dev/fd/2 ] && case " \${*:+$* }" in
  *' -- '* | *' -args '*) ;;
${cases.join('\n')}
esac
exec ${quote([program])} "$@"
`;
