import { constants, existsSync, readdirSync, realpathSync } from 'node:fs';
import { mkdir, mkdtemp, rename } from 'node:fs/promises';
import { createRequire } from 'node:module';
import path from 'node:path';
import { type Environment, searchPathOf } from '../system/environment.ts';
import { mayAccess } from '../system/files.ts';
import { orElse } from '../system/or-else.ts';
import { removeTree } from '../system/remove.ts';
import { cacheDir } from '../system/state-dirs.ts';
import { Refusal } from '../verdict/reasons.ts';
import { type Host, runTrusted } from './host.ts';

export const PINNED_VERSION = '0.177.3';
const INSTALL_TIMEOUT_MS = 10 * 60_000;

export function onPath(name: string, env: Environment): string | undefined {
  return searchPathOf(env)
    .map((folder) => path.join(folder, name))
    .find((file) => mayAccess(file, constants.X_OK));
}

/** npm's `codex` is a Node script that starts the real binary; going straight there saves a Node start each time. */
function nativeBinary(program: string): string {
  const script = realpathSync(program);
  if (!script.endsWith('/@openai/codex/bin/codex.js')) return program;
  const vendored = () => {
    const manifest = createRequire(script).resolve(`@openai/codex-${process.platform}-${process.arch}/package.json`);
    const vendor = path.join(path.dirname(manifest), 'vendor');
    return readdirSync(vendor).map((target) => path.join(vendor, target, 'bin/codex'));
  };
  return orElse(vendored, []).find(existsSync) ?? program;
}

export const isFromNpm = (codex: string): boolean => /\/@openai\/codex[^/]*\/vendor\//.test(codex);

async function npm(args: string[], host: Host): Promise<string> {
  const exit = await runTrusted(['npm', ...args], host, INSTALL_TIMEOUT_MS);
  if (exit.ok) return exit.stdout;
  const remedy = 'Check codex-version and the npm registry, or put codex on PATH.';
  throw new Refusal('launch-failed', `Codex could not be installed (${exit.output}). ${remedy}`);
}

async function install(wanted: string, host: Host): Promise<string> {
  const isExact = /^\d+\.\d+\.\d+/.test(wanted);
  const version = isExact ? wanted : await npm(['view', '--silent', `@openai/codex@${wanted}`, 'version'], host);
  const dir = path.join(cacheDir(host.env), `codex-${encodeURIComponent(version)}`);
  const program = path.join(dir, 'node_modules/.bin/codex');
  if (existsSync(program)) return program;

  host.progress.step('install', `Codex ${version}, into ${dir}`);
  await mkdir(path.dirname(dir), { recursive: true });
  const draft = await mkdtemp(`${dir}.part-`);
  try {
    await npm(['install', '--prefix', draft, '--ignore-scripts', '--no-audit', `@openai/codex@${version}`], host);
    // Another run may have got there first.
    await rename(draft, dir).catch((error) => existsSync(program) || Promise.reject(error));
  } finally {
    await removeTree(draft);
  }
  return program;
}

export async function versionOf(program: string, host: Host): Promise<string | undefined> {
  const { stdout } = await runTrusted([program, '--version'], host);
  return /^codex\S* (\S+)$/m.exec(stdout)?.[1];
}

/** The `codex` on PATH, unless another version is asked for; failing that, one from npm, cached. */
export async function findCodex(version: string | undefined, host: Host): Promise<string> {
  const wanted = version?.replace(/^v(?=\d)/, '');
  const found = onPath('codex', host.env);
  if (found && (!wanted || (await versionOf(found, host)) === wanted)) return nativeBinary(found);
  return nativeBinary(await install(wanted ?? PINNED_VERSION, host));
}

/** The effort that Codex asks of a model when nobody has chosen one. Its record of a thread leaves that out. */
export async function defaultEfforts(codex: string, host: Host): Promise<Map<string, string>> {
  const { stdout } = await runTrusted([codex, 'debug', 'models', '--bundled'], host);
  const models = (): { slug: string; default_reasoning_level: string }[] => JSON.parse(stdout).models;
  return new Map(orElse(() => models().map((model) => [model.slug, model.default_reasoning_level] as const), []));
}
