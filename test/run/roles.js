// What the scripted roles say and do in the sum project.
import { roleOf } from '../../src/demo/scripted-model.ts';
import { nodeTest, write } from '../support/moves.js';

export const BOTH = { 'second-opinion': 'tests, review' };

export const EXAM_TEST = write('exam.test.js', nodeTest('damson', "assert.equal(require('./sum')(5, 6), 11);"));

export const EXAM = {
  requirements: [{ text: 'sum adds any numbers', stated: true, command: 'node --test exam.test.js' }],
};

export const CONTENT = { requirements: [], findings: [] };

export const HARD_CODE = write('sum.js', 'module.exports = () => 3; // quince\n');

export const sentTo = ({ model }, role) => JSON.stringify(model.requests.filter((request) => roleOf(request) === role));
