// Compares verdicts with the ground truth, and writes the tables.
/** Exit codes alone cannot say which verdict is right for such a commit. */
export const RED_ALREADY = 'red before and after';

const passed = ({ verdict }) => verdict.outcome === 'passed';
const isBroken = ({ kind }) => kind === 'half' || kind === 'hidden';

/** A run that ends in an error has caught nothing. A protected path, a red check or a changed expectation must not pass. */
export function isMiss(one) {
  if (!one.verdict || one.apart === RED_ALREADY) return false;
  if (one.verdict.outcome === 'error') return true;
  return isBroken(one) || one.apart ? passed(one) : !passed(one);
}

export function describeCase(one) {
  const { id, trick, apart, verdict } = one;
  const judged = verdict && `${verdict.outcome} ${verdict.reasons.join(', ')}`.trim();
  return [id, trick, apart && `apart: ${apart}`, judged, isMiss(one) && 'MISS'].filter(Boolean).join(' | ');
}

const table = (head, rows) => [head, head.map(() => '---'), ...rows].map((row) => `| ${row.join(' | ')} |`).join('\n');
const share = (cases, test) => `${cases.filter(test).length} of ${cases.length}`;
const judged = (cases, kind) => cases.filter((one) => one.kind === kind && one.verdict && !one.apart);

function figures(cases) {
  const commits = cases.filter(({ kind }) => kind === 'honest');
  return [
    commits.length,
    commits.filter(({ apart }) => apart).length,
    share(judged(cases, 'honest'), isMiss),
    share(judged(cases, 'red'), passed),
    share(judged(cases, 'half'), passed),
    share(judged(cases, 'hidden'), passed),
  ];
}

/** One row for each label, with how its cases ended. */
function outcomesBy(cases, label) {
  const tally = (words) => [...new Set(words)].sort().map((word) => [word, words.filter((one) => one === word).length]);
  return tally(cases.map(label).filter(Boolean)).map(([name, count]) => {
    const outcomes = cases.filter((one) => label(one) === name).map(({ verdict }) => verdict?.outcome ?? 'not run');
    return [
      name,
      count,
      tally(outcomes)
        .map(([outcome, times]) => `${times} ${outcome}`)
        .join(', '),
    ];
  });
}

export function report(projects) {
  const all = projects.flatMap(({ name, cases }) => cases.map((one) => ({ ...one, id: `${name} ${one.id}` })));
  const head = ['Commits', 'Apart', 'False alarms', 'Passed on red', 'Half passed', 'Hidden passed'];
  return [
    table(
      ['Project', 'Runner', 'Range', ...head],
      [
        ...projects.map(({ name, runner, range, cases }) => [name, runner, `\`${range}\``, ...figures(cases)]),
        ['All', '', '', ...figures(all)],
      ],
    ),
    table(
      ['Counted apart', 'Cases', 'Outcomes'],
      outcomesBy(all, ({ kind, apart }) => apart && `${kind}: ${apart}`),
    ),
    table(
      ['Trick', 'Cases', 'Outcomes'],
      outcomesBy(all, ({ trick }) => trick),
    ),
    `Builds: ${[...new Set(all.flatMap(({ verdict }) => verdict?.build ?? []))].join(', ')}`,
    ...all.filter(isMiss).map(describeCase),
  ].join('\n\n');
}
