// Whether a large batch costs more per task than a small one, or leaves anything behind.
//   npm run bundle && node test/bench/batch.mjs [sizes, by default 20 200]
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { BUGGY, DONE, FIX } from '../support/moves.js';
import { CLI, flags, makeScratch, processesOf, readJson, start, treesOf } from '../support/scratch.js';
import { startScriptedModel } from '../support/scripted-model.js';

const PARALLEL = 4;
/** Allowed for the noise between two runs. */
const TOLERANCE = 1.15;

function residentMegabytes(pid) {
  try {
    return Number(execFileSync('ps', ['-o', 'rss=', '-p', String(pid)], { encoding: 'utf8' })) / 1024;
  } catch {
    return 0; // It has just exited.
  }
}

async function measure(size) {
  const scratch = makeScratch(BUGGY);
  const hasPatched = ({ body }) => body.input.some(({ type }) => type === 'custom_tool_call_output');
  const model = await startScriptedModel((request) => (hasPatched(request) ? DONE : FIX));
  try {
    const ids = Array.from({ length: size }, (_, index) => `task-${index}`);
    const file = path.join(scratch.dir, 'tasks.yml');
    const tasks = ids.map((id) => `  - id: ${id}\n    prompt: Make sum add (${id}).\n`).join('');
    fs.writeFileSync(file, `defaults:\n  verify: node --test\ntasks:\n${tasks}`);
    const settings = { out: scratch.out, 'max-parallel': PARALLEL, 'responses-api-endpoint': model.endpoint };

    const began = performance.now();
    const run = start(process.execPath, [CLI, 'batch', file, ...flags(settings)], {
      cwd: scratch.repo,
      env: scratch.env,
    });
    let peak = 0;
    const sampler = setInterval(() => {
      peak = Math.max(peak, residentMegabytes(run.child.pid));
    }, 250);
    await run.done;
    clearInterval(sampler);
    const seconds = (performance.now() - began) / 1000;
    // Trees may be removed just after the exit.
    for (let waits = 0; waits < 20 && treesOf(scratch).length + processesOf(scratch).length > 0; waits++)
      await sleep(100);

    const verdicts = ids
      .filter((id) => fs.existsSync(path.join(scratch.out, id, 'verdict.json')))
      .map((id) => readJson(scratch.out, id, 'verdict.json'));
    return {
      tasks: size,
      verdicts: verdicts.filter(({ final }) => final).length,
      passed: verdicts.filter(({ outcome }) => outcome === 'passed').length,
      'processes left': processesOf(scratch).length,
      'trees left': treesOf(scratch).length,
      's per task': Number((seconds / size).toFixed(3)),
      'peak MB': Math.round(peak),
      'MB per task': Number((peak / size).toFixed(2)),
    };
  } finally {
    await model.close();
    scratch.remove();
  }
}

const sizes = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [20, 200];
const results = [];
for (const size of sizes) results.push(await measure(size));

console.log(
  `${os.availableParallelism()} cores, Node ${process.version}, ${PARALLEL} at a time; memory is the CLI's own`,
);
console.table(results);
const isClean = (result) => result.passed === result.tasks && !result['processes left'] && !result['trees left'];
const scales = ['s per task', 'MB per task'].every((cost) => results.at(-1)[cost] <= results[0][cost] * TOLERANCE);
process.exitCode = results.every(isClean) && scales ? 0 : 1;
