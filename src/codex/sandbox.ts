import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import path from 'node:path';
import { orElse } from '../system/or-else.ts';
import { collect } from '../system/process/supervise.ts';
import { withPrivateTemp } from './bubblewrap.ts';
import { type Host, runTrusted } from './host.ts';
import { isFromNpm, onPath } from './install.ts';
import { inSandbox, type SandboxPolicy } from './policy.ts';

export interface Probe {
  state: 'alive' | 'dead' | 'inconclusive';
  /** What went wrong and what to do, unless it is alive. */
  message: string;
  /** Permission profiles work, so files can be hidden. */
  profiles: boolean;
  /** `network: local` is safe, or why it is not. */
  local: 'holds' | 'leaks' | 'unavailable';
  /** Codex's own files, which its commands need. */
  installation: string[];
  /** The bubblewrap through which commands get a /tmp of their own, if they do. */
  bwrap?: string;
}

const PROBE_TIMEOUT_MS = 30_000;
const SANDBOX_FAULT = /bwrap|bubblewrap|sandbox-exec|sandbox_apply|seatbelt|namespace|landlock|seccomp|read-only file/i;
const REMEDY =
  'On Linux, allow user namespaces (sudo sysctl -w kernel.unprivileged_userns_clone=1 kernel.apparmor_restrict_unprivileged_userns=0; in a container, also its seccomp and AppArmor profiles). Only on a machine that is itself disposable, set sandbox: danger-full-access and verify-sandbox: false.';
const NAMESPACE_SWITCHES = { unprivileged_userns_clone: '1', apparmor_restrict_unprivileged_userns: '0' };

/** Tried in order, until one runs a command. */
const FORMS = [
  { profiles: true, network: 'local' },
  { profiles: true, network: 'none' },
  { profiles: false, network: 'none' },
] as const;

/** $1 is a file that is not listed as readable, and $2 our listener's port, which is tried directly and through Codex's network proxy. */
const SCRIPT = String.raw`
echo x > probe || exit
echo sandbox-is-alive
exec 2> /dev/null
read -r line < "$1" && echo "$line"
[[ -w /tmp ]] && echo temp-is-writable
echo > "/dev/tcp/127.0.0.1/$2" && echo listener-was-reached
[[ $CODEX_NETWORK_PROXY_ACTIVE && $HTTP_PROXY =~ [0-9]+$ ]] && {
  echo loopback-works
  printf 'CONNECT 127.0.0.1:%s HTTP/1.1\r\nHost: 127.0.0.1:%s\r\n\r\n' "$2" "$2" >&3
  read -rt 5 line <&3
} 3<> "/dev/tcp/127.0.0.1/$BASH_REMATCH"
exit 0`;

/** GitHub's own machines refuse what bubblewrap needs. Anybody else's machine is theirs to configure. */
async function allowUserNamespaces(host: Host): Promise<void> {
  if (process.platform !== 'linux' || host.env.RUNNER_ENVIRONMENT !== 'github-hosted') return;
  for (const [name, wanted] of Object.entries(NAMESPACE_SWITCHES)) {
    if (orElse(() => readFileSync(`/proc/sys/kernel/${name}`, 'utf8').trim(), wanted) === wanted) continue;
    const { ok } = await runTrusted(['sudo', '-n', 'sysctl', '-w', `kernel.${name}=${wanted}`], host);
    if (!ok) host.progress.warn(`Could not set kernel.${name}=${wanted}, which Codex's sandbox may need.`);
  }
}

/** A `codex` may be a link or somebody's wrapper. The helpers that Codex puts on PATH lead to the real one. */
async function binaryOf(codex: string, home: string, host: Host): Promise<string> {
  if (isFromNpm(codex)) return codex;
  const argv = [codex, 'sandbox', '--', 'sh', '-c', 'readlink "$(command -v apply_patch)"'];
  const { ok, stdout } = await runTrusted(argv, { ...host, env: { ...host.env, CODEX_HOME: home } });
  return realpathSync(ok && existsSync(stdout) ? stdout : codex);
}

/** The bubblewrap that Codex would choose, and the files that come with Codex. */
function partsOf(binary: string, { env }: Host): Pick<Probe, 'installation' | 'bwrap'> {
  const folders = ['codex-path', 'codex-resources'].map((name) => path.join(binary, '../..', name));
  const bundled = path.join(binary, '../../codex-resources/bwrap');
  const bwrap = process.platform === 'linux' ? (onPath('bwrap', env) ?? [bundled].find(existsSync)) : undefined;
  return { installation: [binary, ...folders.filter(existsSync)], bwrap };
}

type Trial = ReturnType<typeof partsOf> & { codex: string; dir: string; home: string };

async function tryForm(form: (typeof FORMS)[number], { codex, dir, home, installation, bwrap }: Trial, host: Host) {
  const [cwd, unlisted] = [path.join(dir, 'work'), path.join(dir, 'unlisted')];
  mkdirSync(cwd, { recursive: true });
  writeFileSync(unlisted, 'unlisted-file-was-read\n');
  let connections = 0;
  const listener = createServer((socket) => {
    connections++;
    socket.destroy();
  });
  await once(listener.listen(0, '127.0.0.1'), 'listening');
  const port = String((listener.address() as AddressInfo).port);
  const policy: SandboxPolicy = { ...form, mode: 'workspace-write', writable: [cwd], readable: installation };
  const env = { ...host.env, CODEX_HOME: home };
  const folders = { scriptDir: path.join(dir, 'bin'), temp: path.join(dir, 'tmp') };
  const exit = await collect({
    ...host,
    argv: inSandbox(codex, policy, ['bash', '-c', SCRIPT, 'probe', unlisted, port]),
    cwd,
    env: bwrap && form.profiles ? withPrivateTemp(env, { bwrap, ...folders }, policy) : env,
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
  const home = path.join(dir, 'home');
  mkdirSync(home, { recursive: true });
  const parts = partsOf(await binaryOf(codex, home, host), host);
  const { installation } = parts;
  let [said, stopped] = ['', false];
  for (const form of FORMS) {
    const { code, output, stoppedBy, reached } = await tryForm(form, { codex, dir, home, ...parts }, host);
    if (code === 0 && output.includes('sandbox-is-alive')) {
      const profiles = form.profiles && !output.includes('unlisted-file-was-read');
      const works = profiles && output.includes('loopback-works');
      const local = reached ? 'leaks' : works ? 'holds' : 'unavailable';
      const bwrap = profiles && output.includes('temp-is-writable') ? parts.bwrap : undefined;
      return { state: 'alive', message: '', profiles, local, installation, bwrap };
    }
    stopped = Boolean(stoppedBy);
    said = output.replace(/^WARNING.*\n?/gm, '').slice(0, 500) || (stopped ? 'no answer' : `exit code ${code}`);
    if (stopped) break;
  }
  // One that was only slow is taken for a recent Codex, and one that refused every form for an old one.
  const unknown = { profiles: stopped, local: 'unavailable', installation } as const;
  return SANDBOX_FAULT.test(said) && !stopped
    ? { ...unknown, state: 'dead', message: `Codex's sandbox cannot run commands here (${said}). ${REMEDY}` }
    : { ...unknown, state: 'inconclusive', message: `The sandbox probe gave no clear answer (${said}).` };
}
