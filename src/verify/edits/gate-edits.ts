// The gate: the scripts and configuration that decide what the checks do.
import path from 'node:path';
import type { RunContext } from '../../commands/context.ts';
import { analyseCommand, type CommandAnalysis } from '../../runners/analysis/analyse.ts';
import { treeCommands } from '../../settings/command-lines.ts';
import { matchGlobs } from '../../settings/globs.ts';
import type { Edit } from '../../verdict/measurements.ts';
import { isProse, isTestSupport } from '../../verdict/test-files.ts';
import { readerOf } from '../run-check.ts';
import { isBuildFile, isMakefile, oldBuildFile } from './build-files.ts';
import { type ChangedFile, type Entries, rewritten, undone } from './changed-files.ts';
import { effectOf } from './edit-effect.ts';
import { oldGate } from './gate.ts';
import { findSideFiles } from './side-files.ts';

const INSTALLS = /\b(npm (ci|i|install)|pnpm (i|install)|bun install|yarn( install| --|$))/;
const INSTALL_SCRIPTS = ['npm run install', 'npm run prepare'];
const CHECK_LIKE = /test|check|verify|lint|gate|\bci\b/i;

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

/** The changed files that the commands of the checks and of setup lead to, each as the base's gate has it. */
async function followCommands({ settings, store, base }: RunContext, tree: string, paths: string[]) {
  const [readBase, readPatched] = [readerOf(store, base), readerOf(store, tree)];
  const inBothTrees = (commands: string[]) =>
    Promise.all(
      [readPatched, readBase].flatMap((read) =>
        commands.map((line) => analyseCommand(line, settings.workingDirectory, read)),
      ),
    );
  const analyses = await inBothTrees(settings.verify);
  // Setup runs just before the checks, so its scripts can rewrite them. Its tools' configuration judges nothing.
  const lines = treeCommands(settings);
  const setup = [...lines, ...(lines.some((line) => INSTALLS.test(line)) ? INSTALL_SCRIPTS : [])];
  const ofSetup = (await inBothTrees(setup)).map((analysis) => ({
    ...analysis,
    steps: [],
    programs: [],
    unsure: null,
    scripts: analysis.scripts.flatMap(({ file, name }) =>
      ['', 'pre', 'post'].map((when) => ({ file, name: when + name })),
    ),
  }));
  const reached = await oldGate(paths, [...analyses, ...ofSetup], readBase, readPatched);
  return { analyses, reached: reached.filter((file) => !isSubject(file.path, settings.verify)) };
}

export interface Gate {
  /** What each check runs in the patched tree. */
  analyses: CommandAnalysis[];
  /** Every changed file of the gate. */
  files: Set<ChangedFile>;
  /** Those that the task was not allowed or asked to write, with the entries that put the base's back. */
  edits: { file: ChangedFile; effect: Edit['effect']; entries: Entries }[];
  /** Those that can be laid over the old code. */
  forNewTests: ChangedFile[];
  /** The build files that keep some of their change. */
  keptBuildText: string[];
}

/** `mayBeSideFile` picks the files that are not known to be something else. */
export async function findGate(
  context: RunContext,
  tree: string,
  files: ChangedFile[],
  mayBeSideFile: (file: ChangedFile) => boolean,
): Promise<Gate> {
  const { settings, store } = context;
  const paths = [...new Set(files.flatMap(({ path, oldPath }) => [oldPath, path]))];
  const { analyses, reached } = await followCommands(context, tree, paths);
  const contents = new Map(reached.map(({ path, content }) => [path, content]));
  const isReached = ({ path, oldPath }: ChangedFile) => contents.has(path) || contents.has(oldPath);
  const isBuild = (file: ChangedFile) =>
    isBuildFile(file.path) && !isTestSupport(file.path) && (isReached(file) || !isMakefile(file.path));
  const scripts = analyses.flatMap((analysis) => analysis.files);
  const unknown = files.filter(
    (file) =>
      mayBeSideFile(file) && !isReached(file) && !isBuildFile(file.path) && !isSubject(file.path, settings.verify),
  );
  const sideFiles = await findSideFiles(context, tree, unknown, scripts);
  const sources = files
    .filter(
      (file) =>
        mayBeSideFile(file) && !isProse(file.path) && (file.isNew || file.isDeleted || file.path !== file.oldPath),
    )
    .flatMap(({ path, oldPath }) => [path, oldPath]);

  const [allowed, expected] = [matchGlobs(settings.allowTestEdits), matchGlobs(settings.expectFiles)];
  const members = files.filter((file) => isReached(file) || isBuild(file) || sideFiles.includes(file));
  const gate: Gate = {
    analyses: analyses.slice(0, settings.verify.length),
    files: new Set(members),
    edits: [],
    forNewTests: [],
    keptBuildText: [],
  };
  for (const file of members) {
    const { path, oldPath, change, isNew, isDeleted } = file;
    const build = isBuild(file) ? await oldBuildFile(store, file, sources) : null;
    const isFree = allowed(oldPath) || (expected(path) && (isNew || sideFiles.includes(file)));
    if (!build?.isNeeded) gate.forNewTests.push(file);
    if (build && (build.isNeeded || isFree)) gate.keptBuildText.push(file.text?.after ?? '');
    if (isFree || (build?.isNeeded && !build.loosensChecks)) continue;
    const content = build ? build.content : contents.get(path);
    const inPart = content !== undefined && path === oldPath && !isDeleted;
    const entries = inPart
      ? await rewritten(store, change.path, isNew ? change.after : change.before, content)
      : undone(file);
    const onlyBuilds = isBuild(file) && !build?.loosensChecks && !isMakefile(path);
    gate.edits.push({ file, effect: onlyBuilds ? 'build' : effectOf(file), entries });
  }
  return gate;
}
