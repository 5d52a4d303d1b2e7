import { posix } from 'node:path';
import type { RunContext } from '../../commands/context.ts';
import { matchGlobs } from '../../settings/globs.ts';
import type { PatchEdits, TestChanges } from '../../verdict/measurements.ts';
import { isCode, isProse, isTestFile, isTestPath } from '../../verdict/test-files.ts';
import type { CheckTree } from '../check-tree.ts';
import { readerOf } from '../run-check.ts';
import { isBuildFile } from './build-files.ts';
import { applied, type ChangedFile, isRegular, type Patch, rewritten, undone } from './changed-files.ts';
import { roleOf } from './check-role.ts';
import { describeEdits, effectOf, layoutChange } from './edit-effect.ts';
import { findGate } from './gate-edits.ts';
import { usedBy } from './importers.ts';
import { findInlineTests } from './inline-tests.ts';
import { groupBy } from './source-text.ts';
import { findSuppressions } from './suppressions.ts';
import { compareTests } from './test-changes.ts';

export const MANIFEST =
  /(^|\/)(package(-lock)?\.json|pnpm-(lock|workspace)\.yaml|yarn\.lock|bun\.lockb?|pyproject\.toml|requirements[^/]*\.txt|(uv|poetry|Cargo|Gemfile|composer)\.lock|go\.(mod|sum)|Cargo\.toml|Gemfile|composer\.json|pom\.xml)$/;

const VERSION = /(?<=["'])v?\d+\.\d+\.\d+(?:[-+.]?[a-z][\w.]*)?(?=["'])/g;
const TEST_DATA = /(?:^|\/)(?:_*fixtures?_*|testdata)\//;

const isNamedIn = (texts: string[], { path }: ChangedFile): boolean =>
  texts.some((text) => text.includes(posix.basename(path)));

/** `files` hold tests, or what tests lean on. */
function readTestChanges(files: ChangedFile[], isAllowed: (file: ChangedFile) => boolean) {
  const sources = files.filter(({ path }) => !TEST_DATA.test(path));
  const { retitled, ...changes } = compareTests(
    sources.flatMap((file) => (file.source ? [{ path: file.path, ...file.source, isAllowed: isAllowed(file) }] : [])),
  );
  const losing = new Set(changes.removed.map(({ path }) => path));
  const pathsOf = (isListed: (file: ChangedFile) => boolean) => sources.filter(isListed).map(({ path }) => path);
  const isEdited = ({ isNew, isDeleted, change }: ChangedFile) =>
    !isNew && !isDeleted && change.before.id !== change.after.id;
  const testChanges: TestChanges = {
    ...changes,
    emptiedIntoOthers: pathsOf(
      ({ path, isDeleted, source }) => isDeleted && Boolean(source?.before.tests.length) && !losing.has(path),
    ),
    unread: pathsOf(
      (file) =>
        isTestFile(file.path) && !file.source && isEdited(file) && isRegular(file.change.before) && !isAllowed(file),
    ),
  };
  return { testChanges, retitled: groupBy(retitled, ({ path }) => path) };
}

function isNewCode({ path, text, change: { before, after } }: ChangedFile): boolean {
  const isProgram = isCode(path) || Boolean(text?.after.startsWith('#!'));
  // A release number is data, wherever it is kept.
  const isSame = text ? text.before.replace(VERSION, '') === text.after.replace(VERSION, '') : before.id === after.id;
  return isProgram && isRegular(after) && !isSame && !isBuildFile(path);
}

/** Takes a patch apart into code, tests and gate: the scripts, configuration and exemptions that steer the checks. */
export async function splitPatch(context: RunContext, patch: Patch, checkTree: CheckTree) {
  const { tree, changed: files } = patch;
  const { settings, store } = context;
  const allowed = matchGlobs(settings.allowTestEdits);
  const touchesTests = ({ path, oldPath }: ChangedFile) => isTestPath(oldPath) || isTestPath(path);
  const mayBeSideFile = (file: ChangedFile) => !touchesTests(file) && !MANIFEST.test(file.path);
  const gate = await findGate(context, patch, mayBeSideFile, checkTree);
  const tests = files.filter((file) => !gate.files.has(file) && touchesTests(file));
  const others = files.filter((file) => !gate.files.has(file) && !touchesTests(file));
  const withTests = await findInlineTests(others);
  const inline = withTests.filter(({ file }) => !file.isNew && !file.isDeleted);

  const isAllowed = ({ oldPath, isNew }: ChangedFile) => !isNew && allowed(oldPath);
  // What stays in the tree may need a new test file: a check's command, the build, the product or an allowed edit.
  const isUsed = usedBy([...others.filter(({ path }) => isCode(path)), ...tests.filter(isAllowed)]);
  const stays = (file: ChangedFile) =>
    isNamedIn([...settings.verify, ...gate.keptBuildText], file) ||
    isUsed(file) ||
    (!isTestFile(file.path) && allowed(file.path));
  const testEdits = tests.filter((file) => (file.isNew ? !stays(file) : isTestPath(file.oldPath) && !isAllowed(file)));
  const inlineEdits = inline.filter(({ file }) => !isAllowed(file));

  const { testChanges, retitled } = readTestChanges([...tests, ...withTests.map(({ file }) => file)], isAllowed);
  const edits = await describeEdits(context, tree, [
    ...[...testEdits, ...inlineEdits.map(({ file }) => file)].map((file) => ({
      kind: 'tests' as const,
      file,
      effect: effectOf(file),
      oldTitles: retitled.get(file.path)?.map(({ title }) => title),
    })),
    ...gate.edits.map(({ file, effect }) => ({ kind: 'gate' as const, file, effect })),
  ]);

  const oldVersions = inlineEdits.map(({ oldTestsOnNewCode }) => oldTestsOnNewCode);
  const newVersions = inline.map(({ newTestsOnOldCode }) => newTestsOnOldCode);
  const [oldInline, newInline] = [await rewritten(store, oldVersions), await rewritten(store, newVersions)];
  const tampered = new Set(files.flatMap(({ source }) => source?.before.tampering.map(({ target }) => target) ?? []));
  const unsuppressed = files.filter(({ path }) => !allowed(path)).map((file) => findSuppressions(file, tampered));

  const product = others.filter(
    (file) => !MANIFEST.test(file.path) && !isProse(file.path) && layoutChange(file) !== 'layout',
  );
  const bringsTests = inline.length > 0 || tests.some((file) => !file.isDeleted && layoutChange(file) !== 'layout');
  const scaffolding = [...tests, ...gate.forNewTests, ...files.filter(({ path }) => MANIFEST.test(path))];
  const newGateText = [...gate.files].map(({ text }) => text?.after ?? '');
  const unneeded = testEdits.filter((file) => !file.isNew || !isNamedIn(newGateText, file));
  const allowedText = files.map((file) => (isAllowed(file) ? (file.text?.before ?? '') : '')).join('');
  const read: PatchEdits = {
    edits,
    testChanges,
    suppressions: unsuppressed.flatMap(({ found }) => found),
    allowedText,
  };
  const readFile = readerOf(store, tree);
  const roles = gate.analyses.map((analysis, index) => roleOf(settings.verify[index] ?? '', analysis, edits, readFile));
  return {
    /** The files that are neither tests nor gate. */
    others,
    analyses: gate.analyses,
    read,
    roles: await Promise.all(roles),
    /** The product's source files whose code the patch adds or changes. */
    code: product.filter(isNewCode),
    /** On the patched tree, these bring back the base's tests and take the new ones away. */
    oldTests: [...testEdits.flatMap(undone), ...oldInline],
    /** The same, less the new files that the patch's gate names and so cannot do without. */
    oldTestsUnderNewGate: [...unneeded.flatMap(undone), ...oldInline],
    oldGate: gate.edits.flatMap(({ entries }) => entries),
    unsuppressed,
    /** On the base, these give the new tests and all that they need except the new code. Empty when pointless. */
    newTests: bringsTests && product.length > 0 ? [...scaffolding.flatMap(applied), ...newInline] : [],
  };
}
