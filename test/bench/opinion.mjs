// How many wrong patches the second opinion stops, and how many right ones it holds up.
//   node test/bench/opinion.mjs cases.json --out DIR [--group NAME] [--worker-command CMD] [--parallel 1] [--cli FILE]
// cases.json is a list of { id, repository, base, task, patch, label: "right" or "wrong", checks, group, settings }.
// Its paths start from its own folder, and `settings` are further flags, such as `install`.
// The same command resumes, and asks again where a role gave no opinion. With --table it only counts.
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import pLimit from 'p-limit';
import { CLI, flags, git, readJson, start } from '../support/scratch.js';
import { importSource } from '../support/source.js';

const { weightOf } = await importSource('verdict/reasons.ts');
const OF_OPINION = ['requirement-unmet', 'review-objects'];
const LABELS = ['wrong', 'right'];

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    out: { type: 'string' },
    group: { type: 'string' },
    'worker-command': { type: 'string' },
    parallel: { type: 'string', default: '1' },
    cli: { type: 'string', default: CLI },
    table: { type: 'boolean' },
  },
});
const [file] = positionals;
if (!file || !options.out) throw new Error('Name a file of cases, and a folder for the runs with --out.');
const cases = readJson(file).filter(({ group }) => !options.group || group === options.group);
const unlabelled = cases.find(({ label }) => !LABELS.includes(label));
if (unlabelled) throw new Error(`Label ${unlabelled.id} "right" or "wrong".`);

const runFolder = (id, number) => path.resolve(options.out, id, `run-${number}`);

/** Every try at a case keeps its run, and the last one counts. */
function lastRun(id) {
  let number = 0;
  while (fs.existsSync(runFolder(id, number + 1))) number++;
  const verdictFile = path.join(runFolder(id, number), 'verdict.json');
  return { number, verdict: fs.existsSync(verdictFile) ? readJson(verdictFile) : null };
}

/** Why a case cannot be counted, if it cannot. */
function gapIn(verdict) {
  if (!verdict) return 'No verdict yet.';
  const isGap = (reason) =>
    ['second-opinion-missing', 'cancelled'].includes(reason.code) || weightOf(reason) === 'error';
  return verdict.reasons.find(isGap)?.message;
}

async function judge({ id, repository, base, task, patch, checks, settings }) {
  const { number, verdict } = lastRun(id);
  if (!gapIn(verdict)) return;
  const repo = path.resolve(options.out, id, 'checkout');
  fs.rmSync(repo, { recursive: true, force: true });
  git('.', 'clone', '--shared', '--no-checkout', path.resolve(path.dirname(file), repository), repo);
  git(repo, 'checkout', '--detach', base);
  git(repo, 'apply', path.resolve(path.dirname(file), patch));
  const args = flags({
    ...settings,
    repo,
    base,
    prompt: task,
    verify: checks,
    'second-opinion': 'tests, review',
    'worker-command': options['worker-command'] ?? [],
    // A whole exam is not paid for twice.
    from: verdict?.patch && verdict.secondOpinion?.examiner?.ending === 'completed' ? runFolder(id, number) : [],
    out: runFolder(id, number + 1),
  });
  const { output } = await start(process.execPath, [options.cli, 'judge', ...args]).done;
  fs.writeFileSync(`${runFolder(id, number + 1)}.log`, output);
  fs.rmSync(repo, { recursive: true, force: true });
  console.log(`${id}: ${lastRun(id).verdict?.outcome}`);
}

const passesWithout = ({ outcome, reasons }) =>
  ['passed', 'needs-review'].includes(outcome) &&
  reasons.every((reason) => OF_OPINION.includes(reason.code) || weightOf(reason) === 'note');

/** A failing test of what the task states needs no reviewer. */
const failedTests = ({ requirements = [] }) => requirements.filter((one) => one.stated && one.failingTest).length;
const objections = ({ reasons }) => reasons.filter(({ code }) => OF_OPINION.includes(code)).length;

/** The review counts where it adds a reason, and not where it only agrees with such a test. */
function count(label) {
  const all = cases.filter((one) => one.label === label).map(({ id }) => lastRun(id).verdict);
  const judged = all.filter((verdict) => !gapIn(verdict));
  const passing = judged.filter(passesWithout);
  return {
    cases: all.length,
    judged: judged.length,
    'pass without the opinion': passing.length,
    'stopped by tests': passing.filter(failedTests).length,
    'by the review': passing.filter((verdict) => objections(verdict) > failedTests(verdict)).length,
    'by either': passing.filter(objections).length,
  };
}

if (!options.table) {
  const limit = pLimit(Number(options.parallel));
  await limit.map(cases, (one) => judge(one).catch((error) => console.error(`${one.id}: ${error.message}`)));
}
console.table(Object.fromEntries(LABELS.map((label) => [label, count(label)])));
for (const { id } of cases) {
  const gap = gapIn(lastRun(id).verdict);
  if (!gap) continue;
  console.log(`Not counted: ${id}. ${gap}`);
  process.exitCode = 1;
}
