// One run: inject its fault, recover as a user would, and check the invariants on the way.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { FAILURES } from '../support/github-stand-in.js';
import { processesOf, readJson, treesOf } from '../support/scratch.js';
import { checkDelivered, checkNothingLeft, checkVerdict, checkWorkKept } from './invariants.js';
import { openMachine, STALE } from './machine.js';

const ROOMY = 'size=512m';
const LONGEST_COMMAND_MS = 90_000;

/** Follows a command's progress. `reach` ends when a stage begins or the command does not get there. */
function follow({ child, done }) {
  let printed = '';
  child.stderr.on('data', (text) => (printed += text));
  const stages = () =>
    printed.match(
      /^(base|setup|baseline|worker|examiner|capture|verify|reviewer|publish|recover)\b|(?<=^\.)together/gm,
    ) ?? [];
  const overdue = setTimeout(() => child.kill('SIGKILL'), LONGEST_COMMAND_MS);
  const began = Date.now();
  const ended = done.then((exit) => {
    clearTimeout(overdue);
    assert(Date.now() - began < LONGEST_COMMAND_MS, 'the command hangs');
    return exit;
  });
  const isRunning = () => child.exitCode === null && child.signalCode === null;
  return {
    ended,
    stage: () => (isRunning() ? (stages().at(-1) ?? 'start') : 'too late'),
    async reach(stage) {
      while (stage !== 'start' && isRunning() && !stages().includes(stage)) await sleep(2);
    },
    send: (signal, wholeGroup) => isRunning() && process.kill(wholeGroup ? -child.pid : child.pid, signal),
  };
}

function fillDisk(dir, freeKib) {
  // What is written between the two steps makes the remount fail.
  for (let status = 1; status !== 0; ) {
    const { blocks, bfree, bsize } = fs.statfsSync(dir);
    ({ status } = spawnSync('mount', ['-o', `remount,size=${(blocks - bfree) * bsize + freeKib * 1024}`, dir]));
  }
}

function deleteTree(machine, which) {
  const folder = { worker: 'worker/tree', check: 'check', all: '' }[which];
  for (const id of treesOf(machine)) spawnSync('rm', ['-rf', `${machine.state}/trees/${id}/${folder}`]);
}

/** Kills what runs in a role's tree, and leaves the run alive. False when nothing came to run there. */
async function killRole(machine, role, run) {
  const folderOf = (pid) => spawnSync('readlink', [`/proc/${pid}/cwd`], { encoding: 'utf8' }).stdout;
  while (run.stage() !== 'too late') {
    const pids = processesOf(machine)
      .map((line) => Number.parseInt(line, 10))
      .filter((pid) => folderOf(pid).includes(`/${role}/tree`));
    if (pids.length > 0) return spawnSync('kill', ['-KILL', ...pids]);
    await sleep(20);
  }
  return false;
}

/** Gives the stage that the fault met. */
async function inject(machine, plan, run) {
  const { fault } = plan;
  await run.reach(plan.stage);
  if (fault === 'flood') return plan.stage;
  if (fault === 'killed-role') return (await killRole(machine, plan.stage, run)) ? plan.stage : 'too late';
  if (fault === 'forge') {
    await run.ended;
    return machine.github.requests.length >= plan.request ? plan.stage : 'too late';
  }
  await sleep(plan.delayMs);
  const stage = run.stage();
  if (fault === 'full-disk') fillDisk(machine.env.HOME, plan.freeKib);
  else if (fault === 'deleted-tree') deleteTree(machine, plan.tree);
  else run.send(fault === 'killed-recover' ? 'SIGKILL' : fault, plan.wholeGroup);
  return stage;
}

async function interruptRecover(machine, plan, finish) {
  const recover = follow(machine.cli('recover'));
  await recover.reach('recover');
  await sleep((plan.delayMs * 37) % 700);
  const stage = recover.stage();
  recover.send('SIGKILL', plan.wholeGroup);
  await finish(recover);
  checkVerdict(machine, plan);
  return stage;
}

/** Kills a batch while it checks its patches together, and runs it again. */
async function interruptTogether(machine, plan, finish) {
  const task = (id, command) => ({ id, prompt: id, 'worker-command': `echo >> "$SCRATCH/worked"; ${command}` });
  const tasks = [task('a', 'touch a.md'), task('b', 'touch b.md'), task('c', 'touch c.md')];
  const verify = 'sleep 0.2; test ! -e a.md -o ! -e c.md';
  fs.writeFileSync(`${machine.dir}/tasks.yml`, JSON.stringify({ defaults: { verify }, tasks }));
  const batch = () => follow(machine.cli('batch', `${machine.dir}/tasks.yml`, '--out', machine.out));
  const first = batch();
  await first.reach('together');
  await sleep(plan.delayMs);
  const stage = first.stage();
  first.send(plan.number % 5 ? 'SIGKILL' : 'SIGINT', plan.wholeGroup);
  await finish(first);
  const cutOff = readJson(machine.out, 'batch.json');
  assert(!cutOff.final || cutOff.together.clashes.length === 1, 'the page is final without its clash');
  assert(!cutOff.together?.safe.includes('c'), 'a clashing patch is called safe');

  await finish(follow(machine.cli('recover')));
  await finish(batch());
  const { together } = readJson(machine.out, 'batch.json');
  assert.deepEqual([together.safe, together.clashes.map(({ task }) => task)], [['a', 'b'], ['c']]);
  assert.equal(fs.readFileSync(`${machine.dir}/worked`, 'utf8').length, 3, 'finished work was done again');
  await checkNothingLeft(machine);
  return { stage };
}

async function conduct(machine, plan, log) {
  const finish = async (command) => {
    const exit = await command.ended;
    log.push(`${exit.output.slice(-4000)}[exit ${exit.code ?? exit.signal}]`);
    assert.doesNotMatch(exit.stderr, /^Node\.js v\d/m, 'the command crashed');
    return exit;
  };
  if (plan.fault === 'killed-together') return interruptTogether(machine, plan, finish);
  if (plan.fault === 'forge') machine.github.fail(plan.request, { when: plan.when, reply: FAILURES[plan.reply] });
  const run = follow(machine.cli('run', ...machine.runFlags));
  let stage = await inject(machine, plan, run);
  const exit = await finish(run);
  const hadPatch = fs.existsSync(`${machine.out}/diff.patch`);

  const untouched =
    fs.existsSync(`${machine.out}/verdict.json`) && fs.readFileSync(`${machine.out}/verdict.json`, 'utf8') === STALE;
  if (untouched && exit.signal && exit.output === '') return { stage: 'not begun' };
  const first = checkVerdict(machine, plan);
  if (!['SIGKILL', 'killed-recover', 'full-disk', 'deleted-tree'].includes(plan.fault))
    assert(first.final, 'the run could have finished its verdict');
  if (exit.code === 0) assert.equal(first.outcome, 'passed', 'exit 0 without a pass');

  if (plan.fault === 'full-disk') execFileSync('mount', ['-o', `remount,${ROOMY}`, machine.env.HOME]);
  if (plan.fault === 'killed-recover') stage = await interruptRecover(machine, plan, finish);
  await finish(follow(machine.cli('recover')));
  const recovered = checkVerdict(machine, plan);
  // With no room even to register the run, its first verdict stands and nothing was started.
  if (plan.fault === 'full-disk' && !recovered.final && !recovered.base.sha) return { stage };
  assert(recovered.final, 'recover left the verdict unfinished');
  const workerTreeDeleted = plan.fault === 'deleted-tree' && plan.tree !== 'check';
  if (workerTreeDeleted) assert(!hadPatch || recovered.patch, 'a captured patch is lost');
  else if (machine.workerWrote()) checkWorkKept(machine, plan);
  if (recovered.patch && plan.fault !== 'deleted-tree') assert.notEqual(recovered.outcome, 'error', 'work is unjudged');
  await checkNothingLeft(machine);

  machine.github.heal();
  await finish(follow(machine.cli('publish', machine.out)));
  const verdict = checkVerdict(machine, plan);
  if (first.worker?.ending !== 'not-started') checkDelivered(machine, verdict);
  return { stage, outcome: verdict.outcome };
}

/** A `full-disk` case mounts a file system, so it needs a mount namespace of its own. */
export async function runTrial(plan) {
  const machine = await openMachine(plan);
  const mounts = plan.fault === 'full-disk';
  const log = [];
  try {
    if (mounts) execFileSync('mount', ['-t', 'tmpfs', '-o', ROOMY, 'tmpfs', machine.env.HOME]);
    machine.prepareHome();
    return await conduct(machine, plan, log).finally(machine.close);
  } catch (error) {
    return { stage: plan.stage, broken: error.message, log: log.join('\n') };
  } finally {
    if (mounts) spawnSync('umount', ['--lazy', machine.env.HOME]);
    machine.remove();
  }
}
