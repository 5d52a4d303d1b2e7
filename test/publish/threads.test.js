import { expect, test } from 'vitest';
import { findCommand } from '../../src/github/conversation/command.ts';
import { isAttachment } from '../../src/github/conversation/screenshots.ts';
import { weighThread } from '../../src/publish/threads.ts';

const about = (id, status, stated = true) => ({ text: `[T${id}] Do it.`, status, stated });

test.each([
  [[about(12, 'shown')], true],
  [[about(12, 'met'), about(13, 'unmet')], true],
  [[about(12, 'shown'), about(12, 'unknown', false)], true],
  [[about(12, 'shown'), about(12, 'unknown')], false],
  [[about(12, 'met'), about(12, 'unmet', false)], false],
  [[about(12, 'shown', false)], false],
  [[about(123, 'shown')], false],
  [undefined, false],
])('with the requirements %j, thread 12 is done: %s, whatever the worker says', (requirements, isDone) => {
  const claims = { replies: [{ thread: 'T12', reply: 'Done.' }] };
  expect(weighThread({ claims, requirements }, 12)).toMatchObject({ isDone, reply: 'Done.' });
});

test.each([
  ['/codex stop', 'stop'],
  ['/codex Stop, please!\r\nThat was a mistake.', 'stop'],
  ['/codex stop the flicker', 'task'],
])('%j is a request of the kind %s', (comment, kind) => {
  expect(findCommand(comment).kind).toBe(kind);
});

test.each([
  ['https://private-user-images.githubusercontent.com/1/a.png?jwt=x', true],
  ['https://user-images.githubusercontent.com/1/a.png', true],
  ['http://user-images.githubusercontent.com/1/a.png', false],
  ['https://user-images.githubusercontent.com.example.invalid/a.png', false],
  ['https://camo.githubusercontent.com/a', false],
  ['../a.png', false],
])('on github.com, %s is an attachment: %s', (url, expected) => {
  expect(isAttachment({ serverUrl: 'https://github.com', apiUrl: 'https://api.github.com' }, url)).toBe(expected);
});
