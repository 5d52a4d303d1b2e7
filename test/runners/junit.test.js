import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll, expect, it } from 'vitest';
import { readJunit } from '../../src/runners/junit.ts';
import { checkProperty } from '../support/property.js';
import { failures, ids, LOCATION, pathOf, wordsOf } from './recordings.js';

const folder = mkdtempSync(join(tmpdir(), 'junit-'));
afterAll(() => rmSync(folder, { recursive: true }));

const recorded = (name) => readJunit([pathOf(`${name}.xml`)], LOCATION);
const suite = (body, attributes = '') => `<testsuite name="all" ${attributes}>${body}</testsuite>`;
const test = (name, body = '') => `<testcase classname="Sum" name="${name}">${body}</testcase>`;

function readXml(...contents) {
  const files = contents.map((_, index) => join(folder, `${index}.xml`));
  for (const [index, file] of files.entries()) writeFileSync(file, contents[index]);
  return readJunit(files, LOCATION);
}

it.each(['node20', 'node24'])(
  "reads the nested suites of %s's reporter, without the file that has no tests",
  async (name) => {
    const reading = await recorded(name);
    expect(ids(reading, 'failed')).toEqual([
      'broken.test.js',
      'parent > bad child',
      'sum > negative > subtracts #1',
      'works',
    ]);
    expect(ids(reading, 'passed')).toEqual(['empty', 'parent > good child', 'sum > adds', 'works']);
    expect(ids(reading, 'skipped')).toEqual(['sum > later', 'sum > unfinished']);
    expect(reading).toMatchObject({ tools: [{ name: 'junit', failed: true }], namesPasses: true, doubt: null });
  },
);

it("keeps vitest's same-named tests apart", async () => {
  const reading = await recorded('vitest');
  expect(ids(reading, 'failed').filter((id) => id.endsWith('twin'))).toHaveLength(2);
  expect(ids(reading, 'passed')).toContain('test/green.test.js > twin');
  expect(reading.cases[0]).toMatchObject({ id: 'test/broken.test.js', placeholder: true });
});

it("works out the file from pytest's class name", async () => {
  expect(failures(await recorded('pytest'))).toContain(
    'tests.test_sum.TestNegative > test_subtracts @ tests/test_sum.py',
  );
});

it("merges pytest's reruns", async () => {
  expect((await recorded('pytest-reruns')).cases).toMatchObject([
    { status: 'passed', flaky: true },
    { status: 'failed' },
  ]);
});

it("reads Surefire's retries", async () => {
  const { cases } = await readXml(
    suite(test('a', '<flakyFailure/>') + test('b', '<failure/><rerunFailure/>'), 'failures="1"'),
  );
  expect(cases).toEqual([
    { id: 'Sum > a', kind: 'test', status: 'passed', flaky: true },
    { id: 'Sum > b', kind: 'test', status: 'failed' },
  ]);
});

it.each(['all', 'pytest'])('never lets a pass hide a failure of the same name in the suite %s', async (name) => {
  const xml = `<testsuite name="${name}">${test('a', '<failure/>')}${test('a')}</testsuite>`;
  expect(ids(await readXml(xml, suite(test('a'))), 'failed')).toEqual(['Sum > a']);
});

it('sums many files, with a BOM, in UTF-16 or with colour codes', async () => {
  const xml = `\uFEFF${suite(test('é', '<failure message="&#27;[31m">\x1b[0m</failure>'))}`;
  const reading = await readXml(xml, Buffer.from(xml, 'utf16le'));
  expect(reading).toMatchObject({ cases: [{ id: 'Sum > é' }, { id: 'Sum > é' }], doubt: null });
});

it('reports an error that belongs to a suite', async () => {
  expect((await readXml(suite('<error/>'))).cases).toMatchObject([{ id: 'all', status: 'failed', placeholder: true }]);
});

it.each([
  [suite(test('a', '<failure/>'), 'failures="1" errors="1"'), 'counts more failures'],
  [`<testsuites>${test('a')}<!-- fail 1 --></testsuites>`, 'counts more failures'],
  ['<coverage/>', 'cannot be read'],
  ['', 'well-formed'],
  ['<!DOCTYPE a [<!ENTITY e SYSTEM "other.xml">]><testsuite>&e;</testsuite>', 'well-formed'],
])('doubts %j', async (xml, words) => {
  expect(wordsOf((await readXml(xml)).doubt)).toContain(words);
});

it('doubts a file that is missing', async () => {
  expect(wordsOf((await readJunit([join(folder, 'missing.xml')], LOCATION)).doubt)).toContain('missing.xml');
});

it('doubts a report wherever it is cut', async () => {
  const xml = readFileSync(pathOf('vitest.xml'), 'utf8').trimEnd();
  const cut = fc.asyncProperty(fc.nat(xml.length - 1), async (end) => {
    expect((await readXml(xml.slice(0, end))).doubt).not.toBeNull();
  });
  await checkProperty(cut);
});
