import type { Settings } from '../settings/table.ts';
import type { Environment } from '../system/environment.ts';
import { overrides, type Table } from './toml.ts';

const PROFILE = 'codex-verdict';

/** What a command in Codex's sandbox may do. Paths are absolute. */
export interface SandboxPolicy {
  mode: Settings['sandbox'];
  network: Settings['network'];
  /** Hosts that a `local` command may reach through Codex's network proxy. */
  domains?: string[];
  writable: string[];
  /** Exceptions inside `writable`. */
  readOnly?: string[];
  /** With `writable` and the system's own folders, all that exists for a command. */
  readable?: string[];
  /** Exceptions inside those. None may lie in another. */
  unreadable?: string[];
  /** Set for commands, and not for Codex itself. */
  variables?: Environment;
  /** Whether this Codex has permission profiles. Without them there is no `local`, and every file can be read. */
  profiles: boolean;
}

/** Codex takes a path with these characters for a pattern, unless it heads a table. */
const grant = (paths: string[], access: string): Table =>
  Object.fromEntries(paths.map((file) => [file, /[*?[\]]/.test(file) ? { '.': access } : access]));

function profileConfig(policy: SandboxPolicy): Table {
  const { network, domains = [], writable, readOnly = [], readable = [], unreadable = [] } = policy;
  const local = network === 'local';
  return {
    default_permissions: PROFILE,
    'features.network_proxy': local,
    [`permissions.${PROFILE}`]: {
      filesystem: {
        ...grant([':minimal', ...readable, ...readOnly], 'read'),
        ...grant(unreadable, 'deny'),
        ...grant(writable, 'write'),
      },
      network: {
        enabled: network !== 'none',
        ...(local && {
          allow_local_binding: true,
          domains: Object.fromEntries(domains.map((host) => [host, 'allow'])),
        }),
      },
    },
  };
}

function modeConfig({ mode, network, writable }: SandboxPolicy): Table {
  return {
    sandbox_mode: mode,
    'sandbox_workspace_write.network_access': network === 'full',
    'sandbox_workspace_write.writable_roots': writable,
    'sandbox_workspace_write.exclude_slash_tmp': true,
    'sandbox_workspace_write.exclude_tmpdir_env_var': true,
  };
}

export const usesProfile = ({ profiles, mode }: SandboxPolicy): boolean => profiles && mode !== 'danger-full-access';

export function sandboxArgs(policy: SandboxPolicy): string[] {
  return overrides({
    ...(usesProfile(policy) ? profileConfig(policy) : modeConfig(policy)),
    // We have already withheld what must be, and what is left was let through on purpose.
    'shell_environment_policy.inherit': 'all',
    'shell_environment_policy.ignore_default_excludes': true,
    ...(policy.variables && { 'shell_environment_policy.set': policy.variables }),
  });
}

export function inSandbox(codex: string, policy: SandboxPolicy, argv: string[]): string[] {
  return [codex, 'sandbox', ...sandboxArgs(policy), '--', ...argv];
}
