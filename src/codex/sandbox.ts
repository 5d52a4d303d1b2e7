import { mkdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { collect } from '../system/process/supervise.ts';
import { type SandboxPolicy, sandboxArgs } from './config.ts';
import type { Host } from './install.ts';

export interface Probe {
  state: 'alive' | 'dead' | 'inconclusive';
  /** What went wrong and what to do, unless it is alive. */
  message: string;
}

const PROBE_TIMEOUT_MS = 30_000;
const SANDBOX_FAULT = /bwrap|bubblewrap|sandbox-exec|sandbox_apply|seatbelt|namespace|landlock|seccomp|read-only file/i;
const REMEDY =
  'On Linux, allow user namespaces (sudo sysctl -w kernel.unprivileged_userns_clone=1 kernel.apparmor_restrict_unprivileged_userns=0; in a container, also its seccomp and AppArmor profiles). Only on a machine that is itself disposable, set sandbox: danger-full-access.';
const NAMESPACE_SWITCHES = { unprivileged_userns_clone: '1', apparmor_restrict_unprivileged_userns: '0' };

export const inSandbox = (codex: string, policy: SandboxPolicy, argv: string[]): string[] => [
  codex,
  'sandbox',
  ...sandboxArgs(policy),
  '--',
  ...argv,
];

function kernelSetting(name: string): string | undefined {
  try {
    return readFileSync(`/proc/sys/kernel/${name}`, 'utf8').trim();
  } catch {
    return undefined;
  }
}

/** GitHub's own machines refuse what bubblewrap needs. Anybody else's machine is theirs to configure. */
async function allowUserNamespaces({ env, progress }: Host): Promise<void> {
  if (process.platform !== 'linux' || env.RUNNER_ENVIRONMENT !== 'github-hosted') return;
  const { exec } = await import('@actions/exec');
  for (const [name, wanted] of Object.entries(NAMESPACE_SWITCHES)) {
    if ((kernelSetting(name) ?? wanted) === wanted) continue;
    await exec('sudo', ['-n', 'sysctl', '-w', `kernel.${name}=${wanted}`], { env, silent: true }).catch(() =>
      progress.warn(`Could not set kernel.${name}=${wanted}, which Codex's sandbox may need.`),
    );
  }
}

/** Asks no model. With a dead sandbox `codex exec` still exits 0, having done nothing. `dir` is scratch space. */
export async function probeSandbox(codex: string, dir: string, host: Host): Promise<Probe> {
  await allowUserNamespaces(host);
  const [cwd, home] = [path.join(dir, 'work'), path.join(dir, 'home')];
  for (const folder of [cwd, home]) mkdirSync(folder, { recursive: true });
  const policy: SandboxPolicy = { mode: 'workspace-write', network: false, writable: [], sharedTemp: false };
  const { code, output, stoppedBy } = await collect({
    ...host,
    argv: inSandbox(codex, policy, ['/bin/sh', '-c', 'echo x > probe && echo sandbox-is-alive']),
    cwd,
    env: { ...host.env, CODEX_HOME: home },
    timeoutMs: PROBE_TIMEOUT_MS,
  });
  if (code === 0 && output.includes('sandbox-is-alive')) return { state: 'alive', message: '' };
  const said = output.replace(/^WARNING.*\n?/gm, '').slice(0, 500) || (stoppedBy ? 'no answer' : `exit code ${code}`);
  return SANDBOX_FAULT.test(said) && !stoppedBy
    ? { state: 'dead', message: `Codex's sandbox cannot run commands here (${said}). ${REMEDY}` }
    : { state: 'inconclusive', message: `The sandbox probe gave no clear answer (${said}), so the run went on.` };
}
