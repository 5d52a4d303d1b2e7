import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { limitReached } from '../../src/batch/limits.ts';
import { stillStands } from '../../src/batch/local/ledger.ts';
import { buildBatch } from '../../src/batch/report.ts';
import { batchSchema } from '../../src/verdict/batch.ts';
import { OUTCOMES } from '../../src/verdict/outcomes.ts';
import { checkProperty } from '../support/property.js';
import { planOf, verdictOf } from './samples.js';

describe('the limits', () => {
  const codeOf = (limits, spending) => limitReached({ ...planOf([]).limits, ...limits }, spending)?.code ?? null;
  const using = (...usages) => usages.map((tokens) => verdictOf('a', 'passed', { tokens }));

  test.each([
    ['quota', 'quota-exhausted'],
    ['unauthorized', 'quota-exhausted'],
    ['died', null],
    ['over-budget', null],
  ])('after a worker that ended as %s gives %s', (ending, code) => {
    expect(codeOf({}, { verdicts: [verdictOf('a', 'stranded-passing', { ending })] })).toBe(code);
  });

  test('sees a spent quota in an attempt that was not kept', () => {
    const verdict = verdictOf('a');
    verdict.worker.history = [{ ending: 'completed' }, { ending: 'quota' }];
    expect(codeOf({}, { verdicts: [verdict] })).toBe('quota-exhausted');
  });

  test("forgets an earlier start's quota, and not its tokens", () => {
    const earlier = [verdictOf('a', 'worker-failed', { ending: 'quota' })];
    expect(codeOf({ maxTotalTokens: 101 }, { verdicts: [], earlier })).toBeNull();
    expect(codeOf({ maxTotalTokens: 100 }, { verdicts: [], earlier })).toBe('budget-exhausted');
  });

  test.each([
    [[400, 599], null],
    [[400, 600], 'budget-exhausted'],
    [[null], 'budget-exhausted'],
    [[400, null], null],
    [[400, null, null], 'budget-exhausted'],
  ])('with 1000 tokens and usage %j gives %s', (usages, code) => {
    expect(codeOf({ maxTotalTokens: 1000 }, { verdicts: using(...usages) })).toBe(code);
  });

  test('charges nothing for a skipped task, and something for a lost one', () => {
    const limits = { maxTotalTokens: 1000 };
    expect(codeOf(limits, { verdicts: [verdictOf('a', 'skipped', { ending: null })] })).toBeNull();
    for (const final of [false, true]) {
      expect(codeOf(limits, { verdicts: [verdictOf('a', 'error', { ending: null, final })] })).toBe('budget-exhausted');
    }
  });

  test('counts each open pull request once, and lets through a task that opens none', () => {
    const spending = { verdicts: [verdictOf('a', 'passed', { pull: 7 })], openPrs: [7, 8] };
    expect(codeOf({ maxOpenPrs: 3 }, spending)).toBeNull();
    expect(codeOf({ maxOpenPrs: 2 }, spending)).toBe('budget-exhausted');
    expect(codeOf({ maxOpenPrs: 2 }, { ...spending, mayOpenPr: false })).toBeNull();
  });

  test('is never released by more spending', () => {
    const usages = fc.array(fc.integer({ min: 100, max: 900 }), { maxLength: 5 });
    const property = fc.property(usages, fc.array(fc.option(fc.nat(600)), { maxLength: 5 }), (first, more) => {
      const stops = (all) => codeOf({ maxTotalTokens: 1000 }, { verdicts: using(...all) }) !== null;
      if (stops(first)) expect(stops([...first, ...more])).toBe(true);
    });
    checkProperty(property);
  });
});

describe("a batch's result", () => {
  test('has a row for a task that never reported, whose usage is unknown', () => {
    const batch = buildBatch(planOf(['a', 'b']), [verdictOf('a'), verdictOf('stranger')]);
    expect(batch.tasks).toMatchObject([
      { id: 'a', outcome: 'passed', tokens: 100, durationMs: 30_000 },
      { id: 'b', outcome: 'error', state: 'lost', tokens: null },
    ]);
    expect(batch).toMatchObject({ mustAct: true, totals: { tokens: 100, runsWithUnknownUsage: 1 } });
  });

  test('takes the latest attempt and its last stage, in whatever order they come', () => {
    const first = verdictOf('a', 'failed', { files: ['x'] });
    const second = verdictOf('a', 'passed', { pull: 3 });
    const all = [first, { ...second, final: false, delivery: null }, { ...second, delivery: null }, second];
    const property = fc.property(fc.shuffledSubarray(all, { minLength: all.length }), (verdicts) => {
      expect(buildBatch(planOf(['a']), verdicts)).toMatchObject({
        tasks: [{ outcome: 'passed', pullRequest: { number: 3 }, earlierPatches: [first.run.id] }],
        totals: { tokens: 200 },
      });
    });
    checkProperty(property, 30);
  });

  test('always fits its schema, with the rows of the plan', () => {
    const verdict = fc.tuple(fc.constantFrom('a', 'b', 'c'), fc.constantFrom(...OUTCOMES), fc.boolean());
    const property = fc.property(fc.array(verdict), fc.boolean(), (picks, final) => {
      const verdicts = picks.map(([id, outcome, isFinal]) => verdictOf(id, outcome, { final: isFinal }));
      const { tasks } = batchSchema.parse(buildBatch(planOf(['b', 'a']), verdicts, { final }));
      expect(tasks.map(({ id }) => id)).toEqual(['b', 'a']);
      expect(tasks.filter(({ state, outcome }) => state !== 'finished' && outcome !== 'error')).toEqual([]);
    });
    checkProperty(property);
  });

  test.each([
    ['passed', {}, false],
    ['needs-review', {}, false],
    ['stranded-passing', {}, false],
    ['skipped', { codes: ['pr-open'] }, false],
    ['skipped', { codes: ['budget-exhausted'] }, false],
    ['no-changes', { codes: ['no-changes-allowed'] }, false],
    ['skipped', { codes: ['quota-exhausted'] }, true],
    ['unverified', { codes: ['cancelled'] }, true],
    ['no-changes', {}, true],
    ['failed', {}, true],
    ['passed', { problems: [{ code: 'push-refused', message: 'No.' }] }, true],
  ])('%s with %j is red: %s', (outcome, options, red) => {
    expect(buildBatch(planOf(['a']), [verdictOf('a', outcome, options)]).mustAct).toBe(red);
  });

  test('follows fail-on', () => {
    const verdicts = [verdictOf('a', 'needs-review'), verdictOf('b', 'failed')];
    expect(buildBatch(planOf(['a'], { failOn: ['needs-review'] }), verdicts).mustAct).toBe(true);
    expect(buildBatch(planOf(['b'], { failOn: [] }), verdicts).mustAct).toBe(false);
  });

  test('names a red base, flaky tests and shared files once each', () => {
    const checks = [{ command: 'npm test', result: 'old-failures' }];
    const batch = buildBatch(planOf(['a', 'b', 'c']), [
      verdictOf('a', 'passed', { files: ['x', 'y'], checks, tests: { preexisting: ['old'], flaky: ['moody'] } }),
      verdictOf('b', 'needs-review', { files: ['x', 'y', 'z'], checks, tests: { preexisting: ['old'] } }),
      verdictOf('c', 'failed', { files: ['z'], tests: { fixed: ['old'], flaky: ['moody'] } }),
    ]);
    expect(batch.redBase).toEqual({ checks: ['npm test'], tests: [{ id: 'old', fixedBy: ['c'] }] });
    expect(batch.flaky).toEqual([{ id: 'moody', tasks: ['a', 'c'] }]);
    expect(batch.overlaps).toEqual([{ tasks: ['a', 'b'], files: ['x', 'y'] }]);
  });
});

describe('running again', () => {
  const version = { fingerprint: 'f', settingsDigest: 'm' };
  test.each([
    ['passed', {}, {}, true],
    ['failed', {}, {}, true],
    ['no-changes', {}, {}, true],
    ['stranded-passing', { ending: 'quota' }, {}, true],
    ['passed', {}, { settingsDigest: 'new' }, true],
    ['failed', {}, { settingsDigest: 'new' }, false],
    ['passed', {}, { fingerprint: 'new' }, false],
    ['stranded-passing', { codes: ['completion-unknown'] }, {}, false],
    ['worker-failed', { ending: 'quota' }, {}, false],
    ['unverified', { codes: ['cancelled'] }, {}, false],
    ['skipped', {}, {}, false],
    ['error', {}, {}, false],
  ])('%s with %j, after the change %j, stands: %s', (outcome, options, change, stands) => {
    expect(stillStands(verdictOf('a', outcome, options), version, { ...version, ...change })).toBe(stands);
  });
});
