// Files that steer a check although its command does not lead to them: allow-lists, baselines, unknown configuration.
// They differ from the product's data in who reads them.
import { posix } from 'node:path';
import type { RunContext } from '../../commands/context.ts';
import { isCode, isProse, isTestFile, isTestSupport } from '../../verdict/test-files.ts';
import { shownPath, splitRecords } from '../../workspace/changes.ts';
import type { ChangedFile } from './changed-files.ts';
import { gainedLines } from './source-text.ts';

const CONFIGURATION =
  /(?:^|\/)\.(?!git|env)[^/]+$|(?:^|\/)\.(?:config|mvn)\/|\.conf(?:ig)?\.[cm]?[jt]s$|\.runsettings$|(?:^|\/)(?:site|user)customize\.py$/;
const EXEMPTIONS =
  /allow|whitelist|(?<!git)ignore|baseline|known|exempt|exclu|exception|skip|suppress|xfail|quarantine|waive|budget|threshold|limit/i;
const TOOL_FOLDER = /(?:^|\/)(?:scripts?|tools?|\.?ci|\.github)\//;
const MOST_FILES = 30;

/** The source files of `tree` that name this file. */
async function readersOf({ store }: RunContext, tree: string, path: string, scripts: string[]): Promise<string[]> {
  const { base, name, ext } = posix.parse(path);
  const imports = /^\.(?:[cm]?[jt]s|json)$/.test(ext) ? [`/${name}'`, `/${name}"`] : [];
  const spellings = [base, ...imports, ...(ext === '.py' ? [`import ${name}`, `${name} import`] : [])];
  const args = ['grep', '-lIzF', ...spellings.flatMap((spelling) => ['-e', spelling]), tree];
  return splitRecords((await store.git(args, { allowExit: [1] })).stdout)
    .map((record) => shownPath(record.slice(tree.length + 1)))
    .filter((reader) => (isCode(reader) || scripts.includes(reader)) && reader !== path);
}

const changesLimit = ({ text }: ChangedFile): boolean =>
  text !== null &&
  gainedLines(text).some(
    (line) => EXEMPTIONS.test(line.split(/[:=]/, 1)[0] ?? '') || /^\W*(?:max|min)(?:imum)?(?![a-z])/.test(line),
  );

/** As an allow-list does, and data seldom does. */
async function gainsNameOfOldFile({ store, base }: RunContext, { text }: ChangedFile): Promise<boolean> {
  const words = (text ? gainedLines(text) : []).slice(0, 50).flatMap((line) => line.slice(0, 300).split(/[^\w./-]+/));
  const paths = words.map((word) => word.replace(/^\.\//, '')).filter((word) => /^\w[\w/-]*(?:\.\w+)+$/.test(word));
  return paths.length > 0 && (await store.text(['ls-tree', '--name-only', base, '--', ...paths.slice(0, 100)])) !== '';
}

export const isNamedLikeExemptions = (path: string): boolean => EXEMPTIONS.test(posix.basename(path));

/** `scripts` are the files that the checks' commands lead to. */
export async function findSideFiles(
  context: RunContext,
  tree: string,
  files: ChangedFile[],
  scripts: string[],
): Promise<ChangedFile[]> {
  const isTool = (path: string) => scripts.includes(path) || TOOL_FOLDER.test(path) || CONFIGURATION.test(path);
  const isOfChecks = (path: string) => isTool(path) || isTestFile(path) || isTestSupport(path);

  async function steers(file: ChangedFile): Promise<boolean> {
    const { path, oldPath, isNew, change } = file;
    const readers = () => readersOf(context, isNew ? tree : context.base, oldPath, scripts);
    if (isNamedLikeExemptions(path) && !isCode(path)) {
      // A list that only shrinks exempts nothing more.
      return change.additions !== 0 && (await readers()).every(isOfChecks);
    }
    if (CONFIGURATION.test(path)) {
      const isSubject = context.settings.verify.some((line) => line.includes(posix.basename(path)));
      return !isSubject && (await readers()).every(isTool);
    }
    if (isTool(path) || isCode(path) || changesLimit(file)) {
      const named = scripts.length > 0 ? await readers() : [];
      if (named.some((reader) => scripts.includes(reader)) && named.every(isTool)) return true;
    }
    if (isCode(path)) return false;
    const named = (await gainsNameOfOldFile(context, file)) ? await readers() : [];
    return named.length > 0 && named.every(isOfChecks);
  }

  const isLikely = ({ path }: ChangedFile) => isNamedLikeExemptions(path) || isTool(path);
  const readable = files.filter(({ path, text }) => text && !isProse(path));
  const candidates = [
    ...readable.filter(isLikely),
    ...readable.filter((file) => !isLikely(file) && !isCode(file.path)),
  ];
  const found: ChangedFile[] = [];
  for (const file of candidates.slice(0, MOST_FILES)) if (await steers(file)) found.push(file);
  return found;
}
