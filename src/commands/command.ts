import { existsSync } from 'node:fs';
import { copyFile, mkdir } from 'node:fs/promises';
import path from 'node:path';
import ms from 'ms';
import { oneLine } from '../render/terminal.ts';
import { isDiskFull } from '../system/disk.ts';
import type { Environment } from '../system/environment.ts';
import { splitLines } from '../system/lines.ts';
import { LogFile } from '../system/log-file.ts';
import { type Exit, inBash, type Launch, supervise, withOneStream } from '../system/process/supervise.ts';
import type { RunContext } from './context.ts';
import { treeEnv } from './tree-env.ts';

const LONGEST_LINE = 16 * 1024;
const TAIL_BYTES = 4000;
const LONGEST_SILENCE_MS = 2 * 60_000;

export type ProcessRequest = Pick<Launch, 'argv' | 'env' | 'keepDescendants'>;

/** A tree that commands run in. */
export interface Shell {
  root: string;
  env: Environment;
  mark: string;
  /** Where build folders go that the environment would put outside the tree. */
  builds?: string;
  /** Told when a command is stopped before its end. */
  onStopped?(): void;
  /** Puts a command in the sandbox. */
  wrap?(command: ProcessRequest): ProcessRequest;
}

export interface CommandResult extends Exit {
  /** Relative to the run folder. */
  log: string;
  tail: string;
}

/** A name that no earlier command of this run folder has, whichever job ran it. */
function freshLog(out: string, name: string): string {
  for (let count = 1; ; count++) {
    const log = `logs/${name}${count > 1 ? `-${count}` : ''}.log`;
    if (!existsSync(path.join(out, log))) return log;
  }
}

/** For a result that the runs of a job share: gives the run folder `to` the log that `from` has. */
export async function copyLog(log: string, from: string, to: string): Promise<void> {
  if (from === to) return;
  await mkdir(path.dirname(path.join(to, log)), { recursive: true });
  await copyFile(path.join(from, log), path.join(to, log)).catch(() => {});
}

/** A watch mode or a prompt would otherwise use up the whole time limit unnoticed. */
function watchSilence({ settings, progress }: RunContext, command: string, file: LogFile) {
  const patienceMs = Math.min(LONGEST_SILENCE_MS, settings.verifyTimeout / 4);
  let hasWarned = false;
  return setTimeout(() => {
    if (hasWarned) return;
    hasWarned = true;
    const last = oneLine(file.tail(TAIL_BYTES).trim().split('\n').at(-1) ?? '');
    const [silence, limit] = [patienceMs, settings.verifyTimeout].map((time) => ms(Math.round(time)));
    progress.warn(
      `"${command}" has printed nothing for ${silence}${last && ` after "${last}"`}. If it watches files or waits for input, it will run until verify-timeout (${limit}).`,
    );
  }, patienceMs);
}

/** A failure that the machine caused says nothing about the code. */
function refuseUnsoundMachine(root: string, command: string): void {
  if (!existsSync(root)) {
    throw new Error(`The tree was deleted while "${command}" ran in it.`);
  }
  if (isDiskFull(root)) throw new Error(`No space left on the disk for "${command}".`);
}

/** Runs one line of `setup` or `verify`, and logs it redacted. Throws when the run is cancelled or its disk fails it. */
export async function runCommand(
  context: RunContext,
  shell: Shell,
  command: string,
  options: { logName: string; env: Environment; keepDescendants?: boolean; onLine?(line: string): void },
): Promise<CommandResult> {
  const cwd = path.join(shell.root, context.settings.workingDirectory);
  const log = freshLog(context.out, options.logName);
  const file = new LogFile(path.join(context.out, log));
  const redacted = context.redactor.chunks();
  const lines = options.onLine && splitLines(options.onLine, LONGEST_LINE);
  const record = (chunk: Buffer) => {
    file.write(chunk);
    lines?.push(chunk);
  };
  const plain: ProcessRequest = {
    argv: inBash(command),
    env: await treeEnv(context, shell, { ...shell.env, ...options.env }),
    keepDescendants: options.keepDescendants,
  };
  const launch = shell.wrap?.(plain) ?? plain;
  const silence = watchSilence(context, command, file);
  const exit = await supervise({
    ...launch,
    argv: withOneStream(launch.argv),
    cwd,
    mark: shell.mark,
    timeoutMs: context.settings.verifyTimeout,
    signal: context.signal,
    onOutput(chunk) {
      silence.refresh();
      record(redacted.push(chunk));
    },
  });
  clearTimeout(silence);
  if (exit.stoppedBy || exit.signal) shell.onStopped?.();
  record(redacted.flush());
  if (exit.launchError)
    record(Buffer.from(`It could not be started in ${context.settings.workingDirectory}: ${exit.launchError}\n`));
  lines?.end();
  file.close();
  context.signal.throwIfAborted();
  if (exit.code !== 0) refuseUnsoundMachine(shell.root, command);
  return { ...exit, log, tail: file.tail(TAIL_BYTES) };
}
