// One verdict of each kind that a person reads, for the tests of wording and for .ci/picture.mjs.
import { summarize } from '../../src/verdict/summary.ts';
import { checkOf, checkRun, verdictOf, verificationOf, workerOf } from './github-verdicts.js';

const repoUrl = 'https://example.invalid/acme/shop';
export const HEAD = '9b2e41d07c5a3f68e1b0d4c7a2f9e8d6b5c4a3f1';
export const LINKS = {
  repoUrl,
  runUrl: `${repoUrl}/actions/runs/7`,
  artifact: { name: 'codex-verdict-coupons', url: `${repoUrl}/actions/runs/7/artifacts/3` },
  commentPrefix: '/codex',
  mayAccept: true,
};

export const delivered = (draft, notes = []) => ({
  pullRequest: { number: 128, url: `${repoUrl}/pull/128`, operation: 'created', draft },
  branch: 'codex-verdict/coupons',
  commit: HEAD,
  comment: null,
  problems: [],
  notes,
});

export const claimsOf = (summary, fields) => ({
  status: 'done',
  summary,
  notDone: [],
  assumptions: [],
  items: [],
  ...fields,
});

const NEW_TEST = 'coupon.test.js > rejects an expired coupon';
const files = [
  { path: 'src/coupon.js', status: 'modified', additions: 9, deletions: 2 },
  { path: 'test/coupon.test.js', status: 'modified', additions: 12, deletions: 0 },
];
const lint = checkOf('npm run lint', checkRun(0), checkRun(0, null, 2100));
const green = [checkOf('npm test', checkRun(0, { passed: 41 }), checkRun(0, { passed: 42 })), lint];
const role = (totalTokens) => ({
  ending: 'completed',
  usage: { inputTokens: totalTokens, cachedInputTokens: 0, outputTokens: 0, totalTokens },
  durationMs: 60_000,
});

/** A passed verdict but for `fields`, with the summary that the judge would give it. */
export function sample(fields) {
  const verdict = verdictOf({
    run: { task: 'coupons', title: 'Coupons never expire' },
    patch: { sha256: 'a'.repeat(64), tree: 'b'.repeat(40), additions: 21, deletions: 2, files },
    claims: claimsOf('Reject expired coupons\n\n`applyCoupon` now compares `expiresAt` with the time of the order.'),
    verification: verificationOf(green, { fixed: [NEW_TEST], added: [NEW_TEST] }),
    ...fields,
  });
  return { ...verdict, summary: summarize(verdict) };
}

export const SAMPLES = {
  passed: sample({
    claims: claimsOf(
      'Reject expired coupons\n\n`applyCoupon` now checks the date.\n\n- Dates are in UTC\n- See https://example.invalid/rfc3339#5',
      { items: [{ claim: 'npm test passes', finding: 'confirmed', measured: 'exit code 0' }] },
    ),
    newDependencies: [{ name: 'date-fns', path: 'package.json' }],
    delivery: delivered(false),
  }),
  unproven: sample({ verification: { ...verificationOf(green), proof: 'no-regressions', notRun: ['npm run e2e'] } }),
  halfDone: sample({
    outcome: 'needs-review',
    reasons: [{ code: 'requirement-unmet', message: "The examiner's test fails: The error names the expiry date." }],
    requirements: [
      { text: 'An expired coupon is rejected', stated: true, status: 'shown' },
      { text: 'A coupon is valid through its last day', stated: true, status: 'shown' },
      {
        text: 'The error names the expiry date',
        stated: true,
        status: 'unmet',
        failingTest: {
          command: 'node --test exam.test.js',
          files: [{ path: 'exam.test.js', text: 'assert.throws(() => applyCoupon(order, expired), /2024-03-01/);\n' }],
          output: "AssertionError: 'Invalid coupon' does not match /2024-03-01/\n",
        },
      },
      { text: 'The README describes `expiresAt`', stated: true, status: 'met' },
    ],
    secondOpinion: {
      examiner: role(61_200),
      reviewer: role(18_900),
      remarks: [{ message: '`now` is read twice.', path: 'src/coupon.js', line: 14 }],
      testsPatch: 'exam.patch',
    },
    delivery: delivered(true),
  }),
  testRemoved: sample({
    outcome: 'needs-review',
    reasons: [
      {
        code: 'tests-removed',
        message: '1 test no longer runs: stacks two coupons. If that is the task, set allow-test-edits.',
        at: [{ path: 'test/coupon.test.js', line: 31 }],
      },
    ],
    verification: verificationOf(green, { missing: ['stacks two coupons'] }),
    delivery: delivered(true),
  }),
  failed: sample({
    outcome: 'failed',
    reasons: [
      { code: 'checks-failed', message: 'The patch breaks 1 test: checkout > pays with a coupon.' },
      { code: 'claim-contradicted', message: 'The worker\'s claims are not borne out: "npm test passes".' },
    ],
    claims: claimsOf('Reject expired coupons', {
      items: [
        { claim: 'npm test passes', finding: 'contradicted', measured: 'exit code 1' },
        { claim: 'npm run lint passes', finding: 'confirmed', measured: 'exit code 0' },
      ],
    }),
    verification: {
      ...verificationOf(
        [
          checkOf('npm test', checkRun(0, { passed: 41 }), checkRun(1, { passed: 41, failed: 1 }), {
            tail: 'Timed out',
          }),
          lint,
        ],
        { broken: ['checkout > pays with a coupon'] },
      ),
      keptFiles: ['kept/test-results/pays (1).png', 'kept/test-results/trace.zip'],
    },
  }),
  stranded: sample({
    outcome: 'stranded-passing',
    stranded: true,
    reasons: [{ code: 'worker-died', message: 'The worker died: stream disconnected before completion.' }],
    worker: workerOf({ ending: 'died' }),
    claims: null,
    delivery: delivered(true),
  }),
  question: sample({
    outcome: 'worker-failed',
    reasons: [{ code: 'needs-answer', message: 'The worker asks: Whose midnight ends a coupon?' }],
    claims: claimsOf("Whose midnight ends a coupon?\n\n1. The shop's\n2. The customer's", { status: 'blocked' }),
    patch: null,
    verification: null,
  }),
  error: sample({
    outcome: 'error',
    reasons: [
      { code: 'check-not-found', message: 'The check "pnpm test" was not found. Install pnpm in an earlier step.' },
    ],
    worker: null,
    claims: null,
    patch: null,
    verification: null,
  }),
};
