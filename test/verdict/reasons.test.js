import fs from 'node:fs';
import { expect, test } from 'vitest';
import { REASONS, shortened } from '../../src/verdict/reasons.ts';

test('every reason has a row in the manual, under the outcome that it forces', () => {
  const sections = fs.readFileSync(new URL('../../docs/verdicts.md', import.meta.url), 'utf8').split('\n### ');
  const rowsOf = (weight) =>
    sections.find((text) => text.startsWith(weight === 'note' ? 'Reasons that' : `\`${weight}\``));
  const absent = Object.entries(REASONS).filter(
    ([code, { weight }]) => !new RegExp(`^\\|[^|]*\`${code}\``, 'm').test(rowsOf(weight)),
  );
  expect(absent).toEqual([]);
});

test('long text is cut between words', () => {
  expect(shortened('alpha beta gamma', 14)).toBe('alpha beta…');
  expect(shortened('alpha beta', 10)).toBe('alpha beta');
  expect(shortened('a'.repeat(20), 10)).toBe(`${'a'.repeat(9)}…`);
});
