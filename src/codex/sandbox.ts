import { once } from 'node:events';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import path from 'node:path';
import { collect } from '../system/process/supervise.ts';
import { type Host, runTrusted } from './host.ts';
import { inSandbox, looksLikeGlob, type SandboxPolicy } from './policy.ts';

export interface Probe {
  state: 'alive' | 'dead' | 'inconclusive';
  /** What went wrong and what to do, unless it is alive. */
  message: string;
  /** Permission profiles work, so files can be made unreadable. */
  profiles: boolean;
  /** `network: local` is safe, or why it is not. */
  local: 'holds' | 'leaks' | 'unavailable';
}

const PROBE_TIMEOUT_MS = 30_000;
const SANDBOX_FAULT = /bwrap|bubblewrap|sandbox-exec|sandbox_apply|seatbelt|namespace|landlock|seccomp|read-only file/i;
const REMEDY =
  'On Linux, allow user namespaces (sudo sysctl -w kernel.unprivileged_userns_clone=1 kernel.apparmor_restrict_unprivileged_userns=0; in a container, also its seccomp and AppArmor profiles). Only on a machine that is itself disposable, set sandbox: danger-full-access.';
const NAMESPACE_SWITCHES = { unprivileged_userns_clone: '1', apparmor_restrict_unprivileged_userns: '0' };

/** Tried in order, until one runs a command. */
const FORMS = [
  { profiles: true, network: 'local' },
  { profiles: true, network: 'none' },
  { profiles: false, network: 'none' },
] as const;

/** $1 is a denied file and $2 our listener's port, which is tried directly and through Codex's network proxy. */
const SCRIPT = String.raw`
echo x > probe || exit
echo sandbox-is-alive
exec 2> /dev/null
read -r line < "$1" && echo "$line"
echo > "/dev/tcp/127.0.0.1/$2" && echo listener-was-reached
[[ $CODEX_NETWORK_PROXY_ACTIVE && $HTTP_PROXY =~ [0-9]+$ ]] && {
  echo loopback-works
  printf 'CONNECT 127.0.0.1:%s HTTP/1.1\r\nHost: 127.0.0.1:%s\r\n\r\n' "$2" "$2" >&3
  read -rt 5 line <&3
} 3<> "/dev/tcp/127.0.0.1/$BASH_REMATCH"
exit 0`;

function kernelSetting(name: string): string | undefined {
  try {
    return readFileSync(`/proc/sys/kernel/${name}`, 'utf8').trim();
  } catch {
    return undefined;
  }
}

/** GitHub's own machines refuse what bubblewrap needs. Anybody else's machine is theirs to configure. */
async function allowUserNamespaces(host: Host): Promise<void> {
  if (process.platform !== 'linux' || host.env.RUNNER_ENVIRONMENT !== 'github-hosted') return;
  for (const [name, wanted] of Object.entries(NAMESPACE_SWITCHES)) {
    if ((kernelSetting(name) ?? wanted) === wanted) continue;
    const { ok } = await runTrusted(['sudo', '-n', 'sysctl', '-w', `kernel.${name}=${wanted}`], host);
    if (!ok) host.progress.warn(`Could not set kernel.${name}=${wanted}, which Codex's sandbox may need.`);
  }
}

async function tryForm(codex: string, form: (typeof FORMS)[number], dir: string, host: Host) {
  const [cwd, home, denied] = [path.join(dir, 'work'), path.join(dir, 'home'), path.join(dir, 'denied')];
  for (const folder of [cwd, home]) mkdirSync(folder, { recursive: true });
  writeFileSync(denied, 'denied-file-was-read\n');
  let connections = 0;
  const listener = createServer((socket) => {
    connections++;
    socket.destroy();
  });
  await once(listener.listen(0, '127.0.0.1'), 'listening');
  const port = String((listener.address() as AddressInfo).port);
  const policy: SandboxPolicy = { ...form, mode: 'workspace-write', writable: [cwd], unreadable: [denied] };
  const exit = await collect({
    ...host,
    argv: inSandbox(codex, policy, ['bash', '-c', SCRIPT, 'probe', denied, port]),
    cwd,
    env: { ...host.env, CODEX_HOME: home },
    timeoutMs: PROBE_TIMEOUT_MS,
  });
  listener.close();
  return { ...exit, reached: connections > 0 || exit.output.includes('listener-was-reached') };
}

/**
 * Finds out what this Codex's sandbox really does here, and asks no model. With a dead sandbox `codex exec` still
 * exits 0, and without its network proxy `local` is an open network. `dir` is scratch space.
 */
export async function probeSandbox(codex: string, dir: string, host: Host): Promise<Probe> {
  await allowUserNamespaces(host);
  let [said, stopped] = ['', false];
  // Whole trees beside this folder would have to be hidden file by file.
  for (const form of FORMS.filter(({ profiles }) => !profiles || !looksLikeGlob(dir))) {
    const { code, output, stoppedBy, reached } = await tryForm(codex, form, dir, host);
    if (code === 0 && output.includes('sandbox-is-alive')) {
      const profiles = form.profiles && !output.includes('denied-file-was-read');
      const works = profiles && output.includes('loopback-works');
      return { state: 'alive', message: '', profiles, local: reached ? 'leaks' : works ? 'holds' : 'unavailable' };
    }
    stopped = Boolean(stoppedBy);
    said = output.replace(/^WARNING.*\n?/gm, '').slice(0, 500) || (stopped ? 'no answer' : `exit code ${code}`);
    if (stopped) break;
  }
  // One that was only slow is taken for a recent Codex, and one that refused every form for an old one.
  const unknown = { profiles: stopped, local: 'unavailable' } as const;
  return SANDBOX_FAULT.test(said) && !stopped
    ? { ...unknown, state: 'dead', message: `Codex's sandbox cannot run commands here (${said}). ${REMEDY}` }
    : { ...unknown, state: 'inconclusive', message: `The sandbox probe gave no clear answer (${said}).` };
}
