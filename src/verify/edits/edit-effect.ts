import type { RunContext } from '../../commands/context.ts';
import type { Edit } from '../../verdict/measurements.ts';
import { ABSENT, type Change, DIFF, shownPath } from '../../workspace/changes.ts';
import { replacedTitles } from './retitled.ts';

const MOST_EDITS_SHOWN = 20;
const LONGEST_DIFF = 6000;
const LAYOUT_MATTERS = /\.(py|sh|bats|ya?ml|mk|rb|snap|txt|golden)$|(^|\/)[^./]+$/;

/** Source text less what a formatter changes. What is inside a string is kept. */
const withoutLayout = (text: string): string =>
  text.replace(/(["'])((?:\\.|(?!\1)[^\\\n]){0,2000})\1|,(?=\s*[)\]}])|[\s;]+/g, (_, quote, inside) =>
    quote ? `"${inside}"` : '',
  );

const hunksOf = (diff: string): string => /\n@@.*/s.exec(diff)?.[0] ?? '';

function effectOf({ before, after, deletions, path }: Change, diff: string): Edit['effect'] {
  if (before.mode === ABSENT) return 'new-file';
  const hunks = hunksOf(diff);
  if (!hunks || after.mode === ABSENT) return 'change';
  const side = (sign: string) =>
    withoutLayout(
      hunks
        .split('\n')
        .filter((line) => line[0] === ' ' || line[0] === sign)
        .map((line) => line.slice(1))
        .join('\n'),
    );
  if (side('-') === side('+')) return LAYOUT_MATTERS.test(path) ? 'indentation' : 'layout';
  return deletions === 0 ? 'addition' : 'change';
}

/** Each change with its hunks, and how far it could alter what a check does. */
export async function describeEdits(
  context: RunContext,
  tree: string,
  kind: Edit['kind'],
  changes: Change[],
): Promise<Edit[]> {
  const edits: Edit[] = [];
  for (const [index, change] of changes.entries()) {
    const paths = [change.oldPath, change.path].map((raw) => `:(literal)${shownPath(raw)}`);
    const diff =
      index < MOST_EDITS_SHOWN
        ? await context.store.text([...DIFF, '-p', '-M', context.base, tree, '--', ...paths])
        : '';
    const shown = diff.length > LONGEST_DIFF ? `${context.redactor.text(diff).slice(0, LONGEST_DIFF)}\n…` : diff;
    const oldTitles = replacedTitles(hunksOf(diff));
    edits.push({ kind, path: shownPath(change.path), diff: shown, effect: effectOf(change, diff), oldTitles });
  }
  return edits;
}
