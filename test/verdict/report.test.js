import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseFileClaims, parseReport, reportSchema } from '../../src/verdict/report.ts';
import { spellingsOf } from '../../src/verify/probes/named-files.ts';
import { checkProperty } from '../support/property.js';

test('a report is found inside a fence, and a bad field does not hide its status', () => {
  const text = 'Here:\r\n```json\r\n{"status": "Partial", "files": "a.js", "checks": [3], "notDone": null}\r\n```';
  expect(parseReport(text)).toMatchObject({ status: 'partial', files: ['a.js'], checks: [], notDone: [] });
});

test.each(['', 'All fixed!', '{"status":"great"}', '[]', '{"status":'])('%j is no report', (text) => {
  expect(parseReport(text)).toBeNull();
});

test('any text gives a valid report or none', () => {
  const field = fc.jsonValue({ maxDepth: 2 });
  const status = fc.oneof({ weight: 4, arbitrary: fc.constantFrom('done', 'blocked') }, field);
  const shaped = fc.record({ status, blocker: field, summary: field, files: field, checks: field, claims: field });
  checkProperty(
    fc.property(fc.oneof(fc.string(), fc.json(), { weight: 2, arbitrary: shaped.map(JSON.stringify) }), (text) => {
      const report = parseReport(text);
      if (report !== null) expect(reportSchema.safeParse(report).error).toBeUndefined();
      for (const claim of parseFileClaims(text) ?? [])
        expect(Object.values(claim).map((v) => typeof v)).toEqual(Array(3).fill('string'));
    }),
    1000,
  );
});

test.each([
  ...[
    './app/sum.js',
    '`app/sum.js`',
    'sum.js',
    'app/sum.js:12',
    'app/sum.js#L3-L4',
    'app/sum.js (modified)',
    'b/app/sum.js',
  ],
  ...[
    'app\\sum.js',
    '[the sum](app/sum.js)',
    'old.js -> app/sum.js',
    'M app/sum.js',
    'app/sum.js: fixed the sign',
    '/app/sum.js',
  ],
])('the claim %j can mean app/sum.js', (claim) => {
  expect(spellingsOf(claim, 'app')).toContain('app/sum.js');
});

test('braces in the prose before a fenced report do not hide it', () => {
  expect(parseReport('I left {} in place.\n```json\n{"status":"partial"}\n```\n').status).toBe('partial');
});
