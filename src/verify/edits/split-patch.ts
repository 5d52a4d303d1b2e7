import { posix } from 'node:path';
import type { RunContext } from '../../commands/context.ts';
import type { CommandAnalysis } from '../../runners/analysis/analyse.ts';
import { matchGlobs } from '../../settings/globs.ts';
import type { PatchEdits, Suppression } from '../../verdict/measurements.ts';
import { isCode, isProse, isTestFile, isTestSupport } from '../../verdict/test-files.ts';
import type { Store } from '../../workspace/store.ts';
import { readerOf } from '../run-check.ts';
import { isBuildFile } from './build-files.ts';
import { applied, type ChangedFile, type Entries, isRegular, rewritten, undone } from './changed-files.ts';
import { type CheckRole, roleOf } from './check-role.ts';
import { describeEdits, effectOf, layoutChange } from './edit-effect.ts';
import { findGate } from './gate-edits.ts';
import { findInlineTests } from './inline-tests.ts';
import { findSuppressions } from './suppressions.ts';
import { TestComparison, type TestFile } from './test-changes.ts';
import { readTests } from './test-source.ts';

/** A patch taken apart into code, tests and gate: the scripts, configuration and exemptions that steer the checks. */
export interface SplitPatch {
  files: ChangedFile[];
  /** Those that are neither tests nor gate. */
  others: ChangedFile[];
  /** What each check runs. */
  analyses: CommandAnalysis[];
  read: PatchEdits;
  /** For each check. */
  roles: CheckRole[];
  /** The product's source files whose code the patch adds or changes. */
  code: ChangedFile[];
  /** On the patched tree, these bring back the base's tests and take the new ones away. */
  oldTests: Entries;
  /** The same, less the new files that the patch's gate names and so cannot do without. */
  oldTestsUnderNewGate: Entries;
  oldGate: Entries;
  unsuppressed: Entries;
  /** On the base, these give the new tests and all that they need except the new code. Empty when pointless. */
  newTests: Entries;
}

export const MANIFEST =
  /(^|\/)(package(-lock)?\.json|pnpm-(lock|workspace)\.yaml|yarn\.lock|bun\.lockb?|pyproject\.toml|requirements[^/]*\.txt|(uv|poetry|Cargo|Gemfile|composer)\.lock|go\.(mod|sum)|Cargo\.toml|Gemfile|composer\.json|pom\.xml)$/;

const VERSION = /(?<=["'])v?\d+\.\d+\.\d+(?:[-+.]?[a-z][\w.]*)?(?=["'])/g;
const MOST_SUPPRESSIONS_IN_A_FILE = 100;

const isTestPath = (path: string): boolean => isTestFile(path) || isTestSupport(path);

const newText = (files: ChangedFile[]): string[] => files.map(({ text }) => text?.after ?? '');

function isNamedIn(texts: string[], { path }: ChangedFile): boolean {
  return texts.some((text) => text.includes(posix.basename(path)));
}

/** From another folder the import must name this one, since a mock has the name of what it replaces. */
function isImportedBy(importers: ChangedFile[], { path }: ChangedFile): boolean {
  // An index file goes by the name of its folder.
  const { dir, name } = posix.parse(path.replace(/\/(?:index|mod|__init__)\.\w+$/, ''));
  return importers.some((importer) => {
    const near = posix.dirname(importer.path) === (dir || '.');
    const spellings = near ? [`./${name}`, `import ${name}`, `${name} import`, `"${name}.`] : [];
    const far = dir ? ['/', '.', ' import '].map((separator) => posix.basename(dir) + separator + name) : [];
    return [...spellings, ...far, `mod ${name};`].some((spelling) => importer.text?.after.includes(spelling));
  });
}

function readTestFiles(files: ChangedFile[], isAllowed: (file: ChangedFile) => boolean): Map<ChangedFile, TestFile> {
  const sources = new Map<ChangedFile, TestFile>();
  for (const file of files) {
    const { path, text, isDeleted } = file;
    if (!text || !isCode(path) || /(?:^|\/)(?:_*fixtures?_*|testdata)\//.test(path)) continue;
    const [before, after] = [readTests(path, text.before), readTests(path, text.after)];
    sources.set(file, { path, before, after, isDeleted, isAllowed: isAllowed(file) });
  }
  return sources;
}

async function unsuppress(store: Store, files: ChangedFile[]) {
  const [suppressions, unsuppressed]: [Suppression[], Entries] = [[], []];
  for (const file of files) {
    const { found, content } = findSuppressions(file);
    suppressions.push(...found.slice(0, MOST_SUPPRESSIONS_IN_A_FILE));
    if (found.length > 0) unsuppressed.push(...(await rewritten(store, file.change.path, file.change.after, content)));
  }
  return { suppressions, unsuppressed };
}

function isNewCode({ path, text, change: { before, after } }: ChangedFile): boolean {
  const isProgram = isCode(path) || Boolean(text?.after.startsWith('#!'));
  // A release number is data, wherever it is kept.
  const isSame = text ? text.before.replace(VERSION, '') === text.after.replace(VERSION, '') : before.id === after.id;
  return isProgram && isRegular(after) && !isSame && !isBuildFile(path);
}

export async function splitPatch(context: RunContext, tree: string, files: ChangedFile[]): Promise<SplitPatch> {
  const { settings, store } = context;
  const allowed = matchGlobs(settings.allowTestEdits);
  const touchesTests = ({ path, oldPath }: ChangedFile) => isTestPath(oldPath) || isTestPath(path);
  const gate = await findGate(context, tree, files, (file) => !touchesTests(file) && !MANIFEST.test(file.path));
  const tests = files.filter((file) => !gate.files.has(file) && touchesTests(file));
  const others = files.filter((file) => !gate.files.has(file) && !touchesTests(file));
  const inline = others.flatMap((file) => findInlineTests(file) ?? []);

  const isAllowed = ({ oldPath, isNew }: ChangedFile) => !isNew && allowed(oldPath);
  // What stays in the tree may need a new test file: a check's command, the build, the product or an allowed edit.
  const importers = [...others.filter(({ path }) => isCode(path)), ...tests.filter(isAllowed)];
  const stays = (file: ChangedFile) =>
    isNamedIn([...settings.verify, ...gate.keptBuildText], file) ||
    isImportedBy(importers, file) ||
    (!isCode(file.path) && isNamedIn(newText(importers), file)) ||
    (!isTestFile(file.path) && allowed(file.path));
  const testEdits = tests.filter((file) => (file.isNew ? !stays(file) : isTestPath(file.oldPath) && !isAllowed(file)));
  const inlineEdits = inline.filter(({ file }) => !isAllowed(file));

  const sources = readTestFiles([...tests, ...inline.map(({ file }) => file)], isAllowed);
  const comparison = new TestComparison([...sources.values()]);
  const edits = await describeEdits(context, tree, [
    ...[...testEdits, ...inlineEdits.map(({ file }) => file)].map((file) => {
      const source = sources.get(file);
      return {
        kind: 'tests' as const,
        file,
        effect: effectOf(file, source),
        oldTitles: source && comparison.oldTitles(source),
      };
    }),
    ...gate.edits.map(({ file, effect }) => ({ kind: 'gate' as const, file, effect })),
  ]);

  const [oldInline, newInline]: [Entries, Entries] = [[], []];
  for (const { file, oldTestsOnNewCode } of inlineEdits) {
    oldInline.push(...(await rewritten(store, file.change.path, file.change.after, oldTestsOnNewCode)));
  }
  for (const { file, newTestsOnOldCode } of inline) {
    newInline.push(...(await rewritten(store, file.change.oldPath, file.change.before, newTestsOnOldCode)));
  }
  const { suppressions, unsuppressed } = await unsuppress(
    store,
    files.filter(({ path }) => isCode(path) && !allowed(path)),
  );

  const product = others.filter(
    (file) => !MANIFEST.test(file.path) && !isProse(file.path) && layoutChange(file) !== 'layout',
  );
  const bringsTests = inline.length > 0 || tests.some((file) => !file.isDeleted && layoutChange(file) !== 'layout');
  const scaffolding = [...tests, ...gate.forNewTests, ...files.filter(({ path }) => MANIFEST.test(path))];
  const newGateText = newText([...gate.files]);
  return {
    files,
    others,
    analyses: gate.analyses,
    read: {
      edits,
      testChanges: comparison.changes(),
      suppressions,
      allowedText: files.map((file) => (isAllowed(file) ? (file.text?.before ?? '') : '')).join(''),
    },
    roles: await Promise.all(
      gate.analyses.map((analysis, index) =>
        roleOf(settings.verify[index] ?? '', analysis, edits, readerOf(store, tree)),
      ),
    ),
    code: product.filter(isNewCode),
    oldTests: [...testEdits.flatMap(undone), ...oldInline],
    oldTestsUnderNewGate: [
      ...testEdits.filter((file) => !file.isNew || !isNamedIn(newGateText, file)).flatMap(undone),
      ...oldInline,
    ],
    oldGate: gate.edits.flatMap(({ entries }) => entries),
    unsuppressed,
    newTests: bringsTests && product.length > 0 ? [...scaffolding.flatMap(applied), ...newInline] : [],
  };
}
