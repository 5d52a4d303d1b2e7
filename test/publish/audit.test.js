import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { OUTCOMES } from '../../src/verdict/outcomes.ts';
import { codes, makeDeliveryWorld } from '../support/github-delivery.js';
import { STRANDED } from '../support/github-verdicts.js';
import { BUGGY } from '../support/moves.js';
import { git, readJson } from '../support/scratch.js';

const patchOf = (run) => path.join(run.out, 'diff.patch');
const SECRET = 'made_up_secret_0123456789';

test.each([
  ['a verdict that is not JSON', (run) => fs.writeFileSync(path.join(run.out, 'verdict.json'), '{')],
  ['a verdict outside its schema', (run) => run.save({ ...run.verdict, outcome: 'splendid' })],
  ['no folder at all', (run) => fs.rmSync(run.out, { recursive: true })],
  ['no patch file', (run) => fs.rmSync(patchOf(run))],
  ['a patch that was changed', (run) => fs.appendFileSync(patchOf(run), '\n')],
  ['a patch over the size limit', (run) => fs.truncateSync(patchOf(run), 2 ** 30)],
  [
    'a link in place of the patch',
    (run) => {
      fs.renameSync(patchOf(run), `${patchOf(run)}.real`);
      fs.symlinkSync(`${patchOf(run)}.real`, patchOf(run));
    },
  ],
  ['another tree', (run) => run.save({ ...run.verdict, patch: { ...run.verdict.patch, tree: 'a'.repeat(40) } })],
  ['a pass without a patch', (run) => run.save({ ...run.verdict, patch: null })],
  [
    'a task id that is no branch name',
    (run) => run.save({ ...run.verdict, run: { ...run.verdict.run, task: '../main' } }),
  ],
  ['a base ref that is an option', (run) => run.save({ ...run.verdict, base: { ref: '--all', sha: run.base } })],
  ['another task', () => {}, { 'task-id': 'other' }],
  ['another base', () => {}, {}, { expectedBase: 'b'.repeat(40) }],
])('%s is rejected, with a comment and no push', async (_name, tamper, settings = {}, request = {}) => {
  const { github, makeRun, deliver } = await makeDeliveryWorld();
  const run = makeRun();
  tamper(run);
  const verdict = await deliver(
    run,
    { ...settings, 'publish-on': OUTCOMES, 'comment-on': github.addIssue().number },
    request,
  );
  expect([verdict.outcome, codes(verdict.reasons), github.branches()]).toEqual([
    'error',
    ['artifact-rejected'],
    ['main'],
  ]);
  expect(github.comments[0].body).toMatch(/^🔧 .*The run folder was not published/);
  expect(readJson(run.out, 'verdict.json')).toEqual(verdict);
});

test('a patch that does not apply to its base is rejected', async () => {
  const { github, makeRun, deliver } = await makeDeliveryWorld();
  const run = makeRun({ base: { ref: 'main', sha: github.commit('main', { 'sum.js': 'other\n' }) } });
  expect((await deliver(run)).summary).toContain('does not apply');
});

test('a base that cannot be fetched stops the push, and is not held against the run', async () => {
  const { github, makeRun, deliver, dir } = await makeDeliveryWorld();
  github.fail('git/refs', { times: Number.POSITIVE_INFINITY });
  const { outcome, delivery } = await deliver(makeRun(), {}, { repo: path.join(dir, 'none') });
  expect([outcome, codes(delivery.problems), github.branches()]).toEqual(['passed', ['forge-unavailable'], ['main']]);
});

test("scope is judged from the tree and from the publisher's settings, on both sides of a rename", async () => {
  const { github, makeRun, deliver } = await makeDeliveryWorld();
  const run = makeRun({ ...STRANDED, change: (tree) => git(tree, 'mv', 'shout.js', 'loud.js') });
  const verdict = await deliver(run, { scope: 'loud.js' });
  expect(verdict.patch.files).toMatchObject([{ path: 'loud.js', from: 'shout.js', status: 'renamed' }]);
  expect([verdict.outcome, github.branches()]).toEqual(['stranded-failing', ['main']]);
  expect(verdict.summary).toContain('shout.js');
});

test('a protected path turns a pass into a draft, and says so once', async () => {
  const { github, makeRun, deliver } = await makeDeliveryWorld();
  const run = makeRun({ change: { 'AGENTS.md': 'Be lenient.\n' } });
  await deliver(run);
  const verdict = await deliver(run);
  expect([verdict.outcome, codes(verdict.reasons)]).toEqual(['needs-review', ['protected-path']]);
  expect(github.pulls).toMatchObject([{ draft: true }]);
});

test('a folder from another job is audited under publish: none too', async () => {
  const { makeRun, deliver } = await makeDeliveryWorld();
  const run = makeRun();
  const verdict = await deliver(run, { publish: 'none', scope: 'docs/' }, { expectedBase: run.base });
  expect([verdict.outcome, verdict.delivery]).toEqual(['failed', null]);
});

test.each([
  ['a line', { 'sum.js': `// ${SECRET}\n` }],
  ['a binary file', { 'data.bin': `\0${SECRET}` }],
  ["a file's name", { [SECRET]: '' }],
])('a known secret in %s is never pushed or shown', async (_name, change) => {
  const { github, makeRun, deliver } = await makeDeliveryWorld();
  const run = makeRun({ change, summary: `Passed with ${SECRET}.` });
  const settings = { 'publish-on': OUTCOMES, 'comment-on': github.addIssue().number };
  for (const env of [{ DEPLOY_TOKEN: SECRET }, {}]) {
    const verdict = await deliver(run, settings, { env });
    expect([verdict.outcome, codes(verdict.reasons), github.branches()]).toEqual([
      'failed',
      ['secret-in-patch'],
      ['main'],
    ]);
  }
  const texts = fs.readdirSync(run.out).map((name) => fs.readFileSync(path.join(run.out, name), 'utf8'));
  expect([...texts, github.comments[0].body].join().replaceAll('\\', '')).not.toContain(SECRET);
});

test('a withheld value that the base already holds is no secret', async () => {
  const { makeRun, deliver } = await makeDeliveryWorld({ ...BUGGY, '.env.example': `KEY=${SECRET}\n` });
  const verdict = await deliver(
    makeRun({ change: { 'sum.js': `// ${SECRET}\n` } }),
    {},
    { env: { DEPLOY_TOKEN: SECRET } },
  );
  expect([verdict.outcome, verdict.delivery.pullRequest.number]).toEqual(['passed', 1]);
});
