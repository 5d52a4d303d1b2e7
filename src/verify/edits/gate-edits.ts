// The gate: the scripts and configuration that decide what the checks do.

import type { Shell } from '../../commands/command.ts';
import type { RunContext } from '../../commands/context.ts';
import { analyseCommand, type CommandAnalysis, type ReadFile } from '../../runners/analysis/analyse.ts';
import { treeCommands } from '../../settings/command-lines.ts';
import { matchGlobs } from '../../settings/globs.ts';
import type { RunInTree } from '../../shell/make.ts';
import type { Edit } from '../../verdict/measurements.ts';
import { isCode, isProse, isTestSupport } from '../../verdict/test-files.ts';
import type { CheckTree } from '../check-tree.ts';
import { readerOf, runnerIn } from '../run-check.ts';
import { isBuildFile, isMakefile, oldBuildFile } from './build-files.ts';
import { type ChangedFile, type Entries, type Patch, rewritten, undone } from './changed-files.ts';
import { effectOf } from './edit-effect.ts';
import { oldGate } from './gate.ts';
import { findSideFiles } from './side-files.ts';

const INSTALLS = /\b(npm (ci|i|install)|pnpm (i|install)|bun install|yarn( install| --|$))/;
const INSTALL_SCRIPTS = ['npm run install', 'npm run prepare'];

/** Setup runs just before the checks, so its scripts can rewrite them. Its tools' configuration judges nothing. */
const onlyScripts = (analysis: CommandAnalysis): CommandAnalysis => ({
  ...analysis,
  steps: [],
  programs: [],
  unsure: null,
  scripts: analysis.scripts.flatMap(({ file, name }) =>
    ['', 'pre', 'post'].map((when) => ({ file, name: when + name })),
  ),
});

/** Sets the tree up only when make is first asked. */
function askIn(context: RunContext, checkTree: CheckTree, tree: string): RunInTree {
  const { store, base } = context;
  const answers = new Map<string, string | null>();
  let shell: Shell | undefined;
  return async (line) => {
    if (!shell) {
      const commit = tree === base ? base : await store.commit(tree, [base], 'The work under verification');
      ({ shell } = await checkTree.switchTo(commit, 'make'));
    }
    if (!answers.has(line)) answers.set(line, await runnerIn(context, shell)(line));
    return answers.get(line) ?? null;
  };
}

/** The changed files that the commands of the checks and of setup lead to, each as the base's gate has it. */
async function followCommands(context: RunContext, checkTree: CheckTree, tree: string, paths: string[]) {
  const { settings, store, base } = context;
  const [readBase, readPatched] = [readerOf(store, base), readerOf(store, tree)];
  const lines = treeCommands(settings);
  const setup = [...lines, ...(lines.some((line) => INSTALLS.test(line)) ? INSTALL_SCRIPTS : [])];
  const [analyses, ofSetup]: [CommandAnalysis[], CommandAnalysis[]] = [[], []];
  const analyseAll = async (read: ReadFile, run: RunInTree) => {
    const analyse = (line: string) => analyseCommand(line, settings.workingDirectory, read, run);
    for (const line of settings.verify) analyses.push(await analyse(line));
    for (const line of setup) ofSetup.push(onlyScripts(await analyse(line)));
  };
  const askPatched = askIn(context, checkTree, tree);
  await analyseAll(readPatched, askPatched);
  // An included Makefile can have any name.
  const mayChangeMakefile =
    paths.some(isMakefile) || analyses.some(({ files }) => files.some((file) => paths.includes(file) && !isCode(file)));
  await analyseAll(readBase, mayChangeMakefile ? askIn(context, checkTree, base) : askPatched);
  const reached = await oldGate(paths, [...analyses, ...ofSetup], readBase, readPatched);
  return { analyses, contents: new Map(reached.map(({ path, content }) => [path, content])) };
}

/** `mayBeSideFile` picks the files that are not known to be something else. */
export async function findGate(
  context: RunContext,
  { tree, changed: files }: Patch,
  mayBeSideFile: (file: ChangedFile) => boolean,
  checkTree: CheckTree,
) {
  const { settings, store } = context;
  const paths = [...new Set(files.flatMap(({ path, oldPath }) => [oldPath, path]))];
  const { analyses, contents } = await followCommands(context, checkTree, tree, paths);
  const isReached = ({ path, oldPath }: ChangedFile) => contents.has(path) || contents.has(oldPath);
  const isBuild = (file: ChangedFile) =>
    isBuildFile(file.path) && !isTestSupport(file.path) && (isReached(file) || !isMakefile(file.path));
  const scripts = analyses.flatMap((analysis) => analysis.files);
  const unknown = files.filter((file) => mayBeSideFile(file) && !isReached(file) && !isBuildFile(file.path));
  const sideFiles = await findSideFiles(context, tree, unknown, scripts);
  const comesOrGoes = ({ isNew, isDeleted, path, oldPath }: ChangedFile) => isNew || isDeleted || path !== oldPath;
  const moved = files.filter((file) => mayBeSideFile(file) && !isProse(file.path) && comesOrGoes(file));
  const sources = moved.flatMap(({ path, oldPath }) => [path, oldPath]);

  const [allowed, expected] = [matchGlobs(settings.allowTestEdits), matchGlobs(settings.expectFiles)];
  const members = files.filter((file) => isReached(file) || isBuild(file) || sideFiles.includes(file));
  const gate = {
    /** What each check runs in the patched tree. */
    analyses: analyses.slice(0, settings.verify.length),
    /** Every changed file of the gate. */
    files: new Set(members),
    /** Those that the task was not allowed or asked to write, with the entries that put the base's back. */
    edits: [] as { file: ChangedFile; effect: Edit['effect']; entries: Entries }[],
    /** Those that can be laid over the old code. */
    forNewTests: [] as ChangedFile[],
    /** The build files that keep some of their change. */
    keptBuildText: [] as string[],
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
    const like = isNew ? change.after : change.before;
    const entries = inPart ? await rewritten(store, [{ path: change.path, like, content }]) : undone(file);
    const onlyBuilds = isBuild(file) && !build?.loosensChecks && !isMakefile(path);
    gate.edits.push({ file, effect: onlyBuilds ? 'build' : effectOf(file), entries });
  }
  return gate;
}
