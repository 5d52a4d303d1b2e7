import type { Settings } from '../settings/table.ts';
import { type SandboxPolicy, sandboxArgs, usesProfile } from './policy.ts';
import { overrides, type Table } from './toml.ts';

/** The variable from which Codex takes the key proxy's password. Its commands do not inherit it. */
export const PROXY_PASSWORD = 'CODEX_VERDICT_PROXY_PASSWORD';

const CODEX_STREAM_IDLE_MS = 300_000;
const TIME_TO_RECONNECT_MS = 30_000;

const UNATTENDED: Table = {
  approval_policy: 'never',
  // A login shell would replace the PATH that setup built. For a snapshot, Codex starts one outside the sandbox.
  allow_login_shell: false,
  'features.shell_snapshot': false,
  check_for_update_on_startup: false,
  'features.unbounded_connection_retries': false,
};

/** With these, the model's service is the only thing that Codex talks to. */
const QUIET: Table = {
  'analytics.enabled': false,
  'feedback.enabled': false,
  'otel.exporter': 'none',
  'otel.metrics_exporter': 'none',
  'otel.trace_exporter': 'none',
};

/** A sub-agent's tokens are in nobody's usage. A Codex too old for permission profiles rejects this key. */
export const NO_SUB_AGENTS: Table = { 'agents.enabled': false };

/** Each of these acts for the worker outside its sandbox. */
const withoutExtensions = (mcpServers: string[]): Table => ({
  'features.plugins': false,
  'features.apps': false,
  'features.hooks': false,
  notify: [],
  mcp_servers: Object.fromEntries(mcpServers.map((name) => [name, { enabled: false }])),
});

export interface ExecOptions {
  settings: Pick<Settings, 'model' | 'effort' | 'codexArgs' | 'idleTimeout'>;
  sandbox: SandboxPolicy;
  cwd: string;
  /** A Responses URL in place of the configured provider. */
  endpoint?: string;
  /** The endpoint is the key proxy. */
  proxied?: boolean;
  /** The home is the run's own, so there are no preferences of the user's to respect. */
  freshHome: boolean;
  /** Those that the home configures. */
  mcpServers?: string[];
  thread?: string;
  /** Codex reads these outside its sandbox. */
  images?: string[];
}

function providerConfig(endpoint: string, { proxied, settings }: ExecOptions): Table {
  const url = new URL(endpoint);
  return {
    model_provider: 'verdict',
    'model_providers.verdict': {
      name: 'codex-verdict',
      base_url: url.origin + url.pathname.replace(/\/responses$/, ''),
      query_params: Object.fromEntries(url.searchParams),
      // Reconnecting throws away what the model has thought so far.
      stream_idle_timeout_ms: Math.max(CODEX_STREAM_IDLE_MS, Math.round(settings.idleTimeout - TIME_TO_RECONNECT_MS)),
      ...(proxied && { env_key: PROXY_PASSWORD }),
    },
    ...(proxied && { 'shell_environment_policy.exclude': [PROXY_PASSWORD] }),
  };
}

/** The sandbox is named on every turn, since a resumed thread does not inherit it. The prompt goes on stdin. */
export function execArgs(options: ExecOptions): string[] {
  const { settings, sandbox, cwd, endpoint, freshHome, mcpServers = [], thread, images = [] } = options;
  const sandboxed = sandbox.mode !== 'danger-full-access';
  return [
    ...['exec', '--json', '--color', 'never', '--cd', cwd],
    // --sandbox would cancel the profile. A saved rule runs its command outside the sandbox.
    ...(usesProfile(sandbox) ? ['--ignore-rules'] : ['--sandbox', sandbox.mode]),
    ...overrides({
      ...UNATTENDED,
      ...(freshHome && QUIET),
      ...((freshHome || sandboxed) && withoutExtensions(mcpServers)),
      ...(sandboxed && sandbox.network !== 'full' && { web_search: 'disabled' }),
      ...(sandbox.profiles && NO_SUB_AGENTS),
      ...(endpoint && providerConfig(endpoint, options)),
      ...(settings.effort && { model_reasoning_effort: settings.effort }),
    }),
    ...sandboxArgs(sandbox),
    ...(settings.model ? ['--model', settings.model] : []),
    ...settings.codexArgs,
    // Without the `=`, the `-` would be taken for another image.
    ...(thread ? ['resume', thread] : images.map((file) => `--image=${file}`)),
    '-',
  ];
}
