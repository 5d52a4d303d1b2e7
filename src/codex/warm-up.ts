import { mkdirSync } from 'node:fs';
import { collect } from '../system/process/supervise.ts';
import { execArgs } from './config.ts';
import type { Host } from './host.ts';
import { isFromNpm } from './install.ts';

const TIMEOUT_MS = 5000;
const NOWHERE = 'http://127.0.0.1:0/responses';

/** Given no prompt, Codex creates a new home's databases and exits. Done early, that no longer delays the first turn. */
export async function warmUp(codex: string, home: string, host: Host): Promise<void> {
  // Somebody's own wrapper may take every call for a task.
  if (!isFromNpm(codex)) return;
  mkdirSync(home, { recursive: true });
  const args = execArgs({
    settings: { model: undefined, effort: undefined, codexArgs: [], idleTimeout: 0 },
    sandbox: { mode: 'read-only', network: 'none', writable: [], profiles: false },
    cwd: home,
    endpoint: NOWHERE,
    freshHome: true,
  });
  const env = { ...host.env, CODEX_HOME: home };
  await collect({ ...host, argv: [codex, ...args], cwd: home, env, timeoutMs: TIMEOUT_MS });
}
