// The lines of `install`: CI's own, and the manifests' for a toolchain that CI installs in a way we cannot copy.
import { posix } from 'node:path';
import { programOf } from '../../runners/analysis/programs.ts';
import { type Line, linesIn } from './ci/lines.ts';
import { ADDS_PACKAGE, BROWSER_INSTALL, bareText, PIP_INSTALL } from './commands.ts';
import { wordsOf } from './parts.ts';
import { ACTIVATE, intoVenv, MAKE_VENV } from './python.ts';
import { type Toolchain, toolchainsOf } from './suggest.ts';

/** Whether it installs the project's own dependencies, not a browser or one more package. */
export const installsProject = ({ kind, leaves }: Line): boolean =>
  kind === 'install' && leaves.map(bareText).some((bare) => !BROWSER_INSTALL.test(bare) && !ADDS_PACKAGE.test(bare));

/** CI may install pre-commit itself, so its hooks come last. */
const isForHooks = ({ text }: Line): boolean => text.startsWith('pre-commit ');
const usesPip = ({ leaves }: Line): boolean => leaves.some((leaf) => PIP_INSTALL.test(bareText(leaf)));

/** A plain install may rewrite the lockfile, which is no part of any task. */
function keepingLockfile(line: Line, toolchains: Toolchain[]): Line {
  const [, manager, options = ''] = /^(npm|pnpm|yarn|bun)(?: i| install|$)((?: -\S+)*)$/.exec(line.text) ?? [];
  const [ours] = toolchains.find(({ tool, folder }) => tool === manager && folder === line.folder)?.install ?? [];
  if (!ours || /lock|save/.test(options) || (options && manager !== 'npm')) return line;
  // Unlike `npm ci`, CI's own command accepts a lockfile that is behind package.json.
  return { ...line, text: (ours === 'npm ci' ? 'npm install --no-save' : ours) + options };
}

/** Of several jobs that install with one program in one folder, the first counts. With pip, each adds its own tools. */
function withoutRepeats(jobs: Line[][]): Line[] {
  const keyOf = ({ folder, text }: Line) => `${folder} ${programOf(wordsOf(text))}`;
  const taken: Line[] = [];
  for (const lines of jobs) {
    const done = taken.filter(installsProject).map(keyOf);
    taken.push(...lines.filter((line) => !installsProject(line) || usesPip(line) || !done.includes(keyOf(line))));
  }
  return taken;
}

/** `jobs` has the installing lines of each job, and `here` is the working directory. */
export function installLines(jobs: Line[][], toolchains: Toolchain[], here: string): Line[] {
  const theirs = withoutRepeats(jobs).map((line) => keepingLockfile(line, toolchains));
  const installed = toolchainsOf(theirs.filter(installsProject), toolchains);
  const ours = toolchains.flatMap((each) =>
    installed.includes(each) ? [] : linesIn(each.workspace, 'install', each.install),
  );

  // On a runner pip installs into the machine's Python. Here each tree gets an environment of its own.
  const pythons = toolchains.filter(({ tool }) => tool === 'pytest').map(({ folder }) => folder);
  const makesVenv = theirs.some(({ text }) => /^(uv )?venv/.test(bareText(wordsOf(text))));
  const venv = theirs.some(usesPip) && !makesVenv ? (pythons[0] ?? here) : null;
  const inVenv = (line: Line) => ({
    ...line,
    text: intoVenv(line.text, venv && posix.relative(line.folder, `${venv}/.venv`)),
  });
  return [
    ...(venv ? linesIn(venv, 'install', [MAKE_VENV, ACTIVATE]) : []),
    ...ours.filter((line) => !isForHooks(line)),
    ...pythons.flatMap((folder) => linesIn(folder, 'install', [ACTIVATE])),
    ...theirs.map(inVenv),
    ...ours.filter(isForHooks),
  ];
}
