// The settings for a repository: what its chosen CI jobs do, and what the manifests suggest where those are silent.
import { posix } from 'node:path';
import { uniqueBy } from '../../system/collections.ts';
import { autofixLines } from './autofix.ts';
import type { ReadJob } from './ci/choose.ts';
import type { Values } from './ci/jobs.ts';
import { type Line, linesIn, variablesOf } from './ci/lines.ts';
import { bareText, isCarried, isCheck, quoted } from './commands.ts';
import { installLines, installsProject } from './install.ts';
import { toTheEnd } from './javascript.ts';
import { wordsOf } from './parts.ts';
import type { Project } from './project.ts';
import { packageScripts } from './scripts.ts';
import { type Toolchain, toolchainsIn, toolchainsOf } from './suggest.ts';

type VerifyItem = string | { run: string; paths: string[] };

/** The config file's settings, by name. */
export type Config = Record<string, unknown> & { verify?: VerifyItem[] };

export const commandsOf = ({ verify = [] }: Config): string[] =>
  verify.map((check) => (typeof check === 'string' ? check : check.run));

const sameCommand = ({ folder, text }: Line): string => `${folder} ${text}`;
const distinct = (lines: Line[]): Line[] => uniqueBy(lines, sameCommand);

/** What comes before a job's last install stays there, in its order. A build that no check follows is a check itself. */
function phasesOf({ lines }: ReadJob): Record<'install' | 'setup' | 'verify', Line[]> {
  const carried = lines.filter(({ kind }) => isCarried(kind));
  const lastCheck = carried.findLastIndex(({ kind }) => isCheck(kind));
  const verify = carried.filter(({ kind }, index) => isCheck(kind) || (kind === 'build' && index > lastCheck));
  const preparing = distinct(carried.filter((line) => !verify.includes(line)));
  const lastInstall = preparing.findLastIndex(installsProject);
  const install = preparing.filter(({ kind }, index) => kind === 'install' || index <= lastInstall);
  return { install, setup: preparing.filter((line) => !install.includes(line)), verify };
}

async function runToTheEnd(line: Line, root: Project): Promise<Line> {
  if (!/^(npm|pnpm|yarn|bun(?= run)) (run )?test$/.test(line.text)) return line;
  return { ...line, text: toTheEnd(line.text, (await packageScripts(root, line.folder)).get('test')) };
}

/** The manifests' tests where CI has none, and their linters where it has no check at all. */
function lackingChecks(fromCi: Line[], toolchains: Toolchain[]): Line[] {
  return toolchains.flatMap(({ folder, lints, tests }) => [
    ...(fromCi.some(({ kind }) => isCheck(kind)) ? [] : linesIn(folder, 'check', lints)),
    ...(fromCi.some(({ kind }) => kind === 'test') ? [] : linesIn(folder, 'test', tests)),
  ]);
}

/** The line as it runs in `here`, where the `shared` variables are already set. */
function written({ text, folder, state, env }: Line, here: string, shared: Values): string {
  const own = variablesOf(env).filter(([name, value]) => shared[name] !== value);
  const variables = own.map(([name, value]) => `${name}=${quoted(value)}`).join(' ');
  // `A=1 command` reaches neither a second command nor a `$A` among its own words.
  const isSimple = wordsOf(text).length > 0 && ![...state, text].join().includes('$');
  const relative = posix.relative(here, folder);
  const before = [
    ...(relative ? [`cd ${quoted(relative)}`] : []),
    ...(variables && !isSimple ? [`export ${variables}`] : []),
    ...state,
  ];
  const command = variables && isSimple ? `${variables} ${text}` : text;
  // Without the brackets, `cd web && a || b` would run b elsewhere.
  return [...before, before.length > 0 && text.includes('||') ? `(${command})` : command].join(' && ');
}

/** One for each command. It has paths when every job that runs it has the same. */
function checksOf(lines: Line[], write: (line: Line) => string): VerifyItem[] {
  const keyOf = (line: Line) => write({ ...line, text: bareText(wordsOf(line.text)) || line.text });
  // Skipping every check of a change to the docs saves little, and would leave it unverified.
  const onlyIgnores = lines.every(({ paths }) => paths?.every((glob) => glob.startsWith('!')) ?? true);
  return uniqueBy(lines, keyOf).map((line) => {
    const agree = lines.every((other) => keyOf(other) !== keyOf(line) || String(other.paths) === String(line.paths));
    return line.paths && agree && !onlyIgnores ? { run: write(line), paths: line.paths } : write(line);
  });
}

/** `here` is the working directory. The toolchains are those that the settings rely on. */
export async function configFor(root: Project, here: string, jobs: ReadJob[]) {
  const phases = jobs.map(phasesOf);
  const fromCi = phases.flatMap(({ install, setup, verify }) => [...install, ...setup, ...verify]);
  const folders = new Set([here, ...fromCi.map(({ folder }) => folder)]);
  const found = (await Promise.all([...folders].map((folder) => toolchainsIn(root, folder)))).flat();
  const own = found.filter(({ folder }) => folder === here);

  const theirChecks = await Promise.all(phases.flatMap(({ verify }) => verify).map((line) => runToTheEnd(line, root)));
  const checks = [...theirChecks, ...lackingChecks(theirChecks, own)];
  const used = toolchainsOf([...fromCi, ...checks], found);
  // A job that only calls scripts may not show which it uses.
  const toolchains = jobs.length > 0 && (used.length > 0 || fromCi.some(installsProject)) ? used : own;
  // Jobs that prepare in the same way do it once, whatever their variables.
  const installs = phases.map((each) => each.install);
  const install = distinct(installLines(installs, toolchains, here));
  const preparing = distinct([...install, ...phases.flatMap(({ setup }) => setup)]);
  const verify = checks.filter((check) => !preparing.map(sameCommand).includes(sameCommand(check)));

  const shared = Object.fromEntries(variablesOf(jobs[0]?.env ?? {}));
  const write = (line: Line) => written(line, here, shared);
  const lists = {
    env: Object.entries(shared).map(([name, value]) => `${name}=${value}`),
    install: install.map(write),
    setup: preparing.slice(install.length).map(write),
    verify: checksOf(verify, write),
    autofix: distinct(autofixLines(checks, toolchains)).map(write),
    'exclude-paths': [...new Set(toolchains.flatMap(({ excludePaths = [] }) => excludePaths))],
    'allow-domains': [...new Set(toolchains.flatMap(({ domains }) => domains))],
  };
  const config: Config = {
    ...(here !== '.' && { 'working-directory': here }),
    ...Object.fromEntries(Object.entries(lists).filter(([, lines]) => lines.length > 0)),
    attempts: 2,
    'second-opinion': ['tests', 'review'],
  };
  return { config, toolchains };
}
