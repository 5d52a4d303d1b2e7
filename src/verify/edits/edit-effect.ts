import type { RunContext } from '../../commands/context.ts';
import { languageOf } from '../../syntax/languages.ts';
import type { TestCode } from '../../syntax/tests.ts';
import type { Edit } from '../../verdict/measurements.ts';
import { isCode, isTestFile } from '../../verdict/test-files.ts';
import { DIFF } from '../../workspace/changes.ts';
import type { ChangedFile } from './changed-files.ts';
import { isNamedLikeExemptions } from './side-files.ts';
import { blank, linesOf, replaced, without } from './source-text.ts';
import { codeOfTest } from './test-changes.ts';

const MOST_EDITS_SHOWN = 20;
const LONGEST_DIFF = 6000;
/** Languages that we have no grammar for, and in which layout has no meaning. */
const FREE_FORM = /\.(?:json|kt|scala|groovy|cs|php|swift|dart|c|cc|cpp|cxx|h|hpp)$/;
const IMPORT =
  /^(?:import (?!")|from .+ import |us(?:e|ing) |package |"use strict"|(?:const|let|var) [^=]+ = require \( "[^"]*" \)(?: \. \w+)*$)/;
/** Code that can reach beyond its own test. */
const SIDE_EFFECT =
  /[\w\])] \. \w+ = |\] = |mock|patch|stub|spy|setattr|exit|global|environ|setenv|\bonly\b|skip|xfail|TestMain|\binit \(|\bdefine_|_eval\b/i;

/** Without white space, except in strings. */
const squeezed = (text: string): string => text.replace(/("(?:\\.|[^"\\\n]){0,2000}")|\s+/g, '$1');

/** Whether only layout or comments differ. `indentation` is layout in a language where layout may have meaning. */
export function layoutChange(file: ChangedFile): Edit['effect'] | null {
  const { path, oldPath, text, source, isNew, isDeleted, change } = file;
  if (!text || isNew || isDeleted || path !== oldPath || change.before.mode !== change.after.mode) return null;
  if (source ? source.before.code !== source.after.code : squeezed(text.before) !== squeezed(text.after)) return null;
  if (FREE_FORM.test(path)) return 'layout';
  if (!source) return 'indentation';
  const shapeOf = (side: 'before' | 'after') =>
    languageOf(path)
      ? source[side].outline
      : linesOf(replaced(text[side], source[side].comments.map(blank))).join('\n');
  return shapeOf('before') === shapeOf('after') ? 'layout' : 'indentation';
}

const tokensOf = (statements: string[]): string[] => statements.flatMap((code) => code.split(' '));

/** The names that Python's imports bind. */
const boundBy = (imports: string[]): string[] => tokensOf(imports.map((code) => code.replace(/.*\bimport /, '')));

/** The old tests are as they were, and the file gains only whole tests that keep to themselves, and their imports. */
function onlyGainsTests(path: string, before: TestCode, after: TestCode): boolean {
  const gained = without(after.tests, before.tests, codeOfTest);
  const [imports, lost] = [without(after.rest, before.rest), without(before.rest, after.rest)];
  // A second test of one name may replace the first. In Python, so does a second import.
  const oldTitles = new Set(before.tests.map(({ title }) => title));
  const used = new Set(path.endsWith('.py') ? ['*', ...before.tests.flatMap(({ words }) => words)] : []);
  return (
    gained.length > 0 &&
    gained.length + before.tests.length === after.tests.length &&
    gained.every(({ title, head, body }) => !oldTitles.has(title) && !SIDE_EFFECT.test(`${head} ${body}`)) &&
    [...imports, ...lost].every((code) => IMPORT.test(code)) &&
    without(tokensOf(lost), tokensOf(imports)).every((token) => !/\w/.test(token)) &&
    !without(boundBy(imports), boundBy(lost)).some((name) => used.has(name))
  );
}

/** The file's old tests come first, so they have run by the time that a new one can do anything. */
export function appendsTests({ source }: ChangedFile): boolean {
  if (!source || source.after.errorLine !== null) return false;
  return source.before.tests.every(({ title }, index) => source.after.tests[index]?.title === title);
}

/** How far a change could alter what a check does. */
export function effectOf(file: ChangedFile): Edit['effect'] {
  const { path, oldPath, text, source, isNew, isDeleted, change } = file;
  if (isDeleted || path !== oldPath) return 'change';
  if (source && onlyGainsTests(path, source.before, source.after)) return 'new-tests';
  if (!isNew) return layoutChange(file) ?? (change.deletions === 0 ? 'addition' : 'change');
  if (!isCode(path) && isNamedLikeExemptions(path)) return 'addition';
  if (!isCode(path) || text?.after.trim() === '') return 'new-file';
  return source && isTestFile(path) && !SIDE_EFFECT.test(source.after.code) ? 'new-file' : 'addition';
}

/** Adds the hunks to each edit. A long list has them only for those that are most likely to be shown. */
export async function describeEdits(
  { store, base, redactor }: RunContext,
  tree: string,
  found: (Omit<Edit, 'path' | 'diff'> & { file: ChangedFile })[],
): Promise<Edit[]> {
  const rank = ({ kind, effect }: (typeof found)[number]) => Number(kind === 'gate') + Number(effect === 'change') * 2;
  const shown = new Set(found.toSorted((a, b) => rank(b) - rank(a)).slice(0, MOST_EDITS_SHOWN));
  const edits: Edit[] = [];
  for (const edit of found) {
    const { file, ...known } = edit;
    const paths = [file.oldPath, file.path].map((path) => `:(literal)${path}`);
    const whole = shown.has(edit) ? await store.text([...DIFF, '-p', '-M', base, tree, '--', ...paths]) : '';
    const diff = whole.length > LONGEST_DIFF ? `${redactor.text(whole).slice(0, LONGEST_DIFF)}\n…` : whole;
    edits.push({ ...known, path: file.path, diff });
  }
  return edits;
}
