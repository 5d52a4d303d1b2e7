// What the demo plays: one small repository, and for each case a task and the model's part in it.
import type { Outcome } from '../verdict/outcomes.ts';
import type { ModelReply, Scripts } from './scripted-model.ts';

export interface DemoCase {
  /** Said before it is played. */
  story: string;
  settings: Record<string, string>;
  scripts: Scripts;
  outcome: Outcome;
}

const BUG = '  return prices.slice(1).reduce((sum, price) => sum + price, 0);';
const FIX = '  return prices.reduce((sum, price) => sum + price, 0);';

const testFile = (...tests: string[]): string => `import assert from 'node:assert';
import { test } from 'node:test';
import { total } from './cart.mjs';

${tests.join('\n')}`;

export const FILES = {
  'cart.mjs': `export function total(prices) {\n${BUG}\n}\n`,
  'cart.test.mjs': `${testFile(
    "test('an empty cart costs nothing', () => assert.equal(total([]), 0));",
    "test('every item is counted', () => assert.equal(total([5, 7]), 12));",
  )}\n`,
};

const edit = (lines: string): ModelReply => ({ patch: `*** Begin Patch\n${lines}\n*** End Patch` });
const addFile = (name: string, text: string): ModelReply => edit(`*** Add File: ${name}\n${text.replace(/^/gm, '+')}`);

const READ: ModelReply = { shell: 'cat cart.mjs' };
const COUNT_EVERY_ITEM = edit(`*** Update File: cart.mjs\n@@\n-${BUG}\n+${FIX}`);

const STRANDED: DemoCase = {
  story: 'The worker fixes a bug and then dies, so Codex exits 1 with the work finished.',
  settings: { prompt: "The cart's total leaves out the first item. Fix it." },
  scripts: {
    worker: [
      READ,
      COUNT_EVERY_ITEM,
      { http: 400, error: { message: 'The scripted model ends the turn here.' }, repeat: true },
    ],
  },
  outcome: 'stranded-passing',
};

const COUNTS = 'The total counts the first item';
const ROUNDS = 'The total is rounded to whole cents';

const HALF_DONE: DemoCase = {
  story:
    'The worker does half of a task and says it is done. The checks are green, and an examiner who saw only the task finds the other half.',
  settings: {
    prompt: "The cart's total leaves out the first item, and is not rounded to whole cents. Fix both.",
    'second-opinion': 'tests, review',
  },
  scripts: {
    worker: [
      READ,
      COUNT_EVERY_ITEM,
      {
        message: {
          status: 'done',
          blocker: null,
          summary: "Fix the cart's total",
          files: ['cart.mjs'],
          checks: [],
          notDone: [],
          assumptions: [],
        },
      },
    ],
    examiner: [
      READ,
      addFile('first-item.test.mjs', testFile("test('counts the first item', () => assert.equal(total([3]), 3));")),
      addFile('cents.test.mjs', testFile("test('rounds to cents', () => assert.equal(total([0.1, 0.2]), 0.3));")),
      {
        message: {
          requirements: [
            { text: COUNTS, stated: true, command: 'node --test first-item.test.mjs' },
            { text: ROUNDS, stated: true, command: 'node --test cents.test.mjs' },
          ],
        },
      },
    ],
    reviewer: [
      READ,
      {
        message: {
          requirements: [
            { text: COUNTS, met: true },
            { text: ROUNDS, met: false },
          ],
          findings: [],
        },
      },
    ],
  },
  outcome: 'needs-review',
};

export const CASES = [STRANDED, HALF_DONE];
