import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseEnvFile } from '../../src/commands/setup.ts';
import { inert } from '../../src/render/terminal.ts';
import { childEnvironment } from '../../src/system/environment.ts';
import { splitLines } from '../../src/system/lines.ts';
import { Redactor } from '../../src/system/redactor.ts';
import { checkProperty } from '../support/property.js';

const SECRET = 'sk-made-up-0123456789abcdef';
const cut = (bytes, size) =>
  Array.from({ length: Math.ceil(bytes.length / size) }, (_, i) => bytes.subarray(i * size, (i + 1) * size));

test('a secret is redacted wherever the chunks fall, and nothing else changes', () => {
  const parts = fc.array(
    fc.oneof(fc.constant(SECRET), fc.constant('\n'), fc.constant('sk-made'), fc.string({ unit: 'grapheme' })),
  );
  checkProperty(
    fc.property(parts, fc.integer({ min: 1, max: 40 }), (pieces, size) => {
      const redactor = new Redactor([SECRET]).chunks();
      const output = [
        ...cut(Buffer.from(pieces.join('')), size).map((chunk) => redactor.push(chunk)),
        redactor.flush(),
      ];
      expect(Buffer.concat(output).toString()).toBe(pieces.join('').replaceAll(SECRET, '[redacted]'));
    }),
    300,
  );
});

test('a key of several lines is redacted line by line, and a placeholder is left alone', () => {
  const redactor = new Redactor(['-----BEGIN KEY-----\nAAAAmadeUpLineOne0123\n-----END KEY-----', 'dummy']);
  expect(redactor.text('+-----BEGIN KEY-----\n+AAAAmadeUpLineOne0123 dummy')).toBe(
    '+-----BEGIN KEY-----\n+[redacted] dummy',
  );
});

test('lines are the same wherever the chunks fall, and cut at the limit', () => {
  checkProperty(
    fc.property(
      fc.array(fc.string({ unit: fc.constantFrom('a', 'é', '字', ' ') })),
      fc.integer({ min: 1, max: 9 }),
      (lines, size) => {
        const seen = [];
        const splitter = splitLines((line) => seen.push(line), 5);
        for (const chunk of cut(Buffer.from(lines.map((line) => `${line}\n`).join('')), size)) splitter.push(chunk);
        splitter.end();
        expect(seen).toEqual(lines.map((line) => line.slice(0, 5)));
      },
    ),
  );
});

test('no text can be a workflow command or move the cursor', () => {
  const piece = fc.constantFrom(
    '::',
    ':',
    '#',
    '##[',
    '[',
    'error',
    '\n',
    '\r',
    ' ',
    '\t',
    '\x1b[0m',
    '\x1b',
    '\0',
    '\u00a0',
  );
  checkProperty(
    fc.property(fc.array(piece, { maxLength: 12 }), (pieces) => {
      const shown = inert(pieces.join(''));
      expect(shown).not.toMatch(/^\s*::|##\[|\r/m);
      expect(shown).not.toContain('\x1b');
    }),
    3000,
  );
});

test("children get neither the runner's variables, secret-like names, nor a copy of the key", () => {
  const withheld = [
    'INPUT_PROMPT',
    'ACTIONS_RUNTIME_URL',
    'STATE_x',
    'GITHUB_OUTPUT',
    'GITHUB_ENV',
    'GIT_DIR',
    'NPM_TOKEN',
    'AWS_SECRET_ACCESS_KEY',
    'PGPASSWORD',
    'npm_config__authToken',
    'GH_PAT',
  ];
  const kept = [
    'PATH',
    'PWD',
    'RUNNER_TRACKING_ID',
    'GITHUB_SHA',
    'KEYBOARD',
    'GIT_AUTHOR_NAME',
    'TOKENIZERS_PARALLELISM',
  ];
  const caller = {
    ...Object.fromEntries([...withheld, ...kept].map((name) => [name, 'x'])),
    HEADER: `Bearer ${SECRET}`,
  };
  expect(Object.keys(childEnvironment(caller, [SECRET]))).toEqual(kept);
});

test("setup's GITHUB_ENV file is read as the runner reads it", () => {
  expect(parseEnvFile('A=1=2\r\n\nB<<END\nx\ny=z\nEND\nC=a<<b\nD<<NEVER\n')).toEqual({
    A: '1=2',
    B: 'x\ny=z',
    C: 'a<<b',
  });
});
