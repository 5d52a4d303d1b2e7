import { realpathSync } from 'node:fs';
import path from 'node:path';
import type { Settings } from '../settings/table.ts';
import { isInside } from '../system/files.ts';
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
  unreadable?: string[];
  /** Whether this Codex has permission profiles. Without them there is no `local`, `readOnly` or `unreadable`. */
  profiles: boolean;
}

/** Also for a path whose end does not exist. */
function realPath(file: string): string {
  try {
    return realpathSync(file);
  } catch {
    return path.join(realPath(path.dirname(file)), path.basename(file));
  }
}

/** Bubblewrap fails on a denied path inside another. */
function outermost(paths: string[]): string[] {
  const real = [...new Set(paths.map(realPath))];
  return real.filter((file) => !real.some((other) => other !== file && isInside(other, file)));
}

export const looksLikeGlob = (file: string): boolean => /[*?[\]]/.test(file);

/** Codex takes a denied path with these characters for a pattern, which matches only files. */
function literally(file: string): string[] {
  const escaped = file.replace(/[*?[\]{}]/g, '[$&]');
  return looksLikeGlob(file) ? [escaped, `${escaped}/**`] : [file];
}

function profileConfig({ network, domains = [], writable, readOnly = [], unreadable = [] }: SandboxPolicy): Table {
  const all = (keys: string[], value: string) => Object.fromEntries(keys.map((key) => [key, value]));
  const local = network === 'local';
  return {
    default_permissions: PROFILE,
    'features.network_proxy': local,
    [`permissions.${PROFILE}`]: {
      filesystem: {
        ...all([':root', ...readOnly], 'read'),
        ...all(outermost(unreadable).flatMap(literally), 'deny'),
        ...all(writable, 'write'),
      },
      network: {
        enabled: network !== 'none',
        ...(local && { allow_local_binding: true, domains: all(domains, 'allow') }),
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
  });
}

export const inSandbox = (codex: string, policy: SandboxPolicy, argv: string[]): string[] => [
  codex,
  'sandbox',
  ...sandboxArgs(policy),
  '--',
  ...argv,
];
