import fs from 'node:fs';
import { expect, test } from 'vitest';
import { BUGGY, FIX, HANG, SUM_FIXED } from '../support/moves.js';
import { git, processesOf, readJson, treesOf, until, writeFiles } from '../support/scratch.js';
import { makeWorld } from '../support/world.js';
import { kill, states } from './killed.js';

test('a killed run is listed as abandoned, survives clean, and is finished by recover', async () => {
  const world = await makeWorld(BUGGY, [FIX, HANG]);
  const run = world.start();
  await until(() => world.model.requests.length === 2);
  expect(await states(world)).toEqual(['running']);
  await kill(run);
  const { run: identity, ...provisional } = readJson(world.out, 'verdict.json');
  expect(provisional).toMatchObject({ final: false, outcome: 'error', reasons: [{ code: 'interrupted' }] });
  expect(await states(world)).toEqual(['abandoned']);
  expect((await world.cli(['clean', '--older-than', '0']).done).stderr).toContain('1 abandoned run');

  await Promise.all([world.cli(['recover']).done, world.cli(['recover']).done]);
  const verdict = readJson(world.out, 'verdict.json');
  expect(verdict).toMatchObject({
    final: true,
    outcome: 'stranded-passing',
    run: { id: identity.id },
    worker: { usage: { totalTokens: 120 } },
  });
  expect(world.applyPatch(verdict).tree).toBe(verdict.patch.tree);
  expect(fs.readFileSync(`${world.out}/transcript.md`, 'utf8')).toContain('Edited sum.js');
  expect([await states(world), processesOf(world), treesOf(world)]).toEqual([['finished'], [], []]);
});

test("judge takes another tool's worktree as it is: commits, staged and new files, and a base that moved on", async () => {
  const world = await makeWorld(BUGGY);
  const other = `${world.dir}/other`;
  const fork = git(world.repo, 'rev-parse', 'HEAD');
  git(world.repo, 'worktree', 'add', '-q', '-b', 'agent', other);
  writeFiles(world.repo, { 'later.txt': 'x' });
  git(world.repo, 'add', '-A');
  git(world.repo, 'commit', '-qm', 'later');
  writeFiles(other, { 'sum.js': SUM_FIXED, 'staged.txt': 's', 'new.txt': 'n' });
  git(other, 'commit', '-qm', 'fix', 'sum.js');
  git(other, 'add', 'staged.txt');
  const before = git(other, 'status', '--porcelain');

  const { code, verdict, paths } = await world.result(
    world.cli(['judge', '--repo', other, '--base', 'main', '--out', world.out, '--verify', 'node --test']),
  );
  expect([code, paths]).toEqual([0, ['new.txt', 'staged.txt', 'sum.js']]);
  expect(verdict).toMatchObject({ worker: null, stranded: false, base: { ref: 'main', sha: fork } });
  expect(git(other, 'status', '--porcelain')).toBe(before);
});
