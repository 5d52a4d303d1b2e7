import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseEvent } from '../../src/codex/events.ts';
import { interruptionOf, TurnState } from '../../src/codex/turn-state.ts';
import { checkProperty } from '../support/property.js';

const RECORDINGS = path.join(import.meta.dirname, '../fixtures/codex-streams');
const linesOf = (name) => fs.readFileSync(path.join(RECORDINGS, `${name}.jsonl`), 'utf8').split('\n');

function replay(lines) {
  const state = new TurnState();
  for (const event of lines.map(parseEvent)) if (event) state.take(event);
  return state;
}

/** Every recording that is not listed here completed. */
const OTHER_ENDINGS = {
  quota: ['http-429-insufficient-quota', 'http-429-usage-limit', 'stream-insufficient-quota'],
  unauthorized: ['http-401', 'missing-env-key'],
  'died of a transient fault': [
    ...['connection-refused-bounded', 'hang-idle-timeout', 'http-429-rate-limit', 'http-429-retry-after'],
    ...['http-500', 'http-503-overloaded', 'stream-cut', 'stream-rate-limit', 'patch-outside-then-turn-fails'],
    'context-window-exceeded',
  ],
  died: ['commentary-then-turn-fails', 'http-404-model'],
  unsaid: [
    'connection-refused',
    'hang-until-killed',
    'sigint-mid-command',
    'sigkill-mid-command',
    'sigterm-mid-command',
  ],
};

test.each(fs.readdirSync(RECORDINGS).map((file) => path.basename(file, '.jsonl')))('the ending of %s', (name) => {
  const { ending } = replay(linesOf(name));
  const expected = Object.keys(OTHER_ENDINGS).find((kind) => OTHER_ENDINGS[kind].includes(name)) ?? 'completed';
  expect(ending ? ending.ending + (ending.transient ? ' of a transient fault' : '') : 'unsaid').toBe(expected);
});

test.each([
  ['You hit your spend cap set in your workspace.', 'quota'],
  ['To use Codex with your ChatGPT plan, upgrade to Plus', 'quota'],
  ['Your authentication session could not be refreshed automatically.', 'unauthorized'],
  ['Error while reading the server response: reset', 'transient'],
  ['exceeded retry limit, last status: 429 Too Many Requests', 'rate-limit'],
  ['Codex ran out of room in the model’s context window.', 'overflow'],
])('"%s" is %s', (message, kind) => {
  const { ending } = replay([JSON.stringify({ type: 'turn.failed', error: { message } })]);
  expect(ending.transient ? interruptionOf(message) : ending.ending).toBe(kind);
});

test('usage is input plus output, and unknown for a turn that failed', () => {
  const usage = { inputTokens: 400, cachedInputTokens: 160, outputTokens: 80, totalTokens: 480 };
  expect(replay(linesOf('success-with-edits')).usage).toEqual(usage);
  expect(replay(linesOf('http-500')).usage).toBeNull();
});

test('commentary is not the final message', () => {
  expect(replay(linesOf('commentary-then-turn-fails')).finalMessage).toBeNull();
  expect(replay(linesOf('success-with-edits')).finalMessage).toBe('Done.');
});

test("an error that quotes a quota message, or a model that says one, is not the quota's end", () => {
  const said = { type: 'item.completed', item: { type: 'agent_message', text: 'Quota exceeded. 401 Unauthorized' } };
  const failed = { type: 'turn.failed', error: { message: '{"error":"bad input: Quota exceeded"}' } };
  expect(replay([said, { type: 'turn.completed' }].map((e) => JSON.stringify(e))).ending.ending).toBe('completed');
  expect(replay([said, failed].map((e) => JSON.stringify(e))).ending.ending).toBe('died');
});

test('no line, however odd or cut, throws or hides how the turn ended', () => {
  const types = fc.constantFrom('item.started', 'item.completed', 'error', 'thread.started', 'something.new');
  const shaped = fc.record({ type: types, item: fc.jsonValue(), message: fc.jsonValue(), error: fc.jsonValue() });
  const line = fc.oneof(
    fc.string(),
    fc.json(),
    shaped.map(JSON.stringify),
    shaped.map((e) => JSON.stringify(e).slice(0, -2)),
  );
  checkProperty(
    fc.property(fc.array(line), fc.array(line), (before, after) => {
      expect(replay([...before, ...linesOf('http-401'), ...after]).ending.ending).toBe('unauthorized');
    }),
    300,
  );
});
