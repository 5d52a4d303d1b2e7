import { readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { createOutputReader } from '../../src/runners/output/output.ts';
import { describeDoubt } from '../../src/verdict/doubts.ts';

export const wordsOf = (doubt) => doubt && describeDoubt(doubt);

export const LOCATION = { root: '/repo', workingDirectory: '.' };

export const pathOf = (name) => fileURLToPath(new URL(`../fixtures/runners/output/${name}`, import.meta.url));
export const recording = (name) => readFileSync(pathOf(`${name}.txt`), 'utf8');
export const RECORDINGS = readdirSync(pathOf('.')).flatMap((name) => (name.endsWith('.txt') ? name.slice(0, -4) : []));

export function read(text, place = LOCATION) {
  const reader = createOutputReader(place);
  for (const line of text.replace(/\n$/, '').split('\n')) reader.line(line);
  return reader.end();
}

const withStatus = (reading, status) => reading.cases.filter((found) => found.status === status);
export const ids = (reading, status) =>
  withStatus(reading, status)
    .map(({ id }) => id)
    .sort();

/** Each failure as `id @ file:line`. */
export const failures = (reading) =>
  withStatus(reading, 'failed')
    .map(({ id, file, line }) => [id, [file, line].filter(Boolean).join(':')].filter(Boolean).join(' @ '))
    .sort();
