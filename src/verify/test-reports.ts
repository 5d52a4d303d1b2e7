import { closeSync, lstatSync, openSync, readSync, rmSync } from 'node:fs';
import path from 'node:path';
import { fixedPartOf, matchGlobs } from '../settings/globs.ts';
import type { Settings } from '../settings/table.ts';
import { shownPath } from '../workspace/changes.ts';
import type { Tree } from '../workspace/tree.ts';

/** A wide glob such as `**\/*.xml` also matches build files and fixtures, which must be neither read nor removed. */
function looksLikeJunit(file: string): boolean {
  const [descriptor, head] = [openSync(file, 'r'), Buffer.alloc(8192)];
  readSync(descriptor, head);
  closeSync(descriptor);
  return head.includes('<testsuite') || head.includes('<testcase');
}

/** The JUnit files now in the tree. A glob may start at the root or at the working directory. */
export async function findReports(tree: Tree, { testReport, workingDirectory }: Settings): Promise<string[]> {
  if (testReport.length === 0) return [];
  const inFolder = testReport.map((glob) => glob.replace(/^(!?)(\.\/)*/, `$1${workingDirectory}/`));
  const globs = [...testReport, ...inFolder];
  const folders = globs.map((glob) => `:(literal)${fixedPartOf(glob) || '.'}`);
  return (await tree.list('--cached', '--others', '--', ...folders))
    .map(shownPath)
    .filter(matchGlobs(globs))
    .map((file) => path.join(tree.dir, file))
    .filter((file) => lstatSync(file, { throwIfNoEntry: false })?.isFile() && looksLikeJunit(file));
}

/** Removed before each check, so that no report from the patch, from setup or from an earlier check is ever read. */
export async function removeReports(tree: Tree, settings: Settings): Promise<void> {
  for (const file of await findReports(tree, settings)) rmSync(file, { force: true });
}
