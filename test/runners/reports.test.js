import { expect, it } from 'vitest';
import { readJunit } from '../../src/runners/junit.ts';
import { createOutputReader } from '../../src/runners/output/output.ts';
import { ids, LOCATION, pathOf, recording } from './recordings.js';

async function readBoth(report, output, of) {
  const reader = createOutputReader(LOCATION);
  for (const line of output.split('\n')) reader.line(line);
  return reader.end(await readJunit([pathOf(report)], LOCATION), of);
}

const THRESHOLD = 'ERROR: Coverage for lines (1%) does not meet global threshold (9%)';

it.each([
  ['its usual output', recording('vitest')],
  ['no other output', ''],
])('keeps a missed coverage threshold beside the old failures of a report, with %s', async (_, output) => {
  expect((await readBoth('vitest.xml', output)).doubt).toBeNull();
  expect((await readBoth('vitest.xml', `${output}${THRESHOLD}`)).doubt.kind).toBe('coverage-threshold');
});

it('lets a threshold stand only where nothing else is in doubt', async () => {
  expect((await readBoth('vitest.xml', `${THRESHOLD}\nSegmentation fault`)).doubt.kind).toBe('crashed');
});

it('lets a report mend output that does not add up, but not a run that stopped', async () => {
  expect((await readBoth('pytest.xml', recording('pytest').replace(/^FAILED .*\n/gm, ''))).doubt).toBeNull();
  expect((await readBoth('pytest.xml', recording('pytest-first'))).doubt.kind).toBe('fail-fast');
});

it('doubts reports that name fewer failures than the output counts', async () => {
  expect((await readBoth('maven.xml', recording('phpunit'))).doubt.kind).toBe('unreported-failures');
});

it.each(['maven', 'gradle'])(
  "takes %s's passes from its own reports, and keeps another runner's tests",
  async (tool) => {
    const reading = await readBoth(`${tool}.xml`, `${recording(tool)}\n${recording('ctest')}`, [tool]);
    expect(ids(reading, 'passed')).toEqual(['adds', 'app.SumTest > adds', 'has spaces']);
    expect(reading).toMatchObject({ counts: { passed: 3, failed: 5, skipped: 3 }, namesPasses: true, doubt: null });
  },
);

it('reads TRX, with the class before each name', async () => {
  const reading = await readBoth('dotnet.trx', recording('dotnet'));
  expect(['passed', 'failed', 'skipped'].flatMap((status) => ids(reading, status))).toEqual(
    ['Adds', 'Subtracts', 'Later'].map((name) => `App.SumTest.${name}`),
  );
  expect(reading.doubt).toBeNull();
});

it('doubts the TRX of a test host that crashed', async () => {
  expect((await readBoth('dotnet-dies.trx', recording('dotnet-dies'))).doubt.kind).toBe('crashed');
});
