// Breaks runs of the shipped CLI in many ways, and checks what must hold all the same.
//   node test/faults/run.mjs [--runs 440] [--seed 1] [--only NUMBER, FAULT or STAGE]
import { spawnSync } from 'node:child_process';
import { availableParallelism } from 'node:os';
import { parseArgs } from 'node:util';
import pLimit from 'p-limit';
import { start } from '../support/scratch.js';
import { planCases } from './cases.js';
import { runTrial } from './trial.js';

const { values } = parseArgs({
  options: {
    runs: { type: 'string', default: '440' },
    seed: { type: 'string', default: '1' },
    only: { type: 'string' },
    trial: { type: 'string' },
  },
});

const NAMESPACE = ['--map-root-user', '--mount'];

async function inOwnNamespace(plan) {
  const args = [...NAMESPACE, process.execPath, import.meta.filename, '--trial', JSON.stringify(plan)];
  const { code, stdout, output } = await start('unshare', args).done;
  return code === 0 ? JSON.parse(stdout) : { stage: plan.stage, broken: 'the trial did not run', log: output };
}

async function runAll() {
  const mayMount = spawnSync('unshare', [...NAMESPACE, 'mount', '-t', 'tmpfs', 'tmpfs', '/var/tmp']).status === 0;
  if (!mayMount) {
    const message = 'No full disk can be tried: that needs Linux with user namespaces.';
    if (process.env.REQUIRE_TOOLS) throw new Error(message);
    console.log(message);
  }
  const plans = planCases(Number(values.seed), Number(values.runs))
    .filter(({ number, fault, stage }) => !values.only || [String(number), fault, stage].includes(values.only))
    .filter(({ fault }) => mayMount || fault !== 'full-disk');

  const met = {};
  let broken = 0;
  await pLimit(availableParallelism()).map(plans, async (plan) => {
    const result = await (plan.fault === 'full-disk' ? inOwnNamespace : runTrial)(plan);
    met[plan.fault] ??= {};
    met[plan.fault][result.stage] = (met[plan.fault][result.stage] ?? 0) + 1;
    if (!result.broken) return;
    broken++;
    console.log(`\nCase ${plan.number}: ${result.broken}\n${JSON.stringify(plan)}\n${result.log}`);
  });
  console.log('\nThe stage that each fault met:');
  console.table(met);
  console.log(`${plans.length} runs with seed ${values.seed}, ${broken} broken`);
  process.exitCode = broken > 0 || plans.length === 0 ? 1 : 0;
}

if (values.trial) console.log(JSON.stringify(await runTrial(JSON.parse(values.trial))));
else await runAll();
