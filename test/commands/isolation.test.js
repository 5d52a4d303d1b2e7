import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { withCheckSlot } from '../../src/commands/check-slot.ts';
import { findEditableInstalls, installsLeftBehind } from '../../src/commands/editable.ts';
import { treeEnv } from '../../src/commands/tree-env.ts';
import { markDigits, markOf, stopMarked } from '../../src/system/process/process-tree.ts';
import { inBash, supervise, withOneStream } from '../../src/system/process/supervise.ts';
import { openSource } from '../../src/workspace/source.ts';
import { Store } from '../../src/workspace/store.ts';
import { CLI, flags, git, makeScratch, until, writeFiles } from '../support/scratch.js';

const NOTES = { 'notes.md': 'notes\n' };
const NOTE = 'echo more >> notes.md';

function scratchWith(files) {
  const scratch = makeScratch(files);
  onTestFinished(scratch.remove);
  return scratch;
}

test('search paths into the checkout lead to the tree, and build folders outside it are private', async () => {
  const { dir, repo } = scratchWith({ 'src/a.py': '', 'lib/a.jar': '' });
  fs.symlinkSync(repo, `${dir}/link`);
  writeFiles(dir, { 'home/.cargo/config.toml': '[build]\nbuild-dir = "/shared/build"\n' });
  const store = await Store.create(await openSource(repo), `${dir}/store.git`);
  const base = git(repo, 'rev-parse', 'HEAD');
  const context = { store, base, scratch: `${dir}/run`, settings: { workingDirectory: '.' } };
  const same = { HOME: `${dir}/home`, COPY_FROM: repo, MIX_BUILD_ROOT: '_build', NODE_PATH: `${repo}-other:lib` };
  const env = await treeEnv(
    context,
    { root: '/tree', builds: '/builds' },
    {
      ...same,
      PYTHONPATH: `${dir}/link/src:/opt/py:${repo}`,
      CLASSPATH: `${repo}/lib/*`,
      PATH: `${repo}/.venv/bin:/bin`,
      CARGO_TARGET_DIR: '/shared/target',
    },
  );
  expect(env).toEqual({
    ...same,
    PWD: '/tree',
    PYTHONPATH: '/tree/src:/opt/py:/tree',
    CLASSPATH: '/tree/lib/*',
    PATH: `/tree/.venv/bin:${repo}/.venv/bin:/bin`,
    CARGO_TARGET_DIR: '/builds/CARGO_TARGET_DIR',
    CARGO_BUILD_BUILD_DIR: '/builds/CARGO_BUILD_BUILD_DIR',
  });
});

test("an editable install is found by where it leads, and one that leads into a run's tree is reported", () => {
  const { dir, repo, env } = scratchWith({ 'src/a.py': '' });
  execFileSync('python3', ['-m', 'venv', '--without-pip', `${repo}/.venv`]);
  const packages = path.join(repo, '.venv/lib', fs.readdirSync(`${repo}/.venv/lib`)[0], 'site-packages');
  writeFiles(packages, {
    'a.pth': `${repo}/src\r\n`,
    '__editable___b_finder.py': `MAPPING = {'b': '${repo}/src/b', 'c': '${repo}/src/c'}\n`,
    'inner.pth': `${packages}/inner\n`,
    'other.pth': `${repo}-other/src\n`,
    'left.egg-link': `${dir}/run/check/tree\n.`,
  });
  const active = { ...env, PATH: `${repo}/.venv/bin:${env.PATH}` };
  const found = findEditableInstalls(active, repo).map(({ file }) => path.basename(file));
  expect(found.sort()).toEqual(['__editable___b_finder.py', 'a.pth']);
  expect(findEditableInstalls(env, repo)).toEqual([]);
  expect(installsLeftBehind({ env: active, setupEnv: {}, scratch: `${dir}/run` })).toEqual([
    expect.stringContaining('left.egg-link now points at a tree of this run'),
  ]);
});

const slotContext = (env, maxParallelChecks, signal = new AbortController().signal) => ({
  env,
  signal,
  settings: { maxParallelChecks, install: [], setup: [] },
  progress: { info() {} },
});

test.each([1, 2])('with max-parallel-checks %i, that many hold a slot at one time, also when nested', async (most) => {
  const context = slotContext(scratchWith(NOTES).env, most);
  let [inside, peak] = [0, 0];
  const work = async () => {
    peak = Math.max(peak, ++inside);
    await withCheckSlot(context, () => sleep(60));
    inside--;
  };
  await Promise.all([1, 2, 3, 4].map(() => withCheckSlot(context, work)));
  expect(peak).toBe(most);
});

test("a wait for another process's checks can be cancelled, and ends when that process is killed", async () => {
  const { dir, repo, env, out } = scratchWith(NOTES);
  const verify = 'touch "$SCRATCH/checking"; while test -e "$SCRATCH/checking"; do sleep 0.1; done';
  const settings = flags({ out, prompt: 'Add a note.', 'worker-command': NOTE, verify });
  const holder = spawn(process.execPath, [CLI, 'run', ...settings], { cwd: repo, env, stdio: 'ignore' });
  await until(() => fs.existsSync(`${dir}/checking`));
  const enter = (signal) => withCheckSlot(slotContext(env, 1, signal), async () => 'entered');
  await expect(enter(AbortSignal.timeout(200))).rejects.toThrow(/timeout/);
  holder.kill('SIGKILL');
  await once(holder, 'exit');
  expect(await enter()).toBe('entered');
});

test("the marks of a run's trees have digits of their own, under the run's", () => {
  const run = markOf('20260101-000000-0badcafe');
  const parts = [1, 2, 3, 4, 5, 6, 7, 8].flatMap((n) => [n, `CHECKS${n}`, `WORKTREE${n}`]);
  const digits = parts.map((part) => markDigits(`${run}${part}_`));
  expect(new Set(digits).size).toBe(parts.length);
  expect(digits.every((one) => one.startsWith(markDigits(run)))).toBe(true);
});

// Only Linux has the mark that survives both.
const escapes = process.platform === 'linux' ? ['', 'POSIX::setsid();'] : [''];
test.each(escapes)('a server that overwrites its environment is stopped with its mark alone: %j', async (detach) => {
  const { dir, env } = scratchWith(NOTES);
  const mark = markOf(`test${process.pid}`);
  const beat = 'for (1..600) { open my $f, ">>", "beats"; print $f "."; close $f; select undef, undef, undef, 0.02 }';
  const script = `perl -MPOSIX -e '${detach} $0 = "server " x 20000; ${beat}' >/dev/null 2>&1 &`;
  const argv = withOneStream(inBash(script));
  await supervise({ argv, cwd: dir, env, mark: `${mark}CHECKS1_`, keepDescendants: true, onOutput() {} });
  const beats = () => fs.statSync(`${dir}/beats`, { throwIfNoEntry: false })?.size ?? 0;
  await until(() => beats() > 0);
  await stopMarked(`${mark}WORKTREE1_`, 0);
  const alive = beats();
  await until(() => beats() > alive + 1, 5000);
  await stopMarked(mark, 0);
  const last = beats();
  await sleep(200);
  expect(beats()).toBe(last);
});
