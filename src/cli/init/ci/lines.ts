// A job's steps as lines for the config file. One that cannot become such a line has a kind that says why.
import { posix } from 'node:path';
import { checkProblem } from '../../../settings/command-lines.ts';
import { ASSIGNMENT } from '../../../shell/words.ts';
import { ADDS_PACKAGE, EXEC, isCarried, isCheck, type Kind, leavesTree } from '../commands.ts';
import { managerByLockfile } from '../javascript.ts';
import { type Part, partsOf, readPart, wordsOf } from '../parts.ts';
import type { Project } from '../project.ts';
import { UNKNOWN } from './expressions.ts';
import type { CiStep, Job, Values } from './jobs.ts';

export interface Line extends Part {
  /** From the repository's root. */
  folder: string;
  /** The `export` and `source` commands that came before it in its step. */
  state: string[];
  /** The job's variables and the step's. */
  env: Values;
  paths: string[] | null;
}

export const SETS_UP =
  /\/setup-(?!xvfb)[\w-]+@|\/install-poetry@|^dtolnay\/rust-toolchain@|^pnpm\/action-setup@|^(jdx\/mise-|taiki-e\/install-|volta-cli\/)action@/;
/** Actions that the checks do not need, or whose work `install` does in its own way. */
const NOT_NEEDED =
  /^actions\/(checkout|(up|down)load-artifact)@|^bahmutov\/npm-install@|\bcache\b|harden-runner|paths-filter|changed-files|codecov|coveralls/;
const RUNNER_VARIABLE = /^(GITHUB_(?!ENV$|PATH$)|RUNNER_)/;
/** Variables that only steer CI's own machine, log, cache or reports. */
export const ONLY_FOR_CI = /COLOR|^(CI|HOME|PATH)$|^(GH|GITHUB|TURBO|NX_CLOUD|CODECOV|COVERALLS|ACTIONS)_/;

/** Whether it is known before a run, and fits on one line. */
export const isKnown = (value: string): boolean => !value.includes(UNKNOWN) && !/\n|\\$/.test(value);

/** Those that can be carried over. */
export const variablesOf = (env: Values): [string, string][] =>
  Object.entries(env).filter(
    ([name, value]) => isKnown(value) && ASSIGNMENT.test(`${name}=`) && !ONLY_FOR_CI.test(name),
  );

/** Lines that come from no job. */
export const linesIn = (folder: string, kind: Kind, texts: string[] = []): Line[] =>
  texts.map((text) => ({ kind, text, folder, leaves: [wordsOf(text)], state: [], env: {}, paths: null }));

function cypressScript({ build, start, 'wait-on': address, command = 'npx cypress run', runTests }: Values): string {
  const wait = address && `curl -s -o /dev/null --retry 60 --retry-delay 1 --retry-connrefused ${address}`;
  return [build, start && `${start} &`, wait, runTests !== 'false' && command].filter(Boolean).join('\n');
}

/** The script of a step, or the commands that a well-known action runs. */
function scriptOf({ uses = '', with: inputs, run }: CiStep): string | undefined {
  if (uses.startsWith('pre-commit/action@')) return `pre-commit run ${inputs.extra_args ?? '--all-files'}`;
  if (uses.startsWith('ruby/setup-ruby@') && inputs['bundler-cache'] === 'true') return 'bundle install';
  if (uses.startsWith('cypress-io/github-action@')) return cypressScript(inputs);
  return /\/retry@|xvfb/.test(uses) ? (inputs.command ?? inputs.run) : run;
}

/** A shard runs a share of the tests, and all of them are wanted. */
const withoutShard = (text: string): string => text.replace(/ --shard[= ]\S*/, '');

const managerOf = (root: Project): string => managerByLockfile(root) ?? 'npm';

/** `nr` and `nci` only choose the package manager, and few laptops have them. */
function withoutNi(text: string, root: Project): string {
  const manager = managerOf(root);
  const run = text.replace(/^nr (\S+)( ?)/, `${manager} run $1${manager === 'npm' ? ' --' : ''}$2`);
  return run.replace(/^nc?i$/, `${manager} install`);
}

/** CI may put a tool on PATH that the project installs too. A laptop has only the project's. */
async function withOwnTool(part: Part, root: Project, folder: string): Promise<Part> {
  const [program = ''] = wordsOf(part.text);
  const isTool = (isCheck(part.kind) || part.kind === 'build') && !/^(npm|npx|pnpm|yarn|bun|node|deno)$/.test(program);
  if (!isTool) return part;
  const file = posix.join(folder, 'package.json');
  const manifest = await root.parsed<{ devDependencies?: object }>(file, JSON.parse).catch(() => null);
  const names = Object.keys(manifest?.devDependencies ?? {});
  const isOwn = names.some((name) => !name.startsWith('@types/') && posix.basename(name) === program);
  return isOwn ? { ...part, text: `${EXEC[managerOf(root)]} ${part.text}` } : part;
}

function changesShell(text: string): boolean {
  const words = wordsOf(text);
  const onlyAssigns = ASSIGNMENT.test(text) && words.every((word) => ASSIGNMENT.test(word));
  return onlyAssigns || /^(export|source|\.) /.test(text);
}

/** False for a line that takes a value which only a real run has. */
function canRunElsewhere({ text, state, folder, env }: Line): boolean {
  const all = [folder, ...state, text].join(' ');
  const names = [...all.matchAll(/\$\{?(\w+)/g)].map(([, name = '']) => name);
  return isKnown(all) && names.every((name) => !RUNNER_VARIABLE.test(name) && isKnown(env[name] ?? ''));
}

/** Its kind, given where and how its step runs it. */
function kindInStep(line: Line, step: CiStep): Kind {
  const { kind, text } = line;
  if (kind === 'noise' || (isCheck(kind) && (step.optional || /\|\| *(true|:|echo .*)$/.test(text)))) return 'noise';
  if (kind !== 'provision' && !isCarried(kind)) return kind;
  if (leavesTree(line.folder, '.')) return 'outside';
  // A step that is handed a secret, and is no install, build or check, is likely to use it on somebody's service. So
  // is a migration anywhere in a job that has one.
  const env = /migrat|seed|\bdb\b/.test(text) ? line.env : step.env;
  const usesSecret =
    kind === 'prepare' &&
    Object.entries(env).some(([name, value]) => value.includes(`${UNKNOWN}secrets`) && !ONLY_FOR_CI.test(name));
  const isUsable = canRunElsewhere(line) && !usesSecret && !step.optional && !(isCheck(kind) && checkProblem(text));
  const startsContainer = kind === 'prepare' && line.leaves.some(([program]) => program?.startsWith('docker'));
  return !isUsable ? 'unknown' : startsContainer ? 'provision' : kind;
}

async function linesOfStep(step: CiStep, job: Job, root: Project): Promise<Line[]> {
  const around = { folder: step.folder, state: [] as string[], env: { ...job.env, ...step.env }, paths: step.paths };
  const script = scriptOf(step);
  if (script === undefined || !/^(ba)?sh\b/.test(step.shell)) {
    const isCovered = script === undefined && [SETS_UP, NOT_NEEDED].some((known) => known.test(step.uses ?? ''));
    return isCovered ? [] : [{ ...around, kind: 'unknown', text: script ?? step.uses ?? '', leaves: [] }];
  }
  const lines: Line[] = [];
  let previous = step.folder;
  for (const text of partsOf(script).map((part) => withoutNi(withoutShard(part), root).replace(/ --$/, ''))) {
    const [program = '', target = program === 'popd' ? '-' : '~'] = wordsOf(text);
    if (['cd', 'pushd', 'popd'].includes(program)) {
      const next = leavesTree(target, around.folder) ? `/${target}` : posix.join(around.folder, target, '.');
      [around.folder, previous] = [target === '-' ? previous : next, around.folder];
      continue;
    }
    for (const part of await readPart(text, { root, folder: around.folder, within: [] })) {
      const isState = changesShell(text) && (isCarried(part.kind) || part.kind === 'noise');
      if (isState) around.state = [...around.state, text];
      else {
        const line = { ...around, ...(await withOwnTool(part, root, around.folder)) };
        lines.push({ ...line, kind: kindInStep(line, step) });
      }
    }
  }
  return lines.filter(({ kind }) => kind !== 'noise');
}

/** Whether it puts another version in place of one of the project's own dependencies. */
const swapsDependency = ({ kind, text }: Line, manifest: string): boolean =>
  kind === 'install' &&
  ADDS_PACKAGE.test(text) &&
  wordsOf(text).some((word) => /.@/.test(word) && manifest.includes(`"${word.replace(/(?<=.)@.*/, '')}"`));

export async function linesOf(job: Job, root: Project): Promise<Line[]> {
  const lines: Line[] = [];
  for (const line of (await Promise.all(job.steps.map((step) => linesOfStep(step, job, root)))).flat()) {
    const followsTest = lines.some(({ kind }) => kind === 'test');
    const swaps = swapsDependency(line, await root.text(posix.join(line.folder, 'package.json')));
    // The rest of the job tests again with that version.
    if (swaps && followsTest) break;
    // Setup comes before every check, so it cannot move files that a test has yet to write.
    if (line.kind === 'files' && followsTest) lines.push({ ...line, kind: 'unknown', leaves: [] });
    else lines.push(swaps ? { ...line, kind: 'unknown' } : line);
  }
  return lines;
}
