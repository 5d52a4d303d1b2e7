// One run: inject its fault, recover as a user would, and check the invariants on the way.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { FAILURES } from '../support/github-stand-in.js';
import { treesOf } from '../support/scratch.js';
import { checkDelivered, checkNothingLeft, checkVerdict, checkWorkKept } from './invariants.js';
import { openSite, STALE } from './machine.js';

const ROOMY = 'size=512m';
const LONGEST_COMMAND_MS = 90_000;

/** Follows a command's progress. `reach` ends when a stage begins or the command does not get there. */
function follow({ child, done }) {
  let printed = '';
  child.stderr.on('data', (text) => (printed += text));
  const stages = () => printed.match(/^(base|setup|baseline|worker|capture|verify|publish|recover)\b/gm) ?? [];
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

function deleteTree(site, which) {
  const folder = { worker: 'worker/tree', check: 'check', all: '' }[which];
  for (const id of treesOf(site)) spawnSync('rm', ['-rf', `${site.state}/trees/${id}/${folder}`]);
}

/** Gives the stage that the fault met. */
async function inject(site, plan, run) {
  const { fault } = plan;
  await run.reach(plan.stage);
  if (fault === 'flood') return plan.stage;
  if (fault === 'forge') {
    await run.ended;
    return site.github.requests.length >= plan.request ? plan.stage : 'too late';
  }
  await sleep(plan.delayMs);
  const stage = run.stage();
  if (fault === 'full-disk') fillDisk(site.env.HOME, plan.freeKib);
  else if (fault === 'deleted-tree') deleteTree(site, plan.tree);
  else run.send(fault === 'killed-recover' ? 'SIGKILL' : fault, plan.wholeGroup);
  return stage;
}

async function interruptRecover(site, plan, finish) {
  const recover = follow(site.cli('recover'));
  await recover.reach('recover');
  await sleep((plan.delayMs * 37) % 700);
  const stage = recover.stage();
  recover.send('SIGKILL', plan.wholeGroup);
  await finish(recover);
  checkVerdict(site, plan);
  return stage;
}

async function conduct(site, plan, log) {
  const finish = async (command) => {
    const exit = await command.ended;
    log.push(`${exit.output.slice(-4000)}[exit ${exit.code ?? exit.signal}]`);
    assert.doesNotMatch(exit.stderr, /^Node\.js v\d/m, 'the command crashed');
    return exit;
  };
  if (plan.fault === 'forge') site.github.fail(plan.request, { when: plan.when, reply: FAILURES[plan.reply] });
  const run = follow(site.cli('run', ...site.runFlags));
  let stage = await inject(site, plan, run);
  const exit = await finish(run);
  const hadPatch = fs.existsSync(`${site.out}/diff.patch`);

  const untouched =
    fs.existsSync(`${site.out}/verdict.json`) && fs.readFileSync(`${site.out}/verdict.json`, 'utf8') === STALE;
  if (untouched && exit.signal && exit.output === '') return { stage: 'not begun' };
  const first = checkVerdict(site, plan);
  if (!['SIGKILL', 'killed-recover', 'full-disk', 'deleted-tree'].includes(plan.fault))
    assert(first.final, 'the run could have finished its verdict');
  if (exit.code === 0) assert.equal(first.outcome, 'passed', 'exit 0 without a pass');

  if (plan.fault === 'full-disk') execFileSync('mount', ['-o', `remount,${ROOMY}`, site.env.HOME]);
  if (plan.fault === 'killed-recover') stage = await interruptRecover(site, plan, finish);
  await finish(follow(site.cli('recover')));
  const recovered = checkVerdict(site, plan);
  // With no room even to register the run, its first verdict stands and nothing was started.
  if (plan.fault === 'full-disk' && !recovered.final && !recovered.base.sha) return { stage };
  assert(recovered.final, 'recover left the verdict unfinished');
  const workerTreeDeleted = plan.fault === 'deleted-tree' && plan.tree !== 'check';
  if (workerTreeDeleted) assert(!hadPatch || recovered.patch, 'a captured patch is lost');
  else if (site.workerWrote()) checkWorkKept(site, plan);
  if (recovered.patch && plan.fault !== 'deleted-tree') assert.notEqual(recovered.outcome, 'error', 'work is unjudged');
  await checkNothingLeft(site);

  site.github.heal();
  await finish(follow(site.cli('publish', site.out)));
  const verdict = checkVerdict(site, plan);
  if (first.worker?.ending !== 'not-started') checkDelivered(site, verdict);
  return { stage, outcome: verdict.outcome };
}

/** A `full-disk` case mounts a file system, so it needs a mount namespace of its own. */
export async function runTrial(plan) {
  const site = await openSite(plan);
  const mounts = plan.fault === 'full-disk';
  const log = [];
  try {
    if (mounts) execFileSync('mount', ['-t', 'tmpfs', '-o', ROOMY, 'tmpfs', site.env.HOME]);
    site.prepareHome();
    return await conduct(site, plan, log).finally(site.close);
  } catch (error) {
    return { stage: plan.stage, broken: error.message, log: log.join('\n') };
  } finally {
    if (mounts) spawnSync('umount', ['--lazy', site.env.HOME]);
    site.remove();
  }
}
