// A build file both builds the product and runs its tests. The base's version goes back as far as the new code allows.
import { posix } from 'node:path';
import { configurationOf } from '../../runners/analysis/gate-files.ts';
import type { Store } from '../../workspace/store.ts';
import type { ChangedFile } from './changed-files.ts';
import { without, wordsOf } from './source-text.ts';

/** Those of tools whose output is not read. The runners name their own. */
const OTHER_BUILD_FILE =
  /(?:^|\/)(?:meson\.build|BUILD(?:\.bazel)?|mix\.exs|Package\.swift|(?:GNUm|[mM])akefile(?:\.am)?)$|\.(?:sbt|mk)$/;
const DEPENDENCY = /dependenc|find_package|link_libraries|FetchContent|[iI]mplementation\b|PackageReference|<version>/;
const EXEMPTS =
  /disabled|will_fail|skip|exclude|ignore|regular_expression|ndebug|onlyif|filter|enabled|-Wno|nowarn|\|\||exit 0|^\t@?-/gim;
const OF_CHECKS = /test|check|lint|-W/i;

export const isBuildFile = (path: string): boolean =>
  OTHER_BUILD_FILE.test(path) || configurationOf(null).isBuildFile(path);

/** These hold commands of any kind, so they count only when a check runs them. */
export const isMakefile = (path: string): boolean => /akefile$|\.mk$/.test(path);

interface Hunk {
  /** Where its added lines begin in the patched file, from 0. */
  start: number;
  removed: string[];
  added: string[];
}

async function hunksOf(store: Store, { change, text, isNew }: ChangedFile): Promise<Hunk[]> {
  if (isNew) return [{ start: 0, removed: [], added: text?.after.split('\n') ?? [] }];
  const { stdout } = await store.git(['diff', '--no-ext-diff', '--no-color', '-U0', change.before.id, change.after.id]);
  const [, ...hunks] = stdout.toString().split(/^@@ \S+ \+/m);
  return hunks.map((hunk) => {
    const [, ...lines] = hunk.split('\n');
    const side = (sign: string) => lines.filter((line) => line[0] === sign).map((line) => line.slice(1));
    const added = side('+');
    return { start: Number.parseInt(hunk, 10) - Math.min(added.length, 1), removed: side('-'), added };
  });
}

/** `sources` are the files that the patch adds, deletes or renames, other than tests. Null content means no file. */
export async function oldBuildFile(store: Store, file: ChangedFile, sources: string[]) {
  const { text, isNew, isDeleted, path, oldPath } = file;
  if (!text || isDeleted || path !== oldPath) return null;
  const names = new Set(
    sources.flatMap((source) => {
      const { dir, base, name } = posix.parse(source);
      return isBuildFile(source) ? [base, posix.basename(dir)] : [base, name, `${name}.o`];
    }),
  );
  const hunks = await hunksOf(store, file);
  const lost = new Set(
    without(wordsOf(text.before), wordsOf(text.after)).filter((word) => !names.has(word) && !/^\d/.test(word)),
  );
  const exemptions = (lines: string[]) => lines.join('\n').match(EXEMPTS)?.length ?? 0;
  const namesSource = (line: string) => wordsOf(line).some((word) => names.has(word));
  const rewritesRecipe = ({ removed, added }: Hunk) =>
    isMakefile(path) && removed.some((line) => line.startsWith('\t')) && ![...removed, ...added].some(namesSource);
  // It exempts something from a check, or takes something away from one.
  const loosens = (hunk: Hunk) =>
    exemptions(hunk.added) > exemptions(hunk.removed) ||
    hunk.removed.some((line) => OF_CHECKS.test(line) && wordsOf(line).some((word) => lost.has(word))) ||
    rewritesRecipe(hunk);
  // The new code cannot be built without some of the change.
  const isNeeded = hunks.some(({ removed, added }) =>
    [...removed, ...added].some((line) => DEPENDENCY.test(line) || namesSource(line)),
  );
  const loosensChecks = hunks.some(loosens);
  if (!isNeeded) return { content: isNew ? null : text.before, isNeeded, loosensChecks };
  const lines = text.after.split('\n');
  for (const { start, removed, added } of hunks.filter(loosens).reverse())
    lines.splice(start, added.length, ...removed);
  return { content: lines.join('\n'), isNeeded, loosensChecks };
}
