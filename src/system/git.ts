import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createWriteStream } from 'node:fs';
import { text } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { simpleGit } from 'simple-git';

export interface GitOptions {
  cwd: string;
  env?: Record<string, string>;
  config?: Record<string, string>;
  input?: string | Buffer;
  /** Exit codes that are answers rather than errors, beside 0. */
  allowExit?: number[];
  signal?: AbortSignal;
  /** A file for output that is too large to hold. Git's own `--output` exits 0 on a full disk. */
  into?: string;
  /** The user's environment. Git then reads their configuration, and runs their filters and credential helpers. */
  asUser?: NodeJS.ProcessEnv;
}

export interface GitResult {
  stdout: Buffer;
  stderr: string;
  exitCode: number;
}

export class GitError extends Error {
  constructor(
    args: string[],
    readonly stderr: string,
  ) {
    super(`git ${args[0]} failed: ${stderr.trim().slice(-2000)}`);
  }
}

/** Nothing of the user's or the machine's git set-up applies; the ignore and attribute files load even unconfigured. */
const NEUTRAL_ENV = { GIT_CONFIG_NOSYSTEM: '1', GIT_CONFIG_GLOBAL: '/dev/null', GIT_ATTR_NOSYSTEM: '1' };
const NEUTRAL_CONFIG = { 'core.excludesFile': '/dev/null', 'core.attributesFile': '/dev/null' };

const ENV = {
  GIT_NO_REPLACE_OBJECTS: '1',
  GIT_NO_LAZY_FETCH: '1',
  GIT_TERMINAL_PROMPT: '0',
  GIT_OPTIONAL_LOCKS: '0',
  LC_ALL: 'C',
};
const CONFIG = {
  'core.hooksPath': '/dev/null',
  'core.fsmonitor': 'false',
  'core.safecrlf': 'false',
  'gc.auto': '0',
  'maintenance.auto': 'false',
  'safe.directory': '*',
};

type Invocation = GitOptions & Required<Pick<GitOptions, 'env' | 'config'>>;
const assignments = (config: Record<string, string>) => Object.entries(config).map(([key, value]) => `${key}=${value}`);

async function runHeld(
  args: string[],
  { cwd, env, config, input, signal }: Invocation,
): Promise<GitResult | undefined> {
  let result: GitResult | undefined;
  await simpleGit({
    baseDir: cwd,
    abort: signal,
    config: assignments(config),
    allowConfig: [...Object.keys(config), 'http.*'],
    allowEnvironment: Object.keys(env),
    unsafe: { allowUnsafeTemplateDir: true },
    completion: { onClose: true, onExit: false },
    input: () => input,
    errors: (error, { exitCode, stdOut, stdErr }) => {
      if (signal?.aborted) return error;
      // simple-git would decode these as UTF-8, and call a silent non-zero exit a success.
      result = { exitCode, stdout: Buffer.concat(stdOut.splice(0)), stderr: Buffer.concat(stdErr).toString() };
      return undefined;
    },
  })
    .env(env)
    // simple-git sleeps 50 ms after a command that printed nothing, unless it sees a data event.
    .outputHandler((_command, _stdout, stderr) => stderr.once('end', () => stderr.emit('data', Buffer.alloc(0))))
    .raw(args);
  return result;
}

async function runInto(file: string, args: string[], { cwd, env, config, signal }: Invocation): Promise<GitResult> {
  const argv = [...assignments(config).flatMap((one) => ['-c', one]), ...args];
  const child = spawn('git', argv, { cwd, env, signal, stdio: ['ignore', 'pipe', 'pipe'] });
  const [[exitCode], stderr] = await Promise.all([
    once(child, 'close'),
    text(child.stderr),
    pipeline(child.stdout, createWriteStream(file)),
  ]);
  return { exitCode, stdout: Buffer.alloc(0), stderr };
}

/** Runs git and returns its output as bytes. Any unexpected exit is thrown. */
export async function runGit(args: string[], options: GitOptions): Promise<GitResult> {
  const env = { PATH: process.env.PATH ?? '', ...(options.asUser ?? NEUTRAL_ENV), ...ENV, ...options.env };
  const config = { ...(!options.asUser && NEUTRAL_CONFIG), ...CONFIG, ...options.config };
  const invocation = { ...options, env, config };
  const result = await (options.into ? runInto(options.into, args, invocation) : runHeld(args, invocation));
  // Not a GitError: a git that a signal ended, such as Ctrl-C's, has said nothing about its input.
  if (typeof result?.exitCode !== 'number') throw new Error(`git ${args[0]} was interrupted`);
  if (result.exitCode !== 0 && !options.allowExit?.includes(result.exitCode)) {
    throw new GitError(args, result.stderr || `exit code ${result.exitCode}`);
  }
  return result;
}

export async function gitText(args: string[], options: GitOptions): Promise<string> {
  return (await runGit(args, options)).stdout.toString().trimEnd();
}

export interface Remote {
  url: string;
  token?: string;
}

const NETWORK_VARIABLES = /^((https?|all|no)_proxy|GIT_SSL_CA(INFO|PATH)|SSL_CERT_(FILE|DIR)|CURL_CA_BUNDLE)$/i;

/** The environment for one fetch or push: the machine's proxy and certificates, and the token outside argv. */
export function remoteEnv({ url, token }: Remote): Record<string, string> {
  const network = Object.entries(process.env).filter(([name]) => NETWORK_VARIABLES.test(name));
  const credential = token && {
    GIT_CONFIG_COUNT: '1',
    GIT_CONFIG_KEY_0: `http.${url}.extraheader`,
    GIT_CONFIG_VALUE_0: `AUTHORIZATION: basic ${btoa(`x-access-token:${token}`)}`,
  };
  return { ...(Object.fromEntries(network) as Record<string, string>), ...credential };
}
