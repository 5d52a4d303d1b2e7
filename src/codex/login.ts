import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { collect } from '../system/process/supervise.ts';
import type { Host } from './install.ts';

export const usersHome = ({ env }: Host): string => env.CODEX_HOME || path.join(env.HOME || homedir(), '.codex');

/** Whether Codex has some way to a model without a key from us. A configured provider may need no login. */
export async function canReachModel(codex: string, home: string, host: Host): Promise<boolean> {
  if (['auth.json', 'config.toml'].some((file) => existsSync(path.join(home, file)))) return true;
  if (!existsSync(home)) return false;
  const env = { ...host.env, CODEX_HOME: home };
  const { output } = await collect({ ...host, argv: [codex, 'login', 'status'], cwd: home, env, timeoutMs: 20_000 });
  return !/not logged in/i.test(output);
}
