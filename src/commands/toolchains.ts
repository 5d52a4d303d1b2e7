// The programs and packages that a sandboxed command may read, wherever on the machine they are.
import { existsSync, readdirSync, readFileSync, readlinkSync } from 'node:fs';
import path from 'node:path';
import { type Environment, homeOf, searchPathOf } from '../system/environment.ts';
import { isInside } from '../system/files.ts';
import { orElse } from '../system/or-else.ts';
import { DOWNLOADS, downloadsOf } from './caches.ts';
import { bothNames, childrenOf } from './paths.ts';

/** Codex's own list has /usr, /etc and the links into them. The last three are how names are resolved. */
const SYSTEM = `/sys /nix /gnu /snap /lib32 /libx32 /home/linuxbrew /var/lib/gems /var/lib/dpkg /var/cache/fontconfig
  /Library /Applications /run/current-system /run/systemd/resolve /run/nscd /etc/resolv.conf`;

/** A variable that moves a tool's folder, the folder's usual place, and its parts to read if not all of it. */
const KNOWN: [variable: string, usual: string, parts?: string][] = [
  ['NVM_DIR', '.nvm'],
  ['VOLTA_HOME', '.volta'],
  ['PYENV_ROOT', '.pyenv'],
  ['RBENV_ROOT', '.rbenv'],
  ['NODENV_ROOT', '.nodenv'],
  ['GOENV_ROOT', '.goenv'],
  ['ASDF_DATA_DIR', '.asdf'],
  ['SDKMAN_DIR', '.sdkman'],
  ['RUSTUP_HOME', '.rustup'],
  ['WORKON_HOME', '.virtualenvs'],
  ['MAMBA_ROOT_PREFIX', 'micromamba', 'envs'],
  ['CARGO_HOME', '.cargo', 'bin env registry git'],
  ['GOPATH', 'go', 'bin pkg/mod'],
  ['GRADLE_USER_HOME', '.gradle', 'caches/modules-2 jdks wrapper'],
  ['BUN_INSTALL', '.bun', 'bin install/cache install/global'],
  ['PUB_CACHE', '.pub-cache', 'hosted git'],
  ['XDG_DATA_HOME', '.local/share', 'fnm gem mise pipx pnpm pypoetry/venv uv/python uv/tools virtualenvs'],
  ['HOME', '.', '.conda/envs .gem/ruby .ghcup .hex/packages .local/lib .local/pipx .m2/repository .m2/wrapper'],
  ['HOME', '.', '.mix/archives .nuget/packages .opam .pnpm-store .rvm .tool-versions .yarn/berry/cache'],
  ['HOME', '.', 'Library/pnpm Library/Python'],
];

/** Variables whose values are toolchains, stores or certificates, one or several. */
const NAMES_FOLDERS =
  /^((JAVA|GEM|PNPM|MAVEN|ANDROID|ANDROID_NDK)_HOME|(DOTNET|FLUTTER|VCPKG|ANDROID_SDK)_ROOT|GOROOT|GRADLE_RO_DEP_CACHE|GOMODCACHE|VIRTUAL_ENV|CONDA_PREFIX|UV_(PROJECT_ENVIRONMENT|PYTHON_INSTALL_DIR)|RUNNER_TOOL_CACHE|MISE_DATA_DIR|NUGET_PACKAGES|(PYTHON|CLASS)PATH|(NODE|GEM|LIBRARY|LD_LIBRARY|PKG_CONFIG|CMAKE_PREFIX)_PATH|PERL5LIB|SSL_CERT_(FILE|DIR)|NODE_EXTRA_CA_CERTS|(REQUESTS|CURL)_CA_BUNDLE)$/;

/** Where tools keep logins and private variables inside a toolchain. */
const CREDENTIALS = `.env .npmrc etc/npmrc .condarc condarc .mambarc pip.conf vars credentials credentials.json
  credentials.toml conda-meta/state etc/conda/activate.d/env_vars.sh pkgs/urls pkgs/urls.txt .credentials
  .credentials_rsaparams`;

/** A store that was filled from a mirror is of no use without the file that names the mirror. */
const MIRROR_FILES = `.npmrc .yarnrc .yarnrc.yml .cargo/config.toml .m2/settings.xml .pip/pip.conf .config/pip/pip.conf
  .config/uv/uv.toml .config/go/env`;
const NAMES_MIRROR = /registry|index|mirror|GOPROXY/i;
const MAY_HOLD_LOGIN = /auth|token|pass|secret|key|credential|header|\benv\b|:\/\/[^/\s]*@|(?=[a-z]*\d)[a-z\d]{16}/i;

const words = (list: string): string[] => list.split(/\s+/);
const below = (dir: string, list: string): string[] => words(list).map((name) => path.join(dir, name));

/**
 * What a program in the folder `bin` needs. Beside a `lib`, its parent is an installation. A repository, ~/.local and
 * the likes of ~/.docker/bin have private things there.
 */
function installationOf(bin: string, isPrivate: (dir: string) => boolean): string[] {
  const packages = /^.*?\/node_modules(?=\/|$)/.exec(bin)?.[0];
  if (packages) return [packages];
  const prefix = path.dirname(bin);
  if (!/^(s?bin|shims|condabin)$/.test(path.basename(bin))) return [];
  const libraries = below(prefix, 'lib lib64 libexec').filter(existsSync);
  const isShared = isPrivate(prefix) || path.basename(prefix) === '.local' || existsSync(path.join(prefix, '.git'));
  return libraries.length > 0 && !isShared ? [prefix] : [bin, ...libraries];
}

/** Each step of a link, since the sandbox must find them all. */
function* stepsOf(link: string): Generator<string> {
  for (let [at, steps] = [link, 0]; steps < 10; steps++) {
    const target = orElse(() => readlinkSync(at), null);
    if (target === null) return;
    at = path.resolve(path.dirname(at), target);
    yield at;
  }
}

const linksIn = (dir: string): string[] =>
  orElse(() => readdirSync(dir, { withFileTypes: true }), [])
    .filter((entry) => entry.isSymbolicLink())
    .map(({ name }) => path.join(dir, name));

function programsOnPath(env: Environment, { isPrivate, isUntrusted }: Limits): string[] {
  const folders = searchPathOf(env).filter((dir) => !isUntrusted(dir) && !/^(\/usr)?\/s?bin\/?$/.test(dir));
  const linked = [...new Set(folders)].flatMap(linksIn).flatMap((link) => [...stepsOf(link)]);
  const bins = new Set([...folders, ...linked.map(path.dirname)]);
  return [...folders, ...linked, ...[...bins].flatMap((bin) => installationOf(bin, isPrivate))];
}

function mirrorFiles(home: string): string[] {
  return below(home, MIRROR_FILES).filter((file) => {
    const text = orElse(() => readFileSync(file, 'utf8'), '');
    return NAMES_MIRROR.test(text) && !MAY_HOLD_LOGIN.test(text);
  });
}

interface Limits {
  /** Whether a folder is or holds the home, the checkout or the state folder. */
  isPrivate(dir: string): boolean;
  /** Whether sandboxed code could have put a link there. */
  isUntrusted(file: string): boolean;
}

export const credentialsIn = (dir: string): string[] => below(dir, CREDENTIALS).filter(existsSync);

/** Where the usual version managers and package stores would be. */
export const knownFolders = (env: Environment): string[] =>
  KNOWN.flatMap(([variable, usual, parts = '.']) =>
    (env[variable]?.split(path.delimiter) ?? [path.join(homeOf(env), usual)]).flatMap((dir) => below(dir, parts)),
  ).concat(Object.values(downloadsOf(env)));

/** Whether a variable's value makes something readable. */
export const namesToolchain = (name: string): boolean =>
  name === 'PATH' || NAMES_FOLDERS.test(name) || KNOWN.some(([variable]) => variable === name) || name in DOWNLOADS;

/** The toolchains and stores of `env`, each under its name and where that leads, and the credential files in them. */
export function findToolchains(env: Environment, limits: Limits) {
  const named = Object.entries(env).flatMap(([name, value]) =>
    NAMES_FOLDERS.test(name) ? value.split(path.delimiter) : [],
  );
  const found = [
    ...words(SYSTEM),
    ...childrenOf('/opt'),
    ...knownFolders(env),
    ...named,
    ...programsOnPath(env, limits),
  ]
    .filter((root) => path.isAbsolute(root) && !limits.isUntrusted(root) && !isInside('/usr/bin', root))
    .map((root) => path.resolve(root));
  const roots = [...new Set([...found, ...mirrorFiles(homeOf(env))])]
    .filter((root) => existsSync(root) && !limits.isPrivate(root))
    .flatMap(bothNames);
  const versions = (root: string) => below(root, 'versions versions/node envs').flatMap((dir) => childrenOf(dir));
  const prefixes = [...new Set(roots)].flatMap((root) => [root, ...versions(root)]);
  return { roots, credentials: prefixes.flatMap(credentialsIn) };
}
