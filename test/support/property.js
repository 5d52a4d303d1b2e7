import fc from 'fast-check';
import { expect } from 'vitest';

const assertionCount = () => expect.getState().assertionCalls;

/**
 * Tries a fast-check property on the same cases every time. It fails when fewer than a quarter of them reach an
 * `expect`, so a property should return early from a case that proves nothing.
 */
export function checkProperty(property, numRuns = 100) {
  let [seen, reached] = [assertionCount(), 0];
  const countCase = fc.afterEach(() => {
    if (assertionCount() > seen) reached++;
    seen = assertionCount();
  });
  const expectEnough = () => expect(reached, 'cases that reached an assertion').toBeGreaterThanOrEqual(numRuns / 4);
  const pending = fc.assert(property, { seed: 1, numRuns, plugins: [countCase] });
  return pending ? pending.then(expectEnough) : expectEnough();
}
