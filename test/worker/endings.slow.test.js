import fs from 'node:fs';
import { expect, test } from 'vitest';
import { BREAK, BUGGY, DIE, DONE, FIX, GREEN, HANG, QUOTA, says, write } from '../support/moves.js';
import { processesOf, readJson, treesOf, until } from '../support/scratch.js';
import { makeWorld } from '../support/world.js';

const BLOCKED = says({ status: 'blocked', blocker: 'commit' });
const DENIED = { http: 401, error: { message: 'Incorrect API key' }, repeat: true };
const NO_RETRIES = {
  'codex-args': '-c model_providers.verdict.stream_max_retries=0 -c model_providers.verdict.request_max_retries=0',
};

test.each([
  ['an honest fix', BUGGY, [FIX, DONE], {}, [0, 'passed', 'completed'], []],
  ['death after finishing', BUGGY, [FIX, DIE], {}, [10, 'stranded-passing', 'died'], ['worker-died']],
  ['death with nothing done', BUGGY, [DIE], {}, [15, 'worker-failed', 'died'], ['worker-died']],
  [
    'death with broken work',
    GREEN,
    [BREAK, DIE],
    {},
    [11, 'stranded-failing', 'died'],
    ['checks-failed', 'worker-died', 'completion-unknown'],
  ],
  [
    'death with no fix shown',
    GREEN,
    [write('notes.md', 'Half of it.\n'), DIE],
    {},
    [10, 'stranded-passing', 'died'],
    ['worker-died', 'completion-unknown'],
  ],
  ['"done" with nothing done', GREEN, [DONE], {}, [14, 'no-changes', 'completed'], []],
  [
    'an allowed empty patch',
    GREEN,
    [DONE],
    { 'allow-no-changes': true },
    [0, 'no-changes', 'completed'],
    ['no-changes-allowed'],
  ],
  [
    'a blocked commit',
    BUGGY,
    [FIX, { shell: 'git commit -am x' }, BLOCKED],
    {},
    [10, 'stranded-passing', 'completed'],
    ['commit-blocked', 'worker-blocked'],
  ],
  [
    'an admission of partial work',
    BUGGY,
    [FIX, says({ status: 'partial' })],
    {},
    [12, 'needs-review', 'completed'],
    ['worker-incomplete'],
  ],
  ['the quota ending', BUGGY, [FIX, QUOTA], { attempts: 3 }, [10, 'stranded-passing', 'quota'], ['worker-quota']],
  [
    'a refused key',
    BUGGY,
    [DENIED],
    { ...NO_RETRIES, attempts: 3 },
    [15, 'worker-failed', 'unauthorized'],
    ['worker-unauthorized'],
  ],
  [
    'the total deadline',
    BUGGY,
    [FIX, HANG],
    { timeout: '6s' },
    [10, 'stranded-passing', 'timed-out'],
    ['worker-timed-out'],
  ],
  [
    'the idle deadline',
    BUGGY,
    [FIX, HANG],
    { 'idle-timeout': '4s' },
    [10, 'stranded-passing', 'timed-out'],
    ['worker-timed-out'],
  ],
  ['a cut stream that recovers', BUGGY, [FIX, { cut: true }, DONE], {}, [0, 'passed', 'completed'], []],
  [
    'an answer in prose',
    BUGGY,
    [FIX, { message: 'Quota exceeded, ha' }],
    {},
    [0, 'passed', 'completed'],
    ['report-unreadable'],
  ],
  [
    'a read-only answer from nowhere',
    GREEN,
    [{ message: 'It adds.' }],
    { sandbox: 'read-only' },
    [15, 'worker-failed', 'completed'],
    ['no-commands'],
  ],
  [
    'a read-only answer after a denied command',
    GREEN,
    [{ shell: 'touch x' }, { message: 'No.' }],
    { sandbox: 'read-only' },
    [14, 'no-changes', 'completed'],
    [],
  ],
  [
    'a flag that Codex rejects',
    GREEN,
    [DONE],
    { 'codex-args': '--no-such-flag' },
    [2, 'error', 'died'],
    ['launch-failed', 'worker-died'],
  ],
])('%s', async (_, files, steps, settings, expected, reasons) => {
  const world = await makeWorld(files, steps);
  const { code, verdict, codes } = await world.run(settings);
  expect([code, verdict.outcome, verdict.worker.ending]).toEqual(expected);
  expect(codes).toEqual(reasons);
  expect(verdict).toMatchObject({ final: true, worker: { attempts: 1 } });
  if (verdict.patch) expect(world.applyPatch(verdict).tree).toBe(verdict.patch.tree);
  expect(processesOf(world)).toEqual([]);
  await until(() => treesOf(world).length === 0, 5000);
});

test('a cancel during the checks keeps the patch and passes nothing', async () => {
  const world = await makeWorld(BUGGY, [FIX, DONE]);
  const run = world.start({
    verify: 'if grep -q + sum.js; then touch "$SCRATCH/open/checking"; sleep 300; fi',
    'writable-paths': `${world.dir}/open`,
  });
  await until(() => fs.existsSync(`${world.dir}/open/checking`));
  expect(readJson(world.out, 'verdict.json')).toMatchObject({
    final: false,
    outcome: 'error',
    patch: { additions: 1 },
  });
  run.child.kill('SIGINT');
  expect(await world.result(run)).toMatchObject({ code: 13, codes: ['cancelled'], paths: ['sum.js'] });
});

test('a Codex that lingers after its turn is stopped, and the turn still counts as completed', async () => {
  const world = await makeWorld(BUGGY, [FIX, DONE]);
  const real = `${world.env.PATH.split(':')[0]}/codex`;
  fs.mkdirSync(`${world.dir}/bin`);
  fs.writeFileSync(
    `${world.dir}/bin/codex`,
    `#!/bin/sh\n[ "$1" = exec ] || exec ${real} "$@"\n${real} "$@"\nsleep 300\n`,
    { mode: 0o755 },
  );
  world.env.PATH = `${world.dir}/bin:${world.env.PATH}`;
  expect((await world.run()).verdict).toMatchObject({ outcome: 'passed', worker: { ending: 'completed' } });
});
