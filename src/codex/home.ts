import { existsSync } from 'node:fs';
import path from 'node:path';
import { homeOf } from '../system/environment.ts';
import { readText } from '../system/files.ts';
import { type Host, runTrusted } from './host.ts';

/** The sign-in, other credentials, and earlier conversations. Commands need the rest of a home, such as its `tmp`. */
const PRIVATE = ['auth.json', '.credentials.json', '.env', 'secrets', 'config.toml', 'sessions', 'history.jsonl'];

export const defaultHome = ({ env }: Host): string => path.join(homeOf(env), '.codex');
export const usersHome = (host: Host): string => path.resolve(host.env.CODEX_HOME || defaultHome(host));
export const privateFilesOf = (home: string): string[] => PRIVATE.map((name) => path.join(home, name));

/** Whether Codex has some way to a model without a key from us. A configured provider may need no login. */
export async function canReachModel(codex: string, home: string, host: Host): Promise<boolean> {
  if (['auth.json', 'config.toml'].some((file) => existsSync(path.join(home, file)))) return true;
  if (!existsSync(home)) return false;
  const { output } = await runTrusted([codex, 'login', 'status'], { ...host, env: { ...host.env, CODEX_HOME: home } });
  return !/not logged in/i.test(output);
}

/** The MCP servers of the home's configuration, and of the profile that `codexArgs` choose. */
export async function mcpServersOf(home: string, codexArgs: string[]): Promise<string[]> {
  const profiles = codexArgs.filter((_, index) => /^(-p|--profile)$/.test(codexArgs[index - 1] ?? ''));
  const files = ['config.toml', ...profiles.map((name) => `${name}.config.toml`)].map((name) => path.join(home, name));
  const serversIn = async (file: string) => {
    const { parse } = await import('smol-toml');
    return Object.keys(parse(await readText(file), { integersAsBigInt: true }).mcp_servers ?? {});
  };
  // Codex itself refuses a file that is no TOML, and says where.
  return (await Promise.all(files.filter(existsSync).map((file) => serversIn(file).catch(() => [])))).flat();
}
