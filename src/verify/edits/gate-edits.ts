// The gate: the scripts and configuration that decide what the checks do.
import path from 'node:path';
import type { RunContext } from '../../commands/context.ts';
import { analyseCommand, type CommandAnalysis, type Invocation } from '../../runners/analysis/analyse.ts';
import { isTestRunner, programOf } from '../../runners/analysis/programs.ts';
import { matchGlobs } from '../../settings/globs.ts';
import type { CheckEvidence } from '../../verdict/measurements.ts';
import { readerOf } from '../run-check.ts';
import { type GateFile, oldGate } from './gate.ts';

const INSTALLS = /\b(npm (ci|i|install)|pnpm (i|install)|bun install|yarn( install| --|$))/;
const INSTALL_SCRIPTS = ['npm run install', 'npm run prepare'];
const CHECK_LIKE = /test|check|verify|lint|gate|\bci\b/i;
const ONLY_READS =
  /^([ef]?grep|rg|test|\[+|wc|diff|cmp|prettier|biome|dprint|black|isort|yapf|gofmt|rustfmt|shfmt|clang-format)$/;

/** In `node cli.js | grep 3` the program is what is being checked, not the check. */
function isSubject(file: string, commands: string[]): boolean {
  const name = path.basename(file);
  const isJudged = (command: string) => {
    const [before = '', after] = command.split(name);
    return after !== undefined && (/\$\([^)]*$/.test(before) || /^[^;&|]*\|\s*(grep|diff|cmp|jq)\b/.test(after));
  };
  const mentions = commands.filter((command) => command.includes(name));
  return !CHECK_LIKE.test(file) && mentions.length > 0 && mentions.every(isJudged);
}

export interface Gate {
  /** What each check reaches in the patched tree. */
  reaches: CommandAnalysis[];
  /** Every changed file of the gate, with its content as the base's gate has it. */
  changed: GateFile[];
  /** Those of them that the task was not allowed or asked to write. */
  restored: GateFile[];
}

export async function findGate({ settings, store, base }: RunContext, tree: string, paths: string[]): Promise<Gate> {
  const [readBase, readPatched] = [readerOf(store, base), readerOf(store, tree)];
  const inBothTrees = (commands: string[]) =>
    Promise.all(
      [readPatched, readBase].flatMap((read) =>
        commands.map((line) => analyseCommand(line, settings.workingDirectory, read)),
      ),
    );
  const reaches = await inBothTrees(settings.verify);
  // Setup runs just before the checks, so its scripts can rewrite them. Its tools' configuration judges nothing.
  const setup = [...settings.setup, ...(settings.setup.some((line) => INSTALLS.test(line)) ? INSTALL_SCRIPTS : [])];
  const ofSetup = (await inBothTrees(setup)).map((reach) => ({
    ...reach,
    steps: [],
    programs: [],
    unsure: null,
    scripts: reach.scripts.flatMap(({ file, name }) =>
      ['', 'pre', 'post'].map((when) => ({ file, name: when + name })),
    ),
  }));

  const changed = (await oldGate(paths, [...reaches, ...ofSetup], readBase, readPatched)).filter(
    (file) => !isSubject(file.path, settings.verify),
  );
  const [allowed, expected] = [matchGlobs(settings.allowTestEdits), matchGlobs(settings.expectFiles)];
  return {
    reaches: reaches.slice(0, settings.verify.length),
    changed,
    restored: changed.filter(({ path, content }) => !allowed(path) && !(content === null && expected(path))),
  };
}

/** Whether a check runs one of the edited files itself, runs other code, or only reads files. */
export function useOf({ steps }: CommandAnalysis, edited: string[]): CheckEvidence['use'] {
  const onlyReads = ({ tool, words }: Invocation) =>
    tool === null ? ONLY_READS.test(programOf(words)) || words[1] === 'fmt' : !isTestRunner(tool);
  const runsEdited = (step: Invocation) => step.words.some((word) => edited.includes(path.join(step.directory, word)));
  const running = steps.filter((step) => !onlyReads(step));
  return running.some(runsEdited) ? 'runs-edited-file' : running.length > 0 ? 'runs-code' : 'only-reads';
}
