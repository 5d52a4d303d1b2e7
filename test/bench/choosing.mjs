// What choosing costs when the model is slow: four candidates against one, and a run with an examiner against one
// without. Also the rounds that find one clash.
//   node test/bench/choosing.mjs [rounds=3] [seconds for each of the model's answers=15]
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { BUGGY, DONE, GREEN, nodeTest, SUM_FIXED, write } from '../support/moves.js';
import { CLI, flags, makeScratch, readJson, start } from '../support/scratch.js';
import { roleOf, startScriptedModel } from '../support/scripted-model.js';
import { describeMachine, median, timeRun } from './measure.mjs';

const [rounds = 3, seconds = 15] = process.argv.slice(2).map(Number);
const MOST_RATIO = 1.5;
const MOST_EXAM_RATIO = 1.2;
const MOST_ROUNDS = 8;

const hasEdited = ({ body }) => body.input.some(({ type }) => type === 'custom_tool_call_output');
const addsTest = (file, n) => write(file, nodeTest(`adds ${n}`, `assert.equal(require('./sum')(${n}, 1), ${n + 1});`));

/** How much longer a run takes with `more` settings. Each turn of the model is one `edit` and one `report`. */
async function timeAgainstPlain(name, more, { edit, report = () => DONE, check = () => {} }) {
  const scratch = makeScratch(BUGGY);
  const model = await startScriptedModel((request) => ({
    ...(hasEdited(request) ? report : edit)(roleOf(request)),
    thinkMs: seconds * 1000,
  }));
  const settings = { verify: 'node --test', 'responses-api-endpoint': model.endpoint };
  const [plain, longer] = [[], []];
  for (let round = 0; round < rounds; round++) {
    plain.push((await timeRun(scratch, settings)).ms / 1000);
    const { ms, verdict } = await timeRun(scratch, { ...settings, ...more });
    check(verdict);
    longer.push(ms / 1000);
  }
  await model.close();
  scratch.remove();
  const [without, withMore] = [median(plain), median(longer)];
  const ratio = withMore / without;
  console.log(`A plain run ${without.toFixed(1)} s, with ${name} ${withMore.toFixed(1)} s, ratio ${ratio.toFixed(2)}`);
  return ratio;
}

/** Every worker adds a test of its own, so that no patches are equal and each is tried on the others' tests. */
function timeCandidates() {
  let edits = 0;
  const fixWithTest = (n) => ({
    shell: [write('sum.js', SUM_FIXED).shell, addsTest(`own${n}.test.js`, n).shell].join('; '),
  });
  return timeAgainstPlain('four candidates', { candidates: 4 }, { edit: () => fixWithTest(++edits) });
}

/** The examiner takes as long as the worker. */
function timeExaminer() {
  const exam = { requirements: [{ text: 'sum adds', stated: true, command: 'node --test exam.test.js' }] };
  return timeAgainstPlain(
    'an examiner',
    { 'second-opinion': 'tests' },
    {
      edit: (role) => (role === 'examiner' ? addsTest('exam.test.js', 5) : write('sum.js', SUM_FIXED)),
      report: (role) => (role === 'examiner' ? { message: exam } : DONE),
      check: ({ requirements }) => assert.equal(requirements?.[0].status, 'shown'),
    },
  );
}

/** One task renames a module and another starts to use it. The other 18 add a note each. */
async function countRounds() {
  const scratch = makeScratch({ ...GREEN, 'two.js': 'module.exports = 2;\n' });
  const clashing = {
    5: 'mv two.js pair.js',
    16: write('two.test.js', nodeTest('is two', "assert.equal(require('./two'), 2);")).shell,
  };
  const tasks = Array.from({ length: 20 }, (_, n) => ({
    id: `task-${n}`,
    prompt: `Task ${n}`,
    'worker-command': clashing[n] ?? `echo ${n} > note-${n}.md`,
  }));
  const file = `${scratch.dir}/tasks.yml`;
  fs.writeFileSync(file, JSON.stringify({ defaults: { verify: 'node --test' }, tasks }));
  await start(process.execPath, [CLI, 'batch', file, ...flags({ out: scratch.out })], {
    cwd: scratch.repo,
    env: scratch.env,
  }).done;
  const { safe, clashes, rounds } = readJson(scratch.out, 'batch.json').together;
  scratch.remove();
  const named = clashes.map((clash) => `${clash.task} with ${clash.with}`);
  console.log(`20 patches: ${safe.length} merge safely, ${named} clashes, found in ${rounds} rounds`);
  return safe.length === 19 ? rounds : Infinity;
}

console.log(describeMachine());
const misses = [
  (await timeCandidates()) > MOST_RATIO,
  (await timeExaminer()) > MOST_EXAM_RATIO,
  (await countRounds()) > MOST_ROUNDS,
];
process.exitCode = Number(misses.includes(true));
