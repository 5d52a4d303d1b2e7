import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { collect } from '../system/process/supervise.ts';
import { Refusal } from '../verdict/reasons.ts';
import type { Host } from './install.ts';

const START_TIMEOUT_MS = 30_000;

export interface ProxyOptions {
  key: string;
  upstream?: string;
  /** An existing scratch folder. */
  dir: string;
}

/**
 * Starts Codex's own proxy, which takes the key on stdin, so that it is in no child's environment. Gives its URL.
 * It runs until the host's signal or mark stops it.
 */
export async function startProxy(codex: string, { key, upstream, dir }: ProxyOptions, host: Host): Promise<string> {
  const info = path.join(dir, 'proxy.json');
  let failure: string | undefined;
  void collect({
    ...host,
    argv: [codex, 'responses-api-proxy', '--server-info', info, ...(upstream ? ['--upstream-url', upstream] : [])],
    cwd: dir,
    env: { ...host.env, CODEX_HOME: dir, RUST_BACKTRACE: '0' },
    input: `${key}\n`,
  }).then(({ output }) => {
    failure = output.replace(/^WARNING.*\n?/gm, '');
  });
  for (const deadline = Date.now() + START_TIMEOUT_MS; failure === undefined && Date.now() < deadline; await sleep(5)) {
    const port = /"port":\s*(\d+)\D/.exec(await readFile(info, 'utf8').catch(() => ''))?.[1];
    if (port) return `http://127.0.0.1:${port}/v1/responses`;
  }
  const remedy = 'Check the key for stray characters, and that codex-version is recent.';
  throw new Refusal('launch-failed', `Codex's key proxy did not start (${failure ?? 'no answer'}). ${remedy}`);
}
