import { closeSync, lstatSync, openSync, readSync, rmSync } from 'node:fs';
import path from 'node:path';
import type { CommandAnalysis } from '../runners/analysis/analyse.ts';
import { runnerNamed } from '../runners/index.ts';
import { fixedPartOf, matchGlobs } from '../settings/globs.ts';
import type { Settings } from '../settings/table.ts';
import { doubt } from '../verdict/reading.ts';
import { shownPath } from '../workspace/changes.ts';
import type { Tree } from '../workspace/tree.ts';

/** A wide glob such as `**\/*.xml` also matches build files and fixtures, which must be neither read nor removed. */
function isReport(file: string): boolean {
  const [descriptor, head] = [openSync(file, 'r'), Buffer.alloc(8192)];
  readSync(descriptor, head);
  closeSync(descriptor);
  return /<(?:testsuite|testcase|TestRun\b)/.test(head.toString(head[0] === 0xff ? 'utf16le' : 'utf8'));
}

/** A glob may start at the root or at the working directory. */
const fromBoth = (globs: string[], folder: string) => [
  ...globs,
  ...globs.map((glob) => glob.replace(/^(!?)(\.\/)*/, `$1${folder}/`)),
];

async function listMatches(tree: Tree, globs: string[], withCommitted: boolean) {
  if (globs.length === 0) return [];
  const folders = globs.map((glob) => `:(literal)${fixedPartOf(glob) || '.'}`);
  const listed = await tree.list(...(withCommitted ? ['--cached'] : []), '--others', '--', ...folders);
  return listed
    .map(shownPath)
    .filter(matchGlobs(globs))
    .flatMap((name) => {
      const file = path.join(tree.dir, name);
      const stats = lstatSync(file, { throwIfNoEntry: false });
      return stats?.isFile() ? [{ name, file, changedAt: stats.ctimeMs, isReport: isReport(file) }] : [];
    });
}

/**
 * Removes the reports in the tree, so that none from the patch, from setup or from an earlier check is ever read.
 * Returns a function that reads what the check then wrote.
 */
export async function awaitReports(tree: Tree, { testReport, workingDirectory }: Settings, { steps }: CommandAnalysis) {
  const isAsked = testReport.length > 0;
  const runners = steps.flatMap(({ tool }) => runnerNamed(tool) ?? []).filter(({ reports }) => reports);
  const globs = isAsked ? fromBoth(testReport, workingDirectory) : runners.flatMap(({ reports = [] }) => reports);
  // A committed file that only a runner's own glob matches is a fixture.
  const before = await listMatches(tree, globs, isAsked);
  for (const { file, isReport } of before) if (isReport) rmSync(file, { force: true });
  const changedAt = new Map(before.map((match) => [match.name, match.changedAt]));

  return async () => {
    const after = await listMatches(tree, globs, isAsked);
    const written = after.filter((match) => match.changedAt !== changedAt.get(match.name));
    const files = written.filter(({ isReport }) => isReport).map(({ file }) => file);
    // Beside a report, another file of the same glob is more likely coverage or a log.
    const [unread] = testReport.flatMap((glob) => {
      const matches = matchGlobs(fromBoth([glob], workingDirectory));
      const own = glob.startsWith('!') ? [] : written.filter(({ name }) => matches(name));
      return own.some(({ isReport }) => isReport) ? [] : own;
    });
    const junit = files.length > 0 ? await import('../runners/junit.ts') : undefined;
    return {
      reading: await junit?.readJunit(files, { root: tree.dir, workingDirectory }),
      /** The runners that wrote them unasked. Those of `test-report` stand for every runner. */
      of: isAsked ? undefined : runners.map(({ name }) => name),
      unread: unread && doubt('unread-report', unread.name),
    };
  };
}
