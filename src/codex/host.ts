import type { Environment } from '../system/environment.ts';
import { messageOf } from '../system/errors.ts';
import { stopMarked } from '../system/process/process-tree.ts';
import type { Progress } from '../system/progress.ts';

/** What any Codex command of a run is started with. */
export interface Host {
  env: Environment;
  mark: string;
  signal: AbortSignal;
  progress: Progress;
}

let launches = 0;

/** Runs a short command that we trust. It never throws: `output` says what went wrong. */
export async function runTrusted([program = '', ...args]: string[], host: Host, timeoutMs = 20_000) {
  const { getExecOutput } = await import('@actions/exec');
  // @actions/exec cannot stop a command, so it is found by its mark.
  const mark = `${host.mark}TRUSTED${++launches}_`;
  const stop = () => void stopMarked(mark, 0);
  const timer = setTimeout(stop, timeoutMs);
  host.signal.addEventListener('abort', stop);
  try {
    host.signal.throwIfAborted();
    const env = { ...host.env, [mark]: '1' };
    const options = { cwd: '/', env, silent: true, ignoreReturnCode: true };
    const { exitCode, stdout, stderr } = await getExecOutput(`"${program.replaceAll('"', '\\"')}"`, args, options);
    return { ok: exitCode === 0, stdout: stdout.trim(), output: (stdout + stderr).trim().slice(-500) };
  } catch (error) {
    return { ok: false, stdout: '', output: messageOf(error) };
  } finally {
    clearTimeout(timer);
    host.signal.removeEventListener('abort', stop);
  }
}
