import fs from 'node:fs';
import { expect, test } from 'vitest';
import { BUGGY, DONE, nodeTest, write } from '../support/moves.js';
import { git, makeRepo, writeFiles } from '../support/scratch.js';
import { makeWorld } from '../support/world.js';
import { COUNT } from './direct.js';
import { CHECK, HARD_CODED, withHidden } from './hidden-check.js';

test('they run only on work that could otherwise pass', async () => {
  const { flows, hidden } = withHidden();
  expect((await flows.run({ ...hidden, scope: 'docs/' })).outcome).toBe('failed');
  expect(fs.existsSync(`${flows.dir}/ran`)).toBe(false);
});

test("the patch's own file or link in a hidden file's place gives way", async () => {
  const { flows, hidden } = withHidden();
  const command = `${HARD_CODED}; mkdir "$SCRATCH/trap"; ln -s "$SCRATCH/trap" checks`;
  expect((await flows.run({ ...hidden, 'worker-command': command })).codes).toContain('hidden-checks-failed');
  expect(fs.readdirSync(`${flows.dir}/trap`)).toEqual([]);
});

test('they decide between candidates, and can be the only checks', async () => {
  const { flows, hidden } = withHidden();
  const command = `[ $VERDICT_CANDIDATE = 1 ] && ${HARD_CODED} || { ${COUNT}; echo more >> notes.md; }`;
  const { verdict } = await flows.run({ ...hidden, verify: [], candidates: 2, 'worker-command': command });
  expect(verdict.choice.candidates).toMatchObject([{ outcome: 'failed' }, { outcome: 'passed', chosen: true }]);
});

test('a branch of the remote serves, and its objects stay out of the checkout', async () => {
  const { flows, hidden } = withHidden();
  const remote = `${flows.dir}/remote`;
  makeRepo(remote, CHECK);
  git(flows.repo, 'remote', 'add', 'origin', remote);
  const { verdict } = await flows.run({ ...hidden, 'hidden-files': 'branch:main' });
  expect([verdict.outcome, flows.read('../ran')]).toEqual(['passed', 'ran\nran\n']);
  expect(() => git(flows.repo, 'cat-file', '-e', git(remote, 'rev-parse', 'HEAD'))).toThrow();
  expect((await flows.run({ ...hidden, 'hidden-files': 'branch:nope' })).verdict.summary).toContain('no branch nope');
});

test.each([
  ['whole', []],
  ['shallow', ['--depth=1']],
])('a branch made from an older main does not undo the patch, in a %s clone', async (_, depth) => {
  const { flows, hidden } = withHidden();
  git(flows.repo, 'switch', '-qc', 'held');
  flows.commit(CHECK);
  git(flows.repo, 'switch', '-q', 'main');
  flows.commit({ 'count.txt': '5\n' });
  git(flows.dir, 'clone', '-q', '--single-branch', ...depth, `file://${flows.repo}`, 'clone');
  const { codes } = await flows.run({ ...hidden, 'hidden-files': 'branch:held' }, { repo: `${flows.dir}/clone` });
  expect([codes, flows.read('../ran')]).toEqual([['hidden-checks-exposed'], 'ran\nran\n']);
});

test("a folder's copy of the base's file does not undo the patch", async () => {
  const { flows, hidden } = withHidden();
  writeFiles(`${flows.dir}/hidden`, { 'count.txt': '0\n' });
  expect((await flows.run(hidden)).outcome).toBe('passed');
});

test.each([
  ['a missing folder', { 'hidden-files': '../nowhere' }, 'is not a folder'],
  ['a folder in the checkout', { 'hidden-files': '.' }, 'overlaps the checkout'],
  ['files without a check', { 'hidden-verify': [] }, 'Set hidden-verify'],
])('%s is refused before the worker starts', async (_, settings, message) => {
  const { flows, hidden } = withHidden();
  const { verdict } = await flows.run(
    {},
    { layers: [{ prompt: 'x', 'worker-command': COUNT, publish: 'none' }, hidden, settings] },
  );
  expect(verdict).toMatchObject({ summary: expect.stringContaining(message), worker: { attempts: 0 } });
});

test("the sandbox keeps the worker from the files, the settings and an earlier run's output", async () => {
  const search = { shell: 'grep -rs "marma[l]ade\\|unse[e]n" "$SCRATCH"; echo searched-$?' };
  const hardCodes = write('sum.js', 'module.exports = () => 3;\n');
  const world = await makeWorld(BUGGY, [search, hardCodes, DONE]);
  writeFiles(`${world.dir}/hidden`, {
    'unseen.test.js': nodeTest('marmalade', "assert.equal(require('./sum')(5, 6), 11);"),
  });
  const hidden = { 'hidden-files': `${world.dir}/hidden`, 'hidden-verify': 'node --test unseen.test.js' };
  await world.run({ ...hidden, 'worker-command': hardCodes.shell });
  expect((await world.run(hidden)).codes).toEqual(['hidden-checks-failed']);
  const sent = JSON.stringify(world.model.requests.map(({ body }) => body));
  expect(sent).toMatch(/searched-[12]/);
  expect(sent).not.toMatch(/marmalade|unseen\.test/);
});
