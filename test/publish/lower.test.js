import fc from 'fast-check';
import { expect, test } from 'vitest';
import { lower } from '../../src/publish/lower.ts';
import { OUTCOMES } from '../../src/verdict/outcomes.ts';
import { WEIGHTS } from '../../src/verdict/reasons.ts';
import { verdictOf } from '../support/github-verdicts.js';

test('lowering never gives a better outcome, and leaves no pass that its own facts deny', () => {
  const BEST_FIRST = ['passed', 'stranded-passing', 'needs-review', 'unverified'];
  const height = (outcome) => (BEST_FIRST.includes(outcome) ? 4 - BEST_FIRST.indexOf(outcome) : 0);
  const counted = Object.keys(WEIGHTS).filter((code) => WEIGHTS[code] !== 'skipped');
  const reasons = fc.array(fc.record({ code: fc.constantFrom(...counted), message: fc.constant('Why.') }), {
    maxLength: 3,
  });
  const fields = fc.record({
    outcome: fc.constantFrom(...OUTCOMES),
    stranded: fc.boolean(),
    final: fc.boolean(),
    reasons,
  });
  fc.assert(
    fc.property(fields, reasons, (given, found) => {
      const result = lower(verdictOf(given), found);
      expect(height(result.outcome)).toBeLessThanOrEqual(height(given.outcome));
      const clean = given.final && !given.stranded && result.reasons.every(({ code }) => WEIGHTS[code] === 'note');
      expect(result.outcome === 'passed').toBe(given.outcome === 'passed' && clean);
      expect(lower(result, found)).toEqual(result);
    }),
    { seed: 7, numRuns: 500 },
  );
});
