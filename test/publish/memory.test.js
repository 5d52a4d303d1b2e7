import { expect, test } from 'vitest';
import { openTaskPulls, priorWork } from '../../src/publish/memory.ts';
import { BRANCH, makeDeliveryWorld, settingsOf } from '../support/github-delivery.js';
import { STRANDED, verdictOf } from '../support/github-verdicts.js';

const SKIP = settingsOf({ 'if-pr-open': 'skip' });
const HALF_DONE = { ...STRANDED, reasons: [{ code: 'completion-unknown', message: 'It may be half done.' }] };
const CLOSED = { state: 'closed' };

test.each([
  ['is open', {}, {}, {}, 'pr-open'],
  ['is open, and the task has changed', {}, {}, { fingerprint: 'f2' }, 'pr-open'],
  ['was declined', {}, CLOSED, {}, 'pr-declined'],
  ['was declined, and the task has changed', {}, CLOSED, { fingerprint: 'f2' }, undefined],
  ['was declined as half done', HALF_DONE, CLOSED, {}, undefined],
  ['is open and half done', HALF_DONE, {}, {}, undefined],
  ['was merged', {}, { ...CLOSED, merged_at: '2025-01-02T00:00:00Z' }, {}, undefined],
  ["is another task's", {}, {}, { task: 'other' }, undefined],
])('when the pull request %s', async (_name, fields, state, now, code) => {
  const { github, access, makeRun, deliver } = await makeDeliveryWorld();
  const { run } = await deliver(makeRun(fields));
  Object.assign(github.pulls[0], state);
  expect((await priorWork(access, SKIP, { ...run, ...now }))?.code).toBe(code);
  expect(await priorWork(access, settingsOf(), { ...run, ...now })).toBeNull();
});

test("open pull requests are counted on every page, and a fork's marker counts for nothing", async () => {
  const { github, access, makeRun, deliver } = await makeDeliveryWorld();
  await deliver(makeRun());
  github.addPull({ head: BRANCH, body: github.pulls[0].body, fromFork: true });
  github.addPull({ head: 'main', body: "A person's." });
  github.rules.largestPage = 1;
  expect(await openTaskPulls(access)).toEqual([{ task: 'fix-sum', number: 1, url: github.pulls[0].html_url }]);
});

test('a forge that cannot be asked stops the run before it spends, with a remedy', async () => {
  const { access } = await makeDeliveryWorld();
  await expect(priorWork({ ...access, token: 'expired' }, SKIP, verdictOf().run)).rejects.toMatchObject({
    reasons: [{ code: 'launch-failed', message: expect.stringContaining('expired') }],
  });
});
