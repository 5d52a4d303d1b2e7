// Whether time grows faster than the input, and the CLI's own peak memory.
//   node test/bench/scaling.mjs [part of a row's name]
import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import { SUM_BUG, SUM_FIXED, write } from '../support/moves.js';
import { git, makeScratch } from '../support/scratch.js';
import { CHECK, describeMachine, median, sourceFiles, timeRun } from './measure.mjs';

const ROUNDS = 3;
const MOST_MB = 200;
const FIX = write('sum.js', SUM_FIXED).shell;

/** Source-like lines that compress poorly. */
const text = (megabytes) =>
  randomBytes(megabytes * 750_000)
    .toString('base64')
    .replace(/.{79}/g, '$&\n');

/** Edits every source file, and gives each a new test. */
const EDIT_AND_TEST = `for file in src/*/*.js; do
  echo 'export const more = 1; // More.' >> $file
  echo "import { more } from './\${file##*/}'; test('$file', () => { expect(more).toBe(1); });" > \${file%.js}.test.js
done; ${FIX}`;

async function measure({ changed, files = changed ? changed / 2 : 1, adds, verify = adds ? 'true' : CHECK }) {
  const scratch = makeScratch({ ...sourceFiles(files - 1), 'sum.js': SUM_BUG });
  git(scratch.repo, 'gc', '-q');
  if (adds) fs.writeFileSync(`${scratch.dir}/added`, adds());
  const work = changed ? EDIT_AND_TEST : FIX;
  const settings = { 'worker-command': adds ? 'cp "$SCRATCH/added" .' : work, verify };
  const runs = [];
  for (let round = 0; round < ROUNDS; round++) runs.push(await timeRun(scratch, settings, { memory: true }));
  scratch.remove();
  const secondsOf = (key) => Number((median(runs.map((run) => run[key])) / 1000).toFixed(2));
  const peak = Math.round(Math.max(...runs.map(({ peakMb }) => peakMb)));
  return { seconds: secondsOf('ms'), 'own CPU': secondsOf('cpuMs'), 'peak MB': peak };
}

const log = (line, size, first) => `${CHECK}; echo '${first}'; head -c ${size} < <(yes '${line}')`;
const PAIRS = [
  ['2,000 files', { files: 2000 }, '20,000 files', { files: 20_000 }],
  ['400 changed files', { changed: 400 }, '4,000 changed files', { changed: 4000 }],
  ['5 MB text patch', { adds: () => text(5) }, '50 MB text patch', { adds: () => text(50) }],
  ['5 MB binary file', { adds: () => randomBytes(5e6) }, '50 MB binary file', { adds: () => randomBytes(5e7) }],
  ...[
    ['check log', 'compiling module 1234 of the project, please wait for it', 'starting'],
    ['log of passing tests', 'test tests::adds_the_numbers_of_one_more_case ... ok', 'running 20000000 tests'],
  ].map(([name, line, first]) => [
    `100 MB ${name}`,
    { verify: log(line, 1e8, first) },
    `1 GB ${name}`,
    { verify: log(line, 1e9, first) },
  ]),
];

const results = {};
for (const [small, smallInput, large, largeInput] of PAIRS.filter(([name]) => name.includes(process.argv[2] ?? ''))) {
  results[small] = await measure(smallInput);
  results[large] = await measure(largeInput);
  const growthOf = (key) => Number((results[large][key] / results[small][key]).toFixed(1));
  Object.assign(results[large], { growth: growthOf('seconds'), 'CPU growth': growthOf('own CPU') });
}
console.log(describeMachine());
console.table(results);
const isWithinLimits = (row) => row['peak MB'] < MOST_MB && !(row.growth > 10) && !(row['CPU growth'] > 12);
process.exitCode = Object.values(results).every(isWithinLimits) ? 0 : 1;
