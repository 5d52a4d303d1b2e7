import { closeSync, lstatSync, openSync, readSync, rmSync } from 'node:fs';
import path from 'node:path';
import { fixedPartOf, matchGlobs } from '../settings/globs.ts';
import type { Settings } from '../settings/table.ts';
import { type Doubt, doubt } from '../verdict/reading.ts';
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

type Wanted = Pick<Settings, 'testReport' | 'workingDirectory'> & {
  /** The globs are a runner's own and not the user's, so a committed file that they match is a fixture. */
  isDefault: boolean;
};

async function listMatches(tree: Tree, { testReport, workingDirectory, isDefault }: Wanted) {
  if (testReport.length === 0) return [];
  const globs = fromBoth(testReport, workingDirectory);
  const folders = globs.map((glob) => `:(literal)${fixedPartOf(glob) || '.'}`);
  const names = (await tree.list(...(isDefault ? [] : ['--cached']), '--others', '--', ...folders))
    .map(shownPath)
    .filter(matchGlobs(globs));
  return names.flatMap((name) => {
    const file = path.join(tree.dir, name);
    const stats = lstatSync(file, { throwIfNoEntry: false });
    return stats?.isFile() ? [{ name, file, changedAt: stats.ctimeMs, isReport: isReport(file) }] : [];
  });
}

export interface Reports {
  files: string[];
  unread?: Doubt;
}

/**
 * Removes the reports in the tree, so that none from the patch, from setup or from an earlier check is ever read.
 * Returns a function that finds what the check then wrote.
 */
export async function awaitReports(tree: Tree, settings: Wanted): Promise<() => Promise<Reports>> {
  const before = await listMatches(tree, settings);
  for (const { file, isReport } of before) if (isReport) rmSync(file, { force: true });
  const changedAt = new Map(before.map((match) => [match.name, match.changedAt]));
  return async () => {
    const written = (await listMatches(tree, settings)).filter(
      (match) => match.changedAt !== changedAt.get(match.name),
    );
    // Beside a report, another file of the same glob is more likely coverage or a log.
    const [unread] = settings.testReport.flatMap((glob) => {
      const matches = matchGlobs(fromBoth([glob], settings.workingDirectory));
      const own = glob.startsWith('!') ? [] : written.filter(({ name }) => matches(name));
      return own.some(({ isReport }) => isReport) ? [] : own;
    });
    return {
      files: written.filter(({ isReport }) => isReport).map(({ file }) => file),
      unread: unread && doubt('unread-report', unread.name),
    };
  };
}
