import { expect, test } from 'vitest';
import { everythingIn } from '../support/scratch.js';
import { COUNT } from './direct.js';
import { HARD_CODED, withHidden } from './hidden-check.js';

test('a hidden failure leaves no trace in the run folder, a repair message or a continued run', async () => {
  const { flows, hidden } = withHidden();
  const { verdict, codes } = await flows.run({ ...hidden, attempts: 3, 'worker-command': HARD_CODED });
  expect(verdict).toMatchObject({ outcome: 'failed', hidden: { total: 1, failed: 1 }, worker: { attempts: 1 } });
  expect(codes).toEqual(['hidden-checks-failed', 'hidden-checks-exposed']);
  expect(everythingIn(flows.out)).not.toMatch(/quince|marmalade/);
  expect(everythingIn(`${flows.state}/hidden`)).toContain('marmalade');

  const again = await flows.run({ 'continue-from': flows.out, 'worker-command': COUNT });
  expect([again.outcome, again.paths, again.verdict.hidden]).toEqual([
    'passed',
    ['count.txt'],
    { total: 1, failed: 0 },
  ]);
  expect(flows.read('prompt.md')).not.toMatch(/hidden|quince/i);
});
