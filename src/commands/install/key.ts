// All that decides an install's result, apart from the repository's files.
import { statSync } from 'node:fs';
import path from 'node:path';
import { onPath } from '../../codex/install.ts';
import { digestOf } from '../../system/files.ts';
import { orElse } from '../../system/or-else.ts';
import type { RunContext } from '../context.ts';
import { wordsOf } from '../paths.ts';

/** These differ from one terminal to the next, and no tool builds by them. */
const OF_THE_SESSION =
  /^(_|SHLVL|(OLD)?PWD|COLUMNS|LINES|WINDOWID|STY|GPG_TTY|(TERM|ITERM|TMUX|SSH|VSCODE|KITTY|XDG_SESSION|CODEX_VERDICT)(_.*)?)$/;
const RUNTIMES = ['node', 'python3', 'python', 'ruby', 'java', 'go', 'rustc', 'php', 'cc'];
/** In the home folder: what package managers read, and what makes a version manager's shim start another version. */
const CONFIGURATION = `.npmrc .yarnrc .yarnrc.yml .bunfig.toml .config/pnpm/rc .config/pip/pip.conf .pip/pip.conf
  .config/uv/uv.toml .config/pypoetry/config.toml .cargo/config.toml .bundle/config .m2/settings.xml .tool-versions
  .pyenv/version .rbenv/version .nodenv/version .config/mise/config.toml .rustup/settings.toml
  .volta/tools/user/platform.json`.split(/\s+/);

/** It changes when the file does. Of a folder it says only that it is there. */
export function stampOfFile(file: string): string {
  const stats = orElse(() => statSync(file), null);
  return stats?.isFile() ? `${stats.ino} ${stats.size} ${stats.mtimeMs}` : String(stats !== null);
}

/**
 * A digest of the install's commands, variables, programs and the user's configuration.
 * With the same key and the same commit, a tree has the same dependencies.
 */
export function installKey({ settings, store, env, setupEnv }: RunContext): string {
  const { install, installInputs, workingDirectory } = settings;
  const variables = Object.entries(env).filter(([name]) => !OF_THE_SESSION.test(name));
  const names = new Set([...RUNTIMES, ...install.flatMap(wordsOf)]);
  const programs = [...names].flatMap((name) => (/^\w[\w.+-]*$/.test(name) && onPath(name, env)) || []);
  const configuration = CONFIGURATION.map((name) => path.join(env.HOME ?? '/', name));
  const facts = [
    [install, installInputs, workingDirectory, store.source.root, variables.sort(), setupEnv],
    [process.platform, process.arch, [...programs, ...configuration].map(stampOfFile)],
  ];
  return digestOf(JSON.stringify(facts));
}
