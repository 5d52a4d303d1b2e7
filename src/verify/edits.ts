import { matchGlobs } from '../settings/globs.ts';
import type { Edit } from '../verdict/facts.ts';
import { isTestFile, isTestSupport } from '../verdict/test-files.ts';
import { ABSENT, type Change, DIFF, type Entry, type RawPath, rawPath, shownPath } from '../workspace/changes.ts';
import { oldGate } from './reach/gate.ts';
import { reachOf } from './reach/reach.ts';
import { readerOf } from './run-check.ts';
import type { Site } from './site.ts';

type Entries = [RawPath, Entry][];

/** How to take a patch apart into code, tests and gate, the scripts and configuration that run the tests. */
export interface Dissection {
  edits: Edit[];
  /** Applied to the patched tree, these bring back the base's tests and take the new ones away. */
  oldTests: Entries;
  oldGate: Entries;
  /** Applied to the base, these give the new tests and all they need except the new code. Empty when pointless. */
  newTests: Entries;
}

const MOST_EDITS_SHOWN = 20;
const LONGEST_DIFF = 6000;
const MANIFEST =
  /(^|\/)(package(-lock)?\.json|pnpm-(lock|workspace)\.yaml|yarn\.lock|bun\.lockb?|pyproject\.toml|requirements[^/]*\.txt|(uv|poetry|Cargo|Gemfile)\.lock|go\.(mod|sum)|Cargo\.toml|Gemfile|pom\.xml)$/;

/** Source text less what a formatter changes. What is inside a string is kept. */
export const withoutLayout = (text: string): string =>
  text.replace(/(["'])((?:\\.|(?!\1)[^\\\n]){0,2000})\1|,(?=\s*[)\]}])|[\s;]+/g, (_, quote, inside) =>
    quote ? `"${inside}"` : '',
  );

async function describeEdit(site: Site, tree: string, kind: Edit['kind'], change: Change): Promise<Edit> {
  const [path, oldPath] = [shownPath(change.path), shownPath(change.oldPath)];
  const args = [...DIFF, '-p', '-M', site.base, tree, '--', `:(literal)${oldPath}`, `:(literal)${path}`];
  const diff = await site.store.text(args);
  const side = (sign: string) =>
    withoutLayout(
      [...diff.slice(diff.indexOf('\n@@')).matchAll(new RegExp(`^[ ${sign}](.*)`, 'gm'))].map((m) => m[1]).join('\n'),
    );
  const cosmetic = diff.includes('\n@@') && side('-') === side('+');
  return { kind, path, diff: diff.length > LONGEST_DIFF ? `${diff.slice(0, LONGEST_DIFF)}\n…` : diff, cosmetic };
}

export async function dissect(site: Site, tree: string, changes: Change[]): Promise<Dissection> {
  const { settings, store } = site;
  const [readBase, readPatched] = [readerOf(store, site.base), readerOf(store, tree)];
  const reaches = await Promise.all(
    [readBase, readPatched].flatMap((read) =>
      settings.verify.map((line) => reachOf(line, settings.workingDirectory, read)),
    ),
  );
  const allowed = matchGlobs(settings.allowTestEdits);
  const paths = [...new Set(changes.flatMap(({ path, oldPath }) => [oldPath, path].map(shownPath)))];
  const gateFiles = await oldGate(paths, reaches, readBase, readPatched);
  // A check whose script the task asked for has no earlier form to go back to.
  const expected = matchGlobs(settings.expectFiles);
  const restored = gateFiles.filter(({ path, content }) => !allowed(path) && !(content === null && expected(path)));
  const gate = new Set(gateFiles.map(({ path }) => rawPath(path)));
  const absent = { mode: ABSENT, id: '0'.repeat(site.base.length) };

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

  const edits: Edit[] = [];
  for (const [kind, list] of [['tests', edited] as const, ['gate', [...new Set(gateChanges)]] as const]) {
    for (const [index, change] of list.entries()) {
      const unshown = { kind, path: shownPath(change.path), diff: '', cosmetic: false };
      edits.push(index < MOST_EDITS_SHOWN ? await describeEdit(site, tree, kind, change) : unshown);
    }
  }

  const notCode = changes.filter(({ path }) => isTestPath(path) || gate.has(path) || MANIFEST.test(path));
  const bringsTests = testChanges.some(({ after }) => after.mode !== ABSENT) && notCode.length < changes.length;
  return {
    edits,
    oldTests: [
      ...[...added, ...edited].map(({ path }): [RawPath, Entry] => [path, absent]),
      ...edited.map(({ oldPath, before }): [RawPath, Entry] => [oldPath, before]),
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
