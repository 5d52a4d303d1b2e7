// What choosing costs: four candidates against one when the model is slow, and the rounds that find one clash.
//   node test/bench/choosing.mjs [rounds=3] [seconds for each of the model's answers=15]
import fs from 'node:fs';
import { BUGGY, DONE, GREEN, nodeTest, SUM_FIXED, write } from '../support/moves.js';
import { CLI, flags, makeScratch, readJson, start } from '../support/scratch.js';
import { startScriptedModel } from '../support/scripted-model.js';
import { describeMachine, median, timeRun } from './measure.mjs';

const [rounds = 3, seconds = 15] = process.argv.slice(2).map(Number);
const MOST_RATIO = 1.5;
const MOST_ROUNDS = 8;

/** Every worker adds a test of its own, so that no patches are equal and each is tried on the others' tests. */
async function timeCandidates() {
  const scratch = makeScratch(BUGGY);
  let edits = 0;
  const edit = (n) => ({
    shell: [
      write('sum.js', SUM_FIXED).shell,
      write(`own${n}.test.js`, nodeTest(`adds ${n}`, `assert.equal(require('./sum')(${n}, 1), ${n + 1});`)).shell,
    ].join('; '),
  });
  const hasEdited = ({ body }) => body.input.some(({ type }) => type === 'custom_tool_call_output');
  const model = await startScriptedModel((request) => ({
    ...(hasEdited(request) ? DONE : edit(++edits)),
    thinkMs: seconds * 1000,
  }));
  const time = async (candidates) =>
    (await timeRun(scratch, { candidates, verify: 'node --test', 'responses-api-endpoint': model.endpoint })).ms / 1000;
  const [one, four] = [[], []];
  for (let round = 0; round < rounds; round++) {
    one.push(await time(1));
    four.push(await time(4));
  }
  await model.close();
  scratch.remove();
  const ratio = median(four) / median(one);
  console.log(
    `One candidate ${median(one).toFixed(1)} s, four ${median(four).toFixed(1)} s, ratio ${ratio.toFixed(2)}`,
  );
  return ratio;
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
process.exitCode = Number((await timeCandidates()) > MOST_RATIO) || Number((await countRounds()) > MOST_ROUNDS);
