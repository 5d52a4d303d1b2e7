import path from 'node:path';
import { withPrivateTemp } from '../codex/bubblewrap.ts';
import type { SandboxPolicy } from '../codex/policy.ts';
import { correctProxyVariables } from '../codex/proxy-variables.ts';
import type { Probe } from '../codex/sandbox.ts';
import type { RunContext } from '../commands/context.ts';
import { fileAccess } from '../commands/file-access.ts';
import { outerEnvironment } from '../commands/sandbox.ts';
import { writableIn } from '../settings/codex-args.ts';
import type { Settings } from '../settings/table.ts';
import { type Environment, exportsOf } from '../system/environment.ts';
import { worktreeGitDir } from '../workspace/checkout.ts';
import { isSandboxed } from './agent.ts';
import { codexHomeOf, workerLayout } from './layout.ts';

export type Abilities = Pick<Probe, 'profiles' | 'local' | 'installation' | 'bwrap'>;

/** The network that the worker really gets. */
export function networkOf({ sandbox, network }: Settings, { local }: Abilities): Settings['network'] {
  if (sandbox === 'danger-full-access') return 'full';
  return sandbox === 'read-only' || (network === 'local' && local !== 'holds') ? 'none' : network;
}

/** Why a worker that was to have `local` has `none`, if so. */
export function whyRestricted(settings: Settings, { local }: Abilities): string | null {
  const wanted = isSandboxed(settings) && settings.sandbox !== 'read-only' && settings.network === 'local';
  if (!wanted || local === 'holds') return null;
  const cause =
    local === 'leaks'
      ? "With network: local, a command in Codex's sandbox reached a server outside it"
      : "Codex's sandbox does not offer network: local here";
  return `${cause}, so the worker has network: none, and cannot run tests that open a port or start Node. If it may reach everything, set network: full.`;
}

/** Codex's proxy decides by host alone. */
const domainsOf = ({ allowDomains }: Settings): string[] =>
  allowDomains.map((host) => host.toLowerCase().replace(/^([^:]+):\d+$/, '$1'));

/** Git needs to write its index and objects. Codex runs git outside the sandbox, so what steers git stays read-only. */
function gitAccess(repository: string): { writable: string[]; readOnly: string[] } {
  const gitDir = worktreeGitDir(repository);
  return {
    writable: [repository, gitDir],
    readOnly: [
      ...['config', 'hooks', 'objects/info', 'worktrees'].map((name) => path.join(repository, name)),
      ...['commondir', 'gitdir'].map((name) => path.join(gitDir, name)),
    ],
  };
}

/** What is known of the sandbox before the first turn. */
export interface SandboxFacts {
  abilities: Abilities;
  privateFiles: string[];
}

/** The policy and the variables that go with it. Made anew for each start of Codex, since sockets come and go. */
export function workerSandbox(
  context: RunContext,
  { abilities, privateFiles }: SandboxFacts,
  { env, temp }: { env: Environment; temp: string },
): { policy: SandboxPolicy; env: Environment } {
  const { settings } = context;
  const { dir, tree, cache, repository } = workerLayout(context);
  const [network, domains] = [networkOf(settings, abilities), domainsOf(settings)];
  const git = abilities.profiles ? gitAccess(repository) : { writable: [], readOnly: [] };
  const added = writableIn(settings.codexArgs).map((folder) => path.resolve(tree, settings.workingDirectory, folder));
  const writable = [tree, cache, temp, ...git.writable, ...context.writable, ...added];
  const scriptDir = path.join(dir, 'shell');
  const own = { ...(network === 'local' && correctProxyVariables(scriptDir, domains, env)), TMPDIR: temp };
  const base = { mode: settings.sandbox, network, domains, profiles: abilities.profiles };
  if (!isSandboxed(settings)) return { policy: { ...base, writable }, env: { ...env, ...own } };

  const skills = [path.join(codexHomeOf(context), 'skills'), path.join(context.env.HOME ?? dir, '.agents/skills')];
  const readable = [...abilities.installation, ...skills, tree, cache, repository, scriptDir];
  const policy: SandboxPolicy = {
    ...base,
    ...fileAccess(context, { env, readable, writable, privateFiles, hasSockets: network === 'full' }),
    writable: settings.sandbox === 'read-only' ? [] : writable,
    readOnly: git.readOnly,
  };
  const { bwrap } = abilities;
  const withTemp = (given: Environment) => (bwrap ? withPrivateTemp(given, { bwrap, scriptDir, temp }, policy) : given);
  const outer = withTemp({ ...outerEnvironment(context), ...own });
  return { policy: { ...policy, variables: exportsOf(outer, withTemp({ ...env, ...own })) }, env: outer };
}
