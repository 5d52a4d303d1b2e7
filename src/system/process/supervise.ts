import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import type { Socket } from 'node:net';
import { setFlagsFromString } from 'node:v8';
import type { Environment } from '../environment.ts';
import { keepGroup, markDigits, stopMarked } from './process-tree.ts';

const TERM_GRACE_MS = 1500;
const DRAIN_MS = 500;

export interface Launch {
  argv: string[];
  cwd: string;
  env: Environment;
  /** The owner's mark, from `markOf`. */
  mark: string;
  input?: string;
  timeoutMs?: number;
  signal?: AbortSignal;
  /** What it starts in the background stays until its owner's mark is stopped. */
  keepDescendants?: boolean;
  onOutput(chunk: Buffer, stream: 'stdout' | 'stderr'): void;
}

export interface Exit {
  /** Null when a signal ended it or it never started. */
  code: number | null;
  signal: string | null;
  stoppedBy: 'timeout' | 'abort' | null;
  launchError: string | null;
  durationMs: number;
}

let launches = 0;
let bytesUntilFlood = 2 ** 20;

/** Under a flood of output Node 24 grows its young heap by over 100 MB. Forbidding that from the start would slow it. */
function noteOutput(bytes: number): void {
  if (bytesUntilFlood > 0 && bytes >= bytesUntilFlood) setFlagsFromString('--semi-space-growth-factor=1');
  bytesUntilFlood -= bytes;
}

/** Runs a command we do not trust to end or to clean up after itself. It never throws. */
export async function supervise(launch: Launch): Promise<Exit> {
  const started = Date.now();
  const exit: Exit = { code: null, signal: null, stoppedBy: null, launchError: null, durationMs: 0 };
  if (launch.signal?.aborted) return { ...exit, stoppedBy: 'abort' };

  const mark = `${launch.mark}${++launches}_`;
  const [program = '', ...args] = launch.argv;
  // Without SHLVL, a bash whose stdin is a socket takes itself for a remote shell and reads ~/.bashrc.
  const env = { ...launch.env, SHLVL: '1', [mark]: '1', CODEX_VERDICT_LIMIT: markDigits(mark).slice(0, 19) };
  let child: ChildProcessWithoutNullStreams;
  try {
    child = spawn(program, args, { cwd: launch.cwd, env, detached: true });
  } catch (error) {
    return { ...exit, launchError: String(error) };
  }

  let stopping: Promise<void> | undefined;
  const stop = (cause: Exit['stoppedBy']) => {
    exit.stoppedBy ??= cause;
    stopping ??= stopMarked(mark, TERM_GRACE_MS, child.pid);
  };
  const total = launch.timeoutMs === undefined ? undefined : setTimeout(stop, launch.timeoutMs, 'timeout');
  const onAbort = () => stop('abort');
  launch.signal?.addEventListener('abort', onAbort);

  let listening = true;
  for (const stream of ['stdout', 'stderr'] as const) {
    child[stream].on('data', (chunk: Buffer) => {
      noteOutput(chunk.length);
      if (listening) launch.onOutput(chunk, stream);
    });
  }
  child.stdin.on('error', () => {}).end(launch.input);

  const closed = new Promise((resolve) => child.once('close', resolve));
  await new Promise<void>((resolve) => {
    child.once('error', (error) => resolve(void Object.assign(exit, { launchError: error.message })));
    child.once('exit', (code, signal) => resolve(void Object.assign(exit, { code, signal })));
  });
  exit.durationMs = Date.now() - started;
  clearTimeout(total);
  launch.signal?.removeEventListener('abort', onAbort);

  // Something that it left in the background may hold the pipes open for ever.
  await new Promise((resolve) => {
    const drain = setTimeout(() => setImmediate(resolve), DRAIN_MS);
    void closed.then(() => resolve(clearTimeout(drain)));
  });
  await (stopping ?? (launch.keepDescendants ? null : stopMarked(mark, 0, child.pid)));
  if (launch.keepDescendants && child.pid) keepGroup(child.pid, mark);
  listening = false;
  // Still read, so that a server left running on purpose is not killed by a broken pipe.
  for (const pipe of [child.stdout, child.stderr]) (pipe as Socket).unref();
  return exit;
}

export const inBash = (script: string): string[] => ['bash', '-eo', 'pipefail', '-c', script];

/**
 * Sends both streams through one real pipe. That keeps their order, and Node's own pipes refuse `> /dev/stderr`.
 * It also sets the limit that marks the command (see `markDigits`), where the system has it.
 */
export function withOneStream(argv: string[]): string[] {
  const script = 'ulimit -Sx "$CODEX_VERDICT_LIMIT" 2>/dev/null; exec > >(exec cat) 2>&1; exec "$@"';
  return ['bash', '-c', script, 'codex-verdict', ...argv];
}

/** A short command and all that it printed. */
export async function collect(launch: Omit<Launch, 'onOutput'>): Promise<Exit & { output: string }> {
  let output = '';
  const exit = await supervise({ ...launch, onOutput: (chunk) => (output = (output + chunk).slice(-8000)) });
  return { ...exit, output: exit.launchError ?? output.trim() };
}
