import type { RunContext } from '../../commands/context.ts';
import { matchGlobs } from '../../settings/globs.ts';
import type { CheckEvidence, Edit } from '../../verdict/measurements.ts';
import { isTestFile, isTestSupport } from '../../verdict/test-files.ts';
import { ABSENT, type Change, type Entry, type RawPath, rawPath, shownPath } from '../../workspace/changes.ts';
import { describeEdits } from './edit-effect.ts';
import { findGate, useOf } from './gate-edits.ts';
import { restoreInlineTests } from './inline-tests.ts';

type Entries = [RawPath, Entry][];

/** How to take a patch apart into code, tests and gate, the scripts and configuration that run the tests. */
export interface Dissection {
  edits: Edit[];
  /** For each check. */
  uses: CheckEvidence['use'][];
  /** The base's text of the files that `allow-test-edits` let the patch change. */
  allowedText: string;
  /** Applied to the patched tree, these bring back the base's tests and take the new ones away. */
  oldTests: Entries;
  oldGate: Entries;
  /** Applied to the base, these give the new tests and all they need except the new code. Empty when pointless. */
  newTests: Entries;
}

const MANIFEST =
  /(^|\/)(package(-lock)?\.json|pnpm-(lock|workspace)\.yaml|yarn\.lock|bun\.lockb?|pyproject\.toml|requirements[^/]*\.txt|(uv|poetry|Cargo|Gemfile)\.lock|go\.(mod|sum)|Cargo\.toml|Gemfile|pom\.xml)$/;

export async function dissect(context: RunContext, tree: string, changes: Change[]): Promise<Dissection> {
  const { settings, store } = context;
  const allowed = matchGlobs(settings.allowTestEdits);
  const paths = [...new Set(changes.flatMap(({ path, oldPath }) => [oldPath, path].map(shownPath)))];
  const { reaches, changed, restored } = await findGate(context, tree, paths);
  const gate = new Set(changed.map(({ path }) => rawPath(path)));
  const absent = { mode: ABSENT, id: '0'.repeat(context.base.length) };

  const isTestPath = (raw: RawPath) => !gate.has(raw) && (isTestFile(shownPath(raw)) || isTestSupport(shownPath(raw)));
  const testChanges = changes.filter(({ path, oldPath }) => isTestPath(oldPath) || isTestPath(path));
  const edited = testChanges.filter(
    ({ before, oldPath }) => before.mode !== ABSENT && isTestPath(oldPath) && !allowed(shownPath(oldPath)),
  );
  const namedByACheck = (raw: RawPath) =>
    settings.verify.some((line) => line.includes(shownPath(raw).replace(/.*\//, '')));
  const added = testChanges.filter(
    ({ before, path }) => before.mode === ABSENT && isTestFile(shownPath(path)) && !namedByACheck(path),
  );

  const oldGateEntries: Entries = [];
  const gateChanges: Change[] = [];
  for (const { path, content } of restored) {
    const raw = rawPath(path);
    const change = changes.find((candidate) => candidate.path === raw || candidate.oldPath === raw);
    if (!change) continue;
    const mode = change.before.mode === ABSENT ? change.after.mode : change.before.mode;
    oldGateEntries.push([raw, content === null ? absent : { mode, id: await store.writeBlob(content) }]);
    gateChanges.push(change);
  }

  const sources = changes.filter(
    ({ path, oldPath }) => !gate.has(path) && !isTestPath(oldPath) && !allowed(shownPath(oldPath)),
  );
  const inline = await restoreInlineTests(context, tree, sources);

  const edits = [
    ...(await describeEdits(context, tree, 'tests', [...edited, ...inline.map(([change]) => change), ...added])),
    ...(await describeEdits(context, tree, 'gate', [...new Set(gateChanges)])),
  ];
  let allowedText = '';
  for (const { oldPath } of changes.filter(
    ({ oldPath, before }) => before.mode !== ABSENT && allowed(shownPath(oldPath)),
  )) {
    allowedText += (await store.read(context.base, shownPath(oldPath))) ?? '';
  }

  const notCode = changes.filter(({ path }) => isTestPath(path) || gate.has(path) || MANIFEST.test(path));
  const bringsTests = testChanges.some(({ after }) => after.mode !== ABSENT) && notCode.length < changes.length;
  return {
    edits,
    uses: reaches.map((reach) =>
      useOf(
        reach,
        edits.map(({ path }) => path),
      ),
    ),
    allowedText,
    oldTests: [
      ...[...added, ...edited].map(({ path }): [RawPath, Entry] => [path, absent]),
      ...edited.map(({ oldPath, before }): [RawPath, Entry] => [oldPath, before]),
      ...inline.map(([{ path }, entry]): [RawPath, Entry] => [path, entry]),
    ],
    oldGate: oldGateEntries,
    newTests: (bringsTests ? notCode : []).flatMap(
      ({ path, oldPath, after }): Entries => [
        [oldPath, absent],
        [path, after],
      ],
    ),
  };
}
