// Codex's sandbox as a run uses it, for the worker and for checks.
import { lstatSync, mkdirSync } from 'node:fs';
import path from 'node:path';
import { withPrivateTemp } from '../codex/bubblewrap.ts';
import type { Host } from '../codex/host.ts';
import { findCodex, PINNED_VERSION } from '../codex/install.ts';
import { inSandbox, type SandboxPolicy } from '../codex/policy.ts';
import { type Probe, probeSandbox } from '../codex/sandbox.ts';
import { type Environment, exportsOf, searchPathOf, shellWord } from '../system/environment.ts';
import type { SharedJob } from '../system/shared-job.ts';
import { type Reason, Refusal } from '../verdict/reasons.ts';
import { privateCaches } from './caches.ts';
import type { ProcessRequest, Shell } from './command.ts';
import type { RunContext } from './context.ts';
import { fileAccess, privateFiles } from './file-access.ts';
import { isSearchPath } from './tree-env.ts';

/** What a run has before its base is known. */
export type EarlyRun = Host & Pick<RunContext, 'settings' | 'scratch' | 'out'>;

/**
 * Puts a shell's commands in the sandbox, where they may also write to `dir`/cache. The shell's variables say where
 * toolchains are, so sandboxed code must not have set them.
 */
export type Confine = (shell: Shell, dir: string) => Shell;

export const NO_PROFILES = `This Codex cannot hide files: its commands can read your home folder and the checkout's ignored files, and saved rules apply. Set codex-version: ${PINNED_VERSION}.`;

export function codexFor(run: EarlyRun, job: SharedJob): Promise<string> {
  const version = run.settings.codexVersion;
  return job.once(['codex', version], run.signal, () => findCodex(version, run));
}

/** The job keeps the answer, so this can be started early and awaited later. */
export async function probeFor(run: EarlyRun, job: SharedJob): Promise<Probe> {
  const codex = await codexFor(run, job);
  return job.once(['probe', codex], run.signal, () => probeSandbox(codex, path.join(run.scratch, 'probe'), run));
}

/** A reason for the verdict, of which the job is warned once. */
export async function noteOnce({ job, signal, progress }: RunContext, note: Reason): Promise<Reason> {
  await job.once(['note', note], signal, async () => progress.warn(note.message));
  return note;
}

/** Refuses a dead sandbox. There is no falling back to full access. */
export async function requireSandbox(context: RunContext): Promise<Probe & { notes: Reason[] }> {
  const probe = await probeFor(context, context.job);
  if (probe.state === 'dead') throw new Refusal('sandbox-dead', probe.message);
  if (probe.state === 'alive' && probe.profiles) return { ...probe, notes: [] };
  const message = probe.state === 'alive' ? NO_PROFILES : `${probe.message} The run went on.`;
  return { ...probe, notes: [await noteOnce(context, { code: 'sandbox-inconclusive', message })] };
}

/** Codex and the programs that start it are outside the sandbox, so they get nothing from a tree or from its exports. */
export const outerEnvironment = ({ env }: RunContext): Environment => ({
  ...env,
  PATH: searchPathOf(env).join(path.delimiter),
});

const WITH_VARIABLES = 'eval "exec env -u CODEX_VERDICT_VARIABLES -- $CODEX_VERDICT_VARIABLES \\"\\$@\\""';
/** On Linux a sandbox ends with its command. This one gives the exit code on stdout, and stays for what is left. */
const LINGERING = {
  inside: '"$@" >&2; echo $?; while kill -0 -1 2> /dev/null; do sleep 0.1; done',
  outside: 'read -r code < <(exec "$@") && exit "$code"',
};

/** `command` in the sandbox. Its variables are set only once it is inside, and Codex itself gets `outer`. */
function confined(codex: string, policy: SandboxPolicy, outer: Environment, command: ProcessRequest): ProcessRequest {
  const through = (script: string, argv: string[]) => ['bash', '-c', script, 'codex-verdict', ...argv];
  const lingers = command.keepDescendants && process.platform === 'linux';
  const inner = through(WITH_VARIABLES, command.argv);
  const argv = inSandbox(codex, policy, lingers ? through(LINGERING.inside, inner) : inner);
  const variables = Object.entries(exportsOf(outer, command.env)).map(([name, value]) => shellWord(`${name}=${value}`));
  return {
    ...command,
    argv: lingers ? through(LINGERING.outside, argv) : argv,
    env: { ...outer, CODEX_VERDICT_VARIABLES: variables.join(' ') },
  };
}

/** `trusted` without the entries that `final` has lost, such as folders of the checkout that the tree's have replaced. */
function stillIn(final: Environment, trusted: Environment): Environment {
  const entriesOf = (value = '') => value.split(path.delimiter);
  const kept = Object.entries(trusted).map(([name, value]) => {
    const entries = entriesOf(value).filter((entry) => !isSearchPath(name) || entriesOf(final[name]).includes(entry));
    return [name, entries.join(path.delimiter)];
  });
  return Object.fromEntries(kept);
}

/** For `verify-sandbox`. The network stays on, since setup downloads and checks use the job's services. */
export async function readyCheckSandbox(context: RunContext): Promise<{ confine: Confine; notes: Reason[] }> {
  const [codex, { profiles, notes, installation, bwrap }, files] = await Promise.all([
    codexFor(context, context.job),
    requireSandbox(context),
    privateFiles(context),
  ]);
  const home = path.join(context.scratch, 'check-codex');
  mkdirSync(home, { recursive: true });
  const isStandIn = (dir: string) => dir.startsWith(path.join(context.scratch, 'naming-')) && !dir.includes('..');

  const confine: Confine = (shell, dir) => {
    const cache = path.join(dir, 'cache');
    const wrap = (command: ProcessRequest) => {
      // Codex would keep .git read-only, which fails the likes of husky. A clone gets a new one for each round.
      const git = path.join(shell.root, '.git');
      const isClone = lstatSync(git, { throwIfNoEntry: false })?.isDirectory();
      const writable = [shell.root, cache, ...(isClone ? [git] : []), ...context.writable];
      const repository = isClone ? [] : [path.join(dir, 'repository.git')];
      const readable = [...installation, ...repository, ...searchPathOf(command.env).filter(isStandIn)];
      const env = stillIn(command.env, shell.env);
      const access = fileAccess(context, { env, readable, writable, privateFiles: files, hasSockets: true });
      const policy: SandboxPolicy = { mode: 'workspace-write', network: 'full', writable, profiles, ...access };
      const outer = { ...outerEnvironment(context), CODEX_HOME: home };
      const folders = { scriptDir: path.join(dir, 'bin'), temp: path.join(dir, 'tmp') };
      return confined(codex, policy, bwrap ? withPrivateTemp(outer, { bwrap, ...folders }, policy) : outer, command);
    };
    const caches = privateCaches(context, cache, shell.env, shell.root);
    return { ...shell, wrap, env: { ...shell.env, ...caches, ...(bwrap && { TMPDIR: '/tmp' }) } };
  };
  return { confine, notes };
}
