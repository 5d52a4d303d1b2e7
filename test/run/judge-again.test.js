import fs from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { judgeAgain, recordDelivery, reviseVerdict } from '../../src/run/judge-again.ts';
import { OUTCOMES } from '../../src/verdict/outcomes.ts';
import { rankOf } from '../../src/verdict/ranking.ts';
import { REASONS } from '../../src/verdict/reasons.ts';
import { verdictOf } from '../support/github-verdicts.js';
import { checkProperty } from '../support/property.js';
import { makeFlows } from './direct.js';

test('judging again never raises a verdict, leaves no pass that its reasons deny, and settles at once', async () => {
  const codes = Object.keys(REASONS).filter((code) => REASONS[code].weight !== 'skipped');
  const reasons = fc.array(
    fc.constantFrom(...codes).map((code) => ({ code, message: `${code}.` })),
    { maxLength: 3 },
  );
  const fields = fc.record({
    outcome: fc.constantFrom(...OUTCOMES),
    stranded: fc.boolean(),
    final: fc.boolean(),
    reasons,
  });
  const patch = { sha256: 'a'.repeat(64), tree: 'b'.repeat(40), additions: 0, deletions: 0, files: [] };
  const property = fc.asyncProperty(fields, reasons, async (given, found) => {
    const again = (verdict) => judgeAgain('/no/such/folder', verdict, { reasons: found });
    const result = await again(verdictOf({ ...given, patch }));
    expect(rankOf(result.outcome)).toBeGreaterThanOrEqual(rankOf(given.outcome));
    const clean =
      given.final &&
      !given.stranded &&
      [...given.reasons, ...found].every(({ code }) => REASONS[code].weight === 'note');
    expect(result.outcome === 'passed').toBe(given.outcome === 'passed' && clean);
    expect(await again(result)).toEqual(result);
  });
  await checkProperty(property, 300);
});

test('the stored evidence outweighs a verdict that was edited to pass', async () => {
  const flows = makeFlows({ 'count.txt': '1\n' });
  const { verdict, out } = await flows.run({ 'worker-command': 'echo 2 > count.txt' });
  const edited = { ...verdict, outcome: 'passed', reasons: [] };
  expect((await judgeAgain(out, edited, {})).reasons).toEqual(verdict.reasons);
  fs.rmSync(`${out}/evidence`, { recursive: true });
  expect(await judgeAgain(out, verdict, {})).toEqual(verdict);
});

test('a revised verdict keeps its delivery, whether that is stored apart or only in the verdict', async () => {
  const { verdict, out } = await makeFlows({ 'count.txt': '1\n' }).run({ 'worker-command': 'echo 2 > count.txt' });
  const delivery = { pullRequest: null, branch: 'old', commit: null, comment: null, problems: [], notes: [] };
  fs.writeFileSync(`${out}/verdict.json`, JSON.stringify({ ...verdict, delivery }));
  expect(await reviseVerdict(out, {})).toEqual({ ...verdict, delivery });

  recordDelivery(out, { ...delivery, branch: 'new' });
  await reviseVerdict(out, { stops: [{ code: 'interrupted', message: 'A job was lost.' }] });
  const stored = JSON.parse(fs.readFileSync(`${out}/verdict.json`, 'utf8'));
  expect([stored.outcome, stored.patch, stored.delivery.branch]).toEqual(['error', verdict.patch, 'new']);
});
