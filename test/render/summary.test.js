import { describe, expect, test } from 'vitest';
import { buildBatch } from '../../src/batch/report.ts';
import { describeResult } from '../../src/cli/result.ts';
import { statusLine, todoOf } from '../../src/render/advice.ts';
import { renderBatch } from '../../src/render/batch.ts';
import { renderBatchResult } from '../../src/render/batch-terminal.ts';
import { renderReport } from '../../src/render/report.ts';
import { renderFollowUp, renderSummary } from '../../src/render/summary.ts';
import { planOf } from '../batch/samples.js';
import { claimsOf, delivered, HEAD, LINKS, SAMPLES, sample } from '../support/sample-verdicts.js';

const plain = (_style, words) => words;
const pageOf = (verdict, links) => renderSummary(verdict, { ...LINKS, ...links });
const firstLine = (words) => words.trim().split('\n')[0];
const reasonsOf = (...codes) => codes.map((code) => ({ code, message: `It is ${code}.` }));

test.each([
  ['passed', [], 'merge'],
  ['stranded-passing', ['worker-quota'], 'look'],
  ['needs-review', ['tests-edited'], 'look'],
  ['unverified', ['no-checks'], 'mend-setup'],
  ['unverified', ['no-tests-ran', 'tests-removed'], 'look'],
  ['unverified', ['cancelled'], 'look'],
  ['failed', ['checks-failed'], 'send-back'],
  ['stranded-failing', ['checks-failed', 'needs-answer'], 'answer'],
  ['no-changes', [], 'send-back'],
  ['no-changes', ['no-changes-allowed'], 'nothing'],
  ['worker-failed', ['worker-timed-out'], 'send-back'],
  ['worker-failed', ['worker-unauthorized'], 'mend-setup'],
  ['error', ['artifact-rejected', 'needs-answer'], 'mend-setup'],
  ['skipped', ['pr-open'], 'nothing'],
  ['skipped', ['quota-exhausted'], 'mend-setup'],
])('%s with %j calls for: %s', (outcome, codes, todo) => {
  expect(todoOf({ outcome, reasons: reasonsOf(...codes) })).toBe(todo);
});

describe('the first line', () => {
  test.each([
    ['passed', '✅ <b>Ready to merge: Reject expired coupons</b><br>A new test proves the change, and the checks pass'],
    [
      'unproven',
      '✅ <b>Read it, then merge: Reject expired coupons</b><br>The checks pass in a clean clone, but no test',
    ],
    ['testRemoved', 'coupons</b><br>1 test no longer runs: stacks two coupons. No test tells the patch from the base.'],
    ['failed', '❌ <b>Send it back: Reject expired coupons</b><br>The patch breaks 1 test'],
    ['stranded', '👀 <b>Look at this: Coupons never expire</b><br>The worker died after changing 2 files. A new test'],
    ['error', '🔧 <b>Mend the setup: Coupons never expire</b><br>The run could not be completed: The check'],
  ])('of %s', (name, words) => {
    expect(firstLine(pageOf(SAMPLES[name]))).toContain(words);
  });

  test('says once that no test tells the patch from the base, also of a verdict that an earlier release stored', () => {
    const stored = { ...SAMPLES.unproven, summary: 'The worker changed 1 file and the checks pass.' };
    for (const verdict of [SAMPLES.unproven, stored]) {
      for (const words of [pageOf(verdict), describeResult(verdict, 'out')]) {
        expect(words.match(/no test tells the patch from the base/gi)).toHaveLength(1);
      }
    }
  });

  test("counts an examiner's test as proof", () => {
    const verdict = sample({
      ...SAMPLES.unproven,
      requirements: [{ text: 'It works', stated: true, status: 'shown' }],
    });
    expect(statusLine(verdict)).toBe(
      "Ready to merge. The examiner's tests show 1 of 1 requirement, and the checks pass in a clean clone.",
    );
  });

  test('never calls work ready that conflicts', () => {
    const verdict = sample({ delivery: delivered(true, [{ code: 'conflicts', message: 'It conflicts with main.' }]) });
    expect(statusLine(verdict)).toBe('Send it back. It conflicts with main.');
    expect(pageOf(verdict).match(/conflicts with main|ready/gi)).toEqual(['conflicts with main']);
  });

  test('names who accepted, and fits a commit status', () => {
    expect(pageOf(SAMPLES.testRemoved, { acceptedBy: 'kim' })).toMatch(/^✅ <b>Accepted by kim: (?!.*Next)/s);
    const line = statusLine({ ...SAMPLES.testRemoved, summary: 'word\n'.repeat(100) }, 'kim');
    expect([line.length <= 140, line]).toEqual([true, expect.stringMatching(/^Accepted by kim\. word word/)]);
  });
});

describe('a page', () => {
  test('has the checklist, worst first, then the failing test, then the checks', () => {
    expect(pageOf(SAMPLES.halfDone)).toMatch(
      /❌ The error names.*☑️ The README.*✅ An expired.*assert\.throws.*does not match.*\/codex continue.*\| `npm test`/s,
    );
  });

  test("has the reviewer's remarks, the tests to adopt and each role's usage", () => {
    expect(pageOf(SAMPLES.halfDone)).toMatch(
      /coupon\.js#L14\): `now` is read.*exam\.patch.*worker 184,350 tokens.*examiner 61,200 tokens · reviewer 18,900/s,
    );
  });

  test('has a dispute beside its test, and a shared source once', () => {
    const unmet = SAMPLES.halfDone.requirements.find(({ failingTest }) => failingTest);
    const verdict = { ...SAMPLES.halfDone, requirements: [{ ...unmet, disputed: 'No format was named.' }, unmet] };
    expect(pageOf(verdict).match(/No format was named|assert\.throws|does not match/g)).toEqual([
      'No format was named',
      'assert.throws',
      'does not match',
      'does not match',
    ]);
    expect(renderReport(verdict, 'out', plain)).toMatch(/No format was named.*assert\.throws.*does not match/s);
  });

  test('names its commit, and leads from a finding to its line there', () => {
    const page = pageOf(SAMPLES.testRemoved);
    expect(page).toContain(
      `[\`test/coupon.test.js:31\`](${LINKS.repoUrl}/blob/${HEAD}/test/coupon.test.js#L31): If that`,
    );
    expect(page).toContain(`for commit [\`9b2e41d\`](${LINKS.repoUrl}/commit/${HEAD})`);
    expect(page.match(/1 test no longer runs/g)).toHaveLength(1);
    expect(describeResult(SAMPLES.testRemoved, 'out')).toContain('at test/coupon.test.js:31');
  });

  test('links no place outside the tree', () => {
    const reasons = [{ code: 'review-objects', message: 'No.', at: [{ path: '../../../other' }] }];
    expect(pageOf({ ...SAMPLES.testRemoved, reasons })).not.toContain('/blob/');
  });

  test('has all that a blocked worker said', () => {
    const claims = claimsOf(`${'No database. '.repeat(100)}Start one.`, { status: 'blocked' });
    expect(pageOf(sample({ claims }))).toContain('Start one.');
  });

  test('shows only claims that are contradicted', () => {
    expect(pageOf(SAMPLES.passed)).not.toContain('claimed');
    expect(pageOf(SAMPLES.failed).match(/npm [\w ]+ passes/g)).toEqual(['npm test passes']);
  });

  test('has a line for a new dependency and for a check that was not run', () => {
    expect(pageOf(SAMPLES.passed)).toContain('\n📦 **New dependency:** `date-fns` in `package.json`\n');
    expect(describeResult(SAMPLES.passed, 'out')).toContain('new dependency: date-fns in package.json');
    expect(pageOf(SAMPLES.unproven)).toMatch(/Not run.*`npm run e2e`/);
    expect(describeResult(SAMPLES.unproven, 'out')).toContain('not run: npm run e2e');
  });

  test('links a kept file itself in the run folder, and its artifact elsewhere', () => {
    expect(renderSummary(SAMPLES.failed)).toContain('](./kept/test-results/pays%20%281%29.png)');
    expect(pageOf(SAMPLES.failed)).toContain(`[\`kept/test-results/trace.zip\`](${LINKS.artifact.url})`);
  });

  test('gives no comment where none is heard, and no patch to apply to a commit that holds it', () => {
    expect(pageOf(SAMPLES.halfDone, { commentPrefix: undefined, mayAccept: false })).not.toContain('Next');
    expect(pageOf(SAMPLES.failed)).toContain('by hand');
    expect(pageOf(SAMPLES.failed, { head: HEAD })).not.toContain('by hand');
  });
});

test('a question is no failure, and comes with the way to answer it', () => {
  const { question } = SAMPLES;
  const [page, terminal] = [pageOf(question), describeResult(question, 'my run')];
  expect(question.summary).toMatch(/^The worker asks: Whose midnight/);
  expect(page).toMatch(/^❓ .*<li>The shop's<\/li>.*`\/codex YOUR ANSWER`/s);
  expect(pageOf(question, { head: HEAD })).toContain('`/codex continue YOUR ANSWER`');
  expect(terminal).toMatch(/\n {2}1\. The shop's\n.*run --continue-from 'my run' --prompt 'YOUR ANSWER'$/s);
  for (const words of [page, terminal]) expect(words.match(/Whose midnight|fail/g)).toEqual(['Whose midnight']);
});

describe('a follow-up', () => {
  const added = delivered(false, [{ code: 'added-to-pull-request', message: 'It was added.' }]);

  test('is a few lines and a link', () => {
    const lines = renderFollowUp(sample({ delivery: added }), LINKS, true)
      .trim()
      .split('\n\n');
    expect(lines).toEqual([
      expect.stringContaining('Ready to merge: Reject expired coupons'),
      expect.stringMatching(/^Added .*9b2e41d.*\/pull\/128\)/),
    ]);
  });

  test('keeps what is unmet, and leads to the run when the body is not ours', () => {
    expect(renderFollowUp({ ...SAMPLES.halfDone, delivery: added }, LINKS)).toMatch(
      /❌ The error names[^✅]*runs\/7\)/,
    );
  });

  test("has the worker's words when it changed nothing", () => {
    const verdict = sample({ claims: claimsOf('Nothing to change\n\nIt is UTC already.'), delivery: delivered(false) });
    expect(renderFollowUp(verdict, LINKS, true)).toContain('It is UTC already.');
  });
});

test("a batch's row hides no reason for review, and calls a question one", () => {
  const reasons = reasonsOf('no-tests-ran', 'tests-removed', 'protected-path');
  const unverified = sample({ outcome: 'unverified', reasons, delivery: delivered(true) });
  const stored = { ...unverified, summary: 'No test ran; check the patch yourself.' };
  for (const verdict of [unverified, stored]) {
    const question = { ...SAMPLES.question, run: { ...verdict.run, id: 'run-2', task: 'asks' } };
    const batch = buildBatch(planOf(['coupons', 'asks']), [verdict, question]);
    for (const words of [renderBatch(batch), renderBatchResult(batch, plain)]) {
      expect(words.match(/tests-removed|protected-path|failed/g)).toEqual(['tests-removed', 'protected-path']);
      expect(words).toContain('2 tasks: 1 to answer, 1 to look at.');
    }
  }
});
