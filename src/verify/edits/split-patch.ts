import { posix } from 'node:path';
import type { RunContext } from '../../commands/context.ts';
import { matchGlobs } from '../../settings/globs.ts';
import type { Measurements } from '../../verdict/measurements.ts';
import { isCode, isProse, isTestFile, isTestSupport } from '../../verdict/test-files.ts';
import type { Change } from '../../workspace/changes.ts';
import { readerOf } from '../run-check.ts';
import { isBuildFile } from './build-files.ts';
import {
  applied,
  type ChangedFile,
  type Entries,
  isRegular,
  readChangedFiles,
  rewritten,
  undone,
} from './changed-files.ts';
import { type CheckRole, roleOf } from './check-role.ts';
import { describeEdits, effectOf, layoutChange } from './edit-effect.ts';
import { findGate } from './gate-edits.ts';
import { findInlineTests } from './inline-tests.ts';
import { findSuppressions } from './suppressions.ts';
import { TestComparison, type TestFile } from './test-changes.ts';
import { readTests } from './test-source.ts';

/** A patch taken apart into code, tests and gate: the scripts, configuration and exemptions that steer the checks. */
export interface SplitPatch {
  read: Pick<Measurements, 'edits' | 'testChanges' | 'suppressions' | 'allowedText'>;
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

const MANIFEST =
  /(^|\/)(package(-lock)?\.json|pnpm-(lock|workspace)\.yaml|yarn\.lock|bun\.lockb?|pyproject\.toml|requirements[^/]*\.txt|(uv|poetry|Cargo|Gemfile|composer)\.lock|go\.(mod|sum)|Cargo\.toml|Gemfile|composer\.json|pom\.xml)$/;

const isTestPath = (path: string): boolean => isTestFile(path) || isTestSupport(path);

/** Whether one of the texts names the file, or imports it by its folder and name. */
function isNamedIn(texts: string[], { path }: ChangedFile): boolean {
  const { dir, base, name } = posix.parse(path);
  const spellings = [...(base === '__init__.py' ? [] : [base]), `${posix.basename(dir) || '.'}/${name}`];
  return texts.some((text) => spellings.some((spelling) => text.includes(spelling)));
}

export async function splitPatch(context: RunContext, tree: string, changes: Change[]): Promise<SplitPatch> {
  const { settings, store } = context;
  const allowed = matchGlobs(settings.allowTestEdits);
  const files = await readChangedFiles(store, changes);
  const touchesTests = ({ path, oldPath }: ChangedFile) => isTestPath(oldPath) || isTestPath(path);
  const gate = await findGate(context, tree, files, (file) => !touchesTests(file) && !MANIFEST.test(file.path));
  const tests = files.filter((file) => !gate.files.has(file) && touchesTests(file));
  const others = files.filter((file) => !gate.files.has(file) && !touchesTests(file));
  const inline = others.flatMap((file) => findInlineTests(file) ?? []);

  const newText = (list: ChangedFile[]) => list.map(({ text }) => text?.after ?? '');
  const isAllowed = ({ oldPath, isNew }: ChangedFile) => !isNew && allowed(oldPath);
  // What stays in the tree may need a new test file: a check's command, the build, the product or an allowed edit.
  const staying = [
    ...settings.verify,
    ...gate.keptBuildText,
    ...newText([...others.filter(({ path }) => isCode(path)), ...tests.filter(isAllowed)]),
  ];
  const testEdits = tests.filter((file) =>
    file.isNew
      ? !isNamedIn(staying, file) && (isTestFile(file.path) || !allowed(file.path))
      : isTestPath(file.oldPath) && !isAllowed(file),
  );
  const inlineEdits = inline.filter(({ file }) => !isAllowed(file));

  const sources = new Map<ChangedFile, TestFile>();
  for (const file of [...tests.filter(({ path }) => isCode(path)), ...inline.map(({ file }) => file)]) {
    const { path, text, isDeleted } = file;
    if (!text || (!isTestFile(path) && /(?:^|\/)(?:_*fixtures?_*|testdata)\//.test(path))) continue;
    const [before, after] = [readTests(path, text.before), readTests(path, text.after)];
    sources.set(file, { path, before, after, isDeleted, isAllowed: isAllowed(file) });
  }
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

  const [oldInline, newInline, unsuppressed]: [Entries, Entries, Entries] = [[], [], []];
  for (const { file, oldTestsOnNewCode } of inlineEdits) {
    oldInline.push(...(await rewritten(store, file.change.path, file.change.after, oldTestsOnNewCode)));
  }
  for (const { file, newTestsOnOldCode } of inline) {
    newInline.push(...(await rewritten(store, file.change.oldPath, file.change.before, newTestsOnOldCode)));
  }
  const suppressions: Measurements['suppressions'] = [];
  for (const file of files.filter(({ path }) => isCode(path) && !allowed(path))) {
    const { found, content } = findSuppressions(file);
    suppressions.push(...found.slice(0, 100));
    if (found.length > 0) unsuppressed.push(...(await rewritten(store, file.change.path, file.change.after, content)));
  }

  const product = others.filter(
    (file) => !MANIFEST.test(file.path) && !isProse(file.path) && layoutChange(file) !== 'layout',
  );
  const bringsTests = inline.length > 0 || tests.some((file) => !file.isDeleted && layoutChange(file) !== 'layout');
  const scaffolding = [...tests, ...gate.forNewTests, ...files.filter(({ path }) => MANIFEST.test(path))];
  const newGateText = newText([...gate.files]);
  const isProgram = ({ path, text, change }: ChangedFile) =>
    isRegular(change.after) && !isBuildFile(path) && (isCode(path) || text?.after.startsWith('#!'));
  return {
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
    code: product.filter((file) => isProgram(file) && (file.isNew || file.change.additions !== 0)),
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
