import type { RunContext } from '../../commands/context.ts';
import type { Edit } from '../../verdict/measurements.ts';
import { isCode, isTestFile } from '../../verdict/test-files.ts';
import { DIFF } from '../../workspace/changes.ts';
import type { ChangedFile } from './changed-files.ts';
import { isNamedLikeExemptions } from './side-files.ts';
import { ignoresLayout, linesOf, withoutComments, withoutLayout } from './source-text.ts';
import { hasSideEffects, onlyGainsTests, type TestFile } from './test-changes.ts';

const MOST_EDITS_SHOWN = 20;
const LONGEST_DIFF = 6000;

/** Whether only layout or comments differ. `indentation` is layout in a language where layout has meaning. */
export function layoutChange({ path, oldPath, text, isNew, isDeleted, change }: ChangedFile): Edit['effect'] | null {
  if (!text || isNew || isDeleted || path !== oldPath || change.before.mode !== change.after.mode) return null;
  const [before, after] = [withoutComments(path, text.before), withoutComments(path, text.after)];
  if (linesOf(before).join('\n') === linesOf(after).join('\n') && isCode(path)) return 'layout';
  if (withoutLayout(before) !== withoutLayout(after)) return null;
  return ignoresLayout(path) ? 'layout' : 'indentation';
}

/** How far a change could alter what a check does. */
export function effectOf(file: ChangedFile, tests?: TestFile): Edit['effect'] {
  const { path, oldPath, text, isNew, isDeleted, change } = file;
  if (isDeleted || path !== oldPath) return 'change';
  if (text && tests && onlyGainsTests(tests)) return 'new-tests';
  if (!isNew) return layoutChange(file) ?? (change.deletions === 0 ? 'addition' : 'change');
  if (!isCode(path) && isNamedLikeExemptions(path)) return 'addition';
  if (!isCode(path) || text?.after.trim() === '') return 'new-file';
  return text && isTestFile(path) && !hasSideEffects(path, text.after) ? 'new-file' : 'addition';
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
