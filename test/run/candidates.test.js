import { expect, test } from 'vitest';
import { BUGGY, nodeTest, SUM_FIXED, write } from '../support/moves.js';
import { makeFlows, oneEach } from './direct.js';

test("a patch that fails another candidate's new test loses, though it is smaller", async () => {
  const flows = makeFlows(BUGGY);
  const general = `${write('sum.js', SUM_FIXED).shell}; ${write('more.test.js', nodeTest('adds more', "assert.equal(require('./sum')(5, 6), 11);")).shell}`;
  const { verdict } = await flows.run({
    ...oneEach(write('sum.js', 'module.exports = () => 3;\n').shell, general),
    verify: 'node --test',
  });
  expect(verdict.choice).toMatchObject({
    decidedBy: 'peer-tests',
    candidates: [{ outcome: 'passed', peerTests: { passed: 0, total: 1 } }, { chosen: true }],
  });
});
