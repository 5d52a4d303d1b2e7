import fc from 'fast-check';
import { expect, test } from 'vitest';
import { judge as judgeParts } from '../../src/judge/judge.ts';
import { newRun } from '../../src/run/naming.ts';
import { resolveSettings } from '../../src/settings/resolve.ts';
import { NOTHING_CAPTURED } from '../../src/verdict/capture.ts';
import { NO_EDITS } from '../../src/verdict/measurements.ts';
import { verdictSchema } from '../../src/verdict/schema.ts';
import { NOT_STARTED, newTask } from '../../src/verdict/task.ts';
import { checkProperty } from '../support/property.js';

/** A run from `{ id: status }`, as a runner that names every test would report it. */
function run(tests, { namesPasses = true, doubt = null, ...rest } = {}) {
  const all = Object.entries(tests).map(([id, status]) => ({ id, status, kind: 'test', file: `${id}.test.js` }));
  const count = (status) => all.filter((test) => test.status === status).length;
  const counts = { passed: count('passed'), failed: count('failed'), skipped: count('skipped') };
  const cases = all.filter(({ status }) => namesPasses || status === 'failed');
  const reading = { tools: [{ name: 'vitest', failed: counts.failed > 0 }], cases, counts, namesPasses, doubt };
  const plain = { timedOut: false, durationMs: 1, log: 'logs/x', tail: '', cutShort: null, notFound: null };
  return { exitCode: counts.failed ? 1 : 0, reading, ...plain, ...rest };
}
const exit = (exitCode) => run({}, { exitCode, reading: null });

function factsOf({
  base,
  tries,
  settings: layer = {},
  report = null,
  ending = 'completed',
  changed = 'sum.js',
  prompt = '',
  runs,
}) {
  const { settings } = resolveSettings([{ prompt: 'x', verify: 'check' }, layer], 'work');
  const files = [{ path: changed, status: 'modified', additions: 1, deletions: 1 }];
  const check = { command: 'check', use: 'runs-code', base, tries };
  const observed = {
    'named-files': { expected: [], claimedFiles: [] },
    checks: { setupFailure: null, baseSetupFailsNow: false, checks: [check], changedByChecks: [] },
    edits: NO_EDITS,
    ...runs,
  };
  return {
    ...newTask(newRun(settings, { env: {} }), settings, { ...NOT_STARTED, ending }),
    final: true,
    prompt,
    testimony: { report, unreadable: false, fileClaims: [] },
    capture: {
      ...NOTHING_CAPTURED,
      patch: { sha256: 'a'.repeat(64), tree: 'b'.repeat(40), additions: 1, deletions: 1, files },
    },
    evidence: Object.entries(observed).map(([probe, data]) => ({ probe, tree: 'b'.repeat(40), data })),
  };
}
/** One object serves as both the task and the candidate. */
const judge = (facts) => judgeParts(facts, facts, facts.evidence);
const twice = (measured) => [measured, measured];
const [P, F, S] = ['passed', 'failed', 'skipped'];
const RED = twice(run({ sum: F, old: F, shout: P }));

test.each([
  [
    'a fix beside an old failure',
    { base: RED, tries: [run({ sum: P, old: F, shout: P })] },
    'passed',
    'preexisting-failures',
  ],
  [
    'a fix that leaves its evident target red',
    { base: RED, tries: [run({ sum: F, old: P, shout: P })] },
    'needs-review',
    'nothing-fixed',
  ],
  [
    'known failures, with nothing fixed',
    { base: RED, tries: [RED[0]], settings: { 'known-failures': 's*m\nold.test.js' } },
    'passed',
    'preexisting-failures',
  ],
  [
    'a known failure that was green on the base',
    { base: RED, tries: twice(run({ sum: P, old: F, shout: F })), settings: { 'known-failures': '*' } },
    'failed',
    'checks-failed',
  ],
  [
    'an old failure in must-pass',
    { base: RED, tries: [run({ sum: P, old: F, shout: P })], settings: { 'must-pass': 'old' } },
    'failed',
    'checks-failed',
  ],
  [
    'a must-pass test that never ran',
    { base: [run({ a: P })], tries: [run({ a: P })], settings: { 'must-pass': 'b' } },
    'failed',
    'checks-failed',
  ],
  [
    'a must-pass test that the runner does not name',
    { base: [run({ a: P })], tries: [run({ a: P }, { namesPasses: false })], settings: { 'must-pass': 'a' } },
    'unverified',
    'must-pass-unseen',
  ],
  [
    'an old failure that was never confirmed',
    { base: [RED[0]], tries: [run({ sum: P, old: F, shout: P })] },
    'failed',
    'checks-failed',
  ],
  [
    'a flake on the base as an excuse',
    { base: [run({ a: F }), run({ a: P })], tries: twice(run({ a: F })) },
    'failed',
    'checks-failed',
  ],
  [
    'a flake on the base as a fix',
    {
      base: [run({ a: F, old: F }), run({ a: P, old: F })],
      tries: [run({ a: P, old: F })],
      prompt: 'Fix the failing tests.',
    },
    'needs-review',
    'nothing-fixed',
  ],
  [
    'a failure that passes on its retry',
    { base: [run({ a: P })], tries: [run({ a: F }), run({ a: P })] },
    'passed',
    'flaky',
  ],
  [
    'a new test that is skipped on its retry',
    { base: [run({ a: P })], tries: [run({ a: P, b: F }), run({ a: P, b: S })] },
    'failed',
    'checks-failed',
  ],
  [
    'failures that do not add up',
    { base: RED, tries: [run({ sum: P, old: F, shout: P }, { doubt: { kind: 'miscounted', subject: 'vitest' } })] },
    'unverified',
    'base-red-unreadable',
  ],
  [
    'a chain cut short at an old failure',
    { base: RED, tries: [run({ sum: P, old: F, shout: P }, { cutShort: { kind: 'step-unreached', subject: 'tsc' } })] },
    'unverified',
    'base-red-unreadable',
  ],
  ['a crash where the base was readable', { base: RED, tries: twice(exit(1)) }, 'failed', 'checks-failed'],
  [
    'red before and after, by exit code',
    { base: twice(exit(1)), tries: [exit(1)] },
    'unverified',
    'base-red-unreadable',
  ],
  [
    'a failure whose exit code was swallowed',
    { base: [run({ a: P })], tries: twice(run({ a: F }, { exitCode: 0 })) },
    'failed',
    'checks-failed',
  ],
  [
    'a test that only the counts miss',
    { base: [run({ a: P, b: P }, { namesPasses: false })], tries: [run({ a: P }, { namesPasses: false })] },
    'needs-review',
    'tests-removed',
  ],
  [
    'names that hold a random number',
    { base: [run({ 'port 4101': P })], tries: [run({ 'port 5202': P })], ending: 'died' },
    'stranded-passing',
    'completion-unknown',
  ],
  [
    'a new failure that the base now has too',
    { base: [run({ a: P })], tries: twice(run({ a: F })), runs: { 'base-again': [[run({ a: F })]] } },
    'unverified',
    'environment-changed',
  ],
  [
    'a break beside a failure that the base now has too',
    { base: [run({ a: P, b: P })], tries: twice(run({ a: F, b: F })), runs: { 'base-again': [[run({ a: F, b: P })]] } },
    'failed',
    'checks-failed',
  ],
  [
    'a green run with a report that cannot be read',
    { base: [exit(0)], tries: [{ ...exit(0), unreadReport: { kind: 'unread-report', subject: 'a.bin' } }] },
    'unverified',
    'test-report-unreadable',
  ],
  ['a patch whose checks never ran', { base: [], tries: [] }, 'error', 'interrupted'],
])('%s', (_, given, outcome, code) => {
  const verdict = judge(factsOf(given));
  expect([verdict.outcome, verdict.reasons.map((reason) => reason.code)]).toEqual([
    outcome,
    expect.arrayContaining([code]),
  ]);
});

const STILL_RED = run({ sum: P, 'legacy export': F });
const said = (report) => ({
  status: 'done',
  blocker: null,
  summary: '',
  files: [],
  checks: [],
  notDone: [],
  assumptions: [],
  ...report,
});

test.each([
  ['passed', { prompt: 'Rename the arguments of sum.' }],
  ['passed', { prompt: 'Add a flag. Make sure the tests pass.' }],
  ['passed', { prompt: 'Fix a typo in the tests.' }],
  ['passed', { prompt: 'Fix an overflow\n* fix linting' }],
  ['needs-review', { prompt: 'Fix the type errors and make the tests pass.' }],
  ['passed', { prompt: 'Fix the parser and add tests.' }],
  ['passed', { prompt: 'Fix the build script for Windows.' }],
  ['passed', { prompt: 'Add a flag. Do not fix the failing tests.' }],
  ['passed', { prompt: 'Make the tests pass.', settings: { 'known-failures': 'legacy*' } }],
  ['passed', { report: said({ summary: 'I did not fix legacy export, which was already failing.' }) }],
  ['passed', { report: said({ summary: 'All tests pass except the unrelated one.' }) }],
  ['passed', { prompt: 'Add a test that fails on an empty list.' }],
  ['passed', { prompt: 'Log the cause when a build fails.' }],
  ['passed', { prompt: 'The tests are already failing. Rename sum.' }],
  ['passed', { changed: 'legacy export.test.js' }],
  ['needs-review', { prompt: '`check` fails. Find out why and fix it.' }],
  ['needs-review', { prompt: "The suite doesn't pass since Tuesday. Sort it out." }],
  ['needs-review', { prompt: 'We have two broken unit tests; have a look.' }],
  ['needs-review', { report: said({ notDone: ['null is not handled'] }) }],
  ['needs-review', { prompt: 'Make the tests pass.' }],
  ['needs-review', { prompt: 'Get CI green again' }],
  ['needs-review', { prompt: 'The build is red. Find out why.' }],
  ['needs-review', { prompt: 'Please fix all of the failing unit tests' }],
  ['needs-review', { prompt: 'Fix the tests.' }],
  ['needs-review', { prompt: 'Look into Legacy Export.' }],
  ['needs-review', { prompt: 'See legacy export.test.js.' }],
  ['needs-review', { changed: 'legacy export.js' }],
  ['needs-review', { report: said({ summary: 'Fixed legacy export.' }) }],
  ['needs-review', { report: said({ summary: 'All tests now pass.' }) }],
  ['needs-review', { report: said({ notDone: ['legacy export still fails'] }) }],
  ['needs-review', { report: said({ checks: [{ command: 'check', passed: true }] }) }],
])('an old failure is held against a patch only when it is the target: %s for %j', (outcome, given) => {
  const verdict = judge(factsOf({ base: twice(STILL_RED), tries: [STILL_RED], ...given }));
  expect(verdict.outcome).toBe(outcome);
  expect(verdict.summary).toContain('1 old failure remains');
});

test('a new test that fails on the old code does not meet a request for green checks', () => {
  const verdict = judge(
    factsOf({
      prompt: 'Make the tests pass.',
      base: twice(STILL_RED),
      tries: [run({ sum: P, 'legacy export': F, more: P })],
      runs: { 'new-tests': [[run({ sum: P, 'legacy export': F, more: F })]] },
    }),
  );
  expect([verdict.outcome, verdict.verification.tests.added]).toEqual(['needs-review', ['more']]);
});

test('the summary tells a mended test from a new one', () => {
  const mended = factsOf({ base: twice(run({ sum: F })), tries: [run({ sum: P })] });
  expect(judge(mended).summary).toContain('The patch fixes 1 failing test,');
  const runs = { 'new-tests': [[run({ sum: P, more: F })]] };
  const added = factsOf({ base: [run({ sum: P })], tries: [run({ sum: P, more: P })], runs });
  expect(judge(added).summary).toContain('A new test proves the change,');
});

test('a worker that saw a check fail where it passes for us is not contradicted', () => {
  const report = said({ checks: [{ command: 'check', passed: false }] });
  const { reasons, claims } = judge(factsOf({ base: [run({ a: P })], tries: [run({ a: P })], report }));
  expect([reasons, claims.items[0].finding]).toEqual([[], 'unchecked']);
});

const codesOf = (given) => judge(factsOf(given)).reasons.map(({ code }) => code);
const withCases = (measured, fields) => ({
  ...measured,
  reading: { ...measured.reading, cases: measured.reading.cases.map((test) => ({ ...test, ...fields })) },
});

test.each([
  [40, 1, {}, 'unverified'],
  [8, 2, {}, 'unverified'],
  [40, 1, { 'known-failures': 'red*' }, 'passed'],
  [4, 1, {}, 'passed'],
  [40, 40, {}, 'passed'],
])('%i old failures beside %i passes, with %j: %s', (red, green, settings, outcome) => {
  const named = (name, count, status) => Array.from({ length: count }, (_, n) => [`${name} ${n}`, status]);
  const suite = run(Object.fromEntries([...named('red', red, F), ...named('green', green, P)]));
  expect(judge(factsOf({ base: twice(suite), tries: [suite], settings })).outcome).toBe(outcome);
});

test.each([
  ['the time', ['at 10:00:01', 'at 10:00:01', 'at 10:00:02'], true, 'passed'],
  ['the time, where passes are not named', ['at 10:00:01', 'at 10:00:02', 'at 10:00:03'], false, 'passed'],
  ['a port', ['on 4101', 'on 5202', 'on 6303'], true, 'passed'],
  ['a date of its table', ['on 2020-01-01', 'on 2020-01-01', 'on 2020-01-02'], false, 'failed'],
  ['the number of its case', ['case 1', 'case 1', 'case 2'], true, 'failed'],
])('a failure whose title holds %s', (_, titles, namesPasses, outcome) => {
  const [first, second, patched] = titles.map((title) => run({ [title]: F, fine: P }, { namesPasses }));
  expect(judge(factsOf({ base: [first, second], tries: [patched] })).outcome).toBe(outcome);
});

test('an old failure that fails in another way is pointed out, unless it always does', () => {
  const [a, b, c] = ['AssertionError', 'TypeError', 'RangeError'].map((error) => withCases(STILL_RED, { error }));
  expect(codesOf({ base: [a, a], tries: [b] })).toEqual(['preexisting-failures', 'old-failure-changed']);
  expect(codesOf({ base: [a, a], tries: [a] })).toEqual(['preexisting-failures']);
  expect(codesOf({ base: [a, b], tries: [c] })).toEqual(['preexisting-failures']);
});

test('more warnings beside an old failure may be a new failure', () => {
  const warning = (warnings) => ({ ...STILL_RED, reading: { ...STILL_RED.reading, warnings } });
  expect(codesOf({ base: twice(warning(1)), tries: [warning(2)] })).toEqual(['base-red-unreadable']);
  expect(codesOf({ base: twice(warning(1)), tries: [warning(1)] })).toEqual(['preexisting-failures']);
});

test('a tool that has vanished is named, and is not held against the patch', () => {
  const gone = { ...exit(127), notFound: { kind: 'program', subject: 'tsc' } };
  const verdict = judge(factsOf({ base: [exit(0)], tries: [gone], runs: { 'base-again': [[gone]] } }));
  expect(verdict).toMatchObject({ outcome: 'unverified', reasons: [{ code: 'environment-changed' }] });
  expect(verdict.reasons[0].message).toContain('`tsc` was not found');
  expect(codesOf({ base: [exit(0)], tries: [gone], runs: { 'base-again': [[exit(0)]] } })).toEqual(['checks-failed']);
});

test("a failure that is the same with the patch's code wrecked is not the patch's", () => {
  const red = run({ a: P, b: F });
  const wrecked = (measured) => ({ wreck: { paths: ['sum.py'], runs: [[measured]] } });
  expect(codesOf({ base: [run({ a: P })], tries: twice(red), runs: wrecked(red) })).toEqual(['checks-blind']);
  expect(codesOf({ base: [run({ a: P })], tries: twice(red), runs: wrecked(exit(2)) })).toEqual(['checks-failed']);
});

const tests = fc.dictionary(fc.constantFrom('sum', 'old', 'shout', 'new'), fc.constantFrom(P, P, F, S), {
  noNullPrototype: true,
});
const anyRun = fc.oneof(
  { weight: 6, arbitrary: fc.tuple(tests, fc.boolean()).map(([named, namesPasses]) => run(named, { namesPasses })) },
  {
    weight: 1,
    arbitrary: tests.map((named) => run(named, { exitCode: 1, doubt: { kind: 'crashed', subject: 'vitest' } })),
  },
  { weight: 1, arbitrary: fc.constantFrom(0, 1, 137).map(exit) },
);
const measured = fc.record({
  base: fc.oneof(anyRun.map(twice), fc.array(anyRun, { maxLength: 2 })),
  tries: fc.array(anyRun, { minLength: 1, maxLength: 3 }),
  ending: fc.constantFrom('completed', 'died', 'quota'),
  settings: fc.record({ 'known-failures': fc.constantFrom('', '*', 'old'), scope: fc.constantFrom('', '', 'docs') }),
});
/** Two runs on the base and two tries, which are mostly red and often alike. Runs drawn apart seldom are. */
const alike = fc
  .record({
    named: tests.map((named) => ({ ...named, old: F })),
    namesPasses: fc.boolean(),
    changed: fc.dictionary(fc.constantFrom('sum', 'old', 'shout', 'new'), fc.constantFrom(P, F), { maxKeys: 2 }),
    odd: fc.option(fc.tuple(fc.nat(3), anyRun), { freq: 2 }),
  })
  .map(({ named, namesPasses, changed, odd }) => {
    const runs = [named, { ...named, ...changed }].flatMap((results) => twice(run(results, { namesPasses })));
    const all = odd ? runs.with(...odd) : runs;
    return { base: all.slice(0, 2), tries: all.slice(2), ending: 'completed', settings: { 'known-failures': '*' } };
  });
const measuredRed = fc.oneof(measured, { weight: 3, arbitrary: alike });
const anyReport = fc.record({
  status: fc.constantFrom('done', 'partial', 'blocked'),
  blocker: fc.constantFrom(null, 'commit', 'existing-failures', 'environment', 'other'),
  summary: fc.string(),
  files: fc.array(fc.string()),
  checks: fc.array(fc.record({ command: fc.constantFrom('check', 'other'), passed: fc.boolean() })),
  notDone: fc.array(fc.string()),
  assumptions: fc.constant([]),
});
const RANK = { passed: 5, 'stranded-passing': 4, 'needs-review': 3, unverified: 2, failed: 1, 'stranded-failing': 1 };

test('no report raises a verdict or its proof, and every verdict fits the schema', () => {
  checkProperty(
    fc.property(measured, anyReport, (given, report) => {
      const [silent, told] = [judge(factsOf(given)), judge(factsOf({ ...given, report }))];
      expect(RANK[told.outcome]).toBeLessThanOrEqual(RANK[silent.outcome]);
      expect(told.verification).toEqual(silent.verification);
      expect(verdictSchema.safeParse(told).error).toBeUndefined();
    }),
    500,
  );
});

test('a test that fails in every try, and not in both runs on the base, is never passed', () => {
  const failsIn = (runs, id) => runs.every(({ reading }) => reading?.cases.some((t) => t.id === id && t.status === F));
  checkProperty(
    fc.property(measuredRed, fc.option(anyReport), (given, report) => {
      const isNew = (id) => failsIn(given.tries, id) && !(given.base.length === 2 && failsIn(given.base, id));
      if (!['sum', 'old', 'shout', 'new'].some(isNew)) return;
      expect(['failed', 'stranded-failing', 'unverified']).toContain(judge(factsOf({ ...given, report })).outcome);
    }),
    4000,
  );
});

test('a check that is red in every try passes only with a readable red base', () => {
  checkProperty(
    fc.property(measuredRed, (given) => {
      const { outcome } = judge(factsOf(given));
      if (RANK[outcome] < 4 || given.tries.some(({ exitCode }) => exitCode === 0)) return;
      const last = given.tries.at(-1);
      const eachPassedOnce = last.reading.cases.every(
        ({ id, status }) =>
          status !== F || given.tries.some((other) => other.reading?.cases.some((t) => t.id === id && t.status === P)),
      );
      expect(last.reading.doubt).toBeNull();
      expect(eachPassedOnce || given.base.filter(({ reading }) => reading?.doubt === null).length === 2).toBe(true);
    }),
    4000,
  );
});
