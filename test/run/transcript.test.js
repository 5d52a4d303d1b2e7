import fs from 'node:fs';
import { expect, test } from 'vitest';
import { RESUMED } from '../../src/codex/events.ts';
import { createTranscript } from '../../src/run/transcript.ts';
import { ROOT } from '../support/scratch.js';

const recorded = (name) => fs.readFileSync(`${ROOT}/test/fixtures/codex-streams/${name}.jsonl`, 'utf8').split('\n');

function transcriptOf(...lines) {
  const { take, blocks } = createTranscript('/work', 'Attempt');
  for (const line of lines.flat()) take(line);
  return blocks.join('\n\n');
}

test.each([
  ['command-nonzero', /```console\n\$ [^\n]+\n.*\[exit code \d+\]\n```.*Says:\n\n> \w/s],
  ['success-with-edits', /Edited \S+/],
  ['sigkill-mid-command', /\$ .*sleep.*\n\[did not end\]/],
  ['http-401', /\*\*The turn failed:\*\* .*401/],
])('%s, as Codex printed it', (name, expected) => {
  expect(transcriptOf(recorded(name))).toMatch(expected);
});

test('a resumed turn is no new attempt', () => {
  const turn = recorded('success-no-op');
  expect(transcriptOf(turn, RESUMED, turn, turn).match(/^## .*/gm)).toEqual(['## Attempt 1', '## Attempt 2']);
});

test("long output keeps both ends, and the worker's text stays text", () => {
  const completed = (item) => JSON.stringify({ type: 'item.completed', item });
  const output = ['```', '\x1b[31m', ...Array.from({ length: 100 }, (_, index) => index)].join('\n');
  const page = transcriptOf(
    completed({ type: 'command_execution', command: 'seq', aggregated_output: output, exit_code: 0 }),
    completed({ type: 'reasoning', text: 'Hmm.\n# Passed <img src=x>' }),
  );
  expect(page).toMatch(
    /^````console\n\$ seq\n```\n.*\n12\n\[72 lines left out\]\n85\n.*\n99\n````\n\nThinks:\n\n> Hmm/s,
  );
  expect(page).not.toMatch(/> # |[^\\]<img/);
  expect(page).not.toContain('\x1b');
});
