// A whole task on default settings. .ci/run makes sure that a user who is not root runs it.
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { BUGGY, DONE, FIX, SUM_FIXED } from '../support/moves.js';
import { treesOf, until, writeFiles } from '../support/scratch.js';
import { makeWorld } from '../support/world.js';

test.each([
  ['is saved', 'chmod 555 deps/package'],
  ['cannot be read', 'chmod 200 deps/package/file'],
])('with an install that %s, the real Codex mends a test, and apply brings that in', async (_, lock) => {
  const look = { shell: 'cat ~/.ssh/key "$SCRATCH/repo/.env"; env' };
  const world = await makeWorld({ ...BUGGY, '.gitignore': 'deps/\n.env\n' }, [look, FIX, DONE]);
  writeFiles(world.dir, { 'home/.ssh/key': 'marmalade', 'repo/.env': 'marmalade' });
  world.env.DATABASE_URL = 'postgres://app:marmalade99@db.invalid/app';
  const { outcome, codes, output } = await world.run({
    install: `mkdir -p deps/package && touch deps/package/file && ${lock}`,
    verify: ['test -f deps/package/file', 'node --test sum.test.js'],
  });
  expect([outcome, codes], output).toEqual(['passed', []]);
  expect(JSON.stringify(world.model.requests)).not.toContain('marmalade');

  const applied = await world.cli(['apply', world.out]).done;
  expect([applied.code, fs.readFileSync(`${world.repo}/sum.js`, 'utf8')], applied.output).toEqual([0, SUM_FIXED]);
  await world.cli(['clean']).done;
  await until(() => treesOf(world).length === 0);
});
