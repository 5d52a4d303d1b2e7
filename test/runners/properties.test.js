import { stripVTControlCharacters } from 'node:util';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { RUNNERS } from '../../src/runners/index.ts';
import { MemoryLimit } from '../../src/runners/output/memory-limit.ts';
import { createOutputReader } from '../../src/runners/output/output.ts';
import { checkProperty } from '../support/property.js';
import { LOCATION, RECORDINGS, read, recording } from './recordings.js';

const linesOf = (name) => stripVTControlCharacters(recording(name)).replace(/\n$/, '').split('\n');
const ALL_LINES = [...new Set(RECORDINGS.flatMap(linesOf))];
const SINGLE = RECORDINGS.filter((name) => !/npm|turbo/.test(name) && read(recording(name)));
/** Red logs in which a total covers every failure. */
const TOTALLED = SINGLE.filter((name) => !/^(?:go|tsc$)|none/.test(name) && read(recording(name)).doubt === null);

/** No runner's totals cover the failures of suites and hooks. */
const failureCount = ({ cases }) =>
  cases.filter(({ status, placeholder }) => status === 'failed' && !placeholder).length;
const isSafe = (damaged, whole) =>
  damaged === null || damaged.doubt !== null || failureCount(damaged) >= failureCount(whole);

it('never throws, whatever the lines', () => {
  const line = fc.oneof({ weight: 9, arbitrary: fc.constantFrom(...ALL_LINES) }, fc.string({ unit: 'binary' }));
  // Lines drawn at random seldom give totals, so most cases have them in the middle of a real log.
  const real = fc.option(fc.constantFrom(...RECORDINGS).map(linesOf), { nil: [], freq: 3 });
  const property = fc.property(real, fc.nat(), fc.array(line, { maxLength: 80, size: 'max' }), (log, row, noise) => {
    const lines = log.toSpliced(row % (log.length + 1), 0, ...noise);
    const counts = Object.values(read(lines.join('\n'))?.counts ?? {});
    for (const count of counts) expect(Number.isInteger(count) && count >= 0).toBe(true);
  });
  checkProperty(property, 1000);
});

it.each(RUNNERS.filter(({ opens }) => opens))(
  'wakes $name for every line that it acts on',
  ({ name, reader: Reader, opens }) => {
    const actsOn = (line) => new Reader(name, new MemoryLimit()).line(line) !== 'idle';
    const asleep = ALL_LINES.map((line) => line.trimEnd()).filter((line) => !opens.test(line));
    expect(asleep.length).toBeGreaterThan(1000);
    expect(asleep.filter(actsOn)).toEqual([]);
  },
);

it('does not hang on a long line that repeats part of a real one', () => {
  const property = fc.property(
    fc.constantFrom(...RECORDINGS),
    fc.nat(),
    fc.nat(),
    fc.integer({ min: 1, max: 8 }),
    (name, row, column, width) => {
      const lines = recording(name).split('\n');
      const line = lines[row % lines.length];
      const at = column % (line.length + 1);
      lines[row % lines.length] = `${line.slice(0, at)}${line.slice(at, at + width).repeat(16_000 / width)}!`;
      const before = process.cpuUsage();
      read(lines.join('\n'));
      expect(process.cpuUsage(before).user).toBeLessThan(1_000_000);
    },
  );
  checkProperty(property, 1000);
});

it.each(TOTALLED)('loses no failure of %s without a doubt, wherever it is cut', (name) => {
  const lines = linesOf(name);
  const whole = read(recording(name));
  // Before these lines, nothing tells mypy, ruff or a runner's dots from a plain list of places.
  const sign = {
    mypy: /Found/,
    ruff: /Found/,
    mocha: /passing|✔/,
    rspec: /FAILED|Failure\//,
    unittest: /ERROR|\.\.\./,
  }[name.split('-')[0]];
  const ends = [...lines.keys()].filter((end) => sign?.test(lines.slice(0, end).join()) ?? true);
  expect(ends.filter((end) => !isSafe(read(`${lines.slice(0, end).join('\n')}\n`), whole))).toEqual([]);
});

it.each(TOTALLED)('loses no failure of %s without a doubt, whichever line is lost', (name) => {
  const lines = linesOf(name);
  const whole = read(recording(name));
  expect(lines.filter((_, index) => !isSafe(read(lines.toSpliced(index, 1).join('\n')), whole))).toEqual([]);
});

it('loses no failure without a doubt, whichever line of another tool a test prints', () => {
  const property = fc.property(
    fc.constantFrom(...TOTALLED),
    fc.nat(),
    fc.constantFrom(...ALL_LINES),
    (name, row, printed) => {
      const lines = linesOf(name);
      const damaged = read(lines.toSpliced(row % lines.length, 0, printed).join('\n'));
      expect(isSafe(damaged, read(recording(name)))).toBe(true);
    },
  );
  checkProperty(property, 2000);
});

it.each(RECORDINGS)('reads %s the same in colour, with CRLF and in another tree', (name) => {
  const log = linesOf(name)
    .map((line) => `\x1b[31m${line.replaceAll('/repo', '/some where/else')}\x1b[0m\r\n`)
    .join('');
  expect(read(log, { ...LOCATION, root: '/some where/else' })).toEqual(read(recording(name)));
});

it('reads two packages behind prefixes as it reads them apart, however they interleave', () => {
  // Only blank lines tell RSpec's groups from what its examples print.
  const isPlain = (single) => read(recording(single)).doubt === null && !/rspec-(?:green|verbose)/.test(single);
  const name = fc.constantFrom(...SINGLE.filter(isPlain));
  const property = fc.property(
    name,
    name,
    fc.boolean(),
    fc.infiniteStream(fc.boolean()),
    (first, second, isPnpm, turns) => {
      const prefix = (label) => (isPnpm ? `${label} test` : `${label}:test`);
      const queues = [first, second].map((single, index) => [
        isPnpm ? `${prefix(`p${index}`)}$ run` : `${prefix(`p${index}`)}: cache miss, executing 1`,
        // pnpm drops blank lines.
        ...linesOf(single)
          .filter((line) => line !== '' || !isPnpm)
          .map((line) => `${prefix(`p${index}`)}: ${line}`),
        ...(isPnpm ? [`${prefix(`p${index}`)}: Done`] : []),
      ]);
      const log = [queues[0].shift()];
      while (queues.some((queue) => queue.length > 0)) log.push(...queues[Number(turns.next().value)].splice(0, 1));
      const apart = [first, second].flatMap((single) => read(recording(single)).cases);
      const { cases, doubt } = read(log.join('\n'));
      expect(cases.map(({ id, status }) => [id.replace(/^p\d(?: > |\/)/, ''), status])).toEqual(
        apart.map(({ id, status }) => [id, status]),
      );
      expect(doubt).toBeNull();
    },
  );
  checkProperty(property, 300);
});

it('keeps 100,000 cases, and doubts a log with more than it can keep', () => {
  const readVerbose = (count) => {
    const reader = createOutputReader(LOCATION);
    reader.line('PASS packages/server/test/sum.test.js');
    for (let index = 0; index < count; index++)
      reader.line(`  ✓ adds the numbers of a list of ordinary length, case ${index} (1 ms)`);
    reader.line('Test Suites: 1 passed, 1 total');
    reader.line(`Tests:       ${count} passed, ${count} total`);
    const { namesPasses, doubt } = reader.end();
    return { namesPasses, doubt };
  };
  expect(readVerbose(100_000)).toEqual({ namesPasses: true, doubt: null });
  expect(readVerbose(200_000)).toEqual({ namesPasses: false, doubt: { kind: 'too-many-results', subject: '' } });
});
