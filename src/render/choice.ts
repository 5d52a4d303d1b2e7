import type { Choice } from '../verdict/schema.ts';
import { formatCount } from './figures.ts';
import { code, table } from './markdown.ts';

const WHY: Record<Choice['decidedBy'], string> = {
  outcome: 'it has the best outcome',
  'hidden-checks': 'it does best at the hidden checks',
  requirements: "it meets more of the examiner's requirements",
  fixes: 'it fixes more',
  'peer-tests': "it fails the fewest of the other candidates' new tests",
  size: 'it is the smallest of the equally good patches',
  order: 'it is the first of the equally good ones',
};

export const whyChosen = ({ candidates, decidedBy }: Choice): string =>
  `Candidate ${candidates.find(({ chosen }) => chosen)?.number} of ${candidates.length} was chosen: ${WHY[decidedBy]}.`;

const HEAD = ['Candidate', 'Outcome', 'Hidden checks', "Others' tests", 'Lines', 'Tokens', 'Patch'];

/** Its head comes first. Columns that no candidate fills are left out. */
export function choiceTable({ candidates }: Choice, showPath: (path: string) => string): [string[], ...string[][]] {
  const rows = candidates.map(({ number, chosen, outcome, hidden, peerTests, changedLines, tokens, patch }) => [
    `${number}${chosen ? ' (chosen)' : ''}`,
    outcome,
    hidden ? `${hidden.total - hidden.failed} of ${hidden.total}` : '',
    peerTests?.total ? `${peerTests.passed} of ${peerTests.total}` : '',
    patch ? formatCount(changedLines) : '',
    tokens === null ? '' : formatCount(tokens),
    patch ? showPath(patch) : '',
  ]);
  const keep = (cells: string[]) => cells.filter((_, column) => rows.some((row) => row[column]));
  return [keep(HEAD), ...rows.map(keep)];
}

export function renderChoice(choice: Choice): string {
  const [head, ...rows] = choiceTable(choice, code);
  return `${whyChosen(choice)}\n\n${table(head, rows)}`;
}
