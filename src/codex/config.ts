import type { Settings } from '../settings/table.ts';

type Value = string | boolean | string[];

/** JSON's strings, booleans and arrays are valid TOML. */
export const overrides = (config: Record<string, Value>): string[] =>
  Object.entries(config).flatMap(([key, value]) => ['-c', `${key}=${JSON.stringify(value)}`]);

export interface SandboxPolicy {
  mode: Settings['sandbox'];
  network: boolean;
  writable: string[];
  /** Leave `/tmp` writable, as Codex does by default. */
  sharedTemp: boolean;
}

export function sandboxArgs({ mode, network, writable, sharedTemp }: SandboxPolicy): string[] {
  return overrides({
    sandbox_mode: mode,
    'sandbox_workspace_write.network_access': network,
    'sandbox_workspace_write.writable_roots': writable,
    'sandbox_workspace_write.exclude_slash_tmp': !sharedTemp,
    'sandbox_workspace_write.exclude_tmpdir_env_var': true,
    // We have already withheld what must be, and what is left was let through on purpose.
    'shell_environment_policy.inherit': 'all',
    'shell_environment_policy.ignore_default_excludes': true,
  });
}

const UNATTENDED: Record<string, Value> = {
  approval_policy: 'never',
  // A login shell would replace the PATH that setup built.
  allow_login_shell: false,
  check_for_update_on_startup: false,
  'features.unbounded_connection_retries': false,
};

/** With these, the model's service is the only thing that Codex talks to. */
const QUIET: Record<string, Value> = {
  'analytics.enabled': false,
  'feedback.enabled': false,
  'otel.exporter': 'none',
  'otel.metrics_exporter': 'none',
  'otel.trace_exporter': 'none',
  'features.plugins': false,
  'features.apps': false,
};

export interface ExecOptions {
  settings: Pick<Settings, 'model' | 'effort' | 'codexArgs'>;
  sandbox: SandboxPolicy;
  cwd: string;
  /** A Responses URL in place of the configured provider. */
  endpoint?: string;
  /** The home is the run's own, so there are no preferences of the user's to respect. */
  freshHome: boolean;
  schemaFile?: string;
  thread?: string;
}

function providerConfig(endpoint: string): Record<string, Value> {
  const url = new URL(endpoint);
  const query = [...url.searchParams].map(([name, value]) => [`model_providers.verdict.query_params.${name}`, value]);
  return {
    model_provider: 'verdict',
    'model_providers.verdict.name': 'codex-verdict',
    'model_providers.verdict.base_url': url.origin + url.pathname.replace(/\/responses$/, ''),
    ...Object.fromEntries(query),
  };
}

/** The sandbox is named on every turn, since a resumed thread does not inherit it. The prompt goes on stdin. */
export function execArgs({ settings, sandbox, cwd, endpoint, freshHome, schemaFile, thread }: ExecOptions): string[] {
  return [
    ...['exec', '--json', '--sandbox', sandbox.mode, '--cd', cwd],
    ...overrides({
      ...UNATTENDED,
      ...(freshHome && { ...QUIET, ...(!sandbox.network && { web_search: 'disabled' }) }),
      ...(endpoint && providerConfig(endpoint)),
      ...(settings.effort && { model_reasoning_effort: settings.effort }),
    }),
    ...sandboxArgs(sandbox),
    ...(settings.model ? ['--model', settings.model] : []),
    ...settings.codexArgs,
    ...(schemaFile ? ['--output-schema', schemaFile] : ['--color', 'never']),
    ...(thread ? ['resume', thread] : []),
    '-',
  ];
}
