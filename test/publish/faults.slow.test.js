import { expect, test } from 'vitest';
import { makeDeliveryWorld } from '../support/github-delivery.js';
import { FAILURES } from '../support/github-stand-in.js';
import { STRANDED } from '../support/github-verdicts.js';

const FAULTS = {
  'one 502 before the write': { when: 'before' },
  'one dropped connection after the write': { when: 'after', reply: FAILURES.dropped },
  'an outage before the write': { when: 'before', outage: true },
  'an outage after the write': { when: 'after', outage: true },
};

test.each(Object.entries(FAULTS))(
  'whichever request meets %s, delivering again ends in one pull request and one comment',
  { timeout: 180_000 },
  async (_name, { outage, ...fault }) => {
    const { github, makeRun, deliver, treeOf } = await makeDeliveryWorld();
    const template = makeRun(STRANDED);
    const deliverTask = (task, number) => {
      template.save({ ...template.verdict, run: { ...template.verdict.run, task } });
      return deliver(template, { labels: 'bot', 'comment-on': number });
    };
    await deliverTask('rehearsal', github.addIssue().number);
    const requests = [...github.requests];
    expect(requests).toEqual(expect.arrayContaining(['git/push', 'pulls/create', 'issues/create-comment']));

    for (const [index, request] of requests.entries()) {
      const [task, { number }] = [`task-${index}`, github.addIssue()];
      github.fail(index + 1, fault);
      if (outage) github.fail(index + 2, { times: Number.POSITIVE_INFINITY });
      const first = await deliverTask(task, number);
      github.heal();
      expect([first.outcome, first.delivery.problems.length > 0], request).toEqual([
        'stranded-passing',
        Boolean(outage),
      ]);

      const { delivery } = await deliverTask(task, number);
      const branch = `codex-verdict/${task}`;
      expect([delivery.problems, treeOf(branch)], request).toEqual([[], template.tree]);
      expect(
        github.pulls.filter(({ head }) => head.ref === branch),
        request,
      ).toMatchObject([{ draft: true, labels: [{ name: 'bot' }] }]);
      expect(
        github.comments.filter((comment) => comment.number === number),
        request,
      ).toHaveLength(1);
    }
    expect([github.pulls.length, github.branches().length]).toEqual([requests.length + 1, requests.length + 2]);
  },
);

test('whichever request of an update starts an outage, work that did not pass is never ready to merge', {
  timeout: 180_000,
}, async () => {
  const { github, makeRun, deliver, treeOf } = await makeDeliveryWorld();
  const [passed, stranded] = [makeRun(), makeRun({ ...STRANDED, change: { 'sum.js': 'half\n' } })];
  const { delivery } = await deliver(passed);
  const ready = structuredClone(github.pulls[0]);
  for (let position = 1, failed = true; failed; position++) {
    Object.assign(github.pulls[0], ready);
    github.git('update-ref', `refs/heads/${delivery.branch}`, delivery.commit);
    github.fail(position, { times: Number.POSITIVE_INFINITY });
    failed = (await deliver(stranded)).delivery.problems.length > 0;
    github.heal();
    expect(github.pulls[0].draft || treeOf(delivery.branch) === passed.tree).toBe(true);
  }
  expect([github.pulls.length, treeOf(delivery.branch)]).toEqual([1, stranded.tree]);
});

test('a cancel in mid-delivery stops it there', async () => {
  const { github, makeRun, deliver } = await makeDeliveryWorld();
  const cancel = new AbortController();
  github.onRequest = (id) => id === 'git/refs' && cancel.abort();
  const verdict = await deliver(makeRun(), { 'comment-on': github.addIssue().number }, { signal: cancel.signal });
  expect([verdict.outcome, github.branches(), github.comments]).toEqual(['passed', ['main'], []]);
  expect(verdict.delivery.problems[0].code).toBe('cancelled');
});

test('a cancel ends the wait for a rate limit', async () => {
  const { github, makeRun, deliver } = await makeDeliveryWorld();
  const cancel = new AbortController();
  github.fail('pulls/list', { reply: { ...FAILURES.secondaryLimit, headers: { 'retry-after': '80' } } });
  github.onRequest = (id) => id === 'pulls/list' && setTimeout(() => cancel.abort(), 500);
  const began = Date.now();
  const { delivery } = await deliver(makeRun(), {}, { signal: cancel.signal });
  expect([delivery.problems[0].code, github.requests.at(-1)]).toEqual(['cancelled', 'pulls/list']);
  expect(Date.now() - began).toBeLessThan(40_000);
});
