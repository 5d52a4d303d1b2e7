import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { type Environment, shellWord } from '../system/environment.ts';

const LOOPBACK = ['localhost', '127.0.0.1', '::1'];
const BYPASS = 'no_proxy NO_PROXY npm_config_noproxy NPM_CONFIG_NOPROXY BUNDLE_NO_PROXY';

/** Codex kills a command whose request its proxy blocks. With no host to allow, a plain failure to connect is kinder. */
const WITHOUT_PROXY = `unset $(env | LC_ALL=C sed -nE 's/^([A-Za-z_]*_(proxy|PROXY))=.*/\\1/p')`;

/** Codex keeps private addresses from its proxy, and without the proxy even an allowed one is out of reach. */
function throughProxy(domains: string[]): string {
  const own = LOOPBACK.filter((host) => !domains.includes(host));
  const lines = BYPASS.split(' ').map((name) => `export ${name}=${own.join(',')}`);
  // So that Node's own clients still find the servers of the command's tests.
  return [...lines, ...(own.length < LOOPBACK.length ? ['unset NODE_USE_ENV_PROXY'] : [])].join('\n');
}

/**
 * Codex sets the proxy variables of a `local` command last, so only its shell can correct them. This writes a start-up
 * file for bash and zsh into `dir`, and gives the variables that name it. The worker must not be able to write there,
 * since Codex also starts a shell outside the sandbox.
 */
export function correctProxyVariables(dir: string, domains: string[], env: Environment): Environment {
  const restore = (name: string) => (env[name] ? `export ${name}=${shellWord(env[name])}` : `unset ${name}`);
  const lines = [
    'if [ -n "$CODEX_NETWORK_PROXY_ACTIVE" ]; then',
    domains.length ? throughProxy(domains) : WITHOUT_PROXY,
    ...['BASH_ENV', 'ZDOTDIR'].map(restore),
    ...(env.BASH_ENV ? ['. "$BASH_ENV"'] : []),
    'fi\n',
  ];
  const file = path.join(dir, '.zshenv');
  mkdirSync(dir, { recursive: true });
  writeFileSync(file, lines.join('\n'));
  return { BASH_ENV: file, ZDOTDIR: dir };
}
