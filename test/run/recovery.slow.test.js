import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { BUGGY, DONE, FIX, GREEN, SUM_FIXED, write } from '../support/moves.js';
import { git, processesOf, readJson, until, writeFiles } from '../support/scratch.js';
import { makeWorld } from '../support/world.js';
import { kill, list, states } from './killed.js';

const FIX_AND_WAIT = { 'worker-command': `${write('sum.js', SUM_FIXED).shell}; touch "$SCRATCH/ready"; sleep 300` };

async function startAndWait(world, settings = FIX_AND_WAIT) {
  const run = world.start(settings);
  await until(() => fs.existsSync(`${world.dir}/ready`));
  fs.rmSync(`${world.dir}/ready`);
  return run;
}

test('a run killed during its checks keeps its completed worker', async () => {
  const world = await makeWorld(BUGGY, [FIX, DONE]);
  const stall = 'if grep -q + sum.js && mkdir "$SCRATCH/once"; then touch "$SCRATCH/ready"; sleep 300; fi; node --test';
  await kill(await startAndWait(world, { verify: stall, 'verify-sandbox': false }));
  expect((await world.result(world.cli(['recover']))).verdict).toMatchObject({
    outcome: 'passed',
    claims: { status: 'done' },
  });
  expect(processesOf(world)).toEqual([]);
});

test("a new run mentions an abandoned one, and recover leaves the newer run's folder alone", async () => {
  const world = await makeWorld(BUGGY);
  await kill(await startAndWait(world));
  const abandoned = readJson(world.out, 'verdict.json').run.id;
  const newer = await world.run({ 'worker-command': 'true' });
  expect(newer.stderr).toContain('1 abandoned run');
  await world.cli(['recover']).done;
  expect(readJson(world.out, 'verdict.json')).toEqual(newer.verdict);
  const { out } = (await list(world)).find(({ id }) => id === abandoned);
  expect(readJson(out, 'verdict.json').outcome).toBe('stranded-passing');
});

test('a live run keeps its task and its folder to itself, and recover and clean leave it be', async () => {
  const world = await makeWorld(BUGGY);
  const first = await startAndWait(world);
  const before = readJson(world.out, 'verdict.json');
  for (const settings of [{ out: `${world.dir}/other` }, { prompt: 'Another task.' }]) {
    const { code, stdout } = await world.start({ 'worker-command': 'true', json: true, ...settings }).done;
    expect([code, JSON.parse(stdout).reasons[0].code]).toEqual([2, 'already-running']);
  }
  for (const args of [['recover'], ['clean', '--older-than', '0']]) await world.cli(args).done;
  expect(readJson(world.out, 'verdict.json')).toEqual(before);
  first.child.kill('SIGINT');
  expect((await world.result(first)).paths).toEqual(['sum.js']);
});

test('a reused pid does not look alive, and a process out of sight is judged by its heartbeat', async () => {
  const world = await makeWorld(BUGGY);
  await kill(await startAndWait(world));
  const file = `${world.state}/active/${fs.readdirSync(`${world.state}/active`)[0]}`;
  const record = readJson(file);
  const ownedBy = (owner) =>
    fs.writeFileSync(file, JSON.stringify({ ...record, owner: { ...record.owner, ...owner } }));
  ownedBy({ pid: process.pid });
  expect(await states(world)).toEqual(['abandoned']);
  ownedBy({ space: 'another container' });
  expect(await states(world)).toEqual(['running']);
  fs.utimesSync(file, 0, 0);
  expect((await world.result(world.cli(['recover']))).outcome).toBe('stranded-passing');
});

test('clean keeps to its retention period and says what it freed', async () => {
  const world = await makeWorld(GREEN);
  await world.start({ out: [], 'worker-command': 'touch x', verify: 'true' }).done;
  const [{ out }] = await list(world);
  await world.cli(['clean']).done;
  await world.cli(['clean', '--older-than', '0', '--dry-run']).done;
  expect(fs.existsSync(`${out}/diff.patch`)).toBe(true);
  expect((await world.cli(['clean', '--older-than', '0']).done).stderr).toMatch(/Freed [\d.]+ MiB in 1 folder/);
  expect([fs.existsSync(out), await list(world)]).toEqual([false, []]);
});

test("clean removes a killed job's saved install", async () => {
  const world = await makeWorld(BUGGY);
  await kill(await startAndWait(world, { ...FIX_AND_WAIT, install: 'mkdir node_modules; touch node_modules/x' }));
  expect(fs.readdirSync(`${world.state}/installs`)).toHaveLength(1);
  await world.cli(['clean']).done;
  expect(fs.readdirSync(`${world.state}/installs`)).toEqual([]);
});

test('judge does not take its own folder, or what a sparse checkout leaves out, for work', async () => {
  const world = await makeWorld({ ...GREEN, 'far/away.txt': 'x' });
  git(world.repo, 'sparse-checkout', 'set', 'near');
  writeFiles(world.repo, { 'new.txt': 'n' });
  const { stdout } = await world.cli(['judge', '--out', 'out', '--verify', 'test -e far/away.txt', '--json']).done;
  expect(JSON.parse(stdout)).toMatchObject({ outcome: 'passed', patch: { files: [{ path: 'new.txt' }] } });
});

test('a second attempt that was being checked is weighed against the first', async () => {
  const world = await makeWorld(BUGGY);
  const worker = `if mkdir "$SCRATCH/tried"; then rm shout.js; else git checkout -q .; ${write('sum.js', SUM_FIXED).shell}; fi`;
  const stall = 'if grep -q + sum.js && mkdir "$SCRATCH/once"; then touch "$SCRATCH/ready"; sleep 300; fi; node --test';
  await kill(await startAndWait(world, { 'worker-command': worker, attempts: 2, verify: stall }));
  expect(await world.result(world.cli(['recover']))).toMatchObject({ outcome: 'passed', paths: ['sum.js'] });
});

describe('a secret that was given as a flag', () => {
  const SECRET = { MY_TOKEN: 'made-up-token-0123456789' };
  async function killedWithLeak() {
    const world = await makeWorld(BUGGY);
    const worker = `echo "$MY_TOKEN" > leak; ${FIX_AND_WAIT['worker-command']}`;
    await kill(await startAndWait(world, { 'worker-command': worker, env: `MY_TOKEN=${SECRET.MY_TOKEN}` }));
    return world;
  }

  test('is known to recover from the environment', async () => {
    const world = await killedWithLeak();
    Object.assign(world.env, SECRET);
    expect((await world.result(world.cli(['recover']))).codes).toContain('secret-in-patch');
  });

  test('is asked for if it is not there, and until then the work is kept unchecked and cannot be pushed', async () => {
    const world = await killedWithLeak();
    const { verdict, paths } = await world.result(world.cli(['recover']));
    expect([verdict.outcome, paths]).toEqual(['unverified', ['leak', 'sum.js']]);
    expect(verdict.reasons[0]).toEqual({ code: 'cancelled', message: expect.stringContaining('needs MY_TOKEN') });
    Object.assign(world.env, SECRET);
    expect((await world.result(world.cli(['judge', '--from', world.out, '--out', world.out]))).codes).toContain(
      'secret-in-patch',
    );
  });
});

const STALLED_CHECK = {
  'worker-command': write('sum.js', SUM_FIXED).shell,
  verify: 'if grep -q + sum.js && mkdir "$SCRATCH/once"; then touch "$SCRATCH/ready"; sleep 300; fi; node --test',
};

test('a patch whose run folder was deleted after its capture is written again', async () => {
  const world = await makeWorld(BUGGY);
  await kill(await startAndWait(world, STALLED_CHECK));
  fs.rmSync(world.out, { recursive: true });
  const { verdict } = await world.result(world.cli(['recover']));
  expect([verdict.outcome, world.applyPatch(verdict).tree]).toEqual(['passed', verdict.patch.tree]);
});

test('a run is recovered after its worktree is removed and its base pruned', async () => {
  const world = await makeWorld(BUGGY);
  const other = `${world.dir}/other`;
  git(world.repo, 'worktree', 'add', '-q', '-b', 'topic', other);
  writeFiles(other, { 'topic.txt': 'x' });
  git(other, 'add', '-A');
  git(other, 'commit', '-qm', 'topic');
  await kill(await startAndWait(world, { ...FIX_AND_WAIT, repo: other }));
  git(world.repo, 'worktree', 'remove', other);
  git(world.repo, 'branch', '-D', 'topic');
  git(world.repo, 'gc', '-q', '--prune=now');
  expect(await world.result(world.cli(['recover']))).toMatchObject({ outcome: 'stranded-passing', paths: ['sum.js'] });
});
