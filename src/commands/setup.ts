import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { Settings } from '../settings/table.ts';
import type { Environment } from '../system/environment.ts';
import { readSmallFile } from '../system/files.ts';
import { Refusal } from '../verdict/reasons.ts';
import { Cause } from './cause.ts';
import { copyLog, runCommand, type Shell } from './command.ts';
import type { RunContext } from './context.ts';
import { namesExpectedFile, wordsOf } from './paths.ts';

export interface SetupResult {
  /** The shell's environment with what the commands exported. */
  env: Environment;
  failure: {
    command: string;
    message: string;
    /** The log that the message names, and the run folder that has it. */
    log?: { name: string; out: string };
    /** Under the restrictions that this patch was given, the base fails too. */
    onBaseToo?: boolean;
  } | null;
}

interface SetupRequest {
  step?: 'install' | 'setup';
  commands: string[];
  /** Which tree this is, for logs and progress. */
  name: string;
  /** Holds the commands' own GITHUB_ENV and GITHUB_PATH. */
  filesDir: string;
}

/** The runner's format: `NAME=value`, or `NAME<<END` with lines up to `END`. */
export function parseEnvFile(text: string): Environment {
  const variables: Environment = {};
  const lines = text.split(/\r?\n/);
  for (let index = 0; index < lines.length; index++) {
    const [, name, operator, rest = ''] = /^([^=<\s]+)(=|<<)(.*)$/.exec(lines[index] ?? '') ?? [];
    const end = operator === '<<' ? lines.indexOf(rest, index + 1) : index;
    if (!name || end < 0) continue;
    variables[name] = operator === '=' ? rest : lines.slice(index + 1, end).join('\n');
    index = end;
  }
  return variables;
}

/** Runs commands in order until one fails. What they start in the background stays. */
export async function runSetup(
  context: RunContext,
  shell: Shell,
  { step = 'setup', commands, name, filesDir }: SetupRequest,
): Promise<SetupResult> {
  const files = { GITHUB_ENV: path.join(filesDir, 'github-env'), GITHUB_PATH: path.join(filesDir, 'github-path') };
  let { env } = shell;
  for (const command of commands) {
    context.progress.step(step, `${name}: ${command}`);
    mkdirSync(filesDir, { recursive: true });
    for (const file of Object.values(files)) {
      // An earlier command may have left a link there.
      rmSync(file, { recursive: true, force: true });
      writeFileSync(file, '', { flag: 'wx' });
    }
    const cause = new Cause();
    const { code, stoppedBy, log, tail } = await runCommand(context, { ...shell, env }, command, {
      logName: `${step}-${name}`,
      env: { ...context.setupEnv, ...files },
      keepDescendants: true,
      onLine: (line) => cause.add(line),
    });
    if (code !== 0 || stoppedBy) {
      const how = stoppedBy ? 'ran out of time (verify-timeout)' : `failed with exit code ${code ?? 'unknown'}`;
      const said = cause.text(tail);
      const message = `${step} "${command}" ${how}. See ${log}${said ? `: ${said}` : '.'}`;
      return { env, failure: { command, message, log: { name: log, out: context.out } } };
    }
    const added = ((await readSmallFile(files.GITHUB_PATH)) ?? '').split(/\r?\n/).filter(Boolean).reverse();
    env = { ...env, ...parseEnvFile((await readSmallFile(files.GITHUB_ENV)) ?? '') };
    env.PATH = [...added, env.PATH].join(path.delimiter);
  }
  return { env, failure: null };
}

/** A job's runs share results, so another run may have the log. */
export async function takeLogOf(failure: SetupResult['failure'], { out }: RunContext): Promise<void> {
  if (failure?.log) await copyLog(failure.log.name, failure.log.out, out);
}

export function refuseBrokenSetup(failure: SetupResult['failure'], settings: Settings): void {
  if (failure && !namesExpectedFile(wordsOf(failure.command), settings)) {
    throw new Refusal('setup-failed', `On the base, ${failure.message}`);
  }
}
