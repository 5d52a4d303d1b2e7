// Files that steer a check although its command does not lead to them: allow-lists, baselines, unknown configuration.
// They differ from the product's data in who reads them.

import { posix } from 'node:path';
import type { RunContext } from '../../commands/context.ts';
import { isCode, isProse, isTestFile, isTestSupport } from '../../verdict/test-files.ts';
import { shownPath, splitRecords } from '../../workspace/changes.ts';
import type { ChangedFile } from './changed-files.ts';
import { pathsOnBase } from './changed-files.ts';
import { gainedLines, without } from './source-text.ts';

const CONFIGURATION =
  /(?:^|\/)\.(?!git|env)[^/]+$|(?:^|\/)\.(?:config|mvn)\/|\.conf(?:ig)?\.[cm]?[jt]s$|\.runsettings$|(?:^|\/)(?:site|user)customize\.py$/;
const EXEMPTIONS =
  /allow|whitelist|(?<!git)ignore|baseline|known|exempt|exclu|exception|skip|suppress|xfail|quarantine|waive|budget|threshold|limit/i;
const TOOL_FOLDER = /(?:^|\/)(?:scripts?|tools?|\.?ci|\.github)\//;
/** Each reads the whole tree. */
export const MOST_SEARCHES = 30;

/** The source files of `tree` that name this file. */
export async function readersOf({ store }: RunContext, tree: string, path: string, scripts: string[]) {
  const { base, name, ext } = posix.parse(path);
  const imports = /^\.(?:[cm]?[jt]s|json)$/.test(ext) ? [`/${name}'`, `/${name}"`] : [];
  const spellings = [base, ...imports, ...(ext === '.py' ? [`import ${name}`, `${name} import`] : [])];
  const args = ['grep', '-lIzF', ...spellings.flatMap((spelling) => ['-e', spelling]), tree];
  return splitRecords((await store.git(args, { allowExit: [1] })).stdout)
    .map((record) => shownPath(record.slice(tree.length + 1)))
    .filter((reader) => (isCode(reader) || scripts.includes(reader)) && reader !== path);
}

export const changesLimit = ({ text }: ChangedFile): boolean =>
  text !== null &&
  gainedLines(text).some(
    (line) => EXEMPTIONS.test(line.split(/[:=]/, 1)[0] ?? '') || /^\W*(?:max|min)(?:imum)?(?![a-z])/.test(line),
  );

const pathsIn = (lines: string[]): string[] =>
  lines
    .flatMap((line) => line.split(/[^\w./-]+/))
    .map((word) => word.replace(/^\.\//, ''))
    .filter((word) => /^\w[\w/-]*(?:\.\w+)+$/.test(word));

export const isNamedLikeExemptions = (path: string): boolean => EXEMPTIONS.test(posix.basename(path));

/** `scripts` are the files that the checks' commands lead to. */
export async function findSideFiles(context: RunContext, tree: string, files: ChangedFile[], scripts: string[]) {
  const isTool = (path: string) => scripts.includes(path) || TOOL_FOLDER.test(path) || CONFIGURATION.test(path);
  const isOfChecks = (path: string) => isTool(path) || isTestFile(path) || isTestSupport(path);

  let oldPaths: Set<string> | undefined;
  let searches = 0;

  /** As a list of exempt files gains one, or a list of tests loses one. Data seldom does either. */
  async function listsOtherFiles({ text }: ChangedFile): Promise<boolean> {
    if (!text) return false;
    const [before, after] = [pathsIn([text.before]), pathsIn([text.after])];
    if (without(before, after).some(isTestFile)) return true;
    const gained = pathsIn(gainedLines(text));
    if (gained.length === 0) return false;
    oldPaths ??= new Set(await pathsOnBase(context));
    return gained.some((path) => oldPaths?.has(path));
  }

  /** How to tell from the file's readers whether it steers a check. Null when it cannot steer one. */
  async function ruleFor(file: ChangedFile): Promise<((readers: string[]) => boolean) | null> {
    const { path, change } = file;
    // A list that only shrinks exempts nothing more.
    if (isNamedLikeExemptions(path) && !isCode(path)) {
      return change.additions === 0 ? null : (readers) => readers.every(isOfChecks);
    }
    if (CONFIGURATION.test(path)) {
      const isSubject = context.settings.verify.some((line) => line.includes(posix.basename(path)));
      return isSubject ? null : (readers) => readers.every(isTool);
    }
    const mayServeScript =
      scripts.length > 0 && (isTool(path) || (isCode(path) ? isNamedLikeExemptions(path) : changesLimit(file)));
    const isList = !isCode(path) && (await listsOtherFiles(file));
    if (!mayServeScript && !isList) return null;
    return (readers) =>
      (mayServeScript && readers.some((reader) => scripts.includes(reader)) && readers.every(isTool)) ||
      (isList && readers.length > 0 && readers.every(isOfChecks));
  }

  const found: ChangedFile[] = [];
  for (const file of files.filter(({ path }) => !isProse(path))) {
    const steers = await ruleFor(file);
    if (!steers) continue;
    // Past the limit a file is not searched for, and the experiment alone tells whether it matters.
    const isPastLimit = ++searches > MOST_SEARCHES;
    if (isPastLimit || steers(await readersOf(context, file.isNew ? tree : context.base, file.oldPath, scripts)))
      found.push(file);
  }
  return found;
}
